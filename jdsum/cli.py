"""The `jdsum` command."""

import argparse
import io
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from jdsum.cards import joined
from jdsum.decoding import DEFAULT_STRATEGY, SETTINGS, STRATEGIES, Settings
from jdsum.files import check_not_an_input, decode_text, replacing
from jdsum.files.table import find_name
from jdsum.model.family import DEFAULT_MODEL
from jdsum.pipeline import MAX_CHARACTERS, Result
from jdsum.summarizer import Summarizer
from jdsum.training import commands as training_commands
from jdsum.wording import LANGUAGES, UserError

_BATCH_CHUNK = 128
_CAPPED = " (hit the length cap)"
_MAX_BYTES = 4 * MAX_CHARACTERS + 4  # No encoding spends more on a text within the limit.


def _settings(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in SETTINGS}


def _as_text(result: Result) -> str:
    lists = {
        "Summary": result.summary,
        "Duties": result.duties,
        "Requirements": result.requirements,
    }
    lines = [
        f"Card: {card.line()}"
        + " (the model wrote the role)" * getattr(card.role, "written", False)
        for card in result.cards
    ]
    lines += [f"{name}: {joined(phrases)}" for name, phrases in lists.items()]
    lines += [result.notices_text("en")] if result.notices else []
    lines.append(
        f"\nRaw output: {result.strategy}, {result.model}, {'with' if result.prior else 'no'} prior"
    )
    if (headline := result.headline) is not None:
        lines.append(f"Headline: {headline}{_CAPPED * (not headline.terminated)}")
    for item in result.items:
        output = "(skipped)" if item.kind == "other" else item.output.text or "(no phrase)"
        lines.append(f"[{item.kind}] {item.text}\n    {output}{_CAPPED * (not item.terminated)}")
    return "\n".join(lines)


def _posting(file: str) -> str:
    from jdsum.files.documents import NOT_PLAIN_TEXT, read_document

    if Path(file).suffix.lower() in NOT_PLAIN_TEXT:
        return read_document(Path(file))
    name = "The input" if file == "-" else file
    with sys.stdin.buffer if file == "-" else open(file, "rb") as stream:
        data = stream.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise ValueError(f"{name} is over the limit of {MAX_CHARACTERS:,} characters.")
    return decode_text(data, name)


def _summarize(args: argparse.Namespace) -> None:
    text = _posting(args.file)
    summarizer = Summarizer.load(args.checkpoints, args.device)
    result = summarizer.summarize(
        text, args.strategy, args.prior, model=args.model, **_settings(args)
    )
    for line in result.remark_lines("en").values():
        print(line, file=sys.stderr)
    if args.json:
        print(json.dumps(result.to_dict(), ensure_ascii=False, indent=1))
    elif result.items:
        print(_as_text(result))


def _batch(args: argparse.Namespace) -> None:
    from jdsum.batch.added import OK
    from jdsum.batch.job import BatchJob
    from jdsum.batch.resume import ResumeFile
    from jdsum.files.columns import choose_columns
    from jdsum.files.reading import read_input
    from jdsum.files.writing import check_output, write_table

    check_not_an_input(args.output, *args.input)
    check_output(args.input[0], args.output)
    table = read_input(args.input, args.sheet)
    check_output(table.source, args.output, table)
    choice = choose_columns(table, args.column)
    print(f"Sheet {table.sheet}. " * bool(table.sheet) + choice.reason(), file=sys.stderr)
    job = BatchJob(Summarizer.load(args.checkpoints, args.device), table, choice.columns)
    resume = ResumeFile(job, args.output)
    resume.restore()
    if job.done:
        print(f"Resuming after row {job.done:,}, from {resume.path}.", file=sys.stderr)
    with tqdm(total=len(table.rows), initial=job.done, unit="row") as progress:
        while not job.finished:
            job.advance(_BATCH_CHUNK)
            resume.save()
            progress.update(job.done - progress.n)
    names = write_table(table, job.added, args.output)
    resume.clear()
    good = job.added["status"].count(OK)
    print(f"Wrote {args.output}: {good} of {job.done} rows summarised. Added: {', '.join(names)}.")


