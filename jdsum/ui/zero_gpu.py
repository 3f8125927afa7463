"""On a ZeroGPU Space, a GPU is lent only for the length of a call, in a forked process."""

from pathlib import Path

from jdsum import Summarizer

_SECONDS = 30  # for one chunk of a batch. A call is refused if this exceeds the visitor's quota.


def load_on_zero_gpu(folder: Path | None) -> Summarizer:
    """Only the networks' work counts against the quota: text and files stay in this process."""
    import spaces

    summarizer = Summarizer.load(folder, "cuda")
    summarizer.infer = spaces.GPU(duration=_SECONDS)(summarizer.infer)  # type: ignore[method-assign]
    return summarizer
