"""The one decoding loop. All items and strategies advance together, and finished rows leave."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from jdsum.decoding.filters import Spellings, adjust, force
from jdsum.decoding.ranking import rank
from jdsum.decoding.search import Frontier, search_for
from jdsum.decoding.settings import Settings
from jdsum.decoding.trellis import Branch, Outcome, Trellis
from jdsum.turns import give_way


class StepModel(Protocol):
    """A batch of rows in mid-decode. It begins with one row for each item."""

    eos: int
    spellings: Spellings

    def predict(self) -> np.ndarray:
        """Log-probabilities [rows, V] of each row's next token."""

    def advance(self, parents: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        """Make these the rows. Gives each token's place in its source, or -1."""


class Decoded(NamedTuple):
    outcomes: list[dict[str, list[Outcome]]]  # by item and strategy, best first
    branches: dict[str, list[list[Branch]]]  # by strategy and step, if they were recorded


def decode(
    model: StepModel,
    keys: Sequence[str],
    strategies: Sequence[str],
    settings: Settings,
    record_branches: bool = False,
    forced: Sequence[Sequence[int]] = (),
) -> Decoded:
    """An item's key seeds its draws, and `forced` has the tokens that its outputs begin with."""
    searches = {name: search_for(name, settings)(keys, settings, model.eos) for name in strategies}
    running, trellis = list(searches.values()), Trellis(len(keys))
    for search in running if record_branches else ():
        search.weighed = []
    prefixes: list[tuple[int, ...]] = [()] * len(keys)
    forced_steps = max(map(len, forced), default=0)
    for length in range(settings.max_length):
        log_probs = adjust(model.predict(), prefixes, model.spellings, settings)
        if length < forced_steps:
            force(log_probs, [forced[item][length:] for item in trellis.items.tolist()])
        ranking = rank(log_probs, max(search.depth(settings) for search in running))
        at = Frontier(length, trellis.items, trellis.totals, log_probs, ranking)
        # A cell of `log_probs` names an extension. In order, and once each, they are the next rows.
        size = log_probs.shape[1]
        wanted = [np.sort(rows * size + tokens) for rows, tokens in (s.extend(at) for s in running)]
        cells = wanted[0] if len(wanted) == 1 else np.unique(np.concatenate(wanted))
        for search, own in zip(running, wanted, strict=True):
            search.live = cells.searchsorted(own)
        if not (running := [search for search in running if len(search.live)]):
            break
        parents, tokens = np.divmod(cells, size)
        trellis.grow(parents, tokens, log_probs.take(cells), model.advance(parents, tokens))
        if settings.looks_back:
            pairs = zip(parents.tolist(), tokens.tolist(), strict=True)
            prefixes = [(*prefixes[parent], token) for parent, token in pairs]
        give_way()
    by_item = zip(*map(trellis.outcomes, searches.values()), strict=True)
    return Decoded(
        [dict(zip(searches, outcomes, strict=True)) for outcomes in by_item],
        {name: trellis.branches(search) for name, search in searches.items()},
    )
