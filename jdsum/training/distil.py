"""The teacher's steps: `python -m jdsum.training.distil STEP`. They need the `teacher` extra."""

import argparse
from pathlib import Path

from jdsum.files import read_records, write_records
from jdsum.model import checkpoint
from jdsum.training import teacher, vectors
from jdsum.training.corpus import read_items, select_items
from jdsum.training.loop import Schedule


def _select(args: argparse.Namespace) -> None:
    texts = select_items(args.postings, args.count, read_items(args.exclude))
    write_records(args.output, ({"text": text} for text in texts))


def _texts(path: Path) -> list[str]:
    return [
        item["text"] for _, record in read_records(path) for item in record.get("items", [record])
    ]


def _embed(args: argparse.Namespace) -> None:
    labelled = [item.text for item in read_items(args.labelled)]
    checkpoint.save(vectors.pretrained_tagger(_texts(args.items), labelled), args.output, {})


def _fit(args: argparse.Namespace) -> None:
    schedule = Schedule(args.steps, batch_size=24, learning_rate=2e-3, seed=args.seed)
    teacher.fit(read_items(args.labelled), args.init, args.output, schedule)


def _label(args: argparse.Namespace) -> None:
    texts = _texts(args.items)[args.skip :][: args.count]
    items = teacher.label(texts, args.teacher, args.taggers)
    write_records(args.output, (item.record() | {"spans": item.spans} for item in items))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(required=True)
    select = steps.add_parser("select", help="cut postings into distinct items, balanced by trade")
    select.add_argument("postings", type=Path)
    select.add_argument("--exclude", type=Path, nargs="+", default=[], help="labelled files")
    embed = steps.add_parser("embed", help="make the vocabulary and the starting embeddings")
    embed.add_argument("items", type=Path)
    fit = steps.add_parser("fit", help="fine-tune BERT as the teacher")
    fit.add_argument("--init", type=Path, required=True, help="the output of embed")
    fit.add_argument("--steps", type=int, default=1660, help="two epochs of 20,000 items")
    fit.add_argument("--seed", type=int, default=0)
    label = steps.add_parser("label", help="label items with the teacher")
    label.add_argument("items", type=Path)
    label.add_argument("--teacher", type=Path, required=True, help="the output of fit")
    label.add_argument("--taggers", type=Path, nargs="+", default=[], help="to vote with it")
    label.add_argument("--skip", type=int, default=0, help="leave out the first so many items")
    for step in (select, label):
        step.add_argument("--count", type=int, help="only the first so many items")
    for step in (embed, fit):
        step.add_argument("labelled", type=Path, nargs="+")
    for step, run in ((select, _select), (embed, _embed), (fit, _fit), (label, _label)):
        step.add_argument("-o", "--output", type=Path, required=True)
        step.set_defaults(run=run)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
