"""One system's answer for an item, and the figures that it adds to."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from jdsum.pipeline import Output
from jdsum.repetition import rep_w
from jdsum.text.words import cut_words
from jdsum.training.corpus import LabelledItem
from jdsum.training.evaluation.overlap import Ratio, phrase_f1, rouge_l


class Answer(NamedTuple):
    kind: str
    phrases: Sequence[str]
    words: Sequence[str]
    invented: bool = False
    terminated: bool = True

    @classmethod
    def of_output(cls, kind: str, output: Output) -> "Answer":
        return cls(kind, output.phrases, output.words, output.invented > 0, output.terminated)

    @classmethod
    def of_label(cls, item: LabelledItem) -> "Answer":
        words = cut_words(item.text)
        kept = [words[at].key for phrase in item.word_positions(words) for at in phrase]
        return cls(item.kind, item.phrases, kept)

    @property
    def summarised(self) -> bool:
        return self.kind != "other"


METRICS: dict[str, Callable[[Answer, LabelledItem], Ratio]] = {
    "phrase_f1": lambda answer, reference: phrase_f1(answer.phrases, reference.phrases),
    "rouge_l": lambda answer, reference: rouge_l(answer.phrases, reference.phrases),
    "invented": lambda answer, _: (answer.invented, answer.summarised),
    "repetition": lambda answer, _: (rep_w(answer.words), bool(answer.words)),
    "unterminated": lambda answer, _: (not answer.terminated, answer.summarised),
    "empty": lambda answer, _: (answer.summarised and not answer.words, answer.summarised),
    "length": lambda answer, _: (len(answer.words), answer.summarised),
    "kind_accuracy": lambda answer, reference: (answer.kind == reference.kind, 1),
}
