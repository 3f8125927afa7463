"""The tally of ten common tools, against a plain search of the same postings.

python -m benchmarks.tools POSTINGS.jsonl[.gz], where each record has a `text`.
"""

import argparse
import random
import re
from pathlib import Path

from jdsum import Summarizer
from jdsum.files import read_records
from jdsum.market import entities_frame
from jdsum.text.fold import fold

TOOLS = ("Python", "Java", "C++", "SQL", "MySQL", "Linux", "Excel", "Redis", "Spark", "Hadoop")
TOLERANCE = 0.1


def mentions(tool: str, text: str) -> bool:
    """As a word of its own, so that JavaScript holds no Java."""
    return re.search(f"(?<![a-z]){re.escape(fold(tool))}(?![a-z])", fold(text)) is not None


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.tools", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--postings", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    texts = [record["text"] for _, record in read_records(args.file)]
    texts = random.Random(args.seed).sample(texts, min(args.postings, len(texts)))
    asked = entities_frame(Summarizer.load().summarize_each(texts)).query("need != 'excluded'")

    print("| tool | tally | search | in both | within 10% |\n| --- | --- | --- | --- | --- |")
    met = 0
    for tool in TOOLS:
        tallied = set(asked.loc[asked["name"] == tool, "posting"])
        found = {number for number, text in enumerate(texts) if mentions(tool, text)}
        within = abs(len(tallied) - len(found)) <= TOLERANCE * len(found)
        met += within
        counts = " | ".join(str(len(part)) for part in (tallied, found, tallied & found))
        print(f"| {tool} | {counts} | {'yes' if within else '**no**'} |")
    print(f"\n{met} of {len(TOOLS)} tools are within 10%, on {len(texts)} postings.")
    return int(met < len(TOOLS))


if __name__ == "__main__":
    raise SystemExit(main())
