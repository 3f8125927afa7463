"""Turn a draft back into words, spelt and placed as they were typed."""

import math
from dataclasses import replace

from jdsum.cards.phrase import OutputWord, Phrase, quoted
from jdsum.model.seq2seq import Seq2Seq
from jdsum.pipeline.drafts import BREAK, Draft
from jdsum.pipeline.records import Piece, Words
from jdsum.pipeline.results import Output
from jdsum.repetition import excess_marks
from jdsum.text.vocab import Vocabulary


def _word(step: int, units: Words, around: Words, vocabulary: Vocabulary) -> OutputWord:
    if step < 0:
        key = vocabulary.tokens[-step][0]
        if not (unit := next((word for word in around if word.key == key), None)):
            return OutputWord(vocabulary.spellings.get(key, key), key, None)
    else:
        unit = units[step]
    return OutputWord(unit.text, unit.key, (unit.start, unit.end))


def spell(draft: Draft, piece: Piece, model: Seq2Seq) -> Output:
    """A headline's source is the whole posting, though its model reads only an outline."""
    units = model.units(piece.read_by(model))
    around = model.units(piece.words) if piece.is_whole else units
    segments: list[Phrase] = []
    words: list[OutputWord] = []
    total = 0.0
    for step, log_prob in zip((*draft.steps, BREAK), (*draft.log_probs, 0.0), strict=True):
        total += log_prob
        if step == BREAK:
            text, attributes = quoted(words, piece.source)
            segments.append(Phrase(text, **attributes, confidence=math.exp(total)))
            words, total = [], 0.0
        else:
            words.append(_word(step, units, around, model.vocabulary))
    output = Output(
        tuple(segments) if draft.steps else (), draft.terminated, draft.score, draft.forced
    )
    marks = excess_marks(output.tokens, [word.key for word in around])
    return replace(output, excess=tuple(at for at, marked in enumerate(marks) if marked))
