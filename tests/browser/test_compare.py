import pytest
from playwright.sync_api import expect

from jdsum.cards import joined
from jdsum.ui.examples import EXAMPLES, OPENING

HOSTILE = "熟悉List<String>和${7*7}，会写<svg onload=window.hit=1>与{{9*9}}"


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("locale", ["zh-CN", "en-US"])
def test_the_first_screen_fits_a_projector(visit, locale):
    page = visit(locale=locale)
    expect(page.locator("#grid .head .score")).to_have_count(5)
    for selector in (
        "#jd",
        "#summary",
        "#compare-prior",
        "#stage",
        "#grid .heads",
        "#grid .row >> nth=2",
    ):
        box = page.locator(selector).bounding_box()
        assert box["y"] + box["height"] <= 768, selector
        assert selector == "#jd" or box["x"] > 300
    sizes = page.locator(
        "#results :is(span, p, strong, summary, button), #jd textarea"
    ).evaluate_all("parts => parts.map(part => parseFloat(getComputedStyle(part).fontSize))")
    assert min(sizes) >= 16


def test_pasting_deleting_and_copying(visit, summarizer):
    page, text = visit(), EXAMPLES["receptionist"]
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.locator("#jd textarea").press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator("#summary .notice")).to_contain_text("限女性")
    page.get_by_role("button", name="Copy", exact=True).first.click()
    assert clipboard(page) == joined(summarizer.summarize(text).summary, "en")
    page.locator("#jd textarea").press("ControlOrMeta+a")
    page.keyboard.press("Backspace")
    expect(page.locator("#summary")).to_contain_text("Paste a job description")
    page.locator("#jd textarea").fill("字" * 20_001)
    expect(page.get_by_role("alert")).to_contain_text("the limit is 20,000")
    assert "限女性" not in page.evaluate("JSON.stringify(localStorage)")


def test_unfinished_pinyin_is_not_sent(visit):
    page, sent = visit(), []
    page.locator("#jd textarea").fill("负责")
    expect(page.locator("#grid .row")).to_have_count(1)
    page.on("request", lambda request: sent.append(request.post_data or ""))
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "zhao'pin", "selectionStart": 8, "selectionEnd": 8}
    )
    page.wait_for_timeout(500)
    keyboard.send("Input.insertText", {"text": "招聘"})
    expect(page.locator("#grid .source .text")).to_have_text(["负责招聘"])
    assert sent and not any("zhao" in body for body in sent)


def test_the_switches_and_sliders_change_the_grid_but_not_the_summary(visit):
    page = visit()
    grid, summary = page.locator("#grid .grid"), page.locator("#summary").inner_text()
    page.locator("#compare-prior input").press("Space")
    expect(page.locator("#grid .caption")).to_contain_text("now without")
    expect(page.locator("#grid .was").first).to_be_visible()
    page.get_by_label("Early", exact=True).check()
    expect(page.locator("#grid .caption")).to_contain_text("under-trained")
    expect(page.locator("#grid .invented").first).to_be_visible()
    before = grid.text_content()
    page.get_by_role("button", name="New samples").click()
    expect(grid).not_to_have_text(before)
    page.get_by_role("button", name="Expert controls").first.click()
    page.locator("#compare-k input[type=range]").click()
    expect(grid).not_to_contain_text("draws from top 10")
    page.locator("#compare-k input[type=range]").fill("3")
    expect(grid).to_contain_text("draws from top 3")
    page.locator("#compare-model input").click()
    page.get_by_role("option", name="Small: rebalanced").click()
    expect(page.locator("#grid .caption")).to_contain_text("no twin")
    assert page.locator("#summary").inner_text() == summary
    page.get_by_label("Show grid").uncheck()
    expect(grid).to_have_count(0)
    expect(page.locator("#summary h3").first).to_be_visible()


def test_pointing_lights_up_the_source_and_cells_open(visit):
    page = visit()
    for phrase, lit in (
        ("#grid .phrase", "#grid .lit mark"),
        ("#summary .chip", "#summary .tip mark"),
    ):
        page.locator(phrase).first.hover()
        assert (
            "".join(page.locator(lit).all_inner_texts()) == page.locator(phrase).first.inner_text()
        )
    page.locator("#grid .top summary").first.click()
    expect(page.locator("#grid .top[open] li")).to_have_count(3)
    for strategy, words in (
        ("top_k", "Spectral radius"),
        ("top_k", "all others"),
        ("beam", "R is not defined"),
    ):
        page.locator(f"#grid [data-strategy={strategy}]").first.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text(words)
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_markup_in_a_jd_stays_text(visit):
    page = visit()
    page.locator("#jd textarea").fill(HOSTILE)
    expect(page.locator("#grid .source .text")).to_have_text([HOSTILE])
    page.locator("#grid .open").first.click()
    expect(page.locator("dialog .source .text")).to_have_text([HOSTILE])
    assert page.evaluate("window.hit") is None


def test_the_language_follows_the_browser_and_the_switch(visit):
    page = visit(locale="zh-CN")
    expect(page.get_by_role("tab", name="批量")).to_be_visible()
    page.get_by_label("English").check()
    expect(page.locator("#summary h2")).to_have_text("Summary")
    page.get_by_role("tab", name="About").click()
    expect(page.locator("#about")).to_contain_text("Not for screening candidates")
    expect(page.locator("#about .bars")).to_contain_text("TF-IDF")
    page.get_by_role("tab", name="Findings").click()
    expect(page.locator("#findings article")).to_have_count(7)
    page.get_by_label("中文").check()
    expect(page.locator("#findings")).to_contain_text("先验加快收敛")


def test_a_link_restores_settings_and_an_example_but_never_pasted_text(visit, server):
    page = visit("?example=nurse&model=early&k=3&prior=false")
    expect(page.locator("#grid")).to_contain_text("draws from top 3")
    expect(page.locator("#grid .source").first).to_contain_text("执行医嘱")
    expect(page.get_by_label("Early", exact=True)).to_be_checked()
    page.get_by_role("button", name="Expert controls").first.click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator(".announcement")).to_be_visible()
    assert clipboard(page) == f"{server}/?example=nurse&model=early&prior=False&k=3"
    page.locator("#jd textarea").fill("负责保密项目")
    expect(page.locator("#grid .row")).to_have_count(1)
    page.get_by_role("button", name="Copy link").click()
    page.wait_for_function("navigator.clipboard.readText().then(text => !text.includes('nurse'))")
    assert clipboard(page) == f"{server}/?model=early&prior=False&k=3"
    other = visit("?k=<b>x</b>")
    expect(other.locator(".toast-body")).to_contain_text("<b>x</b>")
    expect(other.locator("#jd textarea")).to_have_value(EXAMPLES[OPENING])


def test_a_phone_needs_no_sideways_scrolling(visit):
    page = visit(width=390)
    for selector in ("#jd", "#summary", "#grid .grid", "#stage", "#language"):
        box = page.locator(selector).bounding_box()
        assert box["x"] + box["width"] <= 390, selector
    assert page.locator("#grid .cell[data-name]").first.bounding_box()["width"] > 300
