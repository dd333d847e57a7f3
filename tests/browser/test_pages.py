import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Server, choose, download, place, press, saved, visit
from tests.conftest import write_jsonl

MARKUP = "<img src=http://127.0.0.1:1/x> ![x](http://127.0.0.1:1/y) **5$ or 6$** `z`"


def upload(page, name, files):
    visit(page, "Documents")
    payloads = [{"name": n, "mimeType": "text/plain", "buffer": data} for n, data in files.items()]
    page.locator("input[type=file]").set_input_files(payloads)
    page.get_by_label("Name of the new project").fill(name)
    page.wait_for_load_state("networkidle")
    page.get_by_role("button", name="Create project").click()


def test_the_demos_are_one_click_apart_and_their_curves_follow(page, server):
    page.goto(f"{server.url}/?project=sample-docs")
    place(page)
    page.get_by_role("button", name="Try real papers").click()
    expect(page.locator(".progress")).to_contain_text(["of 250 documents"])
    expect(page.get_by_text("Takeshita")).to_be_visible()
    page.goto(f"{server.url}/?project=aclsum-approach")
    page.wait_for_url("**/?project=aclsum&question=Approach&document=*")
    expect(page.get_by_role("textbox", name="What are you looking for")).to_have_value(
        "how a paper solves its problem"
    )
    press(page, "ynn")
    visit(page, "Quality")
    expect(page.get_by_text("measured against references")).to_be_visible()
    lines = ["Two-view CEM", "Without unlabeled text", "Lead", "Random"]
    expect(page.locator(".legendtext")).to_have_text(lines * 2)
    expect(page.locator("td", has_text="Unlabeled text alone").first).to_be_attached()
    expect(page.locator("th", has_text="Changed class")).to_be_attached()


def test_upload_label_measure_and_download(page, show):
    show()
    towns = ("Hull", "York", "Bath", "Leeds", "Derby")
    texts = (f"{town} sales fell. {town} costs rose. We cut {town} routes." for town in towns)
    corpus = "".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts))
    files = {"one.txt": b"Budget approved.", "a.jsonl": corpus.encode()}
    upload(page, "uploaded", files | {"empty.txt": b"", "image.txt": bytes(range(256))})
    expect(page.get_by_text("Documents added: 6")).to_be_visible()
    expect(page.get_by_text("image.txt: it is not a text file")).to_be_visible()
    page.get_by_role("link", name="Start labeling").click()
    expect(page.get_by_role("textbox", name="What are you looking for?")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_text("The curves appear once")).to_be_visible()
    for _ in range(16):
        press(page, "n" if place(page)[1] else "y")
    visit(page, "Quality")
    expect(page.get_by_text("estimated from your 16 labels")).to_be_visible()
    visit(page, "Summaries")
    choose(page, "File", "Summaries: JSON Lines")
    summaries = list(map(json.loads, download(page, "Download").read_text().splitlines()))
    assert [[s["index"] for s in summary["sentences"]] for summary in summaries] == [[0]] * 6


def test_a_bad_upload_makes_no_project(page, server, show):
    show()
    upload(page, "nothing", {"empty.txt": b""})
    expect(page.get_by_text("empty.txt: it is empty")).to_be_visible()
    page.get_by_label("Name of the new project").fill("../outside")
    page.get_by_role("button", name="Create project").click()
    expect(page.get_by_text("A project's name has")).to_be_visible()
    assert not {"nothing", "outside"} & {p.stem for p in server.home.parent.rglob("*.semisum")}


def test_markup_stays_text_on_every_page(page, server, project, show, tmp_path):
    record = {"id": MARKUP, "title": MARKUP, "sentences": [MARKUP]}
    project.add(write_jsonl(tmp_path / "a.jsonl", [record]))
    show()
    expect(page.locator(".sentence")).to_have_text(MARKUP)
    visit(page, "Summaries")
    expect(page.get_by_text(f"• {MARKUP}")).to_be_visible()
    page.get_by_role("link", name="Open").click()
    assert place(page) == (MARKUP, 0)
    page.goto(f"{server.url}/Quality?project={MARKUP}")
    expect(page.get_by_role("alert")).to_contain_text(MARKUP)
    expect(page.locator("img[src*='127.0.0.1:1/']")).to_have_count(0)


@pytest.mark.parametrize("path", ["", "Summaries", "Quality"])
def test_an_empty_project_says_so(page, server, project, path):
    page.goto(f"{server.url}/{path}?project={project.path.stem}")
    expect(page.get_by_text("no documents yet")).to_be_visible()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has all of 127.0.0.0/8")
def test_the_app_listens_on_one_loopback_address_only(server):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", server.port))


def test_ctrl_c_ends_the_app_and_its_measuring_quietly(page, tmp_path, capfd):
    with contextlib.suppress(ProcessLookupError), Server(tmp_path) as server:  # it has ended
        page.goto(server.url)
        expect(page.get_by_text("against references")).to_be_visible()
        capfd.readouterr()
        os.killpg(server.process.pid, signal.SIGINT)  # as a terminal does
        status = server.process.wait(60)
    assert (status, "".join(capfd.readouterr())) == (0, "")


def test_a_wheel_carries_the_app_its_settings_and_the_demos(page, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[2], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    with Server(tmp_path / "own", env={"PYTHONPATH": str(tmp_path / "site")}) as server:
        page.goto(server.url)
        press(page, "y")
        saved(page)
        visit(page, "Quality")
        expect(page.get_by_text("measured against references")).to_be_visible()
        expect(page.get_by_test_id("stSidebar")).to_have_count(0)  # config.toml was read
        page.close()
