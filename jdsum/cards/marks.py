"""Rules that mark a phrase as a wish, as one of several that will do, or as not asked for."""

import re
from collections.abc import Sequence

from jdsum.cards.phrase import Phrase
from jdsum.text.fold import fold
from jdsum.text.words import Span

_WISH = (
    r"优先(?!级|队列|股)(?:考虑|录用|录取)?|加分项?|[更尤为最]佳(?!实践)|更好(?![的地])|最好(?!的)"
    r"|(?<=经验|经历|专业|背景|.者)(?:[更最]优|佳)(?!\w)|preferred|a plus"
)
_CLAUSE = re.compile(
    r"(?:[^,;。()\ ]|\ (?=[!-~])|(?<=[!-~])\ |\([^()]*(?<!优先)(?<!加分)(?<![佳项])\))+"
)
_BARE_WISH = re.compile(rf"\W*(?:者|可|将|会|的|则|是|为|有)*(?:{_WISH})\W*")
_LEADING_WISH = re.compile(rf"\W*(?:{_WISH})(?::|(?<=考虑)).|.*(?:以下|下列|如下).*(?:{_WISH})")
_OPENS = re.compile(r"\W*(?:有|具[有备]|拥有|持|熟|精通|掌握|了解|懂|会|能|对|做过|参与)")
_UNFINISHED = re.compile(
    r"\W*(?:有|具[有备]|拥有)(?!.*(?:经验|经历|能力|背景|学历|精神|意识|基础|职称|资格|学位|[心力证书感照级)])$)"
)
_SHARED_ENDING = re.compile(r"经验|经历|背景")
_MUST = re.compile(r".*\(必[须备需]\w?\)")
# In a duty 优先 may be a verb, so only a wish for a kind of person counts there.
_WISHED_PERSON = re.compile(rf"[^,;。(]*(?:者|经验|经历)[可将]?(?:{_WISH})")
_OR = re.compile(r"或者?(?!者|以上|更|相[关近]|同等|类似|多)| or ")
_ANY_ONE = re.compile(
    r"之一|任选|任[意何]?一|(?:至少|其中|中的?)\w{0,6}?[一1][种门个项款]|[一1][种门个项款](?:或[多几两]|及?以上)"
)
_LIST_GAP = re.compile(r"[、/ ]+")
# 包括但不限于 and 专业不限 waive nothing that follows them.
_WAIVED = re.compile(
    r"(?:无[需须]|不要求|不强求|不需要|不涉及|不接受|不考虑|谢绝|(?<![^\W也并])(?:不用|不必|不限(?!定?于)))"
    r"[具拥持]?有?(?:(?!情况|前提)[^,;。:()\ 但只而即就便可有])+"
)
_WAIVED_BEHIND = re.compile(r"(?:不限|不[作做]要求|无要求)(?!\w)")


def _extent(phrase: Phrase) -> Span:
    spans = [word.span for word in phrase.words if word.span]
    return min(spans)[0], max(spans)[1]


def _wishes(folded: str, clauses: Sequence[Span]) -> list[Span]:
    wishes = []
    for index, (start, end) in enumerate(clauses):
        clause = folded[start:end]
        if not re.search(_WISH, clause):
            continue
        if index:
            before = folded[slice(*clauses[index - 1])]
            # "有A，B经验者优先" is one wish that a comma happens to divide.
            runs_on = _UNFINISHED.match(before) and _SHARED_ENDING.search(clause)
            if (runs_on and not _OPENS.match(clause)) or _BARE_WISH.fullmatch(clause):
                start = clauses[index - 1][0]
        if must := _MUST.match(folded, start, end):
            start = must.end()
        wishes.append((start, len(folded) if _LEADING_WISH.match(clause) else end))
    return wishes


def _groups(folded: str, clause: Span, phrases: list[Phrase]) -> list[list[Phrase]]:
    """Runs of the clause's phrases that are offered as a choice."""
    any_one = _ANY_ONE.search(folded, *clause)
    runs: list[list[Phrase]] = []
    for phrase in phrases:
        gap = folded[_extent(runs[-1][-1])[1] : _extent(phrase)[0]] if runs else ""
        if gap and (_LIST_GAP.fullmatch(gap) or (len(gap) <= 6 and _OR.search(gap))):
            runs[-1].append(phrase)
        else:
            runs.append([phrase])

    def is_choice(run: list[Phrase]) -> bool:
        start, end = _extent(run[0])[0], _extent(run[-1])[1]
        beside = (m for m in _OR.finditer(folded, *clause) if start <= m.end() and m.start() <= end)
        unsaid = "或" not in run[0] or len(run) > 1
        return (bool(any_one) and len(run) > 1) or (unsaid and any(beside))

    return list(filter(is_choice, runs))


def mark_waived(text: str, phrases: Sequence[Phrase]) -> list[Phrase]:
    """The model drops 无需 from 无需销售经验, and what is left would say the opposite."""
    folded = fold(text)
    waivers = [match.span() for match in _WAIVED.finditer(folded)]

    def waived(first: int, last: int) -> bool:
        return any(a < first < b for a, b in waivers) or bool(_WAIVED_BEHIND.match(folded, last))

    return [p.but(withheld="waived") if p.offsets and waived(*_extent(p)) else p for p in phrases]


def _ends_in(phrase: Phrase, spans: Sequence[Span]) -> bool:
    return bool(phrase.offsets) and any(start < _extent(phrase)[1] <= end for start, end in spans)


def mark_wishes_in_duty(text: str, phrases: Sequence[Phrase]) -> list[Phrase]:
    folded = fold(text)
    wishes = [m.span() for m in _WISHED_PERSON.finditer(folded)] if re.search(_WISH, folded) else []
    return [p.but(preferred=True) if _ends_in(p, wishes) else p for p in phrases]


def mark_requirements(text: str, phrases: Sequence[Phrase], all_wished: bool) -> list[Phrase]:
    folded = fold(text)
    clauses = [match.span() for match in _CLAUSE.finditer(folded)]
    wishes = [(0, len(text))] if all_wished else _wishes(folded, clauses)
    marked = [p.but(preferred=True) if _ends_in(p, wishes) else p for p in phrases]
    choices = {
        id(phrase): tuple(dict.fromkeys(map(str, group)))
        for clause in (clauses if _OR.search(folded) or _ANY_ONE.search(folded) else ())
        for group in _groups(folded, clause, [p for p in marked if _ends_in(p, [clause])])
        for phrase in group
    }
    return [p.but(alternatives=choices[id(p)]) if id(p) in choices else p for p in marked]
