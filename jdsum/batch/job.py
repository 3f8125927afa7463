"""Summarise every row of a table."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import Any

from jdsum.batch.added import COLUMNS, Value, added_cells
from jdsum.decoding import DEFAULT_STRATEGIES, DEFAULT_STRATEGY
from jdsum.files.postings import posting_texts
from jdsum.files.table import Table
from jdsum.pipeline import Request, Result, split_posting
from jdsum.summarizer import Summarizer


class BatchJob:
    """Works a chunk at a time, so that its caller can show progress, stop, or let others in."""

    def __init__(
        self,
        summarizer: Summarizer,
        table: Table,
        columns: Sequence[str],
        compared: int = 0,
        keep: Callable[[Result], Any] | None = None,
    ) -> None:
        """The first `compared` rows are decoded with all strategies, for `strategy_repetition`.

        Results are too large to hold: `kept` has what `keep` makes of each.
        """
        self.summarizer, self.table, self.columns = summarizer, table, columns
        self.compared, self._keep = compared, keep
        self.kept: list[Any] = []
        self.rows: list[list[Value]] = []  # the cells under COLUMNS
        self.problems: dict[int, ValueError] = {**table.problems}
        self._excess: dict[str, list[float]] = {name: [] for name in DEFAULT_STRATEGIES}

    @property
    def done(self) -> int:
        return len(self.rows)

    @property
    def finished(self) -> bool:
        return self.done == len(self.table.rows)

    @property
    def added(self) -> dict[str, list[Value]]:
        return {name: [row[index] for row in self.rows] for index, name in enumerate(COLUMNS)}

    def texts(self, start: int = 0) -> Iterator[str]:
        return posting_texts(self.table, self.columns, start)

    def strategy_repetition(self) -> dict[str, float]:
        """Excess repetition, averaged over the compared rows that hold a job."""
        return {name: fmean(scores or [0]) for name, scores in self._excess.items()}

    def advance(self, rows: int) -> None:
        """If this fails, no row is lost and it can be called again."""
        comparing = self.done < self.compared
        if comparing:
            rows = min(rows, self.compared - self.done)
        postings = []
        for index, text in enumerate(islice(self.texts(self.done), rows), self.done):
            try:
                postings.append(split_posting("" if index in self.problems else text))
            except ValueError as error:
                self.problems[index] = error.with_traceback(None)
                postings.append(split_posting(""))
        request = Request(DEFAULT_STRATEGIES if comparing else [DEFAULT_STRATEGY])
        for results in self.summarizer.run(postings, request):
            result = results[DEFAULT_STRATEGY]
            if comparing and result.cards:
                for name, scores in self._excess.items():
                    scores.append(results[name].excess_repetition)
            if self._keep:
                self.kept.append(self._keep(result))
            self.rows.append(added_cells(result, self.problems.get(self.done)))
