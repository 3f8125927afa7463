"""Turn a draft back into words, spelt and placed as they were typed."""

import math
from collections.abc import Sequence

from jdsum.drafts import BREAK, Draft, Words
from jdsum.results import Output, OutputWord, Phrase
from jdsum.text.items import SourceItem
from jdsum.text.vocab import Vocabulary


def gap_between(before: OutputWord, word: OutputWord, text: str) -> str:
    """A space where one was typed, or where two names would otherwise fuse."""
    if before.span and word.span and before.span[1] <= word.span[0]:
        between = text[before.span[1] : word.span[0]]
        if not between.strip():
            return " " if between else ""
    meeting = before.key[-1] + word.key[0]
    return " " if meeting.isascii() and meeting.isalnum() else ""


def _phrase(words: Sequence[OutputWord], log_prob: float, item: SourceItem) -> Phrase:
    text = "".join(
        (gap_between(words[at - 1], word, item.text) if at else "") + word.text
        for at, word in enumerate(words)
    )
    phrase = Phrase(text)
    phrase.offsets = tuple(item.traced.origin(*word.span) for word in words if word.span)
    phrase.source, phrase.words = item.text, tuple(words)
    phrase.confidence = math.exp(log_prob)
    return phrase


def spell(draft: Draft, item: SourceItem, units: Words, vocabulary: Vocabulary) -> Output:
    segments: list[Phrase] = []
    words: list[OutputWord] = []
    total = 0.0
    for step, log_prob in zip((*draft.steps, BREAK), (*draft.log_probs, 0.0), strict=True):
        total += log_prob
        if step == BREAK:
            segments.append(_phrase(words, total, item))
            words, total = [], 0.0
        elif step >= 0:
            unit = units[step]
            words.append(OutputWord(unit.text, unit.key, (unit.start, unit.end)))
        else:
            key = vocabulary.tokens[-step][0]
            words.append(OutputWord(key, key, None))
    return Output(tuple(segments) if draft.steps else (), draft.terminated, draft.score)
