"""Summarise every row of a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from jdsum.cards import joined
from jdsum.decoding import DEFAULT_STRATEGIES, DEFAULT_STRATEGY
from jdsum.files.cells import posting_texts
from jdsum.files.table import Table
from jdsum.pipeline import Request, Result, repetition, split_posting
from jdsum.summarizer import Summarizer

COLUMNS = ("summary", "duties", "requirements", "notices", "repetition", "status")
OK = "ok"


class BatchJob:
    """Works a chunk at a time, so that its caller can show progress, stop, or let others in."""

    def __init__(
        self, summarizer: Summarizer, table: Table, columns: Sequence[str], compared: int = 0
    ) -> None:
        """The first `compared` rows are decoded with all strategies, for `strategy_repetition`."""
        self.summarizer, self.table, self.compared = summarizer, table, compared
        self.added: dict[str, list[str | float | None]] = {name: [] for name in COLUMNS}
        self.phrases: Counter[str] = Counter()
        self.done = 0
        self._texts: Iterator[str] = posting_texts(table, columns)
        self._samples: list[dict[str, Result]] = []

    @property
    def finished(self) -> bool:
        return self.done == len(self.table.rows)

    def strategy_repetition(self) -> dict[str, float]:
        return {
            name: repetition(item.output for sample in self._samples for item in sample[name].items)
            for name in DEFAULT_STRATEGIES
        }

    def advance(self, rows: int) -> None:
        postings, statuses = [], []
        for index, text in enumerate(islice(self._texts, rows), self.done):
            try:
                if problem := self.table.problems.get(index):
                    raise ValueError(problem)
                posting = split_posting(text)
                status = OK if posting.items else "empty"
            except ValueError as error:
                posting, status = split_posting(""), f"error: {error}"
            postings.append(posting)
            statuses.append(status)
        strategies = DEFAULT_STRATEGIES if self.done < self.compared else [DEFAULT_STRATEGY]
        for results, status in zip(
            self.summarizer.run(postings, Request(strategies)), statuses, strict=True
        ):
            if self.done < self.compared:
                self._samples.append(results)
            self._record(results[DEFAULT_STRATEGY], status)

    def _record(self, result: Result, status: str) -> None:
        if status == OK and not result.duties and not result.requirements:
            status = "no duties or requirements found"
        cells = (
            joined(result.summary),
            joined(result.duties),
            joined(result.requirements),
            result.notices_text(),
            round(result.repetition, 4) if status == OK else None,
            status,
        )
        for name, cell in zip(COLUMNS, cells, strict=True):
            self.added[name].append(cell)
        self.phrases.update(map(str, result.summary))
        self.done += 1
