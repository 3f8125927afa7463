"""Tallying 50,000 cards, against summarising them. It runs alone, to read its own peak memory."""

import gc
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.common import ROOT, Line, seconds
from jdsum import Summarizer
from jdsum.files.postings import posting_texts
from jdsum.files.reading import read_table
from jdsum.market.captions import Captions
from jdsum.market.digest import Digest, digest
from jdsum.market.names import Names
from jdsum.market.pile import SAMPLE, Filter, Pile
from jdsum.ui.render.market_view import market_html

CARDS = 50_000
_SHARED = ("tool", "certificate", "language", "degree")


def _distinct(original: Digest, number: int) -> Digest:
    """No repost, and with quotes of its own, as duties and skills mostly are in a real pile."""
    cards = tuple(
        card._replace(
            entities=tuple(
                (text if type in _SHARED else f"{text}{number}", type, need, f"{line}{number}")
                for text, type, need, line in card.entities
            )
        )
        for card in original.cards
    )
    return original._replace(cards=cards, wording=str(number).encode())


def _measure() -> dict[str, float]:
    """Only the sample is summarised and digested; those two times are scaled up."""
    table, summarizer = read_table(SAMPLE), Summarizer.load(device="cpu", cache_size=0)
    texts = list(posting_texts(table, table.columns[-1:]))
    results = summarizer.summarize_many(texts)  # which also warms up
    scale = CARDS / len(texts)
    summarising = scale * seconds(lambda: summarizer.summarize_many(texts))
    digesting = scale * seconds(lambda: list(map(digest, results)))
    originals = list(map(digest, results))
    gc.freeze()
    digests = [_distinct(originals[n % len(texts)], n) for n in range(CARDS)]
    large = replace(table, rows=[table.rows[n % len(texts)] for n in range(CARDS)])
    tallying = seconds(lambda: market_html(Captions(Pile(digests, Names(), large), Filter(), "zh")))
    peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    return {"slow": summarising, "ours": digesting + tallying, "peak": int(peak) / 1000}


def run() -> Iterator[Line]:
    found = json.loads(subprocess.check_output([sys.executable, "-m", __name__], cwd=ROOT))
    ours, slow, peak = found["ours"], found["slow"], found["peak"]
    yield Line(
        f"tallying {CARDS:,} cards, against summarising them (scaled up from the sample file)",
        f"{ours / slow:.3f}x the time ({ours:.0f} against {slow:.0f} s), {peak:.0f} MB",
        "under 0.1x, under 2 GB",
        ours < slow / 10 and peak < 2000,
    )


if __name__ == "__main__":
    print(json.dumps(_measure()))
