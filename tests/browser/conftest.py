import os
import uuid

import pytest

from semisum import Project
from semisum.project import demos
from tests.browser.driver import CHROMIUM, READY, Server, chromium


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        stop = pytest.fail if os.environ.get("SEMISUM_REQUIRE_BROWSER") else pytest.skip
        stop("browser tests need Chromium: put it on PATH, or its path in $CHROMIUM")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as started:
        yield started


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error, a traceback or a request to another host."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    local = ("http://127.0.0.1:", "blob:", "data:")
    context.on("request", lambda r: r.url.startswith(local) or faults.append(r.url))
    yield context.new_page()
    for open_page in context.pages:
        faults += open_page.get_by_test_id("stException").all_inner_texts()
    context.close()
    assert not faults


@pytest.fixture
def project(server):
    with Project(server.home / f"{uuid.uuid4().hex}.semisum") as opened:
        yield opened


@pytest.fixture
def show(page, server, project):
    """Opens the project's Label page, on the sample documents if it has no others."""

    def open_page(target=page):
        if not project.documents():
            project.file.add(demos.sample_documents())
        project.description = project.description  # which answers the opening question
        target.goto(f"{server.url}/?project={project.path.stem}")
        target.locator(READY).wait_for()

    return open_page