def _market(args: argparse.Namespace) -> None:
    from jdsum.batch.job import BatchJob
    from jdsum.files.columns import choose_columns
    from jdsum.files.reading import read_input
    from jdsum.files.writing import check_output
    from jdsum.market.captions import Captions
    from jdsum.market.digest import digest
    from jdsum.market.names import Names
    from jdsum.market.pile import Filter, Pile
    from jdsum.ui.market_report import REPORT_SUFFIXES, write_report

    check_not_an_input(args.output, *args.input)
    check_output(args.input[0], args.output, kinds=REPORT_SUFFIXES)
    names, table = Names(args.aliases), read_input(args.input, args.sheet)
    choice = choose_columns(table, args.column)
    wanted = Filter(args.role, args.place)
    for column, value in args.where:
        wanted.columns.setdefault(find_name(column, table.columns, "column"), []).append(value)
    print(f"Sheet {table.sheet}. " * bool(table.sheet) + choice.reason(), file=sys.stderr)
    summarizer = Summarizer.load(args.checkpoints, args.device)
    job = BatchJob(summarizer, table, choice.columns, keep=digest)
    with tqdm(total=len(table.rows), unit="row") as progress:
        while not job.finished:
            job.advance(_BATCH_CHUNK)
            progress.update(job.done - progress.n)
    for row, problem in sorted(job.problems.items()):
        print(f"Row {row + 1} is left out: {problem}", file=sys.stderr)
    captions = Captions(
        Pile(job.kept, names, table, job.columns, len(args.input)), wanted, args.language
    )
    if not (found := captions.selection).postings:
        raise UserError("market_no_match" if len(captions.pile.cards) else "market_no_cards")
    write_report(captions, args.output)
    print(f"Wrote {args.output}. Postings: {found.postings:,}. Reposts: {found.reposts:,}.")


def _serve(args: argparse.Namespace) -> None:
    from jdsum.ui.server import serve

    serve(args.checkpoints, args.device, args.host, args.port, args.open)


def _check_space(args: argparse.Namespace) -> None:
    from jdsum.ui.space import find_problems

    if problems := find_problems(args.folder, args.upload):
        raise ValueError("\n- ".join(["Not ready for a Space:", *problems]))
    print("No problem found.")


def _write_json(path: Path | None, report: dict[str, Any]) -> None:
    if path:
        with replacing(path) as partial:
            partial.write_text(json.dumps(report, ensure_ascii=False) + "\n", encoding="utf-8")


def _evaluate(args: argparse.Namespace) -> None:
    from jdsum.training.card_corpus import read_labels
    from jdsum.training.evaluation.card_quality import evaluate_cards
    from jdsum.training.evaluation.quality import evaluate
    from jdsum.training.evaluation.report import card_tables, quality_tables

    others = {name: Path(file) for name, file in args.also}
    check_not_an_input(args.output, args.file, *others.values())
    summarizer = Summarizer.load(args.checkpoints, args.device)
    asked = args.model, Settings(**_settings(args)), others
    if cards := read_labels(args.file)[0]:
        report, tables = evaluate_cards(summarizer, args.file, cards, *asked), card_tables
    else:
        report, tables = evaluate(summarizer, args.file, *asked), quality_tables
    _write_json(args.output, report)
    print(json.dumps(report, ensure_ascii=False) if args.json else tables(report))


def _experiments(args: argparse.Namespace) -> None:
    from jdsum.lab.findings import findings_markdown
    from jdsum.lab.laboratory import HEADLINES, ITEMS
    from jdsum.lab.study import run_study
    from jdsum.lab.tasks import Budget, headline_laboratory, item_laboratory
    from jdsum.training.card_corpus import read_all_labels
    from jdsum.training.corpus import read_items, read_postings

    if args.seeds < 2:
        raise ValueError("Comparing models takes --seeds 2 or more.")
    check_not_an_input(args.output, args.dev, *args.data, *args.cards, *args.dev_cards)
    cards, dev_cards = (read_all_labels(paths)[0] for paths in (args.cards, args.dev_cards))
    if (args.cards or args.dev_cards) and not (cards and dev_cards):
        raise ValueError("Headlines need postings labelled as cards in --cards and in --dev-cards.")
    budget = Budget(args.work, args.steps, args.seeds, args.device)
    labs = {ITEMS: item_laboratory(read_items(args.data), read_postings(args.dev), budget)}
    if cards:
        labs[HEADLINES] = headline_laboratory(cards, dev_cards, budget)
    report = run_study(labs)
    _write_json(args.output, report)
    print(findings_markdown(report))


