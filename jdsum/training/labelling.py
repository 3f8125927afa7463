"""Label items with one tagger or several."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from tqdm import tqdm

from jdsum.model.encoder import padded
from jdsum.model.phrases import likely_phrases
from jdsum.model.tagger import Tagger
from jdsum.text.labels import KINDS
from jdsum.text.words import Word, cut_words
from jdsum.training.corpus import LabelledItem

_BATCH = 64


@torch.inference_mode()
def label_items(
    texts: Sequence[str],
    taggers: Sequence[Tagger],
    context_of: Callable[[list[list[Word]]], Tensor] | None = None,
) -> list[LabelledItem]:
    """Several taggers, which must share a vocabulary, vote with the mean of their scores."""
    words = [cut_words(text) for text in texts]
    order = sorted(range(len(texts)), key=lambda i: (len(words[i]), len(texts[i])))
    vocabulary, device = taggers[0].vocabulary, taggers[0].forbidden.device
    labelled = {}
    for first in tqdm(range(0, len(order), _BATCH), unit="batch", delay=10, mininterval=1):
        batch = order[first : first + _BATCH]
        features = padded([vocabulary.features(words[index]) for index in batch], device)
        context = context_of([words[index] for index in batch]) if context_of else None
        votes = [t(features, context if t.config.context_width else None) for t in taggers]
        scores, kinds = (torch.stack(output).mean(0) for output in zip(*votes, strict=True))
        found = likely_phrases(scores, [[word.key for word in words[index]] for index in batch])
        for index, kind, phrases in zip(batch, kinds.argmax(1), found, strict=True):
            spans = tuple(tuple(words[index][at][2:] for at in phrase) for phrase in phrases)
            labelled[index] = LabelledItem(
                texts[index], KINDS[kind], () if KINDS[kind] == "other" else spans
            )
    return [labelled[index] for index in range(len(texts))]
