"""The LSTM encoder-decoder with attention.

Every word is drawn from one softmax over the vocabulary; there is no pointer. The classic model is
only that: two LSTMs, attention, and one embedding table for reading and writing. The other adds:
- a cursor on the source word written last: it reads the encoder there and attends relative to it;
- a copy path: the embeddings of the attended source words are added to the output;
- placeholders, which write the source's words that the vocabulary lacks.
Either may read hints: the tagger's mark on each source word.

Shapes: B items, T steps, S source positions (two marks, then the words), V tokens.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from jdsum.model.config import ModelConfig
from jdsum.model.encoder import Encoder, padded
from jdsum.model.output import (
    SourcePrior,
    log_eos_floor,
    log_survival,
    self_terminating_log_probs,
)
from jdsum.text.hints import MARK_COUNT
from jdsum.text.vocab import (
    BOS,
    EOS,
    FIRST_PLACEHOLDER,
    FIRST_WORD,
    PAD,
    SEPARATOR,
    SHAPES,
    Vocabulary,
)
from jdsum.text.words import Word, cut_characters

# Two marks stand before the words, so that attention has somewhere to rest when a phrase ends.
MARKS = (SEPARATOR, EOS)
_REACH = 8  # distances from the cursor are told apart up to here
_HINT_GAIN = 4.0  # They start at zero, and must grow as loud as the words in a short run.
_CLASSIC_INPUT_GAIN = 4.0  # Embeddings small enough to write with are too faint to read.


class Sources(NamedTuple):
    features: Tensor  # [B, words, 5]
    tokens: Tensor  # [B, S], the id that writes each position
    in_source: Tensor  # [B, V], the prior's x


class Memory(NamedTuple):
    """All that the decoder needs of the source, computed once for an item."""

    keys: Tensor  # [B, S, token_width]
    values: Tensor  # [B, S, token_width]
    feeds: Tensor  # [B, cursor, token_width]; classic: [B, 1, 0], as its cursor stays at 0
    bias: Tensor  # [B, cursor, S], added to the attention scores; classic: [B, 1, S], the padding
    offsets: Tensor  # [B, V], added to the logits; -inf for what the item cannot write
    hidden: Tensor  # [B, decoder_width]


class Seq2Seq(nn.Module):
    def __init__(self, config: ModelConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config, self.vocabulary = config, vocabulary
        encoded, hidden, width = config.encoder_width, config.decoder_width, config.token_width
        size, classic = len(vocabulary.tokens), config.classic
        # A resume file counts the parameters in this order.
        self.encoder = Encoder(config, vocabulary, width if classic else 0)
        self.marks = nn.Parameter(torch.randn(len(MARKS), encoded) * 0.1)
        self.embedding = nn.Parameter(torch.randn(size, width) * 1.7 / width**0.5)  # in and out
        self.bridge = nn.Linear(encoded, hidden)
        if not classic:
            self.feed = nn.Linear(encoded, width)
        self.decoder = nn.LSTM(width if classic else 2 * width, hidden, batch_first=True)
        self.key = nn.Linear(encoded, width)
        self.query = nn.Linear(hidden, width if classic else width + 2 * _REACH + 1 + len(MARKS))
        if not classic:
            self.worth = nn.Linear(encoded, 1)
            nn.init.constant_(self.worth.bias, -2.0)
            self.source_gain = nn.Parameter(torch.tensor(0.0))
        self.bottleneck = nn.Linear(hidden + 2 * encoded, width)
        self.bias = nn.Parameter(torch.zeros(size))
        self.prior = SourcePrior(size) if config.prior else None
        self.dropout = nn.Dropout(config.dropout)
        if config.hints:  # Last and at zero, so that a model without hints can be its start.
            self.hints = nn.Embedding(MARK_COUNT, self.encoder.input_width + encoded)
            nn.init.zeros_(self.hints.weight)
        if config.epsilon:
            self.bias.data[EOS] = 4.0  # At 0, half the outputs would end at the first step.

    def units(self, words: Sequence[Word]) -> Sequence[Word]:
        return cut_characters(words) if self.config.characters else words

    def source_tokens(self, words: Sequence[Word]) -> list[int]:
        """The id of each position. To the classic model, the words that it cannot write are one."""
        if not self.config.classic:
            return [*MARKS, *self.vocabulary.source_tokens(words)]
        ids = self.vocabulary.token_ids
        return [*MARKS, *(ids.get((word.key,), FIRST_PLACEHOLDER) for word in words)]

    def read(self, items: Sequence[Sequence[Word]]) -> Sources:
        vocabulary, device = self.vocabulary, self.bias.device
        features = padded([vocabulary.features(words) for words in items], device)
        tokens = padded([self.source_tokens(words) for words in items], device)
        merged = padded([[PAD, *vocabulary.merged_tokens_in(words)] for words in items], device)
        return self.sources(features, tokens, merged)

    def sources(self, features: Tensor, tokens: Tensor, merged: Tensor) -> Sources:
        in_source = torch.zeros(len(tokens), len(self.bias), dtype=torch.bool, device=tokens.device)
        in_source.scatter_(1, torch.cat([tokens, merged], 1), True)
        in_source[:, : FIRST_WORD if self.config.classic else FIRST_PLACEHOLDER] = False
        return Sources(features, tokens, in_source)

    def bottleneck_weights(self) -> Sequence[Tensor]:
        """Its columns for the decoder state, the summary vector and the attention context."""
        config = self.config
        widths = [config.decoder_width, config.encoder_width, config.encoder_width]
        return self.bottleneck.weight.split_with_sizes(widths, 1)

    def embed(self, tokens: Tensor) -> Tensor:
        embedded = nn.functional.embedding(tokens, self.embedding)
        return embedded * _CLASSIC_INPUT_GAIN if self.config.classic else embedded

    def hints_for(self, marks: Tensor) -> Sequence[Tensor]:
        """What each mark adds to the encoder's input, and to its output."""
        return torch.tensor_split(_HINT_GAIN * self.hints(marks), [self.encoder.input_width], -1)

    def _read_words(self, features: Tensor, extra: Tensor | None) -> tuple[Tensor, Tensor]:
        if not self.config.hints:
            return self.encoder.forward(features, extra)
        before, after = self.hints_for(features[..., -1] // SHAPES)
        words, summary = self.encoder(features, extra, before)
        if self.config.headline:  # A clue to the role may stand anywhere among the words.
            real = features[..., :1] > 0
            total = (words * real).sum(1, dtype=torch.float64).float()  # the same in any order
            summary = words.where(real, -1).amax(1) + total / real.sum(1)
        return words + after, summary

    def values_of(self, states: Tensor, summary: Tensor) -> Tensor:
        # The bottleneck reads [decoder state; summary; context]. It is linear and attention sums
        # to 1, so its last two parts are applied to each position here and not at every step.
        _, of_summary, of_context = self.bottleneck_weights()
        return states @ of_context.T + (summary @ of_summary.T + self.bottleneck.bias)[:, None]

    def encode(self, sources: Sources) -> Memory:
        classic, embedded = self.config.classic, self.embed(sources.tokens)
        extra = embedded[:, len(MARKS) :] if classic else None
        words, summary = self._read_words(sources.features, extra)
        states = torch.cat([self.marks.expand(len(words), -1, -1), words], 1)
        values = self.values_of(states, summary)
        if classic:
            feeds, bias = states[:, :1, :0], states.new_zeros(len(states), 1, states.shape[1])
        else:
            feeds, bias = self.feed(states), -self._cost_of_skipping(states, sources.tokens)
            values = values + 6 * self.source_gain.exp() * embedded
        return Memory(
            keys=self.key(states) / math.sqrt(self.config.token_width),
            values=values,
            feeds=feeds,
            bias=bias.masked_fill((sources.tokens == PAD)[:, None, :], -math.inf),
            offsets=self._offsets(sources.in_source),
            hidden=self.bridge(summary).tanh(),
        )

    def _cost_of_skipping(self, states: Tensor, tokens: Tensor) -> Tensor:
        """Looking ahead costs the worth of the words jumped over; ending costs all that is left."""
        # In float32, softplus rounds a value differently by its place in the batch.
        worth = nn.functional.softplus(self.worth(states)[..., 0].double()).float()
        worth = worth * (tokens > SEPARATOR)
        through = worth.cumsum(1)
        before = through - worth
        before[:, MARKS.index(EOS)] = through[:, -1]
        return (before[:, None, :] - through[:, :, None]).clamp(min=0)

    def _offsets(self, in_source: Tensor) -> Tensor:
        offsets = self.bias.expand(in_source.shape)
        if self.prior:
            term = self.prior(in_source)
            if self._prior_spares_continuing:
                term[:, EOS] = 0
            offsets = (offsets + term) / 2
        # A placeholder that the item does not use stands for no word at all.
        unwritable = ~in_source
        unwritable[:, FIRST_WORD:] = False
        unwritable[:, list(MARKS)] = False
        return offsets.masked_fill(unwritable, -math.inf)

    @property
    def logit_scale(self) -> float:
        """The prior halves the logits; `Memory.offsets` holds the other terms, already halved."""
        return 0.5 if self.prior else 1.0

    @property
    def _prior_spares_continuing(self) -> bool:
        """Weights of format 1 were trained with the prior on the continue logit too."""
        config = self.config
        return (config.classic or config.spares_continuing) and config.prior and config.epsilon > 0

    @property
    def continue_scale(self) -> float:
        """What `logit_scale` did to the continue logit, where that is to be undone."""
        return self.logit_scale if self._prior_spares_continuing else 1.0

    def log_survival(self, logits: Tensor) -> Tensor:
        """Under the self-terminating layer, the EOS slot holds a "continue" logit."""
        return log_survival(logits[..., EOS] / self.continue_scale, self.config.epsilon)

    def distances(self, length: int) -> Tensor:
        """[cursor, S]: which of the query's distance scores applies to each position."""
        places = torch.arange(length, device=self.bias.device)
        buckets = (places[None, :] - places[:, None]).clamp(-_REACH, _REACH) + _REACH
        buckets[:, : len(MARKS)] = 2 * _REACH + 1 + places[: len(MARKS)]
        return buckets

    def forward(
        self, sources: Sources, targets: Tensor, cursors: Tensor, packed: bool = False
    ) -> tuple[Tensor, Tensor]:
        """Teacher forcing. `cursors` [B, T] stand where each step begins; classic: at 0.

        Returns log-probabilities [B, T, V] and log attention [B, T, S]. If `packed`, the first has
        a row for each target that is no padding, which spares training much of the output layer.
        """
        memory, width = self.encode(sources), self.config.token_width
        items = torch.arange(len(targets), device=targets.device)[:, None]
        previous = nn.functional.pad(targets[:, :-1], (1, 0), value=BOS)
        inputs = [self.embed(previous), memory.feeds[items, cursors]]
        start = memory.hidden[None]
        hidden = self.decoder(torch.cat(inputs, -1), (start, torch.zeros_like(start)))[0]
        hidden = self.dropout(hidden)
        query = self.query(hidden)
        scores = query[..., :width] @ memory.keys.mT + memory.bias[items, cursors]
        if not self.config.classic:
            distances = self.distances(scores.shape[-1])[cursors]
            scores = scores + query[..., width:].gather(-1, distances)
        log_attention = scores.log_softmax(-1)
        own = hidden @ self.bottleneck_weights()[0].T
        output = (own + log_attention.exp() @ memory.values).tanh()
        wanted = (targets != PAD) | (not packed)
        logits = memory.offsets.index_select(0, wanted.nonzero()[:, 0])
        logits += (output[wanted] * self.logit_scale) @ self.embedding.T
        if self.config.epsilon:
            survival = logits.new_zeros(wanted.shape).masked_scatter(
                wanted, self.log_survival(logits)
            )
            log_probs = self_terminating_log_probs(logits, survival.cumsum(1)[wanted])
        else:
            log_probs = logits.log_softmax(-1)
        return log_probs if packed else log_probs.unflatten(0, targets.shape), log_attention

    def log_eos_floor(self, sources: Sources) -> float:
        """A floor under log p(EOS) at every step of the first item; the tanh bounds the output."""
        if self.config.epsilon:
            return math.log(self.config.epsilon)
        return log_eos_floor(self.embedding * self.logit_scale, self._offsets(sources.in_source)[0])
