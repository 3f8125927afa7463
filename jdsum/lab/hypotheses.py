"""What the study asks. Each claim, measure and margin is committed before it is measured.

A new experiment is one entry here, with its question in wording/findings.toml.
"""

from collections.abc import Mapping
from typing import NamedTuple

from jdsum.lab import measures
from jdsum.lab.laboratory import HEADLINES, ITEMS, Arm, Measure
from jdsum.lab.subjects import PLAIN, PRIOR


class Claim(NamedTuple):
    """The claim that `measure` is greater in arm `a` than in arm `b`."""

    name: str
    topic: str
    measure: Measure
    a: Arm
    b: Arm
    margins: Mapping[str, float]  # for each task that it is tested on, the least that matters
    curve: bool = False  # whether each snapshot is measured too, for the chart


# A posting has about ten items and one headline, so 5% of headlines is still the rarer event.
_REPEATS = {ITEMS: 0.03, HEADLINES: 0.05}
_INVENTS = {ITEMS: 0.02, HEADLINES: 0.05}
_QUALITY = {ITEMS: 0.02, HEADLINES: 0.02}
_STOPS = {ITEMS: 0.005}

_GREEDY = Arm("greedy", PLAIN)
_SAMPLED = Arm("sampling", PLAIN, "ancestral")
_TOP_2 = Arm("top_2", PLAIN, "top_k").but(k=2)
_PLAIN, _PRIOR = Arm("plain", PLAIN), Arm("prior", PRIOR)
_BLOCKED = Arm("blocked", PRIOR).but(no_repeat_ngram=1)
_REBALANCED = Arm("rebalanced", "rebalanced")
_LONG = _GREEDY.but(max_length=80)  # past step 69, where the self-terminating guarantee begins
_BOUNDED = _LONG._replace(label="self_terminating", model="self-terminating")

HYPOTHESES = [
    Claim("prior_invents", "prior", measures.INVENTS, _PLAIN, _PRIOR, _INVENTS),
    Claim("prior_loops", "prior", measures.REPEATS, _PRIOR, _PLAIN, _REPEATS),
    Claim("prior_quality", "prior", measures.ROUGE_L, _PRIOR, _PLAIN, _QUALITY),
    Claim(
        "prior_learns", "prior", measures.LOSS,
        _PLAIN._replace(snapshot=4), _PRIOR._replace(snapshot=4), {ITEMS: 1.0}, curve=True,
    ),
    Claim("remedy", "loops", measures.FAULTY, _PRIOR, _BLOCKED, _REPEATS),
    Claim("remedy_cost", "loops", measures.ROUGE_L, _PRIOR, _BLOCKED, _QUALITY),
    Claim("greedy", "loops", measures.REPEATS, _GREEDY, _SAMPLED, _REPEATS),
    Claim(
        "beam", "loops", measures.REPEATS,
        Arm("beam_2", PLAIN, "beam").but(beam_width=2),
        Arm("beam_8", PLAIN, "beam").but(beam_width=8), _REPEATS,
    ),
    Claim(
        "characters", "loops", measures.REPEATS_CHARACTERS,
        _LONG._replace(label="characters", model="characters"), _LONG._replace(label="words"),
        {ITEMS: _REPEATS[ITEMS]},
    ),
    Claim(
        "rebalancing", "loops", measures.REPEATS,
        _GREEDY._replace(label="words"), _REBALANCED, {ITEMS: _REPEATS[ITEMS]},
    ),
    Claim(
        "consistent", "stopping", measures.ENDLESS,
        _LONG, Arm("consistent", PLAIN, "top_k").but(k=1, consistent=True, max_length=80), _STOPS,
    ),
    Claim(
        "self_terminating", "stopping", measures.ENDLESS,
        _LONG._replace(label="softmax"), _BOUNDED, _STOPS,
    ),
    Claim("truncation", "theory", measures.RISK, _TOP_2, _SAMPLED, {ITEMS: 0.02}),
    Claim(
        "risk", "theory", measures.REPEATS,
        _TOP_2._replace(label="high_r", among=(measures.risk_above_median, True)),
        _TOP_2._replace(label="low_r", among=(measures.risk_above_median, False)),
        {ITEMS: _REPEATS[ITEMS]},
    ),
    Claim(
        "flattening", "theory", measures.ROW_SPREAD,
        _SAMPLED._replace(label="words"), _REBALANCED._replace(strategy="ancestral"), {ITEMS: 0.02},
    ),
    Claim(
        "bigram", "theory", measures.DISTANCE_FROM_P,
        _GREEDY._replace(label="healthy", among=(measures.repeating, False)),
        _GREEDY._replace(label="looping", among=(measures.repeating, True)), {ITEMS: 0.05},
    ),
]  # fmt: skip

# The closing table: these are described, not tested.
CHOICES = [
    _PLAIN,
    _PRIOR,
    Arm("prior_beam", PRIOR, "beam"),
    Arm("prior_nucleus", PRIOR, "nucleus"),
    Arm("penalised", PRIOR).but(repetition_penalty=5.0),
    Arm("pairs_blocked", PRIOR).but(no_repeat_ngram=2),
    _BLOCKED,
    Arm("masked", PRIOR).but(no_repeat_ngram=1, source_only=True),
    Arm("masked_beam", PRIOR, "beam").but(no_repeat_ngram=1, source_only=True),
]
