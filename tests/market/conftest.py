from pathlib import Path

import pytest

from jdsum.cards.amounts import parse_pay
from jdsum.files.table import Table
from jdsum.market.digest import CardDigest, Digest
from jdsum.market.names import Names
from jdsum.market.pile import Pile


@pytest.fixture(scope="session")
def names():
    return Names()


@pytest.fixture
def posting():
    """A digest of one card, so that counting is tested apart from any model.

    Each tool is a must, unless it ends in ? for a wish or ! for an exclusion.
    """
    made = []

    def make(tools="", role=None, place=None, pay=None, degree=None, years=None, **more):
        needs = {"?": "wish", "!": "excluded"}
        entities = tuple(
            (tool.rstrip("?!"), "tool", needs.get(tool[-1], "must"), f"熟悉{tool.rstrip('?!')}")
            for tool in tools.split()
        )
        said = None if years is None else f"{years}年"
        card = CardDigest(
            role, more.get("written", False), place, degree, degree, years, said, pay,
            parse_pay(pay or ""), entities,
        )  # fmt: skip
        made.append(card)
        return Digest((card,), more.get("notices", ()), more.get("wording", len(made)))

    return make


@pytest.fixture
def pile(names):
    def make(*digests, **columns):
        rows = [list(row) for row in zip(*columns.values(), strict=True)]
        table = Table(Path("jobs.csv"), list(columns), rows, None) if columns else None
        return Pile(digests, names, table)

    return make
