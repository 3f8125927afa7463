"""Stage 1: texts to items and words. The limits on input are checked here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from jdsum.pipeline.records import Piece, SplitItem, SplitPosting
from jdsum.text.items import SourceItem, split_long, split_with_remarks
from jdsum.text.traced import Traced
from jdsum.text.words import cut_words
from jdsum.turns import giving_way
from jdsum.wording import UserError

MAX_CHARACTERS = 20_000
MAX_ITEMS = 2_000  # in one text
MAX_LISTED_ITEMS = 100_000  # in one call of summarize_items
_CHUNK_ITEMS = 1_000
_MISSING = ("None", "nan", "<NA>", "NaT")  # by name, since pandas is slow to import


def _check_text(text: object) -> None:
    if not isinstance(text, str):
        raise ValueError(f"The text must be a string, not {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise UserError("too_long", length=len(text), limit=MAX_CHARACTERS)


def _with_words(item: SourceItem) -> SplitItem:
    parts = (part for part in split_long(item) if any(map(str.isalnum, part.text)))
    return SplitItem(item, tuple(Piece(part, tuple(cut_words(part.text))) for part in parts))


def split_posting(text: str) -> SplitPosting:
    _check_text(text)
    items, remarks = split_with_remarks(text)
    if len(items) > MAX_ITEMS:
        raise UserError("too_many_items", count=len(items), limit=MAX_ITEMS)
    return SplitPosting(tuple(map(_with_words, giving_way(items))), remarks=remarks)


def split_listed(texts: Sequence[str]) -> SplitPosting:
    """A posting of items that are already cut: one for each text."""
    if isinstance(texts, str) or not hasattr(texts, "__len__"):
        raise ValueError("The items must be a list of strings.")
    if len(texts) > MAX_LISTED_ITEMS:
        raise ValueError(f"There are {len(texts):,} items; the limit is {MAX_LISTED_ITEMS:,}.")
    for text in texts:
        _check_text(text)
    return SplitPosting(tuple(_with_words(SourceItem(Traced.of(t))) for t in texts), listed=True)


def split(texts: Iterable[str | SplitPosting]) -> list[SplitPosting]:
    """A caller who lists items, or takes each text's refusal alone, has split them already."""
    return [text if isinstance(text, SplitPosting) else split_posting(text) for text in texts]


def split_in_chunks(texts: Iterable[object]) -> Iterator[list[SplitPosting]]:
    """Enough postings at a time to fill the networks' batches."""
    # Iterating over these would give characters, keys or column names.
    if isinstance(texts, str | bytes | Mapping) or hasattr(type(texts), "columns"):
        raise UserError("many_not_texts", kind=type(texts).__name__)
    chunk, size = [], 0
    for position, text in enumerate(texts):
        missing = not isinstance(text, str) and str(text) in _MISSING
        try:
            chunk.append(split_posting("" if missing else text))  # type: ignore[arg-type]
        except ValueError as error:
            raise UserError("many_bad_text", position=position, cause=error) from None
        size += 1 + len(chunk[-1].items)
        if size >= _CHUNK_ITEMS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
