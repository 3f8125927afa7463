"""Sharing the models among visitors, so that no request holds up the others."""

from jdsum.turns.gathering import Gathering
from jdsum.turns.line import AbandonedError, Turns, give_way, giving_way

__all__ = ["AbandonedError", "Gathering", "Turns", "give_way", "giving_way"]
