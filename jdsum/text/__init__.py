"""From typed text to items and words. No torch."""
