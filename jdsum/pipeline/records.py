"""What the stages hand on. Each posting record is the one before it, with a layer added."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from jdsum import decoding
from jdsum.cards import Card, Entity
from jdsum.cards.sensitive import NOTHING_SENSITIVE, Sensitive
from jdsum.decoding.search import rows_of
from jdsum.model.family import DEFAULT_MODEL
from jdsum.model.seq2seq import Seq2Seq
from jdsum.model.tagging import Tagged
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
    items: bool = True  # False leaves the items' outputs empty, where only the headline is shown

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

    def most_steps(self, posting: "SplitPosting") -> int:
        """The decoder's steps if every hypothesis, the headline's too, ran to the cap."""
        pieces = 1 + self.items * sum(len(item.pieces) for item in posting.items)
        return int(pieces * rows_of(self.strategies, self.settings) * self.settings.max_length)


DEFAULT_REQUEST = Request([decoding.DEFAULT_STRATEGY])


class Piece(NamedTuple):
    """As much of an item as the models read at once: nearly always all of it."""

    source: SourceItem
    words: Words
    hinted: Words = ()  # once tagged: the words for a model that reads hints
    sensitive: Sensitive = NOTHING_SENSITIVE
    is_whole: bool = False  # It is a whole posting, and `hinted` is its outline.

    def read_by(self, model: Seq2Seq) -> Words:
        return self.hinted if model.config.hints else self.words


class SplitItem(NamedTuple):
    source: SourceItem
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class SplitPosting:
    items: tuple[SplitItem, ...]
    remarks: tuple[Remark, ...] = field(default=(), kw_only=True)
    listed: bool = field(default=False, kw_only=True)  # The caller cut the items.


@dataclass(frozen=True)
class TaggedPosting(SplitPosting):
    kinds: tuple[str, ...]  # of each item
    entities: tuple[tuple[Entity, ...], ...]  # of each item
    tags: tuple[Tagged, ...]  # of each piece
    cards: tuple[Card, ...]
    whole: Piece | None  # for the headline; None if there are no words


@dataclass(frozen=True)
class GeneratedPosting(TaggedPosting):
    outputs: tuple[tuple[Ranked, ...], ...]  # by item, then by piece; a skipped item has none
    headlines: Ranked | None
    usual_headline: Output | None  # under the defaults, where a card lacks a role
    prior: bool  # whether the model that was asked has the prior
