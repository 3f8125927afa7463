import csv
import os
import re
import sys
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from jdsum.cards import joined
from jdsum.ui.examples import EXAMPLES

MARKUP = "<img src=x onerror=window.hit=1>"
HEADER = ["编号", "岗位需求"]
MANY = [[n, f"负责第{n}号仓库的盘点；整理第{n}号货架"] for n in range(20_000)]


def table_file(path, rows):
    with path.open("w", encoding="gb18030", newline="") as file:
        csv.writer(file).writerows([HEADER, *rows])
    return path


def upload(page, *paths):
    page.get_by_role("tab", name=re.compile("Batch|批量")).click()
    page.set_input_files("#upload input[type=file]", paths)
    expect(page.locator("#columns .token")).to_have_count(1)


def press(page, name):
    page.locator("#batch-inputs").get_by_role("button", name=name, exact=True).click()


def downloaded(page, folder, suffix=".xlsx"):
    with page.expect_download() as download:
        page.locator(f"#download a[download$='{suffix}']").first.click()
    download.value.save_as(folder / f"out{suffix}")
    return folder / f"out{suffix}"


def test_a_batch_from_upload_to_download(visit, summarizer, tmp_path):
    page = visit()
    rows = [["007", EXAMPLES["nurse"]], ["=1+1", ""], [MARKUP, EXAMPLES["machinist"]]]
    upload(page, table_file(tmp_path / f"{MARKUP}.CSV", rows))
    press(page, "Summarise")
    expect(page.locator("#batch-status")).to_contain_text("Done: 2 of 3 rows")
    cells = list(openpyxl.load_workbook(downloaded(page, tmp_path)).active.values)
    assert [row[0] for row in cells[1:]] == ["007", "=1+1", MARKUP]
    assert cells[1][2] == joined(summarizer.summarize(EXAMPLES["nurse"]).summary)

    page.get_by_label("csv", exact=True).check()
    expect(page.locator("#batch-status")).to_contain_text("gains a '")
    assert "'=1+1" in downloaded(page, tmp_path, ".csv").read_text(encoding="utf-8")
    expect(page.locator("#download a")).to_have_count(1)

    page.locator("#outcome [data-row='3']").click()
    expect(page.locator("#jd textarea")).to_have_value(EXAMPLES["machinist"].strip())
    expect(page.locator("#jd")).to_be_visible()
    assert page.evaluate("window.hit") is None and page.locator("img[src=x]").count() == 0

    page.get_by_role("tab", name="Batch").click()
    page.locator("#columns input").click()
    page.get_by_role("option", name="编号").click()
    expect(page.locator("#batch-status")).to_contain_text("columns have changed")
    expect(page.locator("#download a, #outcome table")).to_have_count(0)


def test_a_run_leaves_the_page_live_and_starts_again_straight_after_cancel(visit, tmp_path):
    page = visit()
    upload(page, table_file(tmp_path / "many.csv", MANY))
    press(page, "Summarise")
    expect(page.locator("#batch-status progress")).to_be_visible()
    page.get_by_role("tab", name="Compare").click()
    page.locator("#jd textarea").fill("负责招聘")
    expect(page.locator("#results[aria-busy=false]:not(.stale)")).to_be_visible()
    page.get_by_role("tab", name="Batch").click()
    press(page, "Cancel")
    press(page, "Summarise")
    page.wait_for_timeout(1000)
    expect(page.locator("#batch-status progress")).to_be_visible()
    press(page, "Cancel")
    expect(page.locator("#batch-status")).to_contain_text("Cancelled")
    expect(page.locator("#download a")).to_have_count(0)


def test_sheets_and_errors_in_chinese_on_a_phone(visit, tmp_path):
    book = openpyxl.Workbook()
    for row in [HEADER, *MANY[:2]]:
        book.active.append(row)
    book.create_sheet("空白")
    book.save(tmp_path / "jobs.xlsx")
    page = visit(locale="zh-CN", width=390)
    status, sheet = page.locator("#batch-status"), page.locator("#sheet input")
    upload(page, tmp_path / "jobs.xlsx")
    press(page, "开始")
    expect(status).to_contain_text("完成")
    expect(status).to_be_in_viewport()
    sheet.click()
    sheet.blur()
    page.wait_for_timeout(1000)
    expect(page.locator("#download a")).to_have_count(1)
    sheet.click()
    page.get_by_role("option", name="空白").click()
    expect(page.locator("#reading")).to_contain_text("工作表“空白”里没有数据")
    press(page, "开始")
    expect(status).to_contain_text("工作表“空白”里没有数据")
    expect(sheet).to_have_value("空白")


