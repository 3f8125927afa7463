"""The rules that turn the items' phrases into a posting's summary. No model runs here."""
