"""What the stages hand on. Each posting record is the one before it, with a layer added."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from jdsum import decoding
from jdsum.model.family import DEFAULT_MODEL
from jdsum.pipeline.results import Output
from jdsum.text.items import MAX_ITEM_CHARACTERS, SourceItem
from jdsum.text.remarks import Remark
from jdsum.text.words import Word
from jdsum.wording import UserError

Words = Sequence[Word]
Ranked = Mapping[str, tuple[Output, ...]]  # by strategy, best first


@dataclass(frozen=True)
class Request:
    """What a caller asks of the seq2seq."""

    strategies: Sequence[str] = decoding.DEFAULT_STRATEGIES
    model: str = DEFAULT_MODEL
    prior: bool = True
    settings: decoding.Settings = decoding.DEFAULT_SETTINGS
    prefix: Sequence[str] = ()  # words that outputs are made to begin with

    def __post_init__(self) -> None:
        decoding.check_strategies(self.strategies)
        decoding.check_switch("prior", self.prior)
        object.__setattr__(self, "strategies", tuple(self.strategies))
        if not isinstance(self.prefix, list | tuple) or not all(
            isinstance(word, str) and len(word) <= MAX_ITEM_CHARACTERS for word in self.prefix
        ):
            raise UserError("prefix_not_words", limit=MAX_ITEM_CHARACTERS)
        if len(self.prefix) > self.settings.max_length:
            raise UserError("prefix_too_long", limit=self.settings.max_length)
        object.__setattr__(self, "prefix", tuple(self.prefix))


DEFAULT_REQUEST = Request([decoding.DEFAULT_STRATEGY])


class Piece(NamedTuple):
    """As much of an item as the models read at once: nearly always all of it."""

    source: SourceItem
    words: Words


class SplitItem(NamedTuple):
    source: SourceItem
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class SplitPosting:
    items: tuple[SplitItem, ...]
    remarks: tuple[Remark, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class TaggedPosting(SplitPosting):
    kinds: tuple[str, ...]  # of each item


@dataclass(frozen=True)
class GeneratedPosting(TaggedPosting):
    """Outputs go by item, then by piece. A skipped item has none."""

    asked: tuple[tuple[Ranked, ...], ...]  # under the request
    standard: tuple[tuple[Ranked, ...], ...]  # under the defaults, for the summary
    prior: bool  # whether the model that was asked has the prior
