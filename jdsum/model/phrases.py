"""Read phrases from the tagger's scores so as to maximise the expected overlap with the truth.

The single best path scores worse, because it drops every phrase whose exact cut is in doubt.
"""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor

from jdsum.model.tagger import completions
from jdsum.text.labels import MOST_PHRASES, OUTSIDE, phrases_of

Positions = tuple[int, ...]

_SAMPLES = 100
# Keeping a thing raises an F-score once its probability is over about half that score.
_PHRASE_BAR, _WORD_BAR, _WORD_WEIGHT = 0.33, 0.5, 0.6


def _sampled_tags(scores: Tensor) -> list[list[list[int]]]:
    masses = completions(scores)
    generator = torch.Generator().manual_seed(0)
    rows = torch.arange(len(scores))[:, None]
    path = [torch.full((len(scores), _SAMPLES), OUTSIDE)]
    for position, step in enumerate(scores.unbind(1)):
        cumulative = (step + masses[position + 1][:, None]).softmax(-1).cumsum(-1)[rows, path[-1]]
        draw = torch.rand(_SAMPLES, 1, generator=generator).clamp(1e-5, 1 - 1e-5)
        path.append((cumulative < draw).sum(-1))
    return torch.stack(path[1:], -1).tolist()


def _gains(samples: Sequence[Sequence[int]]) -> dict[Positions, float]:
    phrases: Counter[Positions] = Counter()
    words: Counter[int] = Counter()
    for tags, count in Counter(map(tuple, samples)).items():
        phrases.update(dict.fromkeys(phrases_of(tags), count))
    for phrase, count in phrases.items():
        words.update(dict.fromkeys(phrase, count))
    return {
        phrase: count / _SAMPLES
        - _PHRASE_BAR
        + _WORD_WEIGHT * sum(words[at] / _SAMPLES - _WORD_BAR for at in phrase)
        for phrase, count in phrases.items()
    }


def _best_choice(gains: dict[Positions, float], keys: Sequence[str]) -> list[Positions]:
    """The richest set of phrases that do not overlap, then the best few that differ."""
    best: dict[int, tuple[float, list[Positions]]] = {-1: (0, [])}  # by the last position used
    for phrase in sorted((p for p in gains if gains[p] > 0), key=lambda p: p[-1]):
        total, chosen = max(choice for end, choice in best.items() if end < phrase[0])
        best[phrase[-1]] = max(
            best.get(phrase[-1], best[-1]), (total + gains[phrase], [*chosen, phrase])
        )
    distinct: dict[str, Positions] = {}
    for phrase in max(best.values())[1]:
        distinct.setdefault("".join(keys[at] for at in phrase), phrase)
    return sorted(sorted(distinct.values(), key=lambda p: -gains[p] / len(p))[:MOST_PHRASES])


def likely_phrases(scores: Tensor, keys: Sequence[Sequence[str]]) -> list[list[Positions]]:
    """Each item's phrases, as positions among its words, whose keys are given."""
    return list(map(_best_choice, map(_gains, _sampled_tags(scores.cpu())), keys))
