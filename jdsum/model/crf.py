"""The chain of tags over an item: its likelihood, and the phrases to read from it.

Scores are [B, S + 1, tag before, tag]. Past an item's end the only tag is OUTSIDE, so paths need
no mask.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from jdsum.text.labels import BEGIN, GAP, INSIDE, OUTSIDE, TAGS

Positions = tuple[int, ...]

NEVER = -1e4
_FORBIDDEN = torch.zeros(len(TAGS), len(TAGS))
_FORBIDDEN[[OUTSIDE, OUTSIDE, GAP, GAP], [INSIDE, GAP, OUTSIDE, BEGIN]] = NEVER
_CLOSED = torch.full_like(_FORBIDDEN, NEVER).index_fill(1, torch.tensor(OUTSIDE), 0)
# Keeping a thing raises an F-score once its probability is over about half that score.
_PHRASE_BAR, _UNIT_BAR, _UNIT_WEIGHT = 0.33, 0.5, 0.1
_UNLIKELY = 0.06


def closed_scores(moves: Tensor, padding: Tensor) -> Tensor:
    """moves [B, S, 16] -> scores."""
    closed = _CLOSED.to(moves.device)
    scores = torch.where(padding[..., None, None], closed, moves.unflatten(-1, closed.shape))
    scores = torch.cat([scores, closed.expand(len(scores), 1, -1, -1)], 1)
    return scores + _FORBIDDEN.to(moves.device)


def negative_log_likelihood(scores: Tensor, tags: Tensor) -> Tensor:
    """tags [B, S], padded with OUTSIDE -> [B]."""
    path = nn.functional.pad(tags, (1, 1), value=OUTSIDE)
    moves = path[:, :-1] * len(TAGS) + path[:, 1:]
    chosen = scores.flatten(-2).gather(-1, moves[..., None]).sum((1, 2))
    while (size := scores.shape[1]) > 1:  # Neighbours are joined in pairs: log S steps, not S.
        pairs = scores[:, : size - 1 : 2, :, :, None] + scores[:, 1::2, None]
        scores = torch.cat([pairs.logsumexp(3), scores[:, size - size % 2 :]], 1)
    return scores[:, 0, OUTSIDE, OUTSIDE] - chosen


def _chances(scores: Tensor) -> tuple[np.ndarray, np.ndarray]:
    """p(tag | tag before) [B, S + 1, 4, 4] and p(tag) [B, S + 1, 4]."""
    logs = scores.cpu().numpy().astype(np.float64).swapaxes(0, 1)
    moves = np.exp(logs - logs.max((2, 3), keepdims=True))
    rest = np.ones((moves.shape[1], 1, len(TAGS)))
    for step in moves[::-1]:
        step *= rest
        masses = step.sum(2, keepdims=True) + 1e-300
        step /= masses
        rest = (masses / masses.max(1, keepdims=True)).swapaxes(1, 2)
    tags = [moves[0][:, OUTSIDE, None]]
    for step in moves[1:]:
        tags.append(tags[-1] @ step)
    return moves.swapaxes(0, 1), np.concatenate(tags, 1)


def _candidates(
    moves: Sequence[list[list[float]]], begins: Sequence[float]
) -> Iterator[tuple[Positions, float]]:
    """Every phrase that is not unlikely, with its exact probability, ordered by its start."""
    for start, chance in enumerate(begins):
        first: Positions = (start,)
        paths = [(first, start + 1, BEGIN, chance)] if chance > _UNLIKELY else []
        for phrase, at, tag, chance in paths:
            after = moves[at][tag]
            if (whole := chance * (after[OUTSIDE] + after[BEGIN])) > _UNLIKELY:
                yield phrase, whole
            if chance * after[INSIDE] > _UNLIKELY:
                paths.append(((*phrase, at), at + 1, INSIDE, chance * after[INSIDE]))
            if chance * after[GAP] > _UNLIKELY:
                paths.append((phrase, at + 1, GAP, chance * after[GAP]))


def likely_phrases(scores: Tensor, lengths: Sequence[int]) -> list[list[Positions]]:
    """The phrases of each item that overlap most with the truth, in expectation.

    The single best path scores worse, because it drops every phrase whose exact cut is in doubt.
    """
    found = []
    for moves, tags, length in zip(*_chances(scores), lengths, strict=True):
        kept = (tags[:length, BEGIN] + tags[:length, INSIDE] - _UNIT_BAR).tolist()
        candidates = _candidates(moves[: length + 1].tolist(), tags[:length, BEGIN].tolist())
        best: dict[int, tuple[float, list[Positions]]] = {-1: (0, [])}  # by the last position used
        for phrase, chance in sorted(candidates, key=lambda candidate: candidate[0][-1]):
            gain = chance - _PHRASE_BAR + _UNIT_WEIGHT * sum(kept[at] for at in phrase)
            if gain > 0:
                total, chosen = max(choice for end, choice in best.items() if end < phrase[0])
                rival = best.get(phrase[-1], best[-1])
                best[phrase[-1]] = max(rival, (total + gain, [*chosen, phrase]))
        found.append(max(best.values())[1])
    return found
