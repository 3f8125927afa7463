"""Quality figures on labelled postings."""
