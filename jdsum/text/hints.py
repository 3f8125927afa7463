"""The tagger's findings as a mark on each word, which is how a seq2seq is told of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from jdsum.text.labels import Mention
from jdsum.text.words import Span, Word, cut_words

# A mark is twice its group, plus one on a phrase's first word. 0 is a word that was never tagged.
MARK_COUNT = 16
LEFT_OUT = 1
_PHRASE, _OTHER_ENTITY = 1, 2


def marked(words: Iterable[Word], group: int) -> list[Word]:
    return [Word(*word[:4], 2 * group + (at == 0)) for at, word in enumerate(words)]


def cut_spans(text: str, spans: Iterable[Span]) -> Iterator[Word]:
    for start, end in spans:
        for word in cut_words(text[start:end]):
            yield Word(word.text, word.key, start + word.start, start + word.end)


def _recut(text: str, words: Sequence[Word], borders: set[int]) -> Sequence[Word]:
    """Where jieba's word straddles a border, as 负责人 does in 负责人力成本, the text is cut anew."""
    if borders.isdisjoint(at for word in words for at in range(word.start + 1, word.end)):
        return words
    return list(cut_spans(text, pairwise(sorted({0, *borders, len(text)}))))


def hinted(text: str, words: Sequence[Word], mentions: Sequence[Mention]) -> tuple[Word, ...]:
    """An item's words, cut at its entities' borders and marked."""
    marks: dict[int, int] = {}
    for mention in mentions:
        mark = 2 * (_PHRASE if mention.is_phrase else _OTHER_ENTITY)
        marks |= {at: mark for start, end in mention.spans for at in range(start, end)}
        marks[mention.spans[0][0]] += 1
    borders = {at for mention in mentions for span in mention.spans for at in span}
    return tuple(Word(*w[:4], marks.get(w.start, LEFT_OUT)) for w in _recut(text, words, borders))
