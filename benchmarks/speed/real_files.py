"""On a folder of real PDF files, with the default encoder."""

import os
import subprocess
import time
from collections.abc import Iterator
from unittest.mock import patch

from benchmarks.speed.bench import Bench, Row, seconds
from benchmarks.speed.commands import semisum
from semisum import Project
from tests.browser.driver import READY, Server, chromium

COPIES = 4  # of the folder, so that starting the workers is a small part of the time


def first_question(bench: Bench) -> Iterator[Row]:
    """From files that the browser has sent to a suggested sentence on the Label page."""
    if not bench.pdfs:
        return
    files = sorted(bench.pdfs.glob("*.pdf"))
    Project(bench.folder / "empty.semisum").close()  # with the demo open, the encoder is busy
    server = Server(bench.folder, env={"SEMISUM_ENCODER": "auto"}, quiet=True)
    with server, chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(300_000)
        page.goto(f"{server.url}/Documents?project=empty")
        page.locator("input[type=file]").set_input_files(files)
        page.get_by_label("Name of the new project").fill("pdfs")
        time.sleep(10)  # for the upload
        start = time.perf_counter()
        page.get_by_role("button", name="Create project").click()
        page.get_by_role("link", name="Start labeling").click()
        page.get_by_role("button", name="Just a summary").click()
        page.locator(READY).wait_for()
        own = time.perf_counter() - start
    commands = [["pdftotext", "-q", file, os.devnull] for file in files]
    peer = seconds(lambda: [subprocess.run(command, check=True) for command in commands])
    yield Row(f"{len(files)} PDF files to the first question", own, "`pdftotext`", peer)


def by_a_model(bench: Bench) -> Iterator[Row]:
    """On words: with an encoder, the time is that of encoding, which takes every core anyway."""
    if not bench.pdfs:
        return
    with Project(bench.project(20_000, labels=30)) as project:
        project.model().save(model := bench.folder / "pdfs.model")
    folder = bench.folder / "many-pdfs"
    folder.mkdir()
    for file in bench.pdfs.glob("*.pdf"):
        for copy in range(COPIES):
            (folder / f"{copy}-{file.name}").symlink_to(file.resolve())
    every, _ = semisum("summarize", folder, "--model", model, "--jobs", 0)
    with patch.dict(os.environ, LOKY_MAX_CPU_COUNT="1"):
        one, _ = semisum("summarize", folder, "--model", model)
    work = f"`summarize --model --jobs 0`, {len(list(folder.iterdir()))} PDF files"
    yield Row(work, every, "On one core", one)
