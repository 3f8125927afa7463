"""The tagger, the seq2seq and their checkpoint files."""
