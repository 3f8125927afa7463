"""Quoted text as values: pay, years and degrees. Whether a text is one of these is the tagger's call."""

import re
from typing import NamedTuple

from jdsum.text.fold import fold

NO_DEGREE = "不限"
_DEGREE_NAMES = {
    "初中": "初中|国中|中三|junior high",
    "高中": "高中|中专|中技|职高|中职|高职中|技校|技工|技职|中[五六学]|dse|high school",
    "大专": "大专|专科|高职|副学士|文凭(?!试)|associate|college|diploma",
    "本科": r"本|大学(?!专)|(?<!副)学士|bachelor|undergrad|university|\bb\.?(?:a|sc?|eng|arch)\b",
    "硕士": r"硕|(?<!博士)研究生|master|postgrad|\b(?:mba|msc?|ll\.?m)\b",
    "博士": r"博|ph\.?d|doctor",
}
DEGREES = (NO_DEGREE, *_DEGREE_NAMES)  # lowest first

_DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, *range(3, 10)), strict=True))
_UNITS = {"十": 10, "百": 100, "千": 1000, "k": 1000, "万": 10_000, "w": 10_000}
_NUMERAL = rf"(?:\d+(?:\.\d+)?|[{''.join(_DIGITS)}十百千万])"
_AMOUNT = rf"{_NUMERAL}(?:{_NUMERAL}|\ ?[kw](?![a-z]))*"
_TO = r"\ ?(?:[-~–—―至到]+|to)\ ?"
_PERIODS = {
    "hour": r"时薪|(?:/|每|[一1]个?)小?时|hourly|(?:/|per\ |an\ )h(?:ou)?r?\b",
    "day": r"日薪|日工资|(?:/|每)[天日]|(?<!休)[一1]天|daily|(?:/|per\ |a\ )day",
    "week": r"周薪|(?:/|每)周|weekly|(?:/|per\ |a\ )week",
    "year": r"年薪|年收?入|年包|(?:/|每|一)年|annual|(?:/|per\ |a\ )year",
    "month": r"月[薪入收均平工纯综]|月\ ?(?=\d)(?!\d+[天号日])|(?:/|每|[一1]个?)月(?!休)|month"
    r"|1[2-9]薪|[x×*]1[2-9](?!\d)",
}
_PERIOD = re.compile("|".join(f"(?P<{name}>{form})" for name, form in _PERIODS.items()))
_PERIOD_BEFORE = re.compile(rf"(?:{_PERIOD.pattern})[薪入资为约在是:\ ]*$")
# A number followed by one of these counts something other than money.
_COUNTED = r"\ ?(?:个?小时|个?月(?![薪入])|[天人名薪%])"
_PAY = re.compile(
    rf"""(?<![\d.])(?>(?P<low>{_AMOUNT}))(?!{_COUNTED})
         (?:元?(?:/[月天日年])?{_TO}[$¥]?(?P<high>{_AMOUNT}))?""",
    re.VERBOSE,
)
_PER_ONE = re.compile(
    r"(?<=[\d十百千万k])一个?(?=[\u4e00-\u9fff])(?![十百千万至到元块多以左起加])"
)  # 420一天
_CURRENCY = re.compile(r"(?:hk|nt|us|s)?\$|[€£]|[美港日欧][元金币]|新?台币|usd|hkd|twd|eur")
_ENGLISH = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_YEARS = re.compile(
    rf"""(?<![\d.])(?P<least>{_NUMERAL}+|半|{"|".join(_ENGLISH)})\+?
         (?:年?(?:{_TO}|、){_NUMERAL}+)?\+?\ ?(?:[多余]|or\ more\ )?(?P<unit>年半?|个月|y(?:ea)?rs?)""",
    re.VERBOSE,
)


_FILLER = re.compile(
    r"[及或]?以[上内]|左右|至少|相关|工作|经[验历]|毕业|[满的\W]|of|experience|work"
)


class Amount(NamedTuple):
    low: float | None = None
    high: float | None = None
    period: str | None = None
    currency: str | None = None


def _value(numeral: str) -> tuple[float, int]:
    """The number and its first unit. A last digit counts one unit down: 1万2, 五千五."""
    total, group, pending, first, last = 0.0, 0.0, None, 0, 0
    for token in re.findall(r"\d+(?:\.\d+)?|\S", numeral):
        if unit := _UNITS.get(token):
            if unit == 10_000:
                total, group, first = (group + (pending or 0) or 1) * unit, 0, unit
            else:
                group += (1 if pending is None else pending) * unit
            first, last, pending = first or unit, unit, None
        else:
            pending = _DIGITS[token] if token in _DIGITS else float(token)
            last *= pending != 0
    tail = (pending or 0) * (last / 10 if last and (pending or 0) < 10 else 1)
    return round(total + group + tail, 2), first


def _ends(low: str, high: str | None) -> tuple[float, float | None]:
    if high is None and re.match(f"[{''.join(_DIGITS)}]{{2}}", low):  # 七八千
        low, high = low[0], low[1:]
    least, own_unit = _value(low)
    if high is None:
        return least, None
    most, unit = _value(high)
    if unit >= 1000 > own_unit and least < 1000:  # 15-25K, but not 8000-1万
        least *= unit if least * unit <= most else unit / 10
    elif own_unit >= 1000 > most and not unit:  # 15K-25
        most *= own_unit
    return round(least, 2), most


def parse_pay(quote: str, before: str = "", after: str = "") -> Amount:
    """A period may also stand right `before` or `after` the quote, as in 月薪：8000."""
    text = _PER_ONE.sub("/", re.sub(r"(?<=\d),(?=\d{3})", "", fold(quote)))
    said = _PERIOD.search(text) or _PERIOD_BEFORE.search(fold(before))
    said = said or (_PERIOD.match(fold(after)) if fold(after).startswith("/") else None)
    period, sign = said.lastgroup if said else None, _CURRENCY.search(text)
    currency = sign[0].upper() if sign else None
    matches = (m for m in _PAY.finditer(text) if m["high"] or m["low"] not in _DIGITS)
    if not (match := next(matches, None)):
        return Amount(None, None, period, currency)
    low, high = _ends(match["low"], match["high"])
    before, after = text[: match.start()], text[match.end() :]
    if high is not None:
        return Amount(low, high, period, currency) if low <= high else Amount(period=period)
    if re.search("最高|高达|可达|up to", before) or re.search("以[内下]", after):
        return Amount(None, low, period, currency)
    open_ended = re.search("过|最低|至少|保底|起", before) or re.search(
        "[+加起上]|打底|保底", after
    )
    return Amount(low, None if open_ended else low, period, currency)


def parse_years(quote: str) -> float | None:
    """The fewest years that a quote such as 3-5年 or 两年以上 names."""
    text = fold(quote)
    for match in _YEARS.finditer(text):
        word, unit = match["least"], match["unit"]
        if word in _ENGLISH:
            return _ENGLISH.index(word) + 1
        years = 0.5 if word == "半" else _ends(word, None)[0] + 0.5 * (unit == "年半")
        if years < 50:  # 2024年 is a date.
            capped = re.match("以?内|以下", text[match.end() :]) and match[0] == word + unit
            return 0 if capped else round(years / 12, 2) if unit == "个月" else years
    return None


def is_bare_years(quote: str) -> bool:
    """Whether it names years and no field, as 3年以上相关工作经验 does."""
    rest, count = _YEARS.subn("", fold(quote))
    return bool(count) and not _FILLER.sub("", rest)


def parse_degree(quote: str) -> str | None:
    text = fold(quote)
    return next((name for name, form in _DEGREE_NAMES.items() if re.search(form, text)), None)
