"""What a model can read and write, and an item's words as numbers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from jdsum.text.items import MAX_ITEM_CHARACTERS
from jdsum.text.words import Word, part_of_speech

Token = tuple[str, ...]  # one word, or several merged by Rebalanced Encoding

PAD, BOS, EOS, SEPARATOR, FIRST_PLACEHOLDER = range(5)
# A word that the decoder's vocabulary lacks is written as "the item's n-th distinct word".
PLACEHOLDERS = MAX_ITEM_CHARACTERS
FIRST_WORD = FIRST_PLACEHOLDER + PLACEHOLDERS
UNKNOWN = 1  # among the encoder's words and characters; 0 pads

PARTS_OF_SPEECH = [
    "a", "ad", "an", "b", "c", "d", "df", "f", "i", "j", "k", "l", "m", "mq", "n", "ng", "nr",
    "nrt", "ns", "nt", "nz", "p", "q", "r", "s", "t", "u", "uj", "ul", "v", "vg", "vn", "z", "zg",
]  # fmt: skip
_PART_IDS = {part: number for number, part in enumerate(PARTS_OF_SPEECH, 1)}
SHAPES = 16


def _shape(word: Word, spaced: bool) -> int:
    if word.key[0] >= "\u4e00":
        form = min(len(word.key), 4) - 1
    elif word.key[0].isdigit():
        form = 4
    elif any(map(str.isalpha, word.key)):
        form = 5 if word.text.islower() else 6
    else:
        form = 7
    return 2 * form + spaced


def commonest(counts: Counter[str], limit: int, least: int = 2) -> list[str]:
    ranked = sorted(counts, key=lambda key: (-counts[key], key))
    return [key for key in ranked[:limit] if counts[key] >= least]


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]  # read by the encoder
    characters: list[str]
    outputs: list[str] = field(default_factory=list)  # written by the decoder
    merges: list[tuple[Token, Token]] = field(default_factory=list)
    spellings: dict[str, str] = field(default_factory=dict)  # how outputs such as java are typed

    @classmethod
    def build(cls, sources: Iterable[Sequence[Word]], words: int, characters: int) -> "Vocabulary":
        counts = Counter(word.key for source in sources for word in source)
        edges: Counter[str] = Counter()
        for key, count in counts.items():
            edges[key[0]] += count
            edges[key[-1]] += count
        return cls(commonest(counts, words), commonest(edges, characters))

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self.words, UNKNOWN + 1)}

    @cached_property
    def _character_ids(self) -> dict[str, int]:
        return {char: number for number, char in enumerate(self.characters, UNKNOWN + 1)}

    @cached_property
    def merged_tokens(self) -> list[Token]:
        return list(dict.fromkeys(left + right for left, right in self.merges))

    @cached_property
    def tokens(self) -> list[Token]:
        """The words behind each output id; none for the special ids and the placeholders."""
        return [*[()] * FIRST_WORD, *((key,) for key in self.outputs), *self.merged_tokens]

    @cached_property
    def token_ids(self) -> dict[Token, int]:
        return {token: number for number, token in enumerate(self.tokens) if token}

    def features(self, words: Sequence[Word]) -> list[tuple[int, int, int, int, int]]:
        """For each word: its id, first and last character, part of speech and shape.

        The shape's number also carries the word's mark.
        """
        ids, characters = self._word_ids, self._character_ids
        return [
            (
                ids.get(word.key, UNKNOWN),
                characters.get(word.key[0], UNKNOWN),
                characters.get(word.key[-1], UNKNOWN),
                _PART_IDS.get(part_of_speech(word.key), 0),
                _shape(word, at > 0 and words[at - 1].end < word.start) + SHAPES * word.mark,
            )
            for at, word in enumerate(words)
        ]

    def unit_features(self, words: Sequence[Word]) -> list[tuple[int, int, int, int, int]]:
        """For each of `cut_characters(words)`: its word's position, its id, its place in that word,
        and the two-character words that it would end and begin, wherever jieba cut.
        """
        units = [
            (at, key, (place == 0) + 2 * (place == len(keys) - 1))
            for at, word in enumerate(words)
            for keys in [[word.key] if word.key[0] < "\u4e00" else word.key]
            for place, key in enumerate(keys)
        ]
        pairs = [0, *(self._word_ids.get(a[1] + b[1], 0) for a, b in pairwise(units)), 0]
        return [
            (at, self._character_ids.get(key[0], UNKNOWN), place, ends, begins)
            for (at, key, place), ends, begins in zip(units, pairs, pairs[1:], strict=False)
        ]

    def source_tokens(self, words: Sequence[Word]) -> list[int]:
        """The id by which the decoder writes each of the item's words."""
        return [
            self.token_ids.get((word.key,), FIRST_PLACEHOLDER + slot)
            for word, slot in zip(words, slots_of(words), strict=True)
        ]

    def merged_tokens_in(self, words: Sequence[Word]) -> list[int]:
        """A merged token is in the source when all its words are."""
        keys = {word.key for word in words}
        return [self.token_ids[token] for token in self.merged_tokens if keys.issuperset(token)]


def slots_of(words: Sequence[Word]) -> list[int]:
    slots: dict[str, int] = {}
    return [slots.setdefault(word.key, len(slots)) for word in words]
