import pytest
from playwright.sync_api import expect

from jdsum.decoding import DEFAULT_STRATEGIES
from jdsum.ui.examples import EXAMPLES, OPENING

HOSTILE = "熟悉List<String>和${7*7}，会写<svg/onload=window.hit=1>与{{9*9}}"
NO_CLIPBOARD_API = """
window.readClipboard = navigator.clipboard.readText.bind(navigator.clipboard);
delete Navigator.prototype.clipboard;
"""


def settle(page):
    expect(page.locator("#results")).to_have_attribute("aria-busy", "false")


def paste(page, text):
    page.locator("#jd textarea").fill(text)
    settle(page)


def headlines(page):
    settle(page)
    return page.locator("#headlines .output").all_text_contents()


def copied(page, name="Copy"):
    page.evaluate("document.querySelector('.announcement')?.remove()")
    page.get_by_role("button", name=name, exact=True).first.click()
    expect(page.locator(".announcement")).to_be_visible()
    return page.evaluate("window.readClipboard?.() ?? navigator.clipboard.readText()")


@pytest.mark.parametrize("locale", ["zh-CN", "en-US"])
def test_the_first_screen_fits_a_projector(visit, summarizer, locale):
    page, results = visit(locale=locale), summarizer.compare(EXAMPLES[OPENING])
    assert headlines(page) == [result.headline for result in results.values()]
    expect(page.locator("#headlines .score")).to_have_text(
        [f"{result.headline.excess_repetition:.2f}" for result in results.values()]
    )
    assert len({way.bounding_box()["y"] for way in page.locator(".way").all()}) == 1
    for selector in ("#posting", "#prior", "#model", "#headlines", "#cards", "#items"):
        box = page.locator(selector).bounding_box()
        assert box["y"] + box["height"] <= 768, selector
    sizes = page.locator("#compare :is(span, p, small, summary, button, textarea)").evaluate_all(
        "parts => parts.map(part => parseFloat(getComputedStyle(part).fontSize))"
    )
    assert min(sizes) >= 16


def test_flipping_the_prior_marks_what_changed_and_leaves_the_card(visit, summarizer):
    page = visit()
    card, before = page.locator("#cards").inner_text(), headlines(page)
    page.get_by_role("switch").press("Space")
    after = headlines(page)
    plain = summarizer.compare(EXAMPLES[OPENING], prior=False)
    assert after == [result.headline for result in plain.values()]
    changed = [old for old, new in zip(before, after, strict=True) if old != new]
    expect(page.locator(".way.changed .was")).to_have_text([f"Before: {old}" for old in changed])
    expect(page.locator(".way .new").first).to_be_visible()
    page.locator("#model").get_by_label("Early").check()
    assert headlines(page) != after
    expect(page.locator(".way.changed")).to_have_count(0)
    early = headlines(page)
    page.get_by_role("button", name="New samples").click()
    assert headlines(page)[:2] == early[:2] and headlines(page)[2:] != early[2:]
    assert page.locator("#cards").inner_text() == card


def test_the_expert_controls_and_their_errors_in_chinese(visit):
    page = visit(locale="zh-CN")
    page.get_by_text("专家设置").click()
    page.locator("[name=k]").fill("3")
    expect(page.locator(".way[data-strategy=top_k]")).to_contain_text("从前 3 个词中抽样")
    expect(page.locator(".rep-w").first).to_be_hidden()
    page.get_by_label("显示 rep-w").check()
    expect(page.locator(".rep-w").first).to_be_visible()
    page.locator("[name=seed]").fill("")
    expect(page.locator("#refusal")).to_contain_text("“随机种子”应是 0 到")
    expect(page.locator("#results.stale")).to_be_visible()
    page.get_by_role("button", name="恢复默认设置").click()
    expect(page.locator(".way[data-strategy=top_k]")).to_contain_text("从前 10 个词中抽样")
    expect(page.locator("#refusal")).to_be_hidden()
    page.locator("select[name=model]").select_option("rebalanced")
    expect(page.locator("#about-prior")).to_contain_text("没有孪生模型")
    expect(page.locator("#headlines")).to_contain_text("不写标题")
    paste(page, "字" * 20_001)
    expect(page.locator("#refusal")).to_contain_text("上限是 20,000")


def test_a_tag_leads_to_its_quote_and_is_corrected_before_copying(visit, summarizer):
    page, text = visit(script=NO_CLIPBOARD_API), "😀" + "\n" * 60 + EXAMPLES["backend"]
    assert page.evaluate("navigator.clipboard") is None
    paste(page, text)
    (card,) = summarizer.summarize(text).cards
    assert copied(page) == card.line("en")
    first, second = card.groups()["musts"][:2]
    tags = page.locator(".musts .tag")
    tags.first.hover()
    marks = page.locator("#jd mark")
    assert first.replace(" ", "") in "".join(marks.all_text_contents()).replace(" ", "")
    expect(marks.first).to_be_in_viewport()

    tags.first.get_by_role("button", name="Remove").dblclick()
    expect(page.locator(".musts s")).to_have_count(1)
    tags.nth(1).get_by_role("textbox").fill("<b>Rust</b>")
    line = copied(page)
    assert "<b>Rust</b>" in line and first not in line and second not in line
    assert line == page.locator(".line").text_content()
    page.reload()
    expect(page.locator(".line")).to_have_text(line)
    for at in (0, 1):
        tags.nth(at).get_by_role("button", name="Undo").click()
        settle(page)
    assert copied(page) == card.line("en")


