"""Find what a job board adds to a copied posting: its watermark and its buttons."""

import re
from collections.abc import Iterator

from jdsum.text.remarks import Finding
from jdsum.text.words import cut_words

_WATERMARK = re.compile(
    r"(?P<sure>kanzhun(?!\.com))|(?P<credit>[来來]自 ?)?(?i:boss) ?直聘|boss|直聘"
)
# 来自BOSS直聘的简历 is a sentence about the board.
_NAME_GOES_ON = re.compile("[的等、/和及与或上]|平台|渠道")
_CONTEXT = 6  # characters on each side, enough to cut the words around a watermark

_CUT_SHORT = (
    "(?:请|点击)?(?:登[录陆]|注册|(?:打开|下载) ?(?:APP|App|app))[后可即以 ，,]{0,3}查看"
    "(?:完整|全部|更多)(?:的?(?:职位|岗位)?(?:内容|描述|信息|详情)|职位)?"
)
_FOLDED = "(?:点击)?(?:展开|查看|显示|阅读)(?:全部|全文|更多|完整内容)"
_BUTTON = "微信扫[码一]扫?分享|(?:立即|继续)(?:沟通|申请|投递)|(?:申请|收藏|举报|分享)[该此]?职位"
# These are words of postings too, so they count only with nothing else in their sentence.
_WORD = "微信分享|举报|收藏|收起|分享|不?感兴趣|投递简历"
_CONTROL = re.compile(f"(?P<cut>{_CUT_SHORT}|{_FOLDED})|(?P<button>{_BUTTON})|{_WORD}")
_ANY = f"(?:{_CUT_SHORT}|{_FOLDED}|{_BUTTON}|{_WORD})"
_CONTROLS = re.compile(rf"{_ANY}(?:[ |·/]{{0,3}}{_ANY})*+")
_BREAKS = "\n。；;！!…"


def _splits_a_word(text: str, start: int, end: int) -> bool:
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    if before[-1:].isascii() or after[:1].isascii():  # JBoss
        return False
    return any(word.start < len(before) < word.end for word in cut_words(before + after))


def find_watermarks(text: str) -> Iterator[Finding]:
    """The board's name is a watermark inside a word, and a name anywhere else."""
    for match in _WATERMARK.finditer(text):
        credit = match["credit"] and not _NAME_GOES_ON.match(text, match.end())
        if match["sure"] or credit or _splits_a_word(text, *match.span()):
            yield Finding.removal("watermark", *match.span())


def find_buttons(text: str) -> Iterator[Finding]:
    for row in _CONTROLS.finditer(text):
        start, end = row.span()
        controls = list(_CONTROL.finditer(text, start, end))
        before, after = text[max(0, start - 2) : start], text[end : end + 2]
        # The empty string, at either end of the text, is in every string.
        alone = before.rstrip(" ")[-1:] in _BREAKS and after.lstrip(" ")[:1] in _BREAKS
        ends = after[:1] in _BREAKS + " >"
        apart = ends and (before[-1:] in _BREAKS + " ." or len(controls) > 1)
        if (
            (alone and row[0] not in ("分享", "感兴趣"))  # which may end a wrapped line
            or (apart and any(control["cut"] or control["button"] for control in controls))
            or (ends and re.match(_CUT_SHORT, row[0]))
        ):
            cut_short = any(control["cut"] for control in controls)
            yield Finding.removal("cut_short" if cut_short else "boilerplate", start, end, "\n\n")
