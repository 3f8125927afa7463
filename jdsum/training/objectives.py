"""Labelled items as tensors, and the loss of each architecture on a batch of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from jdsum.cards.outline import JOB
from jdsum.model.crf import negative_log_likelihood
from jdsum.model.encoder import padded
from jdsum.model.seq2seq import MARKS, Seq2Seq
from jdsum.model.tagger import Tagger
from jdsum.text import rebalance
from jdsum.text.labels import KINDS, tags_of
from jdsum.text.vocab import (
    EOS,
    FIRST_PLACEHOLDER,
    FIRST_WORD,
    PAD,
    PLACEHOLDERS,
    SEPARATOR,
    slots_of,
)
from jdsum.text.words import Word

_AS_PLACEHOLDER = 0.1  # how often a known word is treated as unknown, to keep that path well used
_ATTENTION_WEIGHT = 0.5


class Example(NamedTuple):
    words: Sequence[Word]
    phrases: list[list[int]]  # positions among the words
    kind: str
    role: Sequence[Word] = ()  # which a headline writes first, whether the source has it or not


class TaggerObjective:
    def __init__(self, model: Tagger, examples: Sequence[Example]) -> None:
        self.model, self.examples = model, examples
        self.features = [np.array(model.vocabulary.features(e.words), np.int32) for e in examples]

    def __call__(self, batch: list[int]) -> Tensor:
        device = self.model.kinds.weight.device
        examples = [self.examples[index] for index in batch]
        scores, kinds = self.model(padded([self.features[i] for i in batch], device))
        tags = padded([tags_of(e.phrases, len(e.words)) for e in examples], device)
        true_kinds = torch.tensor([KINDS.index(e.kind) for e in examples], device=device)
        kind_loss = nn.functional.cross_entropy(kinds, true_kinds, label_smoothing=0.02)
        return negative_log_likelihood(scores, tags).mean() + 2 * kind_loss


class Seq2SeqObjective:
    def __init__(self, model: Seq2Seq, examples: Sequence[Example]) -> None:
        self.model = model
        self.rows = [self._arrays(example) for example in examples]

    def _arrays(self, example: Example) -> list[np.ndarray]:
        vocabulary, words = self.model.vocabulary, example.words
        source, classic = self.model.source_tokens(words), self.model.config.classic
        phrases = example.phrases
        if classic:  # What it cannot write is left out of its targets.
            kept = ([at for at in p if source[at + len(MARKS)] >= FIRST_WORD] for p in phrases)
            phrases = list(filter(None, kept))
        steps: list[
            tuple[int, ...]
        ] = []  # token, its place, the cursor before it, whether to attend
        cursor, keys = 0, [word.key for word in words]
        for word in example.role:
            at = keys.index(word.key) if word.key in keys else None
            place = 0 if at is None else at + len(MARKS)
            named = at is not None and words[at].mark // 2 == JOB  # Else it may look anywhere.
            steps.append(
                (vocabulary.token_ids.get((word.key,), source[place]), place, cursor, named)
            )
            cursor = 0 if classic else place or cursor
        for phrase in phrases:
            if steps:
                steps.append((SEPARATOR, MARKS.index(SEPARATOR), cursor, True))
            written = 0
            for token in rebalance.encode([words[at].key for at in phrase], vocabulary.merges):
                written += len(token)
                place = phrase[written - 1] + len(MARKS)
                steps.append((vocabulary.token_ids.get(token, source[place]), place, cursor, True))
                cursor = 0 if classic else place
        steps.append((EOS, MARKS.index(EOS), cursor, True))
        slots = [0] * len(MARKS) + slots_of(words)
        merged = [PAD, *vocabulary.merged_tokens_in(words)]
        rows = vocabulary.features(words), source, slots, merged, steps
        return [np.array(row, np.int32) for row in rows]

    def losses(self, batch: Sequence[int]) -> tuple[Tensor, Tensor]:
        """The negative log-likelihood of each item's words, and of the places they come from."""
        device = self.model.bias.device
        columns = zip(*(self.rows[index] for index in batch), strict=True)
        features, tokens, slots, merged, steps = (padded(column, device) for column in columns)
        targets, places, cursors, guided = steps.unbind(-1)
        if self.model.training and not self.model.config.classic:
            copied = targets == tokens.gather(1, places)
            tokens = _disguise(tokens, slots)
            targets = torch.where(copied, tokens.gather(1, places), targets)
        sources = self.model.sources(features, tokens, merged)
        log_probs, log_attention = self.model(sources, targets, cursors, packed=True)
        real = targets != PAD
        chosen = log_probs.gather(1, targets[real][:, None])
        words = chosen.new_zeros(real.shape).masked_scatter(real, chosen)
        attention = log_attention.gather(-1, places[..., None])[..., 0].where(guided > 0, 0)
        return -words.sum(1), -attention.sum(1)

    def __call__(self, batch: list[int]) -> Tensor:
        words, attention = self.losses(batch)
        return (
            words if self.model.config.classic else words + _ATTENTION_WEIGHT * attention
        ).mean()


def _disguise(tokens: Tensor, slots: Tensor) -> Tensor:
    """Give some known words a placeholder too, and shuffle the numbers so that all are learnt."""
    draws = torch.rand(len(tokens), PLACEHOLDERS, device=tokens.device)
    numbers = torch.rand_like(draws).argsort(1).gather(1, slots)
    unknown = (tokens < FIRST_WORD) | (draws.gather(1, slots) < _AS_PLACEHOLDER)
    return torch.where(unknown & (tokens > SEPARATOR), FIRST_PLACEHOLDER + numbers, tokens)
