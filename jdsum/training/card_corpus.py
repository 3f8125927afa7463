"""Postings labelled whole, on disk: as JSON Lines, or as adverts with their labels inline."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from jdsum.files import read_records, read_text
from jdsum.text.labels import FLAGS, KINDS, NEEDS, NOTES, TYPES, Mention, Note
from jdsum.training.corpus import LabelledItem, locate, parse_items

ADVERTS = Path(__file__).with_name("adverts")  # the project's own, model-written and -labelled
_LETTERS = dict(zip("dktgmeclsxjpwYGASMLH", (*TYPES, *NOTES), strict=True))
_SIGNS = dict(zip("o+*=@", FLAGS, strict=True))
_DENIES = 0.8
_MARKED = re.compile(r"\[([^\[\]|]+)\|(\w)([?!o+*=@]*)\]")


class CardItem(NamedTuple):
    text: str
    kind: str
    mentions: tuple[Mention, ...] = ()
    notes: tuple[Note, ...] = ()

    @property
    def as_phrases(self) -> LabelledItem:
        spans = tuple(m.spans for m in self.mentions if m.is_phrase and self.kind != "other")
        return LabelledItem(self.text, self.kind, spans)

    def record(self) -> dict[str, Any]:
        entities = [
            {"text": m.text_in(self.text), "type": m.type, "need": m.need}
            | {flag: flag in m.flags for flag in FLAGS}
            | {"weight": round(m.weight, 3), "spans": m.spans}
            for m in self.mentions
        ]
        notes = [note._asdict() for note in self.notes]
        return {"text": self.text, "kind": self.kind, "entities": entities, "notes": notes}


@dataclass(frozen=True)
class LabelledCard:
    text: str
    items: tuple[CardItem, ...]
    role: str | None = None
    degree: str | None = None
    years: float | None = None
    jobs: int = 1
    complete: bool = False  # whether notes, `again` and `shared` are labelled too

    @property
    def mentions(self) -> list[tuple[str, Mention]]:
        return [(m.text_in(item.text), m) for item in self.items for m in item.mentions]

    def record(self) -> dict[str, Any]:
        facts = {name: getattr(self, name) for name in ("text", "role", "degree", "years", "jobs")}
        return facts | {"items": [item.record() for item in self.items]}


def _one_of(value: object, allowed: Sequence[str], name: str) -> str:
    if str(value).lower() not in allowed:
        raise ValueError(f'"{name}" must be one of {", ".join(allowed)}, not {value!r:.40}')
    return str(value).lower()


def _weight(entity: dict[str, Any]) -> float:
    """`top` is what people edit, so a tagger's `weight` counts only while it does not deny it."""
    top = bool(entity.get("top"))
    weight = min(max(float(entity.get("weight", top)), 0), 1)
    return weight if abs(weight - top) < _DENIES else float(top)


def _card_item(record: dict[str, Any]) -> CardItem:
    text, entities = record["text"], record["entities"]
    spans = [tuple((start, end) for start, end in e.get("spans", ())) for e in entities]
    # Texts are what people edit, so spans count only while they still spell them.
    if ["".join(text[s:e] for s, e in own) for own in spans] != [e["text"] for e in entities]:
        spans = list(locate(text, [entity["text"] for entity in entities]))
    mentions = tuple(
        Mention(
            own,
            _one_of(entity["type"], TYPES, "type"),
            _one_of(entity.get("need", "must"), NEEDS, "need"),
            frozenset(flag for flag in FLAGS if entity.get(flag)),
            _weight(entity),
        )
        for own, entity in zip(spans, entities, strict=True)
        if own
    )
    notes = tuple(
        Note(_one_of(note["topic"], NOTES, "topic"), (int(note["span"][0]), int(note["span"][1])))
        for note in record.get("notes", ())
    )
    return CardItem(text, _one_of(record["kind"], KINDS, "kind"), mentions, notes)


def is_card(record: dict[str, Any]) -> bool:
    items = record.get("items")
    return isinstance(items, list) and any(isinstance(i, dict) and "entities" in i for i in items)


def parse_card(record: dict[str, Any], where: str) -> LabelledCard:
    try:
        years = record.get("years")
        if not isinstance(record["text"], str):
            raise ValueError('"text" must be a string')
        return LabelledCard(
            record["text"],
            tuple(map(_card_item, record["items"])),
            record.get("role"),
            record.get("degree"),
            None if years is None else float(years),
            int(record.get("jobs", 1)),
            all("notes" in item for item in record["items"]),
        )
    except KeyError as error:
        raise ValueError(f'{where} lacks "{error.args[0]}".') from None
    except (AttributeError, IndexError, TypeError, ValueError) as error:
        raise ValueError(f"{where}: {error}.") from None


def marked_item(line: str) -> CardItem:
    """`R 会[Excel|t*]，有[两年{以上}经验|e?]优先`: braces hold what an entity skips."""
    kind, rest = {kind[0].upper(): kind for kind in KINDS}[line[0]], line[2:]
    text, done, mentions, notes = "", 0, [], []
    for match in _MARKED.finditer(rest):
        text, done, spans = text + rest[done : match.start()], match.end(), []
        for at, part in enumerate(re.split("[{}]", match[1])):
            spans += [(len(text), len(text) + len(part))] * (bool(part) and at % 2 == 0)
            text += part
        label, signs = _LETTERS[match[2]], match[3]
        if label in NOTES:
            notes.append(Note(label, (spans[0][0], spans[-1][1])))
        else:
            need = "excluded" if "!" in signs else "wish" if "?" in signs else "must"
            flags = frozenset(_SIGNS[sign] for sign in signs if sign in _SIGNS)
            mentions.append(Mention(tuple(spans), label, need, flags, float("top" in flags)))
    if re.search(r"[\[\]{}|]", text := text + rest[done:]):
        raise ValueError(line)
    return CardItem(text, kind, tuple(mentions), tuple(notes))


def _adverts(path: Path) -> Iterator[LabelledCard]:
    for block in filter(str.strip, re.split(r"(?m)^# ", read_text(path))):
        head, *lines = filter(str.strip, block.splitlines())
        try:
            role, degree, years, jobs = (None if part == "-" else part for part in head.split())
            items = tuple(map(marked_item, lines))
            text, least = "\n".join(item.text for item in items), float(years) if years else None
            yield LabelledCard(text, items, role, degree, least, int(jobs or 1), complete=True)
        except (IndexError, KeyError, ValueError) as error:
            raise ValueError(f"{path}: the advert `# {head}` is badly marked: {error}") from None


def read_labels(path: Path) -> tuple[list[LabelledCard], list[LabelledItem]]:
    """A file's whole postings, and its items that have phrases only."""
    if path.suffix == ".txt" and read_text(path).startswith("# "):
        return list(_adverts(path)), []
    cards, items = [], []
    for where, record in read_records(path):
        if is_card(record):
            cards.append(parse_card(record, where))
        else:
            items += parse_items(record, where)
    return cards, items


def read_all_labels(paths: Sequence[Path]) -> tuple[list[LabelledCard], list[LabelledItem]]:
    read = {path: read_labels(path) for path in paths}
    cards = [card for path in paths for card in read[path][0]]
    return cards, [item for path in paths for item in read[path][1]]


def item_texts(cards: Sequence[LabelledCard], items: Sequence[LabelledItem]) -> list[str]:
    return [item.text for item in items] + [item.text for card in cards for item in card.items]
