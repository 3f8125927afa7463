"""A caller's `prefix`: words that an output is made to begin with, as the model's tokens."""

from collections.abc import Sequence

from jdsum.decoding import Settings
from jdsum.model.seq2seq import MARKS, Seq2Seq
from jdsum.pipeline.records import Words
from jdsum.text.fold import fold
from jdsum.text.vocab import EOS, FIRST_WORD, SEPARATOR
from jdsum.text.words import Word, cut_words
from jdsum.wording import UserError

END = "<end>"
MARK_NAMES = {SEPARATOR: "、", EOS: END}
AFTER_ROLE = "："  # how a headline's first separator is spelt
JOINER = "+"  # between the words of a merged token


def writable_tokens(model: Seq2Seq, units: Words) -> dict[int, Word]:
    """The source's words that the model can write, by token."""
    tokens = model.source_tokens(units)[len(MARKS) :]
    least = FIRST_WORD if model.config.classic else 0
    return {token: unit for token, unit in zip(tokens, units, strict=True) if token >= least}


def tokens_for(prefix: Sequence[str], model: Seq2Seq, units: Words) -> list[int] | None:
    """None if the model cannot write one of the words for this source."""
    vocabulary = model.vocabulary
    own = {unit.key: token for token, unit in writable_tokens(model, units).items()}
    own |= {JOINER.join(words): vocabulary.token_ids[words] for words in vocabulary.merged_tokens}
    own |= {name: token for token, name in MARK_NAMES.items()} | {AFTER_ROLE: SEPARATOR}

    def token_of(key: str) -> int | None:
        return own.get(key) or vocabulary.token_ids.get((key,))

    tokens: list[int] = []
    for word in prefix:
        whole = token_of(word) or token_of(fold(word))
        parts = [whole] if whole else [token_of(u.key) for u in model.units(cut_words(word))]
        if not parts or None in parts:
            return None
        tokens += filter(None, parts)
    return tokens


def forced_tokens(
    prefix: Sequence[str], model: Seq2Seq, units: Words, settings: Settings
) -> list[int]:
    """Nothing is forced on an output whose model cannot write the whole prefix."""
    tokens = (tokens_for(prefix, model, units) or []) if prefix else []
    if len(tokens) > settings.max_length:
        raise UserError("prefix_too_long", limit=settings.max_length)
    if EOS in tokens[:-1]:
        raise UserError("prefix_past_end", end=END)
    return tokens
