import json
import re
import socket
import sys
import tomllib
from pathlib import Path

import httpx
import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError

from jdsum.decoding import DEFAULT_STRATEGIES
from jdsum.ui.examples import EXAMPLES

ROOT = Path(__file__).parents[2]
JD = EXAMPLES["nurse"]


def client_of(url, **options):
    return Client(url, verbose=False, analytics_enabled=False, **options)


def test_the_named_endpoints_and_no_others(server, summarizer):
    client = client_of(server)
    assert set(client.view_api(return_format="dict")["named_endpoints"]) == {
        "/summarize",
        "/compare",
    }
    assert client.predict(JD, api_name="/summarize")["summary"] == summarizer.summarize(JD).summary
    compared = client.predict(text=JD, settings={"k": 3}, api_name="/compare")
    assert list(compared) == list(DEFAULT_STRATEGIES) and compared["top_k"]["settings"]["k"] == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"text": "字" * 20_001}, "20,000"),
        ({"text": None}, "string"),
        ({"text": "", "settings": {"beam_width": 999}}, "beam_width"),
    ],
    ids=["long", "none", "wide"],
)
def test_the_api_is_held_to_the_limits(server, arguments, cause):
    with pytest.raises(AppError, match=cause):
        client_of(server).predict(**arguments, api_name="/summarize")


@pytest.mark.parametrize("text", [JD, "负责\ud83d门店销售"], ids=["plain", "half an emoji"])
def test_curl_with_the_text_alone(server, summarizer, text):
    route = f"{server}/gradio_api/call/summarize"
    sent = httpx.post(
        route, content=json.dumps({"data": [text]}), headers={"content-type": "application/json"}
    )
    answer = httpx.get(f"{route}/{sent.json()['event_id']}", timeout=60).text
    assert (
        json.loads(answer.split("data: ")[-1])[0]["summary"] == summarizer.summarize(text).summary
    )


def test_the_server_keeps_no_copy_of_a_jd(server):
    client = client_of(server)
    client.predict("负责SecretProject", api_name="/summarize")
    # This is Gradio's own way to read back all that it holds for a visitor.
    link = httpx.get(
        f"{server}/gradio_api/deep_link", params={"session_hash": client.session_hash}
    ).json()
    assert (
        link
        and "SecretProject" not in httpx.get(f"{server}/config", params={"deep_link": link}).text
    )


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere 127.0.0.2 may not be local.")
def test_only_loopback_is_bound(server):
    """A server on all addresses would hold this one too."""
    socket.create_server(("127.0.0.2", int(server.rpartition(":")[2]))).close()


def test_a_password_guards_the_page_and_the_api(start_app):
    with start_app(JDSUM_PASSWORD="口令 1") as (url, _):
        assert httpx.get(f"{url}/config").status_code == 401
        assert (
            httpx.post(f"{url}/gradio_api/call/summarize", json={"data": [JD]}).status_code == 401
        )
        assert (
            httpx.post(f"{url}/login", data={"username": "a", "password": "口令"}).status_code
            == 400
        )
        assert client_of(url, auth=("anyone", "口令 1")).predict(JD, api_name="/summarize")[
            "summary"
        ]


def test_the_space_installs_what_the_package_needs():
    front = dict(
        re.findall(r"(\w+): (.*)", (ROOT / "README.md").read_text(encoding="utf-8").split("---")[1])
    )
    assert (front["sdk"], front["app_file"], front["python_version"]) == (
        "gradio",
        "app.py",
        '"3.12"',
    )
    assert len(front["short_description"]) <= 60
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert [
        line for line in (ROOT / "requirements.txt").read_text().splitlines() if line[0] != "#"
    ] == needed
    assert f"gradio>={front['sdk_version']},<7" in needed
