"""A team's whole way: two label and check at once, and a third settles and exports."""

import json
from itertools import cycle

import pytest
from playwright.sync_api import expect

from semisum.project import demos
from tests.browser.driver import download, eventually, place, press, saved, show_shared, visit

SHARED = 4  # sentences that both annotators label
CHECK_KEYS = {"first": "ynyx", "second": "nyx"}  # x ends a check: the rest is "out"


@pytest.fixture
def annotators(browser, server, project):
    """Their Label pages, each in a browser of its own."""
    project.file.add(demos.sample_documents())
    project.description = ""
    project.overlap = 1
    pages = {name: browser.new_context().new_page() for name in CHECK_KEYS}
    faults = []
    for name, page in pages.items():
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(f"{server.url}/?project={project.path.stem}&annotator={name}")
    yield pages
    for page in pages.values():
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
    assert not faults


def label_by_turns(pages):
    """Each sentence's answers by annotator. They disagree on two of three that both get."""
    answers = {}
    openings = cycle([True, True, False, False])
    agreements = cycle([False, False, True])
    for _ in range(10 * SHARED):
        for name, page in pages.items():
            given = answers.setdefault(place(page), {})
            assert name not in given
            if given:
                (other,) = given.values()
                given[name] = other if next(agreements) else not other
            else:
                given[name] = next(openings)
            page.keyboard.press("y" if given[name] else "n")
        for page in pages.values():
            saved(page)
        if sum(len(given) == 2 for given in answers.values()) >= SHARED:
            return answers
    pytest.fail("the annotators are not asked about the same sentences")


def check_at_once(pages):
    """The document that each one checked."""
    for page in pages.values():
        visit(page, "Quality")
    for page in pages.values():
        page.get_by_role("button", name="Check a document").click()
    for page in pages.values():
        expect(page.locator(".prompt")).to_contain_text("Check: read it all")
    documents = {name: place(page)[0] for name, page in pages.items()}
    for name, page in pages.items():
        press(page, CHECK_KEYS[name])
    for page in pages.values():
        saved(page)
    return documents


def settle(page, project, disputed):
    """The settled labels. The last dispute is left open."""
    page.get_by_text("Agreement", exact=True).click()
    expect(page.get_by_text(f"In shared documents: {len(disputed)} more")).to_be_visible()
    show_shared(page)
    rows = page.get_by_role("radiogroup", name="Settle")
    expect(rows).to_have_count(len(disputed))
    settled = dict(zip(disputed[:-1], cycle([True, False])))
    for number, label in enumerate(settled.values()):
        rows.nth(number).get_by_role("radio", name="Yes" if label else "No").click()
        eventually(lambda: sum(d.settled is not None for d in project.disagreements()), number + 1)
    return settled


def read_export(path):
    """Everyone's labels, and the final ones, by document and sentence."""
    labels = []
    final = []
    for record in map(json.loads, path.read_text("utf-8").splitlines()):
        own = record["semisum"]
        places = {(s[0], s[1]): (record["id"], index) for index, s in enumerate(own["sentences"])}
        for each in own["labels"]:
            at = places[each["start"], each["end"]]
            labels.append((at, each["annotator"], each["label"] == "in"))
        for each in own["final"]:
            final.append((places[each["start"], each["end"]], each["label"] == "in"))
    return sorted(labels), sorted(final)


def test_two_label_and_check_and_a_third_settles_and_exports(page, server, project, annotators):
    answers = label_by_turns(annotators)
    checked = check_at_once(annotators)
    assert checked["first"] != checked["second"]
    assert not {document for document, _ in answers} & set(checked.values())

    order = project.documents()
    disputed = [at for at, given in answers.items() if len(set(given.values())) == 2]
    disputed.sort(key=lambda at: (order.index(at[0]), at[1]))
    assert len(disputed) >= 3
    page.goto(f"{server.url}/Review?project={project.path.stem}&annotator=third")
    settled = settle(page, project, disputed)
    visit(page, "Documents")
    labels, final = read_export(download(page, "JSON Lines"))

    expected = [(at, name, label) for at, given in answers.items() for name, label in given.items()]
    expected += [(at, "(settled)", label) for at, label in settled.items()]
    for name, document in checked.items():
        picks = [index for index, key in enumerate(CHECK_KEYS[name]) if key == "y"]
        for index in range(len(project.sentences(document))):
            expected.append(((document, index), f"(check) {name}", index in picks))
    assert labels == sorted(expected)
    undisputed = {at: any(given.values()) for at, given in answers.items() if at not in disputed}
    assert final == sorted((undisputed | settled).items())