def test_documents_and_a_bad_one_among_them(visit, tmp_path):
    (tmp_path / "a.html").write_text(f"<p>{EXAMPLES['nurse']}", encoding="utf-8")
    (tmp_path / "b.doc").write_text("old")
    page = visit(locale="zh-CN")
    upload(page, tmp_path / "a.html", tmp_path / "b.doc")
    expect(page.locator("#reading")).to_contain_text("共 2 份文档")
    press(page, "开始")
    expect(page.locator("#batch-status")).to_contain_text("2 行中有 1 行")
    expect(page.locator("#outcome")).to_contain_text("b.doc：这是旧版 Word 格式")


# The real `spaces` wrapper, which forks. Only CUDA and the service that lends GPUs are pretended.
ZERO_GPU = """
import itertools, os, httpx, torch
# What `spaces` reads on import, and a CPU build of torch lacks.
torch.version.cuda, torch._C._cuda_init, torch.cuda._is_in_bad_fork = "12.8", None, bool
from spaces.zero import api, client, torch as gpu
from jdsum import Summarizer

calls, server = itertools.count(), os.getpid()
def lend(request):
    if request.url.path != "/schedule":
        return httpx.Response(200)
    if next(calls) >= 2:
        print("quota spent")
        return httpx.Response(429, json={"left": 0, "wait": 60})
    return httpx.Response(200, json=dict(idle=True, nvidiaIndex=0, nvidiaUUID="", allowToken=""))
client.api_client = lambda: api.APIClient(
    httpx.Client(base_url=os.environ["SPACES_ZERO_DEVICE_API_URL"], transport=httpx.MockTransport(lend))
)
gpu.init = gpu.move = lambda *_, **__: None

load, infer = Summarizer.load, Summarizer.infer
def watched(self, postings, request):
    if os.getpid() != server:
        print("forked for", len(postings))
    return infer(self, postings, request)
Summarizer.load = lambda folder, device: print("loading on", device) or load(folder, "cpu")
Summarizer.infer = watched
"""


@pytest.mark.skipif(sys.platform != "linux", reason="ZeroGPU's wrapper runs only on Linux.")
def test_on_zero_gpu_a_batch_delivers_its_file_even_past_the_quota(
    start_app, browser, summarizer, tmp_path
):
    (tmp_path / "sitecustomize.py").write_text(ZERO_GPU)
    rows = [["a", EXAMPLES["nurse"]], *MANY[:350]]
    with (
        start_app(
            SPACES_ZERO_GPU="true",
            SPACES_ZERO_DEVICE_API_URL="http://mock.invalid",
            ZEROGPU_OFFLOAD_DIR=str(tmp_path / "offload"),
            PYTHONPATH=os.pathsep.join([str(tmp_path), str(Path(__file__).parents[2])]),
        ) as (url, log),
        browser.new_context(locale="en-US") as context,
    ):
        page = context.new_page()
        page.goto(url)
        expect(page.locator("#device")).to_contain_text("ZeroGPU")
        upload(page, table_file(tmp_path / "jobs.csv", rows))
        press(page, "Summarise")
        expect(page.locator("#batch-status")).to_contain_text("Done: 351 of 351", timeout=120_000)
        cells = list(openpyxl.load_workbook(downloaded(page, tmp_path)).active.values)
    assert re.findall(r"loading on \w+|forked for \d+|quota spent", log.read_text()) == [
        "loading on cpu", "loading on cuda", "forked for 100", "forked for 250", "quota spent",
    ]  # fmt: skip
    assert cells[1][2] == joined(summarizer.summarize(EXAMPLES["nurse"]).summary)
