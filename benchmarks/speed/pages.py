"""Through the page, in headless Chromium."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil

from benchmarks.speed.bench import Bench, Row
from benchmarks.speed.questions import DESCRIPTIONS
from semisum import Project
from tests.browser.driver import READY, Server, choose, chromium, press, saved

# From the key to the frame that shows it saved, with the new scores.
_KEY_TO_SCORES = """(labeler, key) => new Promise((done) => {
    const start = performance.now();
    document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    const busy = () => labeler.matches(".unsaved, .refitting");
    const look = () => (busy() ? requestAnimationFrame(look) : done(performance.now() - start));
    requestAnimationFrame(look);
})"""
_TABLE_CHANGED = "old => (document.querySelector('table.answers')?.textContent ?? old) !== old"
_PAINTED = {
    "": READY,
    "Documents": "[data-testid=stDataFrame] canvas",
    "Summaries": "ul.summary",
    "Quality": "text=How good is it?",
    "Review": "text=Are the labels right?",
    "Compare": "text=Labeled ratio",
}


@contextmanager
def _app(bench: Bench):
    with Server(bench.folder, quiet=True) as server, chromium() as browser:
        yield server, browser.new_page(viewport={"width": 1280, "height": 800})


def _open(page, server: Server, name: str) -> None:
    page.goto(f"{server.url}/?project={name}")
    page.locator(READY).wait_for(timeout=300_000)


def keys(bench: Bench) -> Iterator[Row]:
    def key_to_scores(name: str) -> float:
        with _app(bench) as (server, page):
            _open(page, server, name)
            page.locator(".js-plotly-plot, [data-testid=stAlert]").first.wait_for(timeout=300_000)
            times = []
            for key in "ynn" * 20:
                page.locator(READY).wait_for()
                times.append(page.locator(".labeler").evaluate(_KEY_TO_SCORES, key) / 1000)
                time.sleep(0.2)
            return statistics.median(times)

    usual = key_to_scores("sample-docs")
    for about, size in (("a million sentences", [10**6]), ("documents of 5,000", [20_000, 5000])):
        own = key_to_scores(bench.project(*size).stem)
        yield Row(f"Key to new scores; {about}", own, "`sample_docs`", usual, False)


def first_paint(bench: Bench) -> Iterator[Row]:
    """From a page's address to its content, in a project that the app has open."""
    times: dict[str, list[float]] = {path: [] for path in _PAINTED}
    for documents in (20_000, 200):
        name = bench.project(10 * documents, 10, labels=12).stem
        with _app(bench) as (server, page):
            _open(page, server, name)
            for path, content in _PAINTED.items():
                runs = []
                for _ in range(3):
                    start = time.perf_counter()
                    page.goto(f"{server.url}/{path}?project={name}")
                    page.locator(content).first.wait_for(state="attached", timeout=300_000)
                    runs.append(time.perf_counter() - start)
                times[path].append(statistics.median(runs))
    for path, (many, few) in times.items():
        yield Row(f"First paint of {path or 'Label'}; 20,000 documents", many, "200", few, False)


def table(bench: Bench) -> Iterator[Row]:
    """From a choice on the Summaries page to the new table, with three questions."""
    many, few = (dict(_table_times(bench, documents)) for documents in (20_000, 200))
    for work, own in many.items():
        yield Row(f"{work}; 20,000 documents", own, "200", few[work], False)


def _table_times(bench: Bench, documents: int) -> Iterator[tuple[str, float]]:
    with Project(bench.folder / f"table-{documents}.semisum") as project:
        project.file.add(bench.documents(10 * documents, 10))
        project.description = DESCRIPTIONS[0]
        for description in DESCRIPTIONS[1:3]:
            project.question(description).description = description
    with _app(bench) as (server, page):
        page.set_default_timeout(300_000)
        page.goto(f"{server.url}/Summaries?project={project.path.stem}")

        def until_changed(act: Callable[[], object]) -> float:
            before = page.locator("table.answers").text_content()
            start = time.perf_counter()
            act()
            page.wait_for_function(_TABLE_CHANGED, arg=before)
            return time.perf_counter() - start

        def search() -> None:
            page.get_by_label("Search", exact=True).fill("with")
            page.keyboard.press("Enter")

        yield "Sorting the table", until_changed(partial(choose, page, "Order", "Most first"))
        no = page.get_by_role("button", name="No", exact=True)
        times = [until_changed(no.nth(number).click) for number in range(7)]
        yield "An answer in a cell to the new table", statistics.median(times)
        yield "Searching it for a common word", until_changed(search)


def first_curves(bench: Bench) -> Iterator[Row]:
    with _app(bench) as (server, page):
        _open(page, server, "sample-docs")
        start = time.perf_counter()
        page.get_by_role("link", name="Compare").click()
        page.get_by_text("Example document").wait_for()
        first = time.perf_counter() - start
        page.get_by_role("button", name="Cancel").wait_for(state="detached", timeout=300_000)
        yield Row("Compare, to its first curve", first, "All runs", time.perf_counter() - start)


def memory(bench: Bench) -> Iterator[Row]:
    source = bench.project(10_000)
    with Project(source) as project:
        for number in range(40):
            project.backup(Path(bench.folder, f"copy-{number}.semisum"))
    with _app(bench) as (server, page):

        def megabytes() -> float:
            return psutil.Process(server.process.pid).memory_info().rss / 10**6

        _open(page, server, source.stem)
        sizes = []
        for _ in range(110):
            press(page, "ynnynnnynn")
            saved(page)
            sizes.append(megabytes())
        for before in (100, 600):  # the solver for many labels is loaded at 500
            size = sizes[before // 10 - 1]
            yield Row("The app after 1,100 labels", sizes[-1], f"After {before}", size, False, "MB")
        sizes = []
        for number in range(40):
            _open(page, server, f"copy-{number}")
            sizes.append(megabytes())
        yield Row("The app after 40 projects", sizes[-1], "After 10", sizes[9], False, "MB")
