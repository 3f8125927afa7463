"""The one decoding loop. All items and strategies advance together, and finished rows leave."""

from collections.abc import Sequence
from typing import Protocol

from torch import Tensor

from jdsum.decoding.filters import Spellings, adjust
from jdsum.decoding.ranking import rank
from jdsum.decoding.search import Hypothesis, Search, search_for
from jdsum.decoding.settings import Settings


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
    forced: Sequence[Sequence[int]] = (),
) -> list[dict[str, Search]]:
    """The finished searches of each item, whose key seeds its random draws.

    `forced` holds, for each item, the tokens that its outputs must begin with.
    """
    rows = [Hypothesis(None, row, -1, 0.0) for row in range(len(keys))]
    kinds = {name: search_for(name, settings) for name in strategies}
    searches = [
        {name: kind(root, settings, model.eos, key) for name, kind in kinds.items()}
        for root, key in zip(rows, keys, strict=True)
    ]
    depth = max(kind.depth(settings) for kind in kinds.values())
    running = [search for of_item in searches for search in of_item.values()]
    for search in running if record_branches else ():
        search.branches = []
    for tokens, of_item in zip(forced, searches, strict=False):
        for search in of_item.values():
            search.forced = tokens
    for step in range(settings.max_length):
        prefixes = (row.tokens for row in rows)
        rankings = rank(adjust(model.predict(), prefixes, model.spellings, settings), depth)
        children: dict[tuple[int, int], Hypothesis] = {}
        for search in running:
            choose = search.obey if step < len(search.forced) else search.extend
            extensions, search.live = choose(rankings), []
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
