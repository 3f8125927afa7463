"""The usual job against itself: unbatched, as bare matrix products, and after an edit."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import torch

from benchmarks.common import USUAL_JD, Line, faster, medians, seconds, within
from jdsum import Summarizer
from jdsum.decoding import DEFAULT_SETTINGS, DEFAULT_STRATEGIES
from jdsum.model.tagging import Passage, read_lines
from jdsum.pipeline.drafts import write_drafts
from jdsum.text.items import split_items
from jdsum.text.words import cut_words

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
    model = summarizer.family.get("trained", True)
    usual = partial(seconds, partial(summarizer.compare, USUAL_JD))

    def one_at_a_time() -> None:
        for item in split_items(USUAL_JD):
            words = [cut_words(item.text)]
            read_lines(summarizer.family.tagger, [Passage(tuple(words[0]), item.section)])
            for name in DEFAULT_STRATEGIES:
                write_drafts(model, words, [name], DEFAULT_SETTINGS)

    products = bare_products(partial(summarizer.compare, USUAL_JD))
    cached, edits = Summarizer.load(device="cpu"), count()

    def edited() -> None:
        cached.compare(USUAL_JD.replace("初级", f"{next(edits)}名初级"))

    whole, single, bare, edit = medians(
        20, usual, *(partial(seconds, work) for work in (one_at_a_time, products, edited))
    )
    yield faster("usual job, against one item and strategy at a time", whole, single, 6)
    yield within("usual job, against its bare matrix products", whole, bare, 2.5)
    yield faster("after editing one item (cache on), against a fresh JD", edit, whole, 2.5)

    def repeated(length: int) -> Callable[[], float]:
        # Each piece would be the same item, so all but the splitter's work would be shared.
        text = "".join("的" * 99 + chr(0x4E00 + n) for n in range(length // 100))
        return lambda: seconds(lambda: [summarizer.compare(t) for t in (text, "的" * length)])

    long, short = medians(3, repeated(8000), repeated(2000))
    yield within("8,000 repeats of one character, against 2,000", long, short, 4.4)
