import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("story", "told", "fault"),
    [
        ("It loops", "again and again", ".excess"),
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
