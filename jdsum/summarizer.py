"""The public API: the one place where text, models and decoding meet."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from jdsum.decoding.settings import STRATEGIES, Settings, check_strategies, check_switch
from jdsum.drafts import ItemCache, kind_scores, write_drafts
from jdsum.entries import Drafts, Entry
from jdsum.model.device import choose_device
from jdsum.model.family import BUNDLED, DEFAULT_MODEL, Family
from jdsum.model.seq2seq import Seq2Seq
from jdsum.results import Item, Result
from jdsum.summary.select import digest
from jdsum.text.items import SourceItem, split_items
from jdsum.text.markup import Traced

MAX_CHARACTERS = 20_000
MAX_ITEMS = 2_000  # in one text
MAX_LISTED_ITEMS = 100_000  # in one call of summarize_items
DEFAULT_STRATEGY = "beam"
DEFAULT_SETTINGS = Settings()


def _check_text(text: object) -> None:
    if not isinstance(text, str):
        raise ValueError(f"The text must be a string, not {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")


def cut_posting(text: str) -> list[SourceItem]:
    _check_text(text)
    items = split_items(text)
    if len(items) > MAX_ITEMS:
        raise ValueError(f"The text has {len(items):,} items; the limit is {MAX_ITEMS:,}.")
    return items


def whole_items(texts: Sequence[str]) -> list[SourceItem]:
    if isinstance(texts, str) or not hasattr(texts, "__len__"):
        raise ValueError("The items must be a list of strings.")
    if len(texts) > MAX_LISTED_ITEMS:
        raise ValueError(f"There are {len(texts):,} items; the limit is {MAX_LISTED_ITEMS:,}.")
    for text in texts:
        _check_text(text)
    return [SourceItem(Traced.of(text)) for text in texts]


class Summarizer:
    """Summarises job descriptions. One instance can serve many threads."""

    def __init__(self, family: Family, cache_size: int) -> None:
        self.family = family
        self._kinds: ItemCache[list[float]] = ItemCache(cache_size)
        self._drafts: ItemCache[Drafts] = ItemCache(cache_size)
        words = family.tagger.vocabulary.words  # commonest first
        self._rarities = {
            word: math.log(rank) / math.log(len(words) + 1) for rank, word in enumerate(words, 1)
        }

    @classmethod
    def load(
        cls, folder: str | Path | None = None, device: str = "auto", *, cache_size: int = 2048
    ) -> "Summarizer":
        """The bundled checkpoints, or a folder that holds `tagger` and `trained-prior`."""
        family = Family(BUNDLED if folder is None else Path(folder), choose_device(device))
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
        **settings: float,
    ) -> Result:
        """Cut a posting into items and summarise it."""
        return self.compare(text, [strategy], prior, seed, model=model, **settings)[strategy]

    def summarize_items(
        self,
        items: Sequence[str],
        strategy: str = DEFAULT_STRATEGY,
        prior: bool = True,
        seed: int = 0,
        *,
        model: str = DEFAULT_MODEL,
        **settings: float,
    ) -> Result:
        """Summarise items that are already cut; the result has one item for each."""
        chosen = Settings.of(seed=seed, **settings)
        return self.run([whole_items(items)], [strategy], model, prior, chosen)[0][strategy]

    def compare(
        self,
        text: str,
        strategies: Sequence[str] = STRATEGIES,
        prior: bool = True,
        seed: int = 0,
        *,
        model: str = DEFAULT_MODEL,
        **settings: float,
    ) -> dict[str, Result]:
        """One result for each strategy, from one pass."""
        chosen = Settings.of(seed=seed, **settings)
        return self.run([cut_posting(text)], strategies, model, prior, chosen)[0]

    def run(
        self,
        postings: Sequence[Sequence[SourceItem]],
        strategies: Sequence[str],
        model: str = DEFAULT_MODEL,
        prior: bool = True,
        settings: Settings = DEFAULT_SETTINGS,
    ) -> list[dict[str, Result]]:
        """`compare` for many postings at once. Internal."""
        check_strategies(strategies)
        check_switch("prior", prior)
        seq2seq, default = self.family.get(model, prior), self.family.get(DEFAULT_MODEL, True)
        entries = self._read([source for posting in postings for source in posting])
        # The summary is one answer for one JD, so it comes from the defaults whatever is asked.
        if seq2seq is default and settings.of_beam == DEFAULT_SETTINGS.of_beam:
            rows = standard = self._write(entries, seq2seq, {*strategies, "beam"}, settings)
        else:
            rows = self._write(entries, seq2seq, set(strategies), settings)
            standard = self._write(entries, default, {"beam"}, DEFAULT_SETTINGS)
        results, start = [], 0
        for posting in postings:
            own = slice(start, start := start + len(posting))
            lists = digest([row["beam"] for row in standard[own]], self._rarity)
            results.append(
                {
                    name: Result(
                        [row[name] for row in rows[own]],
                        *lists,
                        name,
                        model,
                        seq2seq.config.prior,
                        settings,
                    )
                    for name in strategies
                }
            )
        return results

    def _rarity(self, word: str) -> float:
        return self._rarities.get(word, 1.0)

    def _read(self, sources: Sequence[SourceItem]) -> list[Entry]:
        entries = list(map(Entry, sources))
        words = [piece.words for entry in entries for piece in entry.pieces]
        scores = iter(self._kinds.fetch(words, None, partial(kind_scores, self.family.tagger)))
        for entry in entries:
            entry.settle_kind([next(scores) for _ in entry.pieces])
        return entries

    def _write(
        self, entries: Sequence[Entry], model: Seq2Seq, names: set[str], settings: Settings
    ) -> list[dict[str, Item]]:
        strategies = tuple(sorted(names))
        words = [piece.words for entry in entries for piece in entry.summarised_pieces]
        question = model, strategies, settings
        drafts = iter(
            self._drafts.fetch(
                words, question, lambda new: write_drafts(model, new, strategies, settings)
            )
        )
        return [
            entry.items([next(drafts) for _ in entry.summarised_pieces], strategies, model)
            for entry in entries
        ]
