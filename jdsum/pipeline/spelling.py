"""Turn a draft back into words, spelt and placed as they were typed."""

import math
from collections.abc import Sequence
from dataclasses import replace

from jdsum.cards import OutputWord, Phrase, gap_between
from jdsum.pipeline.drafts import BREAK, Draft
from jdsum.pipeline.records import Words
from jdsum.pipeline.results import Output
from jdsum.repetition import excess_marks
from jdsum.text.items import SourceItem
from jdsum.text.vocab import Vocabulary


def _phrase(words: Sequence[OutputWord], log_prob: float, item: SourceItem) -> Phrase:
    text = "".join(
        (gap_between(words[at - 1], word, item.text) if at else "") + word.text
        for at, word in enumerate(words)
    )
    offsets = tuple(item.traced.origin(*word.span) for word in words if word.span)
    return Phrase(
        text, source=item.text, words=tuple(words), offsets=offsets, confidence=math.exp(log_prob)
    )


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
    output = Output(
        tuple(segments) if draft.steps else (), draft.terminated, draft.score, draft.forced
    )
    marks = excess_marks(output.tokens, [unit.key for unit in units])
    return replace(output, excess=tuple(at for at, marked in enumerate(marks) if marked))
