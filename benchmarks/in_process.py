"""jdsum against itself: in plain torch, as bare matrix products, after an edit and in a batch."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import torch

from benchmarks.common import USUAL_JD, Line, distinct_postings, faster, medians, seconds, within
from jdsum import Summarizer

_PRODUCTS = {"aten::mm": 0, "aten::bmm": 0, "aten::addmm": 1, "aten::addmm_": 1}  # first operand


def bare_products(work: Callable[[], object]) -> Callable[[], object]:
    """Every matrix product that `work` makes, on random operands of the same shapes."""
    # oneDNN runs an LSTM layer as one call, which would hide its products.
    with (
        torch.backends.mkldnn.flags(False, allow_tf32=None),
        torch.profiler.profile(record_shapes=True) as profile,
    ):
        work()
    operands: dict[tuple[int, ...], torch.Tensor] = {}
    pairs = []
    for event in profile.events():
        if (first := _PRODUCTS.get(event.name)) is not None:
            left, right = map(tuple, event.input_shapes[first : first + 2])
            pairs.append(
                [operands.setdefault(shape, torch.randn(shape)) for shape in (left, right)]
            )

    def multiply() -> None:
        for left, right in pairs:
            left.matmul(right)  # Keeping the results would time the allocator too.

    return multiply


def run() -> Iterator[Line]:
    summarizer = Summarizer.load(device="cpu", cache_size=0)
    reference = Summarizer.load(device="cpu", cache_size=0, tuned=False)
    cached, edits = Summarizer.load(device="cpu"), count()
    works: tuple[Callable[[], object], ...] = (
        partial(summarizer.compare, USUAL_JD),
        partial(reference.compare, USUAL_JD),
        bare_products(partial(reference.compare, USUAL_JD)),
        lambda: cached.compare(USUAL_JD.replace("初级", f"{next(edits)}名初级")),
    )
    whole, plain, bare, edit = medians(30, *(partial(seconds, work) for work in works))
    yield faster("usual job, against the plain torch models", whole, plain, 1)
    yield within("usual job, against its bare float32 products", whole, bare, 2)
    yield faster("an edit of one item (cache on), against a fresh JD", edit, whole, 3)

    postings = distinct_postings(200)
    works = (
        partial(summarizer.summarize_many, postings),
        lambda: list(map(summarizer.summarize, postings)),
    )
    together, apart = medians(3, *(partial(seconds, work) for work in works))
    yield faster("200 postings of ten items in a batch, against a call each", together, apart, 2)
