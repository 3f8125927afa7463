"""Find a posting's headings in folded text, and what each says about the items under it."""

import re
from typing import Literal, NamedTuple

Section = Literal["duty", "requirement", "preferred", "other", ""]

# Labels of single facts, which stay with their values.
FIELD = r"(?:工作|上班|面试)(?:地[点址]|时间)|薪资|月薪|联系(?:人|电话|方式)|(?:学历|年龄|专业|经验)要求"

_JOB = "(?:岗位|职位|工作|职务)"
# Names that hardly occur in a sentence, so they count even when glued to the text before them.
_DISTINCT: dict[Section, str] = {
    "preferred": r"(?:(?:岗位)?加分(?:项目?|条件|点|技能|能力|要求)|(?:优先|优选)(?:条件|项))"
    r"(?:\([^()\n]{1,12}\)(?= ?[:\n]))?",
    "duty": f"(?:主要|核心)?{_JOB}职责(?:描述)?|职责描述|(?:主要|核心)职责|(?:主要)?{_JOB}内容",
    "requirement": f"(?:任职|应聘|招聘|{_JOB})(?:基本)?(?:资格要求|要求|资格|条件|需求)"
    "|(?:技能|能力|资格|基本|素质|技术|硬性|其[他它])要求|(?:[必基][备本]|硬性)条件|必[备须](?:技能|项)",
    "other": "(?:薪资|薪酬|福利|工资|公司|员工|岗位|职位)(?:福利|待遇|制度|亮点|诱惑)"
    "|(?:公司|团队|部门|企业)(?:介绍|简介)|关于我们|待遇说明",
    "": f"{_JOB}(?:描述|信息|说明|详情)",
}
_PLAIN: dict[Section, str] = {
    "preferred": r"[^\s,;。:]{0,8}(?:以下|下列|如下|这些)[^\s;。:]{0,12}(?:优先|加分|更佳)(?:考虑|录用)?"
    r"(?:(?:,但?|\()(?:不是|并?非|不作)[^\s,;。:()]{1,6}\)?(?= ?[:\n]))?|可以加分的|加分|优先(?:考虑)?",
    "duty": "职责|[你您]将(?:负责|参与)|[你您]要做的|[你您]的工作",
    "requirement": "要求|(?:我们)?[希期]望[你您](?:具备)?|[你您]需要(?:具备)?|必须具备的"
    r"|(?:学历|经验|专业|知识)要求(?=:? ?\n)",
    "other": "福利|待遇|我们提供|[你您]将获得",
}
_WHICH = "(?:(?:job|position|key|main|major|basic|minimum|(?:duties|roles?) (?:and|&)) )?"
_ENGLISH: dict[Section, str] = {
    "preferred": "nice to have|preferred(?: qualifications?)?",
    "duty": f"{_WHICH}(?:responsibilit(?:y|ies)|duties)",
    "requirement": f"{_WHICH}(?:requirement|qualification)s?",
    "other": "benefits?",
}
_TRANSLATION = f"(?: ?[/(]? ?(?:{'|'.join(_ENGLISH.values())})\\)?(?![a-z]))?"
_SECTIONS: list[Section] = [*_DISTINCT, *_PLAIN, *_ENGLISH]
_HEADING = re.compile(
    r"[【\[]?(?:{}|(?:^|(?<=[\s;。、.)【\[]))(?:{})|(?<![a-z])(?:{})){}"
    r"(?P<close>[】\]] ?:?| ?:)?".format(
        *(
            "|".join(f"({names})" for names in group.values())
            for group in (_DISTINCT, _PLAIN, _ENGLISH)
        ),
        _TRANSLATION,
    ),
    re.MULTILINE,
)
_MID_SENTENCE = re.compile(r"(?<=[a-z,+#] )[a-z]")


class Heading(NamedTuple):
    start: int
    end: int
    section: Section


def find_headings(folded: str, marker_starts: set[int], marker_ends: set[int]) -> list[Heading]:
    """A heading ends in a colon or a bracket, opens a list, or stands alone."""
    headings: list[Heading] = []
    for match in _HEADING.finditer(folded):
        start, end = match.span()
        group = next(i for i, name in enumerate(match.groups()) if name)
        distinct = group < len(_DISTINCT)
        before, after = folded[start - 1 : start], folded[end : end + 1]
        # "a sense of responsibility" and "SQL preferred" end sentences.
        in_english = _MID_SENTENCE.match(folded, start)
        apart = (
            (before in " \n;。" and not in_english)
            or start in marker_ends
            or (bool(headings) and headings[-1].end == start)
        )
        opens_list = end in marker_starts or (after == " " and end + 1 in marker_starts)
        alone = after in "\n" or (distinct and (after in " 【" or _HEADING.match(folded, end)))
        # "…符合岗位要求 2、" ends a sentence; "…开发任职要求1、" starts a section.
        restarts = distinct and re.match(r"\s*\(?1\D", folded[end : end + 5])
        if match["close"] or (apart and (alone or opens_list)) or (opens_list and restarts):
            headings.append(Heading(start, end, _SECTIONS[group]))
    return headings
