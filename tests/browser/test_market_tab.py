import openpyxl
from playwright.sync_api import expect


def pick(page, name, value):
    box = page.locator(f"#market-{name} input")
    box.fill(value)
    box.press("Enter")
    box.blur()


def test_the_sample_is_filtered_opened_compared_and_downloaded(visit, tmp_path):
    page = visit()
    page.get_by_role("tab", name="Market").click()
    page.get_by_role("button", name="Load the sample").click()
    market, postings = page.locator("#market"), page.locator("#market .tile strong").first
    expect(postings).to_have_text("72", timeout=120_000)
    expect(market).to_contain_text("Reposts, not counted again: 5")
    expect(market).to_contain_text('Pay comes from the column "薪资".')

    bar = page.locator("[data-chart=tools][data-label=Python]")
    bar.click()
    dialog = page.locator("dialog.market[open]")
    expect(dialog.locator("tbody tr")).to_have_count(int(bar.locator("b").inner_text()))
    expect(dialog.locator("mark").first).to_contain_text("Python", ignore_case=True)
    dialog.get_by_role("button", name="Close").click()
    bar.click()  # The same bar opens again.
    dialog.get_by_role("button", name="Close").click()

    pick(page, "role", "会计")
    expect(postings).to_have_text("7")
    expect(bar).to_have_count(0)
    pick(page, "column", "行业")
    expect(page.locator("#market-column input")).to_have_value("行业")
    pick(page, "values", "制造")
    expect(postings).to_have_text("2")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the report (xlsx)").click()
    download.value.save_as(tmp_path / "report.xlsx")
    assert openpyxl.load_workbook(tmp_path / "report.xlsx")["Jobs"].max_row == 3

    page.get_by_role("tab", name="Compare two").click()
    expect(page.locator("#contrast")).to_contain_text("Against 2 postings")
    expect(page.locator("[data-tally=only_pile]")).to_contain_text("Excel")
    page.get_by_label("Another posting").check()
    expect(page.locator("[data-tally=both]")).to_contain_text("Kubernetes")
    expect(page.locator("[data-tally=only_posting]")).to_contain_text("Redis")


def test_a_finished_batch_becomes_the_market_and_fits_a_phone(visit, tmp_path):
    source = tmp_path / "<i>jobs.csv"
    rows = ["<b>会计</b>,熟练使用Excel和金蝶，负责账务处理", "文员,熟练使用excel，负责整理档案"]
    source.write_text("\n".join(["职位名称,职位描述", *rows]), encoding="utf-8")
    page = visit()
    page.get_by_role("tab", name="Batch").click()
    page.locator("#upload input[type=file]").set_input_files(source)
    expect(page.locator("#reading")).to_contain_text("2 rows")
    page.get_by_role("button", name="Summarise").click()
    page.get_by_role("button", name="See the market view").click()
    bar = page.locator("[data-chart=tools][data-label=Excel]")
    expect(bar.locator("b")).to_have_text("2")
    page.set_viewport_size({"width": 375, "height": 700})
    bar.click()
    expect(page.locator("dialog.market[open]")).to_contain_text("<b>会计</b>")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
