"""The one decoding loop. All items and strategies advance together, and finished rows leave."""

from collections.abc import Sequence
from typing import Protocol

from torch import Tensor

from jdsum.decoding.filters import Spellings, adjust
from jdsum.decoding.ranking import rank
from jdsum.decoding.settings import Settings
from jdsum.decoding.strategies import Beam, Hypothesis, Search

_USUAL_DEPTH = 10  # A trained model's draw or nucleus seldom reaches further down the ranking.


class StepModel(Protocol):
    """A batch of rows in mid-decode. It begins with one row for each item."""

    eos: int
    spellings: Spellings

    def predict(self) -> Tensor:
        """Log-probabilities [rows, V] of each row's next token."""

    def advance(self, parents: list[int], tokens: list[int]) -> list[int]:
        """Make these the rows, which come in their items' order. Gives each token's source place."""


def decode(
    model: StepModel,
    keys: Sequence[str],
    strategies: Sequence[str],
    settings: Settings,
    record_branches: bool = False,
) -> list[dict[str, Search]]:
    """The finished searches of each item, whose key seeds its random draws."""
    rows = [Hypothesis(None, row, -1, 0.0) for row in range(len(keys))]
    searches: list[dict[str, Search]] = [{} for _ in keys]
    for root, key, of_item in zip(rows, keys, searches, strict=True):
        for name in strategies:
            kind = Beam if name == "beam" and settings.temperature else Search
            search = of_item[name] = kind(root, name, settings, model.eos, key)
            if record_branches and isinstance(search, Beam):
                search.branches = []
    depths = {"greedy": 1, "beam": settings.beam_width + 1}
    depth = max(depths.get(name, _USUAL_DEPTH) for name in strategies)
    running = [search for of_item in searches for search in of_item.values()]
    for _ in range(settings.max_length):
        prefixes = (row.tokens for row in rows)
        rankings = rank(adjust(model.predict(), prefixes, model.spellings, settings), depth)
        children: dict[tuple[int, int], Hypothesis] = {}
        for search in running:
            extensions, search.live = search.extend(rankings), []
            for parent, token, log_prob in extensions:
                if (child := children.get((parent.row, token))) is None:
                    child = Hypothesis(parent, len(children), token, log_prob)
                    children[parent.row, token] = child
                search.live.append(child)
        if not children:
            break
        running = [search for search in running if search.live]
        rows = list(children.values())
        places = model.advance([parent for parent, _ in children], [row.token for row in rows])
        for row, place in zip(rows, places, strict=True):
            row.place = place
    return searches
