"""Summarising a whole table or pile of documents."""
