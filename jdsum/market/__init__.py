"""Many cards as pandas DataFrames. Importing this imports pandas, so `jdsum` itself does not."""

from jdsum.market.frames import cards_frame, entities_frame

__all__ = ["cards_frame", "entities_frame"]
