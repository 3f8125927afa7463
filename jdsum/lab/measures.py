"""What the study measures on a trial."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import torch

from jdsum.lab.chains import chain_tokens, next_word_rows, under_strategy
from jdsum.lab.laboratory import Case, Measure, Trial
from jdsum.pipeline import Output
from jdsum.pipeline.forcing import tokens_for
from jdsum.repetition import excess_repetition, markov_r
from jdsum.text.vocab import EOS
from jdsum.training.evaluation.overlap import Ratio, rouge_l
from jdsum.training.objectives import Seq2SeqObjective

_SHARE = ".1%"


def _pairs(trial: Trial) -> Iterator[tuple[Output, Case]]:
    return zip(trial.outputs, trial.cases, strict=True)


def _share(name: str, test: Callable[[Trial], Sequence[bool]]) -> Measure:
    return Measure(name, _SHARE, lambda trial: [(found, 1) for found in trial.once(test)])


def repeating(trial: Trial) -> list[bool]:
    return [output.excess_repetition > 0 for output in trial.outputs]


def _repeating_characters(trial: Trial) -> list[bool]:
    def characters(words: Iterable[str]) -> list[str]:
        return [part for word in words for part in ([word] if word.isascii() else word)]

    return [
        excess_repetition(characters(output.tokens), characters(w.key for w in case.piece.words))
        > 0
        for output, case in _pairs(trial)
    ]


def _inventing(trial: Trial) -> list[bool]:
    """A headline's role is meant to be written where the posting does not state it."""
    return [
        any(segment.invented for segment in output.segments[case.piece.is_whole :])
        for output, case in _pairs(trial)
    ]


def _endless(trial: Trial) -> list[bool]:
    return [not output.terminated for output in trial.outputs]


def _faulty(trial: Trial) -> list[bool]:
    faults = (trial.once(test) for test in (repeating, _inventing, _endless))
    return list(map(any, zip(*faults, strict=True)))


@torch.inference_mode()
def _losses(trial: Trial) -> list[Ratio]:
    examples = [case.example for case in trial.cases if case.example]
    objective = Seq2SeqObjective(trial.model, examples)
    batches = torch.arange(len(examples)).split(96)
    return [(loss, 1) for batch in batches for loss in objective.losses(batch.tolist())[0].tolist()]


def _matrices(trial: Trial) -> list[np.ndarray]:
    """P at the start of each case's decode; it is empty where no source word can be written."""
    matrices = []
    for case in trial.cases:
        tokens = chain_tokens(trial.model, case.piece.words)
        if tokens:
            rows = next_word_rows(trial.model, case.piece.words, tokens)
            matrices.append(under_strategy(rows, trial.strategy, trial.settings)[:, tokens])
        else:
            matrices.append(np.zeros((0, 0)))
    return matrices


def _risks(trial: Trial) -> list[Ratio]:
    """R / (1 + R), which stays finite."""
    return [(1 - 1 / (1 + markov_r(p)), 1) for p in trial.once(_matrices)]


def risk_above_median(trial: Trial) -> list[bool]:
    risks = np.array([risk for risk, _ in trial.once(_risks)])
    return list(risks > np.median(risks))


def _row_spreads(trial: Trial) -> list[Ratio]:
    """Squared deviations are summed along a row: their mean would fall with P's size alone."""
    return [(p.var(1).sum(), 1) if p.size else (0, 0) for p in trial.once(_matrices)]


@torch.inference_mode()
def _distances_from_p(trial: Trial) -> list[Ratio]:
    """The mean total variation between an output's real next-word chances and P's rows."""
    model, distances = trial.model, list[Ratio]()
    for output, case in _pairs(trial):
        tokens = tokens_for(output.tokens, model, case.piece.words) or []
        if len(tokens) < 2:
            distances.append((0, 0))
            continue
        targets = torch.tensor([[*tokens, EOS]])
        real = model(model.read([case.piece.words]), targets, torch.zeros_like(targets))[0][0, 1:]
        gaps = real.exp().cpu().numpy() - np.exp(next_word_rows(model, case.piece.words, tokens))
        distances.append((float(abs(gaps[1:]).sum(1).mean()) / 2, 1))  # The first row is P's.
    return distances


REPEATS = _share("repeats", repeating)
REPEATS_CHARACTERS = _share("repeats_characters", _repeating_characters)
INVENTS = _share("invents", _inventing)
ENDLESS = _share("endless", _endless)
FAULTY = _share("faulty", _faulty)
ROUGE_L = Measure(
    "rouge_l", ".3f", lambda trial: [rouge_l(o.phrases, c.reference) for o, c in _pairs(trial)]
)
LOSS = Measure("loss", ".1f", _losses)
RISK = Measure("risk", ".3f", _risks)
ROW_SPREAD = Measure("row_spread", ".3f", _row_spreads)
DISTANCE_FROM_P = Measure("distance", ".3f", _distances_from_p)
