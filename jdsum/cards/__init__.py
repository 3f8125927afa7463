"""From the tagger's findings to what is said of the posting. No model runs here."""

from jdsum.cards.card import FACTS, Card, Entity, Fact, Pay, tag_text
from jdsum.cards.phrase import Notice, OutputWord, Phrase, gap_between, joined, notices_text

__all__ = [
    "FACTS", "Card", "Entity", "Fact", "Notice", "OutputWord", "Pay", "Phrase", "gap_between",
    "joined", "notices_text", "tag_text",
]  # fmt: skip
