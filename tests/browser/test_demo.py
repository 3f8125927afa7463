"""docs/demo.md, minute by minute."""

import re
from pathlib import Path

from playwright.sync_api import expect

SCRIPT = (Path(__file__).parents[2] / "docs/demo.md").read_text(encoding="utf-8")


def test_the_demo_shows_what_it_says(visit):
    page, used = visit(), set()

    def named(label):
        used.add(label)
        return label

    def click(label, role="button"):
        page.get_by_role(role, name=named(label), exact=True).first.click()

    def settled():
        expect(page.locator("#results")).to_have_attribute("aria-busy", "false")
        return page.locator("#headlines .output").all_text_contents()

    def example(label):
        page.locator("#example").select_option(label=named(label))
        settled()

    first = settled()
    assert len(first) == 5 and len(set(first)) > 2

    page.locator("#cards .main .tag").first.hover()
    expect(page.locator("#jd mark").first).to_be_visible()
    click("Copy")
    expect(page.locator(".announcement")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.locator(".line").inner_text()

    prior = page.get_by_role("switch", name=named("Source-word prior"))
    prior.press("Space")
    assert settled() != first
    expect(page.locator(".way.changed .new").first).to_be_visible()
    prior.press("Space")
    assert settled() == first

    click("New samples")
    assert settled()[:2] == first[:2] and settled()[2:] != first[2:]

    example("Chat advert (several jobs)")
    expect(page.locator("#cards .job")).to_have_count(2)

    example("Receptionist (with notices)")
    expect(page.locator("#cards .notice")).to_contain_text(re.compile("(?=.*sex)(?=.*age).*looks"))
    expect(page.locator("#cards .job")).not_to_contain_text(re.compile("女|岁|形象"))

    example("No punctuation (try Early)")
    page.locator("#model").get_by_label(named("Early")).check()
    page.locator("#items > summary", has_text=named("Item by item")).click()
    for fault in (".excess", ".invented"):
        expect(page.locator(f"#grid .cell {fault}").first).to_be_visible()

    click("Lab", "tab")
    a, b = (page.locator(f"#lab-result .cell[data-name={side}]") for side in "AB")

    def story(label, fault):
        click(label)
        expect(page.locator("#lab-result .told")).to_contain_text(label)
        expect(page.locator("#lab-result .outcome")).to_contain_text("The cure worked")
        expect(a.locator(fault).first).to_be_visible()
        expect(b.locator(".phrase").first).to_be_visible()
        expect(b.locator(f"{fault}, .capped")).to_have_count(0)

    story("It loops", ".excess")
    story("It never stops", ".capped")
    a.locator(".open").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".boxed").first).to_be_attached()
    loop = dialog.locator(".cycle").inner_text().split(" → ")[:-1]
    assert loop and "".join(loop) * 3 in dialog.locator(".output").text_content()

    dialog.locator("button.option", has_text=named("⟨end⟩")).first.click()
    expect(dialog.locator(".way-back")).to_contain_text("You gave the start")
    expect(dialog.locator(".capped")).to_have_count(0)
    click("Undo")
    expect(dialog.locator(".capped")).to_be_visible()
    page.keyboard.press("Escape")

    story("It invents a word", ".invented")

    click("Findings", "tab")
    expect(page.locator(".finding figure").first).to_be_visible()
    question = page.locator(".finding h3").first.inner_text()
    click("See it live in the Lab")
    expect(page.locator("#lab-result .told")).to_contain_text(question)
    expect(a.locator(".invented").first).to_be_visible()

    click("Market", "tab")
    click("Load the sample")
    page.locator("[data-chart=tools][data-label=Python]").click(timeout=120_000)
    expect(page.locator("dialog.market[open] mark").first).to_be_visible()
    page.keyboard.press("Escape")

    click("Compare", "tab")
    page.get_by_text(named("Pin for the review")).first.click()
    page.locator("#best").get_by_label("Beam").check()
    click("Pin this vote")
    click("Review", "tab")
    expect(page.locator("#review")).to_contain_text("1 pinned")
    expect(page.get_by_role("button", name="Download the HTML report")).to_be_visible()

    click("About", "tab")
    expect(page.locator("#about")).to_contain_text("Main points (F1)")
    expect(page.locator("#about")).to_contain_text("real mistakes")
    assert used == set(re.findall(r"\*\*(.+?)\*\*", SCRIPT))
