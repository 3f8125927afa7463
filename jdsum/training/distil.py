"""The teacher's steps: `python -m jdsum.training.distil STEP`. They need the `teacher` extra."""

import argparse
from pathlib import Path

from jdsum.files import write_records
from jdsum.model import checkpoint
from jdsum.training import teacher, vectors
from jdsum.training.card_corpus import item_texts, read_all_labels
from jdsum.training.commands import card_records
from jdsum.training.corpus import by_turns, distinct_items, read_items, read_raw, unseen
from jdsum.training.labelling import label_items
from jdsum.training.loop import Schedule


def _texts(paths: list[Path]) -> list[str]:
    return item_texts(*read_all_labels(paths))


def _select(args: argparse.Namespace) -> None:
    write_records(args.output, by_turns(unseen(read_raw(args.postings), _texts(args.exclude))))


def _embed(args: argparse.Namespace) -> None:
    tagger = vectors.pretrained_tagger(
        distinct_items(read_raw(args.postings)), _texts(args.labelled)
    )
    checkpoint.save(tagger, args.output, {})


def _fit(args: argparse.Namespace) -> None:
    schedule = Schedule(args.steps, batch_size=4, learning_rate=2e-3, seed=args.seed)
    teacher.fit(*read_all_labels(args.labelled), args.init, args.output, schedule)


def _label(args: argparse.Namespace) -> None:
    tagger, reader = teacher.load(args.teacher)
    if args.items:
        items = label_items([item.text for item in read_items([args.postings])], tagger, reader)
        write_records(args.output, (item.record() | {"spans": item.spans} for item in items))
    else:
        postings = read_raw(args.postings)[args.skip :][: args.count]
        write_records(args.output, card_records(postings, tagger, reader))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(required=True)
    select = steps.add_parser(
        "select", help="order postings by trade, less those that are held out"
    )
    embed = steps.add_parser("embed", help="make the vocabulary and the starting embeddings")
    fit = steps.add_parser("fit", help="fine-tune BERT as the teacher")
    label = steps.add_parser("label", help="label postings with the teacher")
    for step in (select, embed, label):
        step.add_argument("postings", type=Path)
    for step in (embed, fit):
        step.add_argument("labelled", type=Path, nargs="+")
    select.add_argument("--exclude", type=Path, nargs="+", default=[], help="labelled files")
    fit.add_argument("--init", type=Path, required=True, help="a tagger to start from")
    fit.add_argument("--steps", type=int, default=1200, help="of about four postings each")
    fit.add_argument("--seed", type=int, default=0)
    label.add_argument("--teacher", type=Path, required=True, help="the output of fit")
    label.add_argument("--items", action="store_true", help="label a labelled file's items anew")
    label.add_argument("--skip", type=int, default=0, help="leave out the first so many postings")
    label.add_argument("--count", type=int, help="only the first so many postings")
    for step, run in ((select, _select), (embed, _embed), (fit, _fit), (label, _label)):
        step.add_argument("-o", "--output", type=Path, required=True)
        step.set_defaults(run=run)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
