"""What must stay out of a card: personal traits and contact details."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from jdsum.cards.phrase import Notice
from jdsum.text.fold import fold
from jdsum.text.labels import TRAITS, Note
from jdsum.text.words import Span

_NUMBER = r"(?:\d{2}|[二三四五六]?十[一二三四五六七八九]?)"
_TO = r"[ ]?[-~—–至到]{1,2}[ ]?"
_LIMIT = r"(?:\(含\))?[及或]?(?:以[上下内]|之[间内]|左右)?"
_REGION = (
    "(?:北京|上海|天津|重庆|[河湖][南北]|[山广][东西]|江[苏西]|浙江|安徽|福建|海南|四川|贵州|云南|陕西|甘肃"
    "|青海|辽宁|吉林|黑龙江|内蒙古?|宁夏|新疆|西藏|东北|潮汕|客家|[南北]方|广州|深圳)"
)
_DEMANDS = {
    "age": rf"""(?:年龄[^\d,;。\s]{{0,6}}?\ ?|不超过|年满)?(?<!\d)(?<!\d[-~至到])
            {_NUMBER}(?:周?岁?{_TO}{_NUMBER})?\ ?周?岁{_LIMIT}
        | 年龄[^\d,;。]{{0,6}}?{_NUMBER}(?:{_TO}{_NUMBER})?{_LIMIT}
        | (?<!\d)(?:[789][05]|0[05])后(?![台端云为的居]) | (?:19|20)?\d\d年[^,;。]{{0,8}}出生
        | 年轻[人者]?优先""",
    "sex": r"""(?:性别(?:要求)?[:\ 为]{0,2}|仅?限|只招|只要|招聘?|要求|须[是为]?|需为|建议)[男女][性生士]?(?![女装鞋科])
        | (?<![子儿妇男美少])[男女][性生士孩]?(?:优先|为主|为佳|更佳)
        | (?<![\u4e00-\u9fff/])[男女][性生士工]?(?![\u4e00-\u9fff]|[/、][男女]|、(?<=、[男女]性、))
        | (?<![\u4e00-\u9fff])[男女][性生士](?=年龄|身高|本科|大专)
        | (?<=[岁的下上婚育])[男女][性生士](?![\u4e00-\u9fff]) | 适合[男女][性生士](?![\u4e00-\u9fff])
        | (?<![\u4e00-\u9fff/、])[男女]性?(?:保安|服务员|司机|普工|店员|前台|退伍军人)""",
    "marital": r"""(?:[已未]婚(?:[已未]育)?|[已未]育|单身)(?:者?优先)?
        | 无生育计划 | \w{0,4}不[得能]?(?:怀孕|生育) | 孕妇[勿不]\w""",
    "looks": r"""(?:形象|气质|相貌|容貌|外貌|长相|外形|五官|身材|体型|品貌){1,2}(?:气质|仪态)?较?
            (?:良好|端正|端庄|出众|姣好|甜美|靓丽|匀称|高挑|俱佳|大方|[好佳])
        | (?:良好|较好)的?(?:个人|职业|外在)?(?:形象|气质|外形) | 颜值高 | 高颜值 | 貌美 | 肤白
        | 净?身高[^\d,;。]{0,6}\d[\d.]*(?:[-~、]\d[\d.]*)?\ ?(?:cm|厘米|米\d*|m)?(?:[及或]?以上)?
        | (?<![\d.])1[5-8]\d\ ?cm以上""",
    "origin": rf"""[\u4e00-\u9fff]{{2}}(?:户口|户籍|籍贯)(?:者?优先|(?![\u4e00-\u9fff])|(?=[且并或]))
        | {_REGION}(?:人(?:优先|勿扰|除外)|籍(?:优先)?) | (?:户籍|籍贯){_REGION}
        | (?:户籍|籍贯|户口)(?:要求|须|需|限|为|在|:)(?!不限|无)[^,;。\s]{{1,8}}
        | (?:本地|当地|本省|外地)人(?![才力员脉文口群])(?:优先)?
        | (?<![国书学会党外])籍(?:人员|人士|者)?(?:优先|勿扰|除外)
        | (?:不招|不要|仅限|只招|限)[\u4e00-\u9fff]{{2,3}}[人籍](?![\u4e00-\u9fff])
        | 汉族 | [沪京粤]籍""",
}
_DEMAND = {topic: re.compile(rule, re.VERBOSE) for topic, rule in _DEMANDS.items()}
# The trait belongs to those whom the job serves, or the text says that it does not matter.
_OF_OTHERS = re.compile(
    r"(?:[、/和及]\d\d后)*[^,;。、\s有能会具善懂爱欢悉的]{0,4}?的?(?:儿童|孩子|宝宝|幼儿|少儿|少年|学生|学员|老人|老年|长者|患者|用户|客户|顾客|人群|群体|消费|市场(?!营销|专)|团队|公寓)"
)
_BEFORE_OTHERS = re.compile(
    r"(?:平均|团队|面向|针对|服务|照顾|照护|品牌|企业|公司|产品|门店|店铺|办理|解决|提供|学生|儿童)[^,;。]{0,3}$"
)
_INSISTS = re.compile(r"限|只招|只要|要求|须")  # as in 本公司只招男性
# Only the trait's other values may stand before the waiver: in 限女性、年龄不限 it is another's.
_ANY_VALUE = "(?:不限|均可|皆可|都可|不作要求|无要求)"
_WAIVED = {
    "age": re.compile("不限"),
    "sex": re.compile(f"[男女性生士、/或和 ]{{0,4}}{_ANY_VALUE}"),
    "marital": re.compile(f"[已未婚育否、/或和 ]{{0,5}}{_ANY_VALUE}"),
    "looks": re.compile(_ANY_VALUE),
    "origin": re.compile(f"[本外地人户口籍、/或和 ]{{0,5}}{_ANY_VALUE}"),
}
_UNDEMANDING = re.compile(
    r"""(?P<waived>(?:性别|年龄|男女|婚否|婚姻状况|户籍|户口|籍贯|身高)[:\ ]?(?:不限|均可|皆可|无要求)
        | 不限(?:性别|年龄|男女|户籍))
      | (?<!\d)1[3-9]\d[-\ ]?\d{4}[-\ ]?\d{4} | (?<!\d)0\d{2,3}[-\ ]?\d{7,8} | [a-z\d._+-]{1,64}@[a-z\d.-]+
      | (?:https?://|www\.)[!-~]+ | (?:微信号?|qq|vx|wx|电话|手机|邮箱)\ ?:\ ?[!-~]+
      | 加(?:微信|qq|vx?\ ?(?=[a-z\d_-]{5}))\ ?[!-~]+ | qq群?号?\ ?\d{5,} | 联系(?:人|电话|方式):[^,;。]*
      | 微信号?\ ?(?=[a-z-]*[\d_])[a-z\d_-]{6,} | [a-z\d._-]{1,64}\#[a-z\d-]+\.(?:com|cn|net)
      | (?<!\d)09\d\d-?\d{3}-?\d{3} | (?:(?<=联系|咨询|详询)|(?<=\d{3}))\ ?[^\W\d]{1,2}(?:先生|女士|小姐)
      | 详询\w{1,2}(?:老师|经理)
    """,
    re.VERBOSE,
)


class Sensitive(NamedTuple):
    notices: tuple[Notice, ...]
    withheld: dict[Span, str]  # each with its reason


NOTHING_SENSITIVE = Sensitive((), {})


def find_sensitive(text: str) -> Sensitive:
    folded = fold(text)
    notices = []
    withheld = {
        match.span(): match.lastgroup or "contact" for match in _UNDEMANDING.finditer(folded)
    }
    for topic, pattern in _DEMAND.items():
        for match in pattern.finditer(folded):
            start, end = match.span()
            owner = _BEFORE_OTHERS.search(folded, max(0, start - 5), start)
            if _OF_OTHERS.match(folded, end) or (
                owner and not _INSISTS.search(folded, owner.start(), end)
            ):
                continue
            withheld[start, end] = topic
            if not _WAIVED[topic].match(folded, end):
                notices.append(Notice(topic, text[start:end].strip()))
    return Sensitive(tuple(notices), withheld)


def with_notes(found: Sensitive, notes: Sequence[Note], text: str) -> Sensitive:
    """The tagger's notes, which know wordings that the rules do not, beside the rules' findings."""
    notices, withheld = list(found.notices), dict(found.withheld)
    for topic, (start, end) in notes:
        known = [why for (s, e), why in withheld.items() if s < end and start < e]
        if topic not in TRAITS:
            withheld.setdefault((start, end), "waived")
        elif not {topic, "waived", "contact"}.intersection(known):
            withheld[start, end] = topic
            notices.append(Notice(topic, text[start:end]))
    return Sensitive(tuple(notices), withheld)
