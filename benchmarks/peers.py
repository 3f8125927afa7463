"""Greedy and beam against JoeyNMT and OpenNMT-py, all held to the same number of steps."""

import json
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import torch

from benchmarks.common import ROOT, USUAL_JD, Line, distinct_items, faster, medians, seconds
from jdsum import Summarizer
from jdsum.decoding.settings import Settings
from jdsum.pipeline.batching import batches_by_length
from jdsum.pipeline.drafts import write_drafts
from jdsum.text.items import split_items
from jdsum.text.vocab import EOS
from jdsum.text.words import cut_words

PEERS = ("JoeyNMT", "OpenNMT-py")
STEPS = 10  # about the length of a real output


def run(python: Path) -> Iterator[Line]:
    if not python.exists():
        yield Line("against JoeyNMT and OpenNMT-py", f"not run: {python} is missing", "", False)
        return
    model = Summarizer.load(device="cpu").family.get("trained", True)
    model.bias.data[EOS] = -1e4
    config = model.config
    sizes = {
        "input": model.encoder.input_width,
        "encoder": config.encoder_width,
        "layers": config.encoder_layers,
        "decoder": config.decoder_width,
        "token": config.token_width,
        "read": len(model.vocabulary.words),
        "written": len(model.vocabulary.tokens),
        "threads": torch.get_num_threads(),
    }
    command = [
        str(python),
        "-P",
        "-Wignore",
        str(ROOT / "benchmarks" / "peer_worker.py"),
        json.dumps(sizes),
    ]
    jobs = {
        "one JD": [item.text for item in split_items(USUAL_JD)],
        "1,000 items": distinct_items(1000),
    }
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as worker:

        def ask(*request: object) -> float:
            assert worker.stdin and worker.stdout
            print(json.dumps(request), file=worker.stdin, flush=True)
            return float(worker.stdout.readline())

        for job, texts in jobs.items():
            words = list(map(cut_words, texts))
            lengths = [
                [len(words[i]) for i in reversed(batch)] for batch in batches_by_length(words)
            ]
            for strategy, width in (("greedy", 1), ("beam", 4)):
                work = partial(write_drafts, model, words, [strategy], Settings(max_length=STEPS))
                peers = (partial(ask, name, lengths, width, STEPS) for name in PEERS)
                rounds = 3 if len(texts) > 100 else 30
                ours, *theirs = medians(rounds, partial(seconds, work), *peers)
                best, name = min(zip(theirs, PEERS, strict=True))
                yield faster(f"{strategy}, {job}, against {name}, the faster peer", ours, best, 2)
