"""A model's shape, as stored in its config.json."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ModelConfig:
    word_width: int = 64
    character_width: int = 48
    encoder_width: int = 320  # both directions together
    encoder_layers: int = 2
    dropout: float = 0.25
    context_width: int = 0  # BERT's features, which only the teacher reads
    # The rest concerns the seq2seq only.
    decoder_width: int = 256
    token_width: int = 128
    prior: bool = True
    epsilon: float = 0.0  # above 0, the output layer is the self-terminating softmax
    spares_continuing: bool = False  # the prior leaves that layer's continue logit alone
    characters: bool = False  # Chinese is read and written a character at a time
    classic: bool = False  # LSTMs and attention alone: no cursor, copy path or placeholders
    hints: bool = False  # it reads the tagger's mark on each word
    headline: bool = False  # it reads a posting's outline, and writes a role before the phrases
