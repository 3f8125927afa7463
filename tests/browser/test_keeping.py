"""The page loses nothing: not to the network, a restart, an example or a double click."""

import json
import re
import shlex
from datetime import date

from playwright.sync_api import expect

from jdsum.cli import main
from jdsum.ui.examples import EXAMPLES, OPENING

OWN = "招苗圃养护工，负责浇水施肥，记录<svg onload=window.hit=1>病虫害，会开拖拉机的优先"
MARKUP = "<img src=x onerror=window.hit=1>"
FORMAT_1 = {
    "jdsum.draft": {"version": 1, "begun": True, "text": OWN, "view": {"k": 3}, "corrections": {}},
    "jdsum.review": {
        "version": 1,
        "entries": [
            {
                "id": "a", "pinned": "2026-01-02 03:04", "text": OWN, "view": {"model": "trained"},
                "corrections": {}, "checkpoint": "trained-prior 0", "best": "beam", "note": "好",
                "headlines": {"beam": "养护工：浇水"},
            }
        ],
    },
}  # fmt: skip


def box(page):
    return page.locator("#jd textarea")


def vote(page, strategy):
    if not page.locator("#best").is_visible():
        page.get_by_text("Pin for the review").click()
    page.locator("#best").get_by_label(strategy).check()
    return page.get_by_role("button", name="Pin this vote")


def storing(records):
    """Fills the storage before the first load only."""
    return f"""if (!localStorage.length) for (const [key, record] of Object.entries({json.dumps(records)}))
        localStorage.setItem(key, JSON.stringify(record));"""


def test_a_cut_in_the_network_loses_nothing_and_mends_itself(visit, summarizer):
    page = visit()
    page.evaluate("window.unreloaded = true")
    vote(page, "Beam").click()
    expect(page.locator("#pinned")).to_have_text("1")
    page.context.set_offline(True)
    box(page).fill(OWN)
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    expect(page.locator("#results.stale")).to_be_visible()
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.locator(".announcement")).to_contain_text("out of date")
    page.context.set_offline(False)
    expect(page.locator(".line")).to_have_text(summarizer.summarize(OWN).cards[0].line("en"))
    expect(page.locator("#trouble, #results.stale")).to_have_count(0)
    assert page.evaluate("window.unreloaded")

    page.get_by_role("switch").uncheck()
    page.reload()
    expect(box(page)).to_have_value(OWN)
    expect(page.get_by_role("switch")).not_to_be_checked()
    expect(page.locator("#pinned")).to_have_text("1")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear saved work").click()
    expect(box(page)).to_have_value(EXAMPLES[OPENING])
    expect(page.locator("#pinned")).to_be_empty()
    assert "苗圃" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_restart_behind_a_password_is_explained_and_loses_nothing(start_app, browser):
    def sign_in():
        page.locator("input[type=password]").fill("口令")
        page.get_by_role("button", name="Login").click()
        expect(page.locator("html.ready")).to_be_attached()

    with browser.new_context(locale="en-US") as context:
        page = context.new_page()
        with start_app(JDSUM_PASSWORD="口令") as (url, _):
            page.goto(url)
            sign_in()
            vote(page, "Greedy").click()
            page.get_by_role("tab", name="Review").click()
            expect(page.locator("#review article")).to_have_count(1)
        port = url.rpartition(":")[2]
        with start_app(JDSUM_PASSWORD="口令", GRADIO_SERVER_PORT=port):
            page.get_by_role("button", name="Download the HTML report").click()
            expect(page.locator("#trouble")).to_contain_text("signed out")
            page.get_by_role("tab", name="Compare").click()
            box(page).fill(OWN)
            expect(page.locator("#results.stale")).to_be_visible()
            page.get_by_role("button", name="Sign in again").click()
            sign_in()
            expect(box(page)).to_have_value(OWN)
            expect(page.locator("#pinned")).to_have_text("1")


def test_an_example_or_a_link_leaves_a_way_back_and_tabs_keep_their_own_text(visit, server):
    page = visit()
    box(page).fill(OWN)
    for name in ("nurse", "backend"):
        page.locator("#example").select_option(name)
    page.get_by_role("button", name="Bring back").click()
    expect(box(page)).to_have_value(OWN)
    expect(page.locator("#way-back")).to_be_hidden()
    other = page.context.new_page()
    other.goto(f"{server}/?example=nurse")
    expect(box(other)).to_have_value(EXAMPLES["nurse"])
    expect(other.locator("#way-back")).to_be_visible()
    page.reload()
    expect(box(page)).to_have_value(OWN)


def test_a_review_from_paste_to_a_report_that_reproduces(
    visit, summarizer, tmp_path, monkeypatch, capsys
):
    page = visit("?seed=7&model=early")
    vote(page, "Beam").dblclick()
    expect(page.locator("#pinned")).to_have_text("1")
    pin = vote(page, "Greedy")
    box(page).fill(OWN)
    expect(pin).to_be_disabled()  # The vote was for the last posting.
    page.get_by_label("Note").fill(MARKUP)
    vote(page, "Nucleus").click()
    expect(page.locator("#pinned")).to_have_text("2")

    page.go_back()
    page.go_forward()
    page.get_by_role("tab", name="Review").click()
    for name, left in (("Remove", 1), ("Undo", 2), ("Remove", 1)):
        page.locator("#review").get_by_role("button", name=name).first.dblclick(delay=150)
        expect(page.locator("#review .tally")).to_contain_text(f"{left} pinned")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the HTML report").click()
    report = page.context.new_page()
    report.set_content(download.value.path().read_text(encoding="utf-8"))
    expect(report.locator("time")).to_contain_text(str(date.today()))
    role = summarizer.summarize(OWN).cards[0].role
    expect(report.locator("article h2").first).to_have_text(re.compile(f"1. {role or OWN[:9]}"))
    expect(report.locator(".note")).to_have_text(MARKUP)
    expect(report.locator("article")).to_contain_text(
        f"{summarizer.describe('early').fingerprint} · Seed: 7"
    )
    assert report.locator("script, link, img, svg").count() == 0
    recorded, command = report.locator("pre").all_inner_texts()
    assert recorded == OWN
    monkeypatch.chdir(tmp_path)
    (tmp_path / "jd.txt").write_text(recorded, encoding="utf-8")
    assert main(shlex.split(command)[1:]) == 0
    assert report.locator(".way.best .output").text_content() in capsys.readouterr().out


def test_format_1_opens_and_a_vote_keeps_the_headlines_of_a_replaced_model(visit):
    page = visit(script=storing(FORMAT_1))
    expect(box(page)).to_have_value(OWN)
    expect(page.locator("#headlines")).to_contain_text("draws from top 3")
    page.get_by_role("tab", name="Review").click()
    expect(page.locator("#review article")).to_contain_text("model has changed")
    expect(page.locator("#review td").last).to_have_text("养护工：浇水")


def test_a_newer_format_is_left_alone_and_a_full_storage_is_told(visit):
    newer = {"version": 2, "words": OWN}
    page = visit(script=storing({"jdsum.draft": newer}))
    box(page).fill("负责招聘")
    expect(page.locator("#unkept")).to_contain_text("newer")
    assert page.evaluate("JSON.parse(localStorage['jdsum.draft'])") == newer
    page = visit(script="Storage.prototype.setItem = () => { throw new DOMException('full'); };")
    vote(page, "Beam").click()
    expect(page.locator("#pinned")).to_have_text("1")
    expect(page.locator("#unkept")).to_contain_text("will not store")
