"""A file's own title, city and pay columns, which say more than its descriptions do."""

import re
from collections.abc import Collection, Iterator
from itertools import islice

from jdsum.cards.amounts import Amount, parse_pay
from jdsum.files.postings import cell_text
from jdsum.files.table import Table
from jdsum.market.digest import CardDigest
from jdsum.market.frames import LIKE_A_MONTH, RATES
from jdsum.text.fold import fold

_PAY = "(?:薪资|薪酬|薪水|工资|[年月周日时]薪|待遇|salary|pay|wage|compensation)"
_LOW, _HIGH = "(?:最低|下限|min|low|from)", "(?:最高|上限|max|high|to)"
# Each is matched against a whole header, less its brackets, spaces and punctuation; best first.
_HEADERS = {
    "role": (
        "(?:招聘)?(?:职位|岗位|职务|工作)(?:名称?|标题)|(?:job|position|role)(?:title|name)",
        "(?:招聘)?(?:职位|岗位|职务)|标题|title|position|role|job",
    ),
    "place": (
        "(?:工作|所在|招聘)?城市(?:名称)?|(?:job|work)?city(?:name)?",
        "(?:工作|上班|所在)?(?:地[点区址]?|区域)|(?:job|work)?(?:location|place|area|address)",
    ),
    "pay": (f"(?!.*(?:{_LOW}|{_HIGH}|福利))(?:.*{_PAY})(?:范围|区间|水平|range|desc)?",),
    "pay_low": (f"{_LOW}{_PAY}|{_PAY}{_LOW}",),
    "pay_high": (f"{_HIGH}{_PAY}|{_PAY}{_HIGH}",),
}
_BRACKETS = re.compile(r"[(\[【].*?[)\]】]")
_UNIT = re.compile(r"(?<![a-z])[kw](?![a-z])|[千万]")
_SAMPLE_CELLS, _LONGEST_CELL = 200, 100


class OwnColumns:
    def __init__(self, table: Table, text_columns: Collection[str]) -> None:
        self._table = table
        free = [name for name in table.columns if name not in text_columns]
        found = {fact: next(self._fitting(fact, free), None) for fact in _HEADERS}
        ends = [name for fact in ("pay_low", "pay_high") if (name := found.pop(fact))]
        self.names = {fact: [name] for fact, name in found.items() if name}
        if len(ends) == 2:
            self.names.setdefault("pay", ends)

    def _fitting(self, fact: str, names: list[str]) -> Iterator[str]:
        for pattern in _HEADERS[fact]:
            for name in names:
                if re.fullmatch(pattern, re.sub(r"[\W_]", "", _BRACKETS.sub("", fold(name)))):
                    cells = (self._cell(row, name) for row in range(len(self._table.rows)))
                    sample = list(islice(filter(None, cells), _SAMPLE_CELLS))
                    if 3 * sum(_fits(fact, cell) for cell in sample) > len(sample):
                        yield name

    def _cell(self, row: int, name: str) -> str:
        """A long cell is prose that slipped a column."""
        text = cell_text(self._table.rows[row][self._table.columns.index(name)])
        return text if len(text) <= _LONGEST_CELL else ""

    def applied(self, card: CardDigest, row: int, alone: bool) -> CardDigest:
        """Where a row advertises several jobs, its cells only fill in what a card lacks."""
        own = {
            fact: "-".join(filter(None, (self._cell(row, name) for name in names)))
            for fact, names in self.names.items()
        }
        if own.get("role") and (alone or not card.role):
            card = card._replace(role=own["role"], role_written=False)
        if own.get("place") and (alone or not card.place):
            card = card._replace(place=own["place"])
        if own.get("pay") and (alone or not card.pay_quote):
            amount = _amount(own["pay"], self.names["pay"][0])
            if amount.low or amount.high:  # 面议 leaves what the description says
                card = card._replace(pay_quote=own["pay"], amount=amount)
        return card


def _fits(fact: str, cell: str) -> bool:
    return any(parse_pay(cell)[:2]) if fact.startswith("pay") else any(map(str.isalpha, cell))


def _amount(cell: str, header: str) -> Amount:
    """A header such as 年薪(万) gives a bare number its period and its unit."""
    amount, said = parse_pay(cell), parse_pay(header)
    period, unit = amount.period or said.period, _UNIT.search(fold(header))
    if unit and period not in RATES and max(amount.low or 0, amount.high or 0) < LIKE_A_MONTH[0]:
        amount = parse_pay(cell + unit[0])
    return amount._replace(period=period, currency=amount.currency or said.currency)
