"""Starts the app on loopback and drives it in Chromium. The benchmarks use this too."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
CURSOR = ".sentence[aria-current]"
READY = f".text[aria-busy=false] {CURSOR}"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, home, *arguments, env=None, quiet=False):
        self.port = free_port()
        home.mkdir(exist_ok=True)
        self.home, self.url = home, f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, "-m", "semisum", "app", *arguments]
        self.command += [f"--port={self.port}", "--server.headless=true"]
        self.output = subprocess.DEVNULL if quiet else None
        self.env = os.environ | {"SEMISUM_HOME": str(home)} | (env or {})

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            env=self.env,
            cwd=self.home,
            start_new_session=True,
            stdout=self.output,
            stderr=self.output,
        )
        for _ in range(600):
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.1)
        raise TimeoutError("the app did not start")

    def kill(self, *_):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    __enter__, __exit__ = start, kill


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def place(page):
    """The document and the sentence under the cursor, once a document is ready."""
    expect(page.locator(".labeler.full")).to_have_count(1)  # another project's may linger
    script = "s => s.isConnected && [s.closest('.text').dataset.document, Number(s.dataset.index)]"
    while not (found := page.locator(READY).evaluate(script)):
        pass  # the text was drawn anew just then
    return tuple(found)


def press(page, keys):
    """Press each key on a loaded document; return where each one landed."""
    places = []
    for key in keys:
        places.append(place(page))
        page.keyboard.press(key)
    return places


def saved(page):
    expect(page.locator(".labeler .status")).to_have_text("✓ Saved")


def eventually(read, expected):
    deadline = time.monotonic() + 20
    while (found := read()) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert found == expected


def visit(page, title):
    page.get_by_role("link", name=title, exact=True).click()
    expect(page).to_have_title(f"{title} · semisum")


def open_options(page):
    page.get_by_role("button", name="Options").click()


def open_menu(page):
    page.locator(".labeler .menu summary").click()


def show_shared(page):
    page.get_by_text("where others have answered before you").click()


def download(page, title, held=0):
    """`held` is how long the mouse button is down, in milliseconds."""
    with page.expect_download() as started:
        page.get_by_role("button", name=title).click(delay=held)
    return Path(started.value.path())


def choose(page, label, option):
    """A list closes when its page scrolls or is drawn again, and is then opened anew."""
    box = page.get_by_role("combobox", name=label)
    for _ in range(10):
        box.fill("")
        box.fill(option)
        with contextlib.suppress(Timeout):
            return page.get_by_role("option", name=option).first.click(timeout=3000)
    raise TimeoutError(f"{option} could not be chosen")
