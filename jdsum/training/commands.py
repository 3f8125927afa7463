"""`jdsum train` and `jdsum label`."""

import argparse
from pathlib import Path

from jdsum.files import write_records
from jdsum.model import checkpoint
from jdsum.model.device import choose_device
from jdsum.model.family import BUNDLED
from jdsum.model.tagger import Tagger
from jdsum.training.corpus import read_items, select_items
from jdsum.training.labelling import label_items
from jdsum.training.loop import Schedule
from jdsum.training.train import SIZES, VARIANTS, Recipe, train


def add_train(parser: argparse.ArgumentParser) -> None:
    add, usual = parser.add_argument, Schedule()
    add(
        "data",
        type=Path,
        nargs="+",
        help="JSON Lines of labelled items; name a file twice to weight it",
    )
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        help="the checkpoint's folder; an unfinished run there resumes",
    )
    add("--architecture", choices=list(checkpoint.ARCHITECTURES), default="seq2seq")
    add(
        "--prior", action=argparse.BooleanOptionalAction, default=True, help="the source-word prior"
    )
    add("--init", type=Path, help="a checkpoint to start from: a folder, or a bundled one's name")
    add("--size", choices=list(SIZES), default="full", help="without --init")
    add("--variant", choices=VARIANTS, default="standard")
    add(
        "--classic", action="store_true", help="a seq2seq with no cursor, copy path or placeholders"
    )
    add("--steps", type=int, default=usual.steps, help="(%(default)s)")
    add("--stop-after", type=int, metavar="STEP", help="write an under-trained snapshot and stop")
    add("--batch-size", type=int, default=usual.batch_size, help="(%(default)s)")
    add("--learning-rate", type=float, default=usual.learning_rate, help="(%(default)s)")
    add("--seed", type=int, default=usual.seed, help="(%(default)s)")


def run_train(args: argparse.Namespace) -> None:
    init = args.init
    if init and not init.exists() and (BUNDLED / init).exists():
        init = BUNDLED / init
    schedule = Schedule(args.steps, args.batch_size, args.learning_rate, args.seed)
    recipe = Recipe(
        args.architecture, args.size, args.variant, args.prior, init, schedule, args.classic
    )
    train(read_items(args.data), args.output, recipe, args.device, args.stop_after)
    print(f"Wrote {args.output}.")


def add_label(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("postings", type=Path, help='JSON Lines, a posting\'s "text" on each line')
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help="JSON Lines of labelled items"
    )


def run_label(args: argparse.Namespace) -> None:
    if args.output.exists():
        raise ValueError(f"{args.output} exists and may hold corrections. Choose another name.")
    tagger = checkpoint.load((args.checkpoints or BUNDLED) / "tagger", Tagger)
    items = label_items(
        select_items(args.postings, None, []), [tagger.to(choose_device(args.device))]
    )
    write_records(args.output, (item.record() for item in items))
    print(f"Wrote {len(items)} model-labelled items to {args.output}.")
