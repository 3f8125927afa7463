import argparse
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import torch

from benchmarks import batch, browser, in_process, market, peers, visitors
from benchmarks.common import Line
from jdsum.ui.server import tune_process


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks", description="Measure speed and memory."
    )
    parser.add_argument(
        "--peers",
        type=Path,
        default=Path("runs/peers/bin/python"),
        help="the Python that has JoeyNMT and OpenNMT-py",
    )
    parser.add_argument(
        "--only",
        nargs="+",
        help="some of: job peers browser start crowd fairness memory batch market",
    )
    args = parser.parse_args()
    parts: dict[str, Callable[[], Iterator[Line]]] = {
        "job": in_process.run,
        "peers": partial(peers.run, args.peers),
        "browser": browser.run,
        "start": visitors.start_up,
        "crowd": visitors.crowd,
        "fairness": visitors.fairness,
        "memory": visitors.memory,
        "batch": batch.run,
        "market": market.run,
    }
    tune_process()  # as the server does
    print(
        f"cores: {os.cpu_count()}, threads: {torch.get_num_threads()}, torch {torch.__version__}\n"
    )
    print("| what | measured | target | met |\n| --- | --- | --- | --- |")
    for name in args.only or parts:
        for line in parts[name]():
            print(f"| {' | '.join(line[:3])} | {'yes' if line.met else '**no**'} |", flush=True)


main()