def _add_decoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default=DEFAULT_MODEL, help="a model's name, such as early")
    parser.add_argument("--json", action="store_true", help="print JSON")
    for name, default, text, *_ in SETTINGS.values():
        flag = "--" + name.replace("_", "-")
        if isinstance(default, bool):
            parser.add_argument(flag, action="store_true", help=text)
        else:
            parser.add_argument(
                flag, type=type(default), default=default, help=f"{text} ({default})"
            )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("jdsum", description="Summarise Chinese job descriptions.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], None], text: str, loads: bool = True
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=text, description=text)
        sub.set_defaults(run=run)
        sub.add_argument("--device", default="auto", help="auto, cpu, cuda or cuda:N")
        if loads:
            sub.add_argument(
                "--checkpoints", type=Path, help="a folder in place of the bundled one"
            )
        return sub

    sub = command("summarize", _summarize, "Summarise one job description.")
    sub.add_argument(
        "file",
        nargs="?",
        default="-",
        help="a text, docx, pdf or html file, or - for standard input",
    )
    sub.add_argument("--strategy", default=DEFAULT_STRATEGY, choices=STRATEGIES)
    sub.add_argument(
        "--prior", action=argparse.BooleanOptionalAction, default=True, help="which twin"
    )
    _add_decoding(sub)

    sub = command("batch", _batch, "Summarise every row of a spreadsheet, or many documents.")
    sub.add_argument(
        "input", type=Path, nargs="+", help="a spreadsheet, or documents and folders of them"
    )
    sub.add_argument("-o", "--output", type=Path, required=True, help="xlsx, csv or jsonl")
    sub.add_argument("--column", action="append", default=[], help="a text column; may be repeated")
    sub.add_argument("--sheet", help="a workbook's sheet")

    sub = command("market", _market, "Tally what many postings ask for and pay.")
    sub.add_argument("input", type=Path, nargs="+", help="as for batch")
    sub.add_argument("-o", "--output", type=Path, required=True, help="xlsx or html")
    sub.add_argument("--column", action="append", default=[], help="a text column; may be repeated")
    sub.add_argument("--sheet", help="a workbook's sheet")
    for fact in ("role", "place"):
        sub.add_argument(f"--{fact}", action="append", default=[], help=f"keep only this {fact}")
    sub.add_argument("--where", nargs=2, action="append", default=[], metavar=("COLUMN", "VALUE"),
                     help="keep only rows with this value")  # fmt: skip
    sub.add_argument("--aliases", type=Path, help="a TOML file of further spellings")
    sub.add_argument("--language", default=LANGUAGES[0], choices=LANGUAGES, help="the report's")

    sub = command("serve", _serve, "Serve the page and the API.")
    sub.add_argument("--host", help="the address to listen on (127.0.0.1)")
    sub.add_argument("--port", type=int, help="the first free one from 7860 if left out")
    sub.add_argument("--open", action="store_true", help="open the page in a browser")

    text = "Check a git checkout before sending it to a Space."
    sub = commands.add_parser("check-space", help=text, description=text)
    sub.set_defaults(run=_check_space)
    sub.add_argument("folder", type=Path, nargs="?", default=Path())
    sub.add_argument("--upload", action="store_true", help="for `hf upload`, which needs no LFS")

    sub = command("evaluate", _evaluate, "Measure quality on labelled postings.")
    sub.add_argument("file", type=Path, help="JSON Lines of labelled postings or items")
    sub.add_argument("-o", "--output", type=Path, help="write the results file here")
    sub.add_argument("--also", nargs=2, action="append", default=[], metavar=("NAME", "FILE"),
                     help="score another system's labels of the same items")  # fmt: skip
    _add_decoding(sub)

    sub = command(
        "experiments",
        _experiments,
        "Train the small models and test the study's hypotheses.",
        False,
    )
    sub.add_argument("data", type=Path, nargs="+", help="JSON Lines of labelled items to train on")
    sub.add_argument("--dev", type=Path, required=True, help="labelled postings to measure on")
    files: dict[str, Any] = {"type": Path, "nargs": "+", "default": []}
    sub.add_argument("--cards", help="postings labelled as cards, to train headlines on", **files)
    sub.add_argument("--dev-cards", help="such postings to measure headlines on", **files)
    sub.add_argument("--work", type=Path, default=Path("runs/lab"), help="where the models go")
    sub.add_argument("--steps", type=int, default=1200, help="each model's budget (%(default)s)")
    sub.add_argument("--seeds", type=int, default=5, help="runs of each model (%(default)s)")
    sub.add_argument("-o", "--output", type=Path, default=Path("findings.json"))

    training_commands.add_train(
        command("train", training_commands.run_train, "Train a model.", False)
    )
    training_commands.add_label(
        command("label", training_commands.run_label, "Label raw postings with the tagger.")
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A pipe on Windows cannot take Chinese otherwise.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        args.run(args)
    except (ValueError, OSError) as error:
        print(f"jdsum: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("jdsum: interrupted.", file=sys.stderr)
        return 130
    return 0
