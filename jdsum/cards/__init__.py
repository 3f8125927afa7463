"""From the items' phrases to what is said of the posting. No model runs here."""

from jdsum.cards.phrase import Notice, OutputWord, Phrase, gap_between, joined, notices_text

__all__ = ["Notice", "OutputWord", "Phrase", "gap_between", "joined", "notices_text"]
