"""Settling, overlap and names."""

import pytest
from playwright.sync_api import expect

from semisum import Project
from semisum.formats.documents.plain import from_text
from semisum.project import demos
from tests.browser.driver import eventually, place, press, saved, show_shared, visit


@pytest.fixture
def disputes(page, server, project):
    """Ann and bo disagree on three sentences of a shared document. Ann has labeled another too."""
    project.file.add(demos.sample_documents())
    project.overlap = 1
    first, second = project.documents()[:2]
    for index in (2, 3, 4):
        project.label(first, index, True, "ann")
        project.label(first, index, False, "bo")
    project.label(second, 0, True, "ann")
    page.goto(f"{server.url}/Review?project={project.path.stem}&annotator=lead")
    page.get_by_text("Agreement", exact=True).click()
    expect(page.get_by_text("In shared documents: 3 more")).to_be_visible()
    show_shared(page)
    return page.get_by_role("radiogroup", name="Settle")


def settled(project):
    return [(d.sentence.text, d.settled) for d in project.disagreements() if d.settled is not None]


def test_one_switch_shows_every_dispute_and_summary_to_one_name(page, disputes):
    expect(disputes).to_have_count(3)
    visit(page, "Summaries")
    expect(page.get_by_text("Documents: 40 of 40")).to_be_visible()
    page.get_by_label("Your name").fill("cy")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Documents: 38 of 40")).to_be_visible()


def test_an_overlap_is_blind_before_the_first_label(page, server, project):
    project.file.add(demos.sample_documents())
    project.overlap = 1
    sentence = project.sentences(project.documents()[0])[2]
    project.label(sentence.document, sentence.index, True, "ann")
    address = f"project={project.path.stem}&annotator=bo"
    page.goto(f"{server.url}/Summaries?{address}")
    expect(page.get_by_text("Documents: 39 of 40")).to_be_visible()
    expect(page.locator("table.answers")).not_to_contain_text(sentence.document)
    page.goto(f"{server.url}/Review?{address}")
    expect(page.get_by_text("There are none.")).to_be_visible()  # the page's last line
    answer = page.get_by_text("ann: yes")
    expect(answer).to_have_count(0)
    show_shared(page)
    expect(answer).to_be_visible()


def test_a_twin_does_not_give_away_a_withheld_label(page, server, project):
    twin = "The rent for the flat is seven hundred pounds a month."
    project.file.add([from_text("a", f"{twin} Dogs bark."), from_text("b", f"{twin} Cats purr.")])
    project.overlap = 1
    project.label("a", 0, True, "ann")
    project.label("b", 0, False, "bo")
    page.goto(f"{server.url}/Review?project={project.path.stem}&annotator=bo")
    no_pairs = page.get_by_text("There are none.")
    expect(no_pairs).to_be_visible()
    show_shared(page)
    expect(page.get_by_text(twin)).to_have_count(4)  # as doubts, and as a pair
    expect(no_pairs).to_have_count(0)


def test_an_annotator_is_kept_blind_until_they_choose_to_look(page, server, project, disputes):
    page.goto(f"{server.url}/Summaries?project={project.path.stem}&annotator=Bo")
    expect(page.get_by_text("Documents: 39 of 40")).to_be_visible()
    show_shared(page)
    expect(page.get_by_text("Documents: 40 of 40")).to_be_visible()


def test_lowering_the_overlap_says_what_it_reveals_first(page, project, disputes):
    project.question("Cost").label(project.documents()[0], 0, True, "cy")
    page.get_by_role("slider").press("Home")
    expect(page.get_by_text("Documents revealed to ann: 1, bo: 2, cy: 2")).to_be_visible()
    assert project.overlap == 1
    page.get_by_role("button", name="Change it and reveal them").click()
    eventually(lambda: project.overlap, 0)


def test_a_second_click_neither_deletes_nor_settles_the_next_row(page, project, disputes):
    page.get_by_text("Only those that are not settled").click()
    page.wait_for_timeout(1000)
    expected = [(project.disagreements()[0].sentence.text, True)]
    button = disputes.first.get_by_role("radio", name="Yes")
    for click in (button.dblclick, button.click):
        click()
        page.wait_for_timeout(1000)
        eventually(lambda: settled(project), expected)
    expect(disputes).to_have_count(3)
    page.get_by_role("button", name="Clear").first.click()
    eventually(lambda: settled(project), [])


def test_a_settlement_lands_on_its_words_after_an_earlier_split(project, disputes):
    expect(disputes).to_have_count(3)
    sentence = project.disagreements()[2].sentence
    project.split(sentence.document, 0, project.sentences(sentence.document)[0].start + 3)
    disputes.last.get_by_role("radio", name="No").click()
    eventually(lambda: settled(project), [(sentence.text, False)])


def test_a_name_typed_late_takes_the_work_along(page, project, show):
    show()
    press(page, "yn")
    saved(page)
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Yes, take it along").click()
    expect(page.locator(".progress")).to_contain_text(["2 labeled"])
    expect(page.get_by_text("Is it yours?")).to_have_count(0)
    press(page, "]y")
    saved(page)
    assert project.labels()["annotator"].tolist() == ["Ann"] * 3


def test_the_first_labels_under_a_second_name_are_saved(page, project, show):
    show()
    press(page, "y")
    saved(page)
    page.get_by_label("Your name").fill("Bo")
    page.keyboard.press("Enter")
    expect(page.locator(".progress")).to_contain_text(["0 labeled"])
    press(page, "n")
    saved(page)
    assert project.labels()["annotator"].tolist() == ["me", "Bo"]


def test_other_projects_do_not_close_one_that_is_in_use(page, server, project, disputes):
    expect(disputes).to_have_count(3)
    other = page.context.new_page()
    for number in range(5):
        with Project(server.home / f"other-{number}.semisum") as opened:
            opened.file.add(demos.sample_documents())
            opened.description = ""
        other.goto(f"{server.url}/?project=other-{number}")
        place(other)
    disputes.first.get_by_role("radio", name="Yes").click()
    eventually(lambda: len(settled(project)), 1)
