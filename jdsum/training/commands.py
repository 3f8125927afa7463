"""`jdsum train` and `jdsum label`."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from jdsum.files import write_records
from jdsum.model.card_tagger import CardTagger
from jdsum.model.device import choose_device
from jdsum.model.family import BUNDLED, Family
from jdsum.model.tagging import Context
from jdsum.training.card_corpus import read_all_labels
from jdsum.training.corpus import distinct_items, read_raw
from jdsum.training.labelling import label_items, label_postings
from jdsum.training.loop import Schedule
from jdsum.training.starts import SIZES, TRAINABLE, VARIANTS, Recipe
from jdsum.training.train import train

_POSTINGS_A_STEP = 8


def add_train(parser: argparse.ArgumentParser) -> None:
    add, usual = parser.add_argument, Schedule()
    add(
        "data",
        type=Path,
        nargs="+",
        help="JSON Lines of labelled items or postings; name a file twice to weight it",
    )
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        help="the checkpoint's folder; an unfinished run there resumes",
    )
    add("--architecture", choices=TRAINABLE, default="seq2seq")
    add(
        "--prior", action=argparse.BooleanOptionalAction, default=True, help="the source-word prior"
    )
    add("--init", type=Path, help="a checkpoint to start from: a folder, or a bundled one's name")
    add("--size", choices=list(SIZES), default="full", help="without --init")
    add("--variant", choices=VARIANTS, default="standard")
    add(
        "--classic", action="store_true", help="a seq2seq with no cursor, copy path or placeholders"
    )
    add("--hints", action="store_true", help="a seq2seq that reads the tagger's mark on each word")
    add("--steps", type=int, default=usual.steps, help="(%(default)s)")
    add("--stop-after", type=int, metavar="STEP", help="write an under-trained snapshot and stop")
    add("--batch-size", type=int, help=f"({usual.batch_size}; for cards {_POSTINGS_A_STEP})")
    add("--learning-rate", type=float, default=usual.learning_rate, help="(%(default)s)")
    add("--seed", type=int, default=usual.seed, help="(%(default)s)")


def run_train(args: argparse.Namespace) -> None:
    init = args.init
    if init and not init.exists() and (BUNDLED / init).exists():
        init = BUNDLED / init
    size = _POSTINGS_A_STEP if args.architecture == "cards" else Schedule.batch_size
    size = size if args.batch_size is None else args.batch_size
    schedule = Schedule(args.steps, size, args.learning_rate, args.seed)
    recipe = Recipe(
        args.architecture,
        args.size,
        args.variant,
        args.prior,
        init,
        schedule,
        args.classic,
        args.hints,
    )
    cards, items = read_all_labels(args.data)
    train(items, args.output, recipe, args.device, args.stop_after, cards)
    print(f"Wrote {args.output}.")


def add_label(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("postings", type=Path, help='JSON Lines, a posting\'s "text" on each line')
    parser.add_argument("-o", "--output", type=Path, required=True, help="JSON Lines of labels")
    parser.add_argument(
        "--cards", action="store_true", help="whole postings with their entities, and not items"
    )


def card_records(
    records: Sequence[dict[str, Any]], tagger: CardTagger, context: Context | None = None
) -> Iterator[dict[str, Any]]:
    """A record's own `role` stays, since most texts do not state theirs."""
    cards = label_postings([record["text"] for record in records], tagger, context)
    for record, card in zip(records, tqdm(cards, total=len(records), delay=10), strict=True):
        yield replace(card, role=record.get("role") or card.role).record()


def run_label(args: argparse.Namespace) -> None:
    if args.output.exists():
        raise ValueError(f"{args.output} exists and may hold corrections. Choose another name.")
    family = Family(args.checkpoints or BUNDLED, choose_device(args.device))
    if args.cards:
        postings = read_raw(args.postings)
        write_records(args.output, card_records(postings, family.tagger))
        print(f"Wrote {len(postings)} model-labelled postings to {args.output}.")
        return
    items = label_items(
        distinct_items(read_raw(args.postings)), family.item_tagger or family.tagger
    )
    write_records(args.output, (item.record() for item in items))
    print(f"Wrote {len(items)} model-labelled items to {args.output}.")
