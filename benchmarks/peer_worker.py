"""Times JoeyNMT and OpenNMT-py. It runs in their environment, a JSON request on each line."""

import gc
import json
import sys
import time
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor, nn

PAD, BOS, EOS = 1, 2, 3
Decoder = Callable[[Tensor, Tensor, int, int], object]  # sources, lengths, beam width, steps


def joey(sizes: dict[str, int]) -> Decoder:
    from joeynmt.model import build_model
    from joeynmt.search import search
    from joeynmt.vocabulary import Vocabulary

    names = {"unk": 0, "pad": PAD, "bos": BOS, "eos": EOS}
    specials = SimpleNamespace(
        **{f"{name}_token": f"<{name}>" for name in names},
        **{f"{name}_id": number for name, number in names.items()},
        sep_token=None,
        lang_tags=[],
    )
    lstm = {"type": "recurrent", "rnn_type": "lstm"}
    config = {
        "initializer": "xavier_uniform",
        "encoder": lstm
        | {
            "hidden_size": sizes["encoder"] // 2,
            "num_layers": sizes["layers"],
            "bidirectional": True,
            "embeddings": {"embedding_dim": sizes["input"]},
        },
        "decoder": lstm
        | {
            "hidden_size": sizes["decoder"],
            "num_layers": 1,
            "attention": "luong",
            "embeddings": {"embedding_dim": sizes["token"]},
        },
    }
    read, written = (
        Vocabulary(list(map(str, range(sizes[key] - 4))), specials) for key in ("read", "written")
    )
    model = build_model(config, read, written).eval()

    def decode(sources: Tensor, lengths: Tensor, width: int, steps: int) -> object:
        batch = SimpleNamespace(
            src=sources, src_length=lengths, src_mask=(sources != PAD)[:, None], has_trg=False
        )
        return search(model, batch, steps, width, 1.0, min_output_length=steps)

    return decode


def opennmt(sizes: dict[str, int]) -> Decoder:
    from onmt.decoders import InputFeedRNNDecoder
    from onmt.encoders import RNNEncoder
    from onmt.modules import Embeddings
    from onmt.translate import BeamSearch, GNMTGlobalScorer, GreedySearch

    hidden = sizes["decoder"]
    encoder = RNNEncoder(
        "LSTM",
        True,
        sizes["layers"],
        sizes["encoder"],
        embeddings=Embeddings(sizes["input"], sizes["read"], PAD),
    ).eval()
    decoder = InputFeedRNNDecoder(
        "LSTM", False, 1, hidden, embeddings=Embeddings(sizes["token"], sizes["written"], PAD)
    ).eval()
    # Its decoder must be as wide as what it attends to.
    narrow, generator = nn.Linear(sizes["encoder"], hidden), nn.Linear(hidden, sizes["written"])

    def decode(sources: Tensor, lengths: Tensor, width: int, steps: int) -> object:
        common: dict[str, Any] = {
            "pad": PAD, "bos": BOS, "eos": EOS, "unk": 0, "start": BOS, "n_best": 1, "batch_size": len(sources),
            "global_scorer": GNMTGlobalScorer(1.0, 0.0, "avg", "none"), "min_length": steps, "max_length": steps,
            "block_ngram_repeat": 0, "exclusion_tokens": set(), "return_attention": False, "beam_size": width,
            "ban_unk_token": False,
        }  # fmt: skip
        strategy = (
            BeamSearch(stepwise_penalty=False, ratio=0.0, **common)
            if width > 1
            else GreedySearch(sampling_temp=1.0, keep_topk=1, keep_topp=0, **common)
        )
        states = narrow(encoder(sources[..., None], lengths)[0])
        decoder.init_state(sources, states, (states[None, :, 0], states[None, :, 0]))
        tile, states, _ = strategy.initialize(states, lengths)
        decoder.map_state(tile)
        for step in range(steps):
            previous = strategy.current_predictions.view(-1, 1, 1)
            output, attention = decoder(previous, states, src_len=strategy.src_len, step=step)
            strategy.advance(generator(output.squeeze(1)).log_softmax(-1), attention["std"])
            if width > 1:
                decoder.map_state(
                    lambda state, dim: state.index_select(dim, strategy.select_indices)
                )
        strategy.update_finished()
        return strategy.predictions

    return decode


def main() -> None:
    sizes = json.loads(sys.argv[1])
    torch.set_num_threads(sizes["threads"])
    decoders = {"JoeyNMT": joey(sizes), "OpenNMT-py": opennmt(sizes)}
    gc.freeze()  # as on jdsum's side
    for line in sys.stdin:
        name, batches, width, steps = json.loads(line)
        prepared = []
        for lengths in map(torch.tensor, batches):
            sources = torch.randint(4, sizes["read"], (len(lengths), int(lengths.max())))
            prepared.append(
                (
                    sources.masked_fill(torch.arange(sources.shape[1]) >= lengths[:, None], PAD),
                    lengths,
                )
            )
        start = time.perf_counter()
        with torch.inference_mode():
            for sources, lengths in prepared:
                decoders[name](sources, lengths, width, steps)
        print(time.perf_counter() - start, flush=True)


if __name__ == "__main__":
    main()
