"""Several people, checks, review, and the access key."""

import contextlib
import re

import pytest
from playwright.sync_api import expect

from semisum import Project
from semisum.project import demos
from tests.browser.driver import READY, Server, place, press, saved, visit
from tests.conftest import corpus_of, labels_of

PAGES = ["", "Documents", "Summaries", "Quality", "Review", "Compare"]
MARKUP = "<img src=x> **b** $1$"


def test_four_annotators_at_once_lose_nothing_and_see_only_their_own(browser, server, project):
    project.file.add(demos.sample_documents())
    project.description = ""
    given = {name: [] for name in ("ann", "bo", "cy", MARKUP)}
    with contextlib.ExitStack() as stack:
        pages = {name: stack.enter_context(browser.new_context()).new_page() for name in given}
        for name, page in pages.items():
            page.goto(f"{server.url}/?project={project.path.stem}&annotator={name}")

        def work(rounds):
            for _ in range(rounds):
                for (name, page), key in zip(pages.items(), "ynny", strict=True):
                    page.locator(READY).wait_for()
                    document, _ = place(page)
                    marks = page.locator("[data-state=in], [data-state=out]").and_(
                        page.locator(".sentence")
                    )
                    assert marks.count() == sum(label[0] == document for label in given[name])
                    given[name].append((*press(page, key)[0], key == "y"))
            for page in pages.values():
                saved(page)

        work(9)
        documents = [{label[0] for label in labels} for labels in given.values()]
        assert sum(map(len, documents)) == len(set().union(*documents)) >= 12
        project.overlap = 1
        work(12)
        for page in pages.values():
            expect(page.locator(".note")).to_contain_text("Others have labeled here")
            expect(page.locator(".summary li, .sentence:not([data-shade='0'])")).to_have_count(0)
        visit(page, "Review")
        page.get_by_text("Agreement", exact=True).click()
        expect(page.get_by_text("Krippendorff's alpha is")).to_be_visible()
        expect(page.get_by_text(f"{MARKUP}: yes").first).to_be_visible()
    for name, labels in project.labels().groupby("annotator"):
        assert list(
            zip(labels["document"], labels["index"], labels["label"], strict=True)
        ) == given.pop(name)
    assert not given and project.agreement().sentences >= 9


def test_a_check_is_blind_survives_a_reload_and_gives_a_figure(page, project, show):
    show()
    for count in (1, 2):
        visit(page, "Quality")
        page.get_by_role("button", name="Check a document").click()
        expect(page.locator(".prompt")).to_contain_text("Check: read it all")
        expect(
            page.locator(".sentence:not([data-shade='0']), .sentence[data-state=suggested]")
        ).to_have_count(0)
        (document, _), *_ = press(page, "ynyyu")
        page.reload()
        press(page, "x")
        saved(page)
        assert project.checks()[document] == [0, 2] and len(project.checks()) == count
    visit(page, "Quality")
    expect(page.get_by_text(re.compile(r"summary holds \d+% \(.+\) of what"))).to_be_visible()
    expect(page.get_by_text("estimated from your 2 checks")).to_be_visible()
    assert project.labels().empty


def test_review_corrects_and_settles(page, project, show):
    project.guidelines = MARKUP
    show()
    expect(page.get_by_text(MARKUP)).to_be_visible()
    ((document, index),) = press(page, "y")
    saved(page)
    visit(page, "Review")
    page.get_by_role("radio", name="No").click()
    page.get_by_text("History", exact=True).click()
    expect(page.get_by_label("Session")).to_be_visible()
    assert labels_of(project, document, index) == {"me": False}
    project.label(document, index, True, "bo")
    page.get_by_text("Agreement", exact=True).click()
    expect(page.get_by_text("bo: yes")).to_be_visible()
    page.get_by_role("radio", name="Yes", exact=True).click()
    page.get_by_role("link", name="Open").click()
    assert place(page) == (document, index)
    assert labels_of(project, document, index) == {"me": False, "bo": True, "(settled)": True}


@pytest.mark.parametrize("key", ["", "open sesame"])
def test_a_visitor_without_the_key_gets_no_text_and_stores_nothing(page, tmp_path, capfd, key):
    with Project(tmp_path / "secret.semisum") as project:
        project.file.add(demos.sample_documents())
        project.description = ""
        options = "--server.address=0.0.0.0", "--browser.serverAddress=127.0.0.1"
        frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
        with Server(tmp_path, *options, env={"SEMISUM_KEY": key}) as server:
            page.goto(f"{server.url}/_stcore/health")
            event = {"key": "a", "annotator": "me", "document": project.documents()[0]}
            event |= {"span": [0, 99], "value": "in"}
            waiting = f"semisum:{project.file.id}:event:a"
            page.evaluate(
                "([k, e]) => localStorage.setItem(k, JSON.stringify(e))", [waiting, event]
            )
            for path in PAGES[::-1]:
                page.goto(f"{server.url}/{path}?project=secret")
                page.get_by_label("Access key", exact=True).fill("a guess")
            page.get_by_role("button", name="Enter").click()
            expect(page.get_by_text("That is not the key")).to_be_visible()
            titles = [
                document.title.encode()
                for document in corpus_of(project).documents
                if document.title
            ]
            assert frames and not any(title in frame for title in titles for frame in frames)
            assert project.labels().empty and len(list(tmp_path.glob("*.semisum"))) == 1

            key = key or re.search(r"Access key: (\S+)", capfd.readouterr().err)[1]
            page.get_by_label("Access key", exact=True).fill(key)
            page.get_by_label("Your name", exact=True).fill("Zoë")
            page.get_by_role("button", name="Enter").click()
            place(page)
            page.goto(f"{server.url}/Documents?project=secret")  # the cookie lets her in
            expect(page.get_by_text("Folder", exact=True)).to_be_visible()
            expect(page.get_by_text("Path", exact=True)).to_have_count(0)
            expect(page.get_by_label("Your name", exact=True)).to_have_value("Zoë")
            assert any(title in frame for title in titles for frame in frames)
            page.close()
