"""The words that give away a posting, in a column's name or in its cells."""

import re
import unicodedata
from enum import Enum, auto

from .table import Cell


class Role(Enum):
    POSTING = auto()
    DUTIES = auto()
    REQUIREMENTS = auto()
    SOME_TEXT = auto()  # "summary", "内容": a posting only if the cells agree
    UNRELATED = auto()


_SIMPLIFIED = str.maketrans("職崗責務資條內詳說紹簡應徵業", "职岗责务资条内详说绍简应征业")
_JOB = "(职位|岗位|职务|工作|招聘)"
_POSTING = re.compile(
    rf"{_JOB}(描述|需求|详情|说明|介绍|简介)|"
    r"(job|position|role) ?(desc|detail)|(?<![a-z])jd(?![a-z])"
)
_DUTIES = re.compile(rf"职责|{_JOB}(内容|任务)|responsibilit|\bdut(y|ies)\b")
_REQUIREMENTS = re.compile(
    rf"(任职|应聘|应征)(要求|资格|条件)|({_JOB}|^|[及与和或/])(要求|资格|条件)|requirement|qualification"
)
WISH_NAME = re.compile(
    r"加分|[优優]先[条條项項]|nice.to.have|preferred.(qual|skill)", re.IGNORECASE
)
DETAIL_NAME = re.compile(
    r"(技能|能力|[学學][历歷]|[专專][业業]|[经經][验驗]|年[龄齡]|性[别別]|[语語]言|[证證][书書]|其[他它])(要求|[条條]件)"
)
_METADATA = re.compile(r"(\b(id|url|link|title|name|file|length)|编号|链接|名称|字数)$")
_UNRELATED = re.compile(
    r"公司|企业|单位|福利|待遇|诱惑|亮点|薪|company|employer|about us|benefit|perks|welfare|salary"
)
_DESCRIPTION = re.compile(r"^(描述|desc|descriptions?)$")
PLAIN_NAME = re.compile(
    r"[\u4e00-\u9fff]{2,4}|(job.?)?(jd|(desc|dut|responsibilit|requirement|qualification)[a-z]*)",
    re.IGNORECASE,
)
_SOME_TEXT = re.compile(r"描述|内容|正文|详情|文本|原文|desc|summary|\btext|content|posting|detail")

DUTY_WORDS = re.compile(
    r"[负負][责責](?!人)|[参參][与與]|[协協]助|完成|制定|[维維][护護]|推[动動]|跟[进進]|[编編撰][写寫]|"
    r"\b(?:responsible for|you will|develop|maintain|build|manage|collaborate)\b",
    re.IGNORECASE,
)
REQUIREMENT_WORDS = re.compile(
    r"熟悉|熟[练練]|精通|掌握|了解|具[备備有]|[优優]先|以上|[经經][验驗]|能力|"
    r"\b(?:experience|degree|proficien\w+|familiar|knowledge of|ability to)\b",
    re.IGNORECASE,
)
EMPLOYER_WORDS = re.compile(
    r"成立于|[创始]建于|总部|位于|领先|是一家|旗下|五险|年假|双休|年终奖|"
    r"\b(?:founded|headquarter\w+|insurance)\b",
    re.IGNORECASE,
)
YES_OR_NO = re.compile(
    r"y|n|yes|no|t|f|true|false|[01](\.0)?|[是否有无]|不?需要|不限", re.IGNORECASE
)
_PROSE = re.compile(
    r"[。;,!?]|:\s*\S|^\d[.、]|^负责(?!人)|熟悉|精通|以上|者优先|[\u4e00-\u9fff]{16}"
)
_REMARK = re.compile(r"\([^()]*\)")
_LONGEST_NAME = 60


def name_role(name: str) -> Role | None:
    """What a column of this name holds, if the name says."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", unicodedata.normalize("NFKC", name))
    words = re.sub(r"\s+(?=[^\x00-\x7f])", "", " ".join(words.split()))
    words = re.sub(r" \(\d+\)$", "", words).casefold().translate(_SIMPLIFIED)
    if _METADATA.search(words):
        return Role.UNRELATED
    duties, requirements = _DUTIES.search(words), _REQUIREMENTS.search(words)
    if _POSTING.search(words) or _DESCRIPTION.search(words) or (duties and requirements):
        return Role.POSTING
    if duties:
        return Role.DUTIES
    if _UNRELATED.search(words):
        return Role.UNRELATED
    if requirements:
        return Role.REQUIREMENTS
    return Role.SOME_TEXT if _SOME_TEXT.search(words) else None


def is_prose(cell: Cell) -> bool:
    """Whether a cell reads as sentences, which a column's name does not."""
    if not isinstance(cell, str):
        return False
    text = _REMARK.sub("", unicodedata.normalize("NFKC", cell[:1000])).strip()
    return len(text) > _LONGEST_NAME or bool(_PROSE.search(text))


def names_postings(cell: Cell) -> bool:
    """Whether a cell could be the header of a column of postings."""
    return (
        isinstance(cell, str)
        and not is_prose(cell)
        and name_role(cell[:1000]) not in (None, Role.UNRELATED)
    )
