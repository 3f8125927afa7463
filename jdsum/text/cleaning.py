"""From text as it was copied to what its reader saw, with a remark on each change of substance."""

import re
from collections.abc import Callable, Iterable

from jdsum.text.boards import find_buttons, find_watermarks
from jdsum.text.glyphs import find_private_digits, find_radicals
from jdsum.text.hidden import find_hidden
from jdsum.text.markup import strip_markup, unescape
from jdsum.text.remarks import Finding, Remark
from jdsum.text.traced import Traced

_HAN = re.compile("[\u4e00-\u9fff]")
_KANA = re.compile("[\u3041-\u30fa]")
_FOREIGN_WORD = re.compile(r"[^\W\d_\u4e00-\u9fff]+")


def _find_other_language(text: str) -> Iterable[Finding]:
    """A list of tools, or a posting in two languages, still counts as Chinese."""
    han, words = len(_HAN.findall(text)), len(_FOREIGN_WORD.findall(text))
    listed = text.count("、") + text.count("，")
    if words > 1 + 3 * (han + listed) or len(_KANA.findall(text)) > 2 + han / 2:
        yield Finding([], "not_chinese", 0, len(text))


def clean(typed: str) -> tuple[Traced, tuple[Remark, ...]]:
    remarks = []

    def apply(find: Callable[[str], Iterable[Finding]], traced: Traced) -> Traced:
        findings = list(find(traced.text))
        for finding in findings:
            if finding.topic:
                start, end = traced.origin(finding.start, finding.end)
                remarks.append(Remark(finding.topic, typed[start:end], start, end))
        return traced.edit(edit for finding in findings for edit in finding.edits)

    traced = strip_markup(apply(find_hidden, unescape(Traced.of(typed))))
    for find in find_radicals, find_watermarks, find_buttons, find_private_digits:
        traced = apply(find, traced)
    return apply(_find_other_language, traced), tuple(sorted(remarks, key=lambda r: r.start))
