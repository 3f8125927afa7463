"""Label items with one tagger or several."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from jdsum.model.encoder import padded
from jdsum.model.phrases import likely_phrases
from jdsum.model.tagger import Tagger
from jdsum.text.labels import KINDS
from jdsum.text.words import cut_words
from jdsum.training.corpus import LabelledItem

_BATCH = 64


@torch.inference_mode()
def label_items(
    texts: Sequence[str], taggers: Sequence[Tagger], contexts: Sequence[Tensor] = ()
) -> list[LabelledItem]:
    """Several taggers, which must share a vocabulary, vote with the mean of their scores."""
    words = [cut_words(text) for text in texts]
    order = sorted(range(len(texts)), key=lambda index: len(words[index]))
    vocabulary, device = taggers[0].vocabulary, taggers[0].forbidden.device
    labelled = {}
    for first in range(0, len(order), _BATCH):
        batch = order[first : first + _BATCH]
        features = padded([vocabulary.features(words[index]) for index in batch], device)
        context = pad_sequence([contexts[i] for i in batch], True).float() if contexts else None
        votes = [t(features, context if t.config.context_width else None) for t in taggers]
        scores, kinds = (torch.stack(output).mean(0) for output in zip(*votes, strict=True))
        found = likely_phrases(scores, [[word.key for word in words[index]] for index in batch])
        for index, kind, phrases in zip(batch, kinds.argmax(1), found, strict=True):
            spans = tuple(tuple(words[index][at][2:] for at in phrase) for phrase in phrases)
            labelled[index] = LabelledItem(
                texts[index], KINDS[kind], () if KINDS[kind] == "other" else spans
            )
    return [labelled[index] for index in range(len(texts))]
