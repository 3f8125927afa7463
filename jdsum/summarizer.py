"""The public API: it loads the models and runs the stages."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from jdsum.decoding import DEFAULT_STRATEGIES, DEFAULT_STRATEGY, Settings
from jdsum.model.device import choose_device
from jdsum.model.family import BUNDLED, DEFAULT_MODEL, Family, ModelFacts
from jdsum.model.tagging import LineReading, read_lines
from jdsum.pipeline import DEFAULT_REQUEST, Request, Result
from jdsum.pipeline.assemble import assemble
from jdsum.pipeline.batching import ItemCache
from jdsum.pipeline.drafts import Drafts
from jdsum.pipeline.generate import generate
from jdsum.pipeline.records import GeneratedPosting, Piece, SplitPosting, TaggedPosting
from jdsum.pipeline.split import split, split_in_chunks, split_listed
from jdsum.pipeline.tag import tag


class Summarizer:
    """Summarises job descriptions. One instance can serve many threads."""

    def __init__(self, family: Family, cache_size: int) -> None:
        self.family = family
        self._readings: ItemCache[LineReading] = ItemCache(cache_size)
        self._drafts: ItemCache[Drafts] = ItemCache(cache_size)

    @classmethod
    def load(
        cls,
        folder: str | Path | None = None,
        device: str = "auto",
        *,
        tuned: bool = True,
        cache_size: int = 2048,
    ) -> "Summarizer":
        """The bundled checkpoints, or a folder that holds `trained-prior` and a tagger.

        On a CPU they run in int8, unless `tuned` is false.
        """
        family = Family(BUNDLED if folder is None else Path(folder), choose_device(device), tuned)
        family.get(DEFAULT_MODEL, prior=True)
        return cls(family, cache_size)

    @property
    def models(self) -> list[str]:
        return self.family.names

    @property
    def device(self) -> str:
        return str(self.family.device)

    def summarize(
        self,
        text: str,
        strategy: str = DEFAULT_STRATEGY,
        prior: bool = True,
        seed: int = 0,
        *,
        model: str = DEFAULT_MODEL,
        prefix: Sequence[str] = (),
        **settings: float,
    ) -> Result:
        """Cut a posting into items and summarise it."""
        return self.compare(text, [strategy], prior, seed, model=model, prefix=prefix, **settings)[
            strategy
        ]

    def summarize_items(
        self,
        items: Sequence[str],
        strategy: str = DEFAULT_STRATEGY,
        prior: bool = True,
        seed: int = 0,
        *,
        model: str = DEFAULT_MODEL,
        prefix: Sequence[str] = (),
        **settings: float,
    ) -> Result:
        """Summarise items that are already cut; the result has one item for each."""
        request = Request([strategy], model, prior, Settings(seed=seed, **settings), prefix)
        return self.run([split_listed(items)], request)[0][strategy]

    def summarize_each(
        self,
        texts: Iterable[object],
        strategy: str = DEFAULT_STRATEGY,
        prior: bool = True,
        seed: int = 0,
        *,
        model: str = DEFAULT_MODEL,
        **settings: float,
    ) -> Iterator[Result]:
        """A result for each posting, in order, holding only one batch of them at a time."""
        request = Request([strategy], model, prior, Settings(seed=seed, **settings))
        chunks = split_in_chunks(texts)
        return (results[strategy] for chunk in chunks for results in self.run(chunk, request))

    def summarize_many(self, texts: Iterable[object], *args: Any, **options: Any) -> list[Result]:
        """`summarize_each` as a list. A missing value gives an empty result."""
        return list(self.summarize_each(texts, *args, **options))

    def compare(
        self,
        text: str,
        strategies: Sequence[str] = DEFAULT_STRATEGIES,
        prior: bool = True,
        seed: int = 0,
        *,
        model: str = DEFAULT_MODEL,
        prefix: Sequence[str] = (),
        **settings: float,
    ) -> dict[str, Result]:
        """One result for each strategy, from one pass."""
        request = Request(strategies, model, prior, Settings(seed=seed, **settings), prefix)
        return self.run([text], request)[0]

    def run(
        self, texts: Sequence[str | SplitPosting], request: Request = DEFAULT_REQUEST
    ) -> list[dict[str, Result]]:
        """The whole way of a posting, for many at once. Each gets a result for each strategy."""
        return assemble(self.infer(split(texts), request), request)

    def _tag(self, postings: Sequence[SplitPosting]) -> list[TaggedPosting]:
        tagger = self.family.tagger
        read = partial(self._readings.fetch, question=None, compute=partial(read_lines, tagger))
        return tag(postings, tagger, read, self.family.item_tagger)

    def piece(self, text: str, item: int | None) -> Piece | None:
        """What a seq2seq is given of the item with this number or, for None, for the headline."""
        (posting,) = self._tag(split([text]))
        if item is None:
            return posting.whole
        return next((piece for own in posting.items[item:][:1] for piece in own.pieces), None)

    def infer(self, postings: Sequence[SplitPosting], request: Request) -> list[GeneratedPosting]:
        """The stages that need the networks. On ZeroGPU they run in another process."""
        return generate(self._tag(postings), request, self.family, self._drafts)

    def describe(self, model: str = DEFAULT_MODEL, prior: bool = True) -> ModelFacts:
        return self.family.describe(model, prior)

    def measured(self, name: str) -> dict[str, Any]:
        """The `evaluation` or the `findings` of these checkpoints; empty where there is none."""
        return self.family.results_file(name)