def test_several_jobs_notices_remarks_and_no_posting(visit, summarizer):
    page = visit()
    page.locator("#example").select_option("chat")
    cards = summarizer.summarize(EXAMPLES["chat"]).cards
    assert len(cards) > 1
    assert copied(page, "Copy all").splitlines() == [card.line("en") for card in cards]
    page.locator("#example").select_option("receptionist")
    expect(page.locator("#cards .notice")).to_contain_text("限女性")
    paste(page, "负责供应kanzhun商管理\n登录查看完整内容")
    expect(page.locator("#remarks")).to_contain_text("watermark: “kanzhun”")
    expect(page.locator("#remarks .notice")).to_contain_text("cut short")
    paste(page, "We are looking for an accountant to join our growing team in London.")
    expect(page.locator("#compare")).to_contain_text("Only Chinese")
    paste(page, "")
    expect(page.locator("#cards")).to_contain_text("Paste a posting")
    expect(page.get_by_role("button", name="Copy", exact=True)).to_have_count(0)


def test_unfinished_pinyin_is_not_sent(visit):
    page, sent = visit(), []
    paste(page, "负责")
    page.on("request", lambda request: sent.append(request.post_data or ""))
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "zhao'pin", "selectionStart": 8, "selectionEnd": 8}
    )
    page.wait_for_timeout(300)
    keyboard.send("Input.insertText", {"text": "招聘"})
    settle(page)
    expect(page.locator("#jd textarea")).to_have_value("负责招聘")
    assert "负责招聘" in sent[-1] and not any("zhao" in body for body in sent)


def test_the_grid_is_drawn_only_when_open_and_an_edit_patches_it(visit):
    page, text = visit(), "负责仓库盘点\n负责门店补货"
    paste(page, text)
    assert page.locator("#grid").inner_html() == ""
    page.get_by_text("Item by item").click()
    expect(page.locator("#grid .source .text")).to_have_text(text.split())
    expect(page.locator("#grid .head .score")).to_have_count(len(DEFAULT_STRATEGIES))
    page.locator("#grid .top summary").first.click()
    page.evaluate("""() => {
        window.changes = [];
        const all = {subtree: true, childList: true, attributes: true, characterData: true};
        new MutationObserver((seen) => changes.push(...seen)).observe(document.querySelector('#grid .row'), all);
    }""")
    page.mouse.move(0, 0)
    page.evaluate("changes.length = 0")
    paste(page, text + "和陈列")
    expect(page.locator("#grid .source .text").last).to_have_text("负责门店补货和陈列")
    expect(page.locator("#grid .top[open] li")).to_have_count(3)
    assert page.evaluate("changes.length") == 0
    phrase = page.locator("#grid .phrase").first
    phrase.hover()
    assert "".join(page.locator("#grid .lit mark").all_inner_texts()) == phrase.inner_text()


def test_a_headline_and_a_cell_open_and_markup_stays_text(visit):
    page = visit()
    for _ in range(2):
        page.locator(".way[data-strategy=top_k] .open").press("Enter")
        expect(page.get_by_role("dialog").locator(".output").first).to_have_text(headlines(page)[3])
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
    paste(page, HOSTILE)
    page.get_by_text("Item by item").click()
    expect(page.locator("#grid .source .text")).to_have_text([HOSTILE])
    page.locator("#grid button.open").first.click()
    expect(page.locator("dialog .source .text")).to_have_text([HOSTILE])
    assert page.evaluate("window.hit") is None


WATCH_FIRST_PAINT = """
(function look() {
    const page = document.querySelector('.contain');
    if (page?.checkVisibility({opacityProperty: true}) && page.innerText.trim()) window.first = page.innerText;
    else requestAnimationFrame(look);
})();
"""


def test_the_language_follows_the_browser_from_the_first_paint_and_then_the_switch(visit):
    page = visit(script=WATCH_FIRST_PAINT)
    first = page.wait_for_function("window.first").json_value()
    assert "Compare" in first and "Greedy" in first and "对比" not in first
    page.get_by_label("中文").check()
    expect(page.get_by_role("tab", name="批量")).to_be_visible()
    expect(page.locator(".way").first).to_contain_text("贪心")
    page.reload()
    page.get_by_role("tab", name="关于").click()
    expect(page.locator("#about")).to_contain_text("不可用于筛选候选人")
    expect(page.locator("#about .bars").first).to_be_visible()


def test_a_link_restores_settings_and_an_example_but_never_pasted_text(visit, server):
    page = visit("?example=nurse&model=early&k=3&prior=false")
    expect(page.locator("#headlines")).to_contain_text("draws from top 3")
    expect(page.locator("#jd textarea")).to_have_value(EXAMPLES["nurse"])
    expect(page.locator("#model").get_by_label("Early")).to_be_checked()
    assert copied(page, "Copy link") == f"{server}/?example=nurse&model=early&prior=False&k=3"
    paste(page, "负责保密项目")
    assert copied(page, "Copy link") == f"{server}/?model=early&prior=False&k=3"
    page.reload()
    expect(page.locator("#jd textarea")).to_have_value("负责保密项目")
    page.goto(f"{server}/?k=<b>x</b>")
    expect(page.locator("#refusal")).to_contain_text("<b>x</b>")
    page.goto(f"{server}/?k=500&lang=zh")
    expect(page.locator("#refusal")).to_contain_text("1 到 100 之间")
    expect(page.locator("#jd textarea")).to_have_value("负责保密项目")


def test_a_phone_needs_no_sideways_scrolling(visit):
    page = visit(width=390)
    page.get_by_text("Item by item").click()
    expect(page.locator("#grid .grid")).to_be_visible()
    for selector in ("#jd", "#cards", "#grid .grid", "#model", "#language", ".way >> nth=4"):
        box = page.locator(selector).bounding_box()
        assert box["x"] + box["width"] <= 390, selector
    assert page.locator(".way").first.bounding_box()["width"] > 300
