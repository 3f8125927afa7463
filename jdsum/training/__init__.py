"""Corpora, training loops and the BERT teacher."""
