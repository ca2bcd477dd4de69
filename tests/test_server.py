"""`woe serve`, over real HTTP and in a real browser."""

import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.helpers import error_of, records, woe

needs_web = pytest.mark.skipif(not find_spec("uvicorn"), reason="needs the web extra")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="module")
def url(store):
    command = [sys.executable, "-m", "woe", "serve", store, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        yield server.stderr.readline().split()[-1]
        server.terminate()


def fetch(url, body=None, **headers):
    try:
        with build_opener(ProxyHandler({})).open(Request(url, body, headers)) as response:
            return response.status, json.load(response)
    except HTTPError as error:
        return error.code, error.read().decode()


@needs_web
def test_the_api_answers_as_the_command_does(url, store):
    assert url.startswith("http://127.0.0.1:")
    for path, flags in {
        "query?rel=was+born+in&plain=1": ["--rel", "was born in", "--plain"],
        "ask?q=Who+founded+Halcyon": ["Who founded Halcyon"],
        "relations?class=novelist": ["--class", "novelist"],
    }.items():
        assert fetch(f"{url}api/{path}") == (200, records(woe("query", store, *flags).stdout))
    text = "Dan was not born in Berkeley."
    posted = fetch(f"{url}api/extract", json.dumps({"text": text}).encode())
    assert posted == (200, records(woe("extract", "--text", text).stdout))


@needs_web
def test_bad_requests_are_refused(url):
    for path in ("query?limit=-1", "query?limit=9999", f"ask?q={'a' * 501}", "facts/999999"):
        assert fetch(f"{url}api/{path}")[0] == 400
    for body in (b"[", b'{"text": 1}', b'{"text": "a", "shape": "cubes"}'):
        assert fetch(f"{url}api/extract", body)[0] == 400
    assert fetch(f"{url}api/extract", b" " * 200_001)[0] == 413
    assert fetch(f"{url}api/query", Host="other.example")[0] == 400


def test_the_server_names_its_extra(store, monkeypatch):
    monkeypatch.delitem(sys.modules, "woe.web.server", raising=False)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert '".[web]"' in error_of("serve", store)


@pytest.mark.browser
@needs_web
@pytest.mark.skipif(not (CHROMIUM and find_spec("playwright")), reason="needs Chromium")
def test_the_pages_by_keyboard_on_a_phone(url):
    from playwright.sync_api import expect, sync_playwright

    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        page, faults = browser.new_page(viewport={"width": 360, "height": 700}), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(url) or faults.append(sent.url))
        page.goto(url)
        page.get_by_label("Question or name").press_sequentially("the third president of Caradia\n")
        expect(page.locator("h2")).to_contain_text("Simon Vale")
        expect(page.locator("mark.arg1").first).to_have_text("Simon Vale")
        expect(page.locator(".source").first).to_contain_text("<img src=x")
        assert page.locator("main img, main b").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

        page.get_by_role("link", name="Caradia").first.press("Enter")
        expect(page.locator("section")).to_have_count(2)
        page.get_by_role("link", name="argument 2").press("Enter")
        expect(page.locator("section")).to_have_count(1)
        assert page.url == f"{url}?entity=Caradia&group=arg2"

        page.get_by_role("link", name="Extract").press("Enter")
        page.wait_for_url(f"{url}extract")
        page.get_by_label("English text").fill("Dan was not born in Berkeley.")
        page.get_by_role("button", name="Extract").press("Enter")
        expect(page.locator(".badge")).to_have_text("negated")
        expect(page.locator("summary")).to_have_text("N <nsubjpass V prep> N")
        assert faults == []
