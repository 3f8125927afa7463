"""The page as a company hosts it: behind HTTPS, under a path, with a password."""

import http.client
import ssl
import threading
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import openpyxl
import trustme
from playwright.sync_api import expect

PREFIX = "/tools/jd"
PASSWORD = "口令 1"


class Forwarder(BaseHTTPRequestHandler):
    """Does what the nginx block in docs/hosting.md does."""

    def forward(self):
        if not self.path.startswith(f"{PREFIX}/"):
            return self.send_error(404)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        added = {"X-Forwarded-Host": self.headers["Host"], "X-Forwarded-Proto": "https"}
        # Either side may hang up on an open stream of events.
        with suppress(OSError, http.client.IncompleteRead), closing(self.server.connect()) as app:
            app.request(self.command, self.path[len(PREFIX) :], body, dict(self.headers) | added)
            answer = app.getresponse()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() != "transfer-encoding":
                    self.send_header(name, value)
            self.end_headers()
            while chunk := answer.read1():
                self.wfile.write(chunk)

    do_GET = do_POST = forward  # noqa: N815


@contextmanager
def https_proxy(url):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as proxy:
        proxy.socket = tls.wrap_socket(proxy.socket, True, do_handshake_on_connect=False)
        proxy.connect = lambda: http.client.HTTPConnection(url.removeprefix("http://"))
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield f"https://127.0.0.1:{proxy.server_port}{PREFIX}/"
        finally:
            proxy.shutdown()


def test_login_typing_and_downloads_behind_an_https_proxy(start_app, browser, tmp_path):
    (tmp_path / "职位.csv").write_text("编号,职位描述\n007,负责仓库盘点", encoding="utf-8")
    with (
        start_app(JDSUM_PASSWORD=PASSWORD, GRADIO_ROOT_PATH=PREFIX) as (url, _),
        https_proxy(url) as address,
        browser.new_context(locale="en-US", ignore_https_errors=True) as context,
    ):
        requested = []
        context.on("request", lambda request: requested.append(request.url))
        page = context.new_page()
        page.goto(address)
        page.locator("input[type=text]").fill("anyone")
        page.locator("input[type=password]").fill(PASSWORD)
        page.get_by_role("button", name="Login").click()
        page.locator("#jd textarea").fill("负责冷库盘点")
        expect(page.locator("#results")).to_contain_text("冷库盘点")

        page.get_by_role("tab", name="Batch").click()
        page.set_input_files("#upload input[type=file]", tmp_path / "职位.csv")
        expect(page.locator("#columns .token")).to_have_count(1)
        page.locator("#batch-inputs").get_by_role("button", name="Summarise").click()
        link = page.locator("#download a[download]").first
        with page.expect_download() as download:
            link.click()
        download.value.save_as(tmp_path / "out.xlsx")
        assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"].value == "007"
        assert download.value.url.startswith(address)

        context.clear_cookies()
        assert context.request.get(download.value.url).status == 401
    assert [url for url in requested if not url.startswith((address, "blob:", "data:"))] == []
