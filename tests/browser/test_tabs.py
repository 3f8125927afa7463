import csv
import shlex

import openpyxl
import pytest
from playwright.sync_api import expect

from jdsum.cards import joined
from jdsum.cli import main
from jdsum.ui.examples import EXAMPLES

MARKUP = "<img src=x onerror=window.hit=1>"


def test_a_review_from_paste_to_a_report_that_reproduces(
    visit, summarizer, tmp_path, monkeypatch, capsys
):
    page, text = (
        visit("?seed=7&model=early"),
        "负责苗圃浇水施肥，记录<svg onload=window.hit=1>病虫害",
    )
    page.get_by_role("button", name="Pin for the review").click()
    page.get_by_role("button", name="Pin this comparison").click()
    expect(page.locator("#tally")).to_contain_text("1 pinned")
    page.locator("#jd textarea").fill(text)
    page.locator("#best").get_by_label("Nucleus").check()
    page.get_by_label("Note").fill(MARKUP)
    page.get_by_role("button", name="Pin this comparison").click()
    expect(page.locator("#tally")).to_contain_text("2 pinned")
    stranger = visit()
    stranger.get_by_role("tab", name="Review").click()
    expect(stranger.locator("#review")).to_contain_text("Nothing is pinned")

    page.get_by_role("tab", name="Review").click()
    page.get_by_role("button", name="Remove").first.click()
    expect(page.locator("#review article")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the HTML report").click()
    report = page.context.new_page()
    report.set_content(download.value.path().read_text(encoding="utf-8"))
    expect(report.locator(".note")).to_have_text(MARKUP)
    expect(report.locator("article")).to_contain_text(
        f"{summarizer.describe('early').fingerprint} · Seed: 7"
    )
    assert report.locator("script, link, img, svg").count() == 0
    recorded, command = report.locator("pre").all_inner_texts()
    assert recorded == text
    monkeypatch.chdir(tmp_path)
    (tmp_path / "jd.txt").write_text(recorded, encoding="utf-8")
    assert main(shlex.split(command)[1:]) == 0
    assert (
        f"    {report.locator('[data-name=Nucleus] .output').text_content()}"
        in capsys.readouterr().out
    )


def upload(page, path, rows):
    with path.open("w", encoding="gb18030", newline="") as file:
        csv.writer(file).writerows([["编号", "岗位需求"], *rows])
    page.get_by_role("tab", name="Batch").click()
    page.set_input_files("#upload input[type=file]", path)
    expect(page.locator("#reading")).to_contain_text("岗位需求")
    page.get_by_role("button", name="Summarise").click()


def test_a_batch_from_upload_to_download(visit, summarizer, tmp_path):
    page = visit()
    rows = [["007", EXAMPLES["nurse"]], ["=1+1", ""], [MARKUP, EXAMPLES["machinist"]]]
    rows.append(["008", EXAMPLES["nurse"]])
    upload(page, tmp_path / f"{MARKUP}.CSV", rows)
    expect(page.locator("#outcome")).to_contain_text("3 of 4 rows")
    expect(page.locator("#outcome .bars")).to_have_count(2)
    with page.expect_download() as download:
        page.locator("#download a").first.click()
    download.value.save_as(tmp_path / "out.xlsx")
    cells = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)
    assert [row[0] for row in cells[1:]] == ["007", "=1+1", MARKUP, "008"]
    assert cells[1][2] == joined(summarizer.summarize(EXAMPLES["nurse"]).summary)
    page.locator("#outcome [data-row='3']").click()
    expect(page.locator("#grid .source").first).to_contain_text("数控车床")
    expect(page.locator("#grid")).to_be_visible()
    expect(page.locator("#example input")).to_have_value("Your own text")
    assert page.evaluate("window.hit") is None and page.locator("img[src=x]").count() == 0


def test_a_batch_can_be_cancelled_and_leaves_the_page_live(visit, tmp_path):
    page, other = visit(), visit()
    upload(
        page,
        tmp_path / "many.csv",
        [[n, f"负责第{n}号仓库的盘点；整理第{n}号货架"] for n in range(40_000)],
    )
    expect(page.locator("#outcome progress")).to_be_visible()
    other.locator("#jd textarea").fill("负责招聘")
    expect(other.locator("#grid .source .text")).to_have_text(["负责招聘"])
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#outcome")).to_contain_text("Cancelled")
    page.wait_for_timeout(2000)
    expect(page.locator("#outcome")).to_contain_text("Cancelled")
    expect(page.locator("#download a")).to_have_count(0)


@pytest.mark.parametrize(
    ("story", "told", "fault"),
    [
        ("It loops", "again and again", ".stutter, .echo"),
        ("It never stops", "only the cap", ".capped"),
        ("It invents a word", "source lacks", ".invented"),
    ],
)
def test_each_story_shows_its_failure_and_its_cure(visit, story, told, fault):
    page = visit()
    page.get_by_role("tab", name="Lab").click()
    page.get_by_role("button", name=story).click()
    expect(page.locator("#lab-result .told")).to_contain_text(told)
    failure, cure = (page.locator(f"#lab-result .cell[data-name={side}]") for side in "AB")
    expect(failure.locator(fault).first).to_be_visible()
    expect(cure.locator(".phrase").first).to_be_visible()
    expect(cure.locator(f"{fault}, .capped")).to_have_count(0)
    failure.locator(".open").click()
    expect(page.get_by_role("dialog")).to_contain_text("p(EOS)")
