import pytest

from jdsum.ui.desk import Desk
from jdsum.ui.site import Site
from jdsum.ui.strings import Say


@pytest.fixture
def desk(tmp_path):
    (tmp_path / "jobs.csv").write_text("职位描述\n负责仓库盘点\n负责门店销售", encoding="utf-8")
    desk = Desk([str(tmp_path / "jobs.csv")])
    desk.order()
    return desk


def status(desk):
    return str(desk.status(Say("en")))


def test_an_order_says_that_it_waits_until_its_turn_comes(desk, summarizer):
    assert "Waiting" in status(desk)
    list(desk.work(Site(summarizer), lambda path: path.name))
    assert "Done: 2 of 2" in status(desk) and desk.file == "jobs-jdsum.xlsx"


def test_a_cancelled_run_neither_ends_nor_finishes_the_next(desk, summarizer):
    site = Site(summarizer)
    cancelled = desk.work(site, lambda _: "old")
    next(cancelled)
    desk.clear()
    desk.order()
    assert list(cancelled) == [] and "Waiting" in status(desk) and desk.file is None
    list(desk.work(site, lambda _: "new"))
    assert desk.file == "new"
