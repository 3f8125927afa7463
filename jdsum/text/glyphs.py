"""Find characters that a font drew as others: a PDF's radicals, and a site's private digits."""

import re
import unicodedata
from collections.abc import Iterator

from jdsum.text.remarks import Finding
from jdsum.text.words import cut_words

UNREADABLE = "\ufffd"  # stands in an item for each digit that cannot be read

# Unicode's Equivalent_Unified_Ideograph from U+2E81 on, which NFKC lacks. U+2E9A is unassigned.
_SUPPLEMENT = (
    "厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑彐忄心扌攵\u2e9a旡日月歺母民氵氺灬爫"
    "爫丬牛犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶"
    "辶辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟"
)
_ORDINARY = {
    **{chr(code): char for code, char in enumerate(_SUPPLEMENT, 0x2E81) if char != chr(code)},
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)},
    "\u2f3e": "户",  # NFKC gives 戶 and 靑, but fonts share these glyphs with the everyday forms.
    "\u2fad": "青",
}
_RADICALS = re.compile(f"[{''.join(_ORDINARY)}]+")

# Word's bullets, from Wingdings and Symbol, lie in U+F020 to U+F0FF. They come one at a time.
_PRIVATE = "\ue000-\uf01f\uf030-\uf039\uf100-\uf8ff\U000f0000-\U0010fffd"
_PRIVATE_CHARACTER = re.compile("[\ue000-\uf8ff\U000f0000-\U0010fffd]")
_DIGITS = rf"(?:[\uf020-\uf0ff]{{2,}}|[\d{_PRIVATE}])+"
_NUMBER = re.compile(rf"{_DIGITS}(?:(?:[.,:]| ?[-~～–—至到] ?){_DIGITS})*")
_UNIT = re.compile(
    r"[kw%+薪元块天年月周岁人名级届点时个号]|[千万]元?|周岁|个月|小时|年[内级]|以[上下]"
)


def find_radicals(text: str) -> Iterator[Finding]:
    for run in _RADICALS.finditer(text):
        edits = [(at, at + 1, _ORDINARY[char]) for at, char in enumerate(run[0], run.start())]
        yield Finding(edits, "radicals", *run.span())


def _unit_follows(text: str, at: int) -> bool:
    """A whole word: the 年 of 年龄 is no unit."""
    words = cut_words(text[at : at + 6].partition("\n")[0])
    return bool(words and _UNIT.fullmatch(re.sub(r"(?<=^[kw])[-\d].*", "", words[0].key)))


def find_private_digits(text: str) -> Iterator[Finding]:
    """Private-use characters that stand where digits would. The others are bullets."""
    if not _PRIVATE_CHARACTER.search(text):
        return
    for match in _NUMBER.finditer(text):
        (start, end), number = match.span(), match[0]
        opens = text[max(0, start - 2) : start].rstrip(" ")[-1:] in "\n;；。"
        if opens and number[1:2].isdigit() and not number[0].isdigit():  # a bullet, then 3年
            start, number = start + 1, number[1:]
        private = [found.start() for found in _PRIVATE_CHARACTER.finditer(text, start, end)]
        # Icons come alone, in a row of one kind, or at a line's start.
        mixed = len(private) < len(number) or (len(set(number)) > 1 and not opens)
        if private and (mixed or _unit_follows(text, end)):
            edits = [(at, at + 1, UNREADABLE) for at in private]
            yield Finding(edits, "unreadable_digits", start, end)
