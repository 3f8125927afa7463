"""Where the models run."""

import torch

HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


def choose_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    kind, _, index = str(name).partition(":")
    if kind not in ("cpu", "cuda") or (index and not index.isdecimal()):
        raise ValueError(f"The device must be auto, cpu, cuda or cuda:N, not {name!r}.")
    if kind == "cuda" and not (
        torch.cuda.is_available() and (not index or int(index) < torch.cuda.device_count())
    ):
        raise ValueError(f"The device {name} was asked for, but PyTorch finds no such CUDA GPU.")
    return torch.device(name)
