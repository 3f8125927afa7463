import shlex

import pytest
from playwright.sync_api import expect

from jdsum.cli import main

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
