"""What is in view, what covers what, and where Back leads."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from semisum.project import demos
from tests.browser.driver import choose, eventually, open_menu, place, press, visit
from tests.conftest import answer_suggestions

BOXES = "all => all.map(e => e.getBoundingClientRect().toJSON()).filter(box => box.width)"


def overlap(first, second):
    across = min(first["right"], second["right"]) - max(first["left"], second["left"])
    down = min(first["bottom"], second["bottom"]) - max(first["top"], second["top"])
    return across > 1 and down > 1


def overlaps(page, selector):
    return [
        pair
        for pair in combinations(page.locator(selector).evaluate_all(BOXES), 2)
        if overlap(*pair)
    ]


@pytest.mark.parametrize(("keys", "description"), [("costs\n", "costs"), ("\n", "")])
def test_a_new_project_asks_one_question_once(page, server, project, keys, description):
    project.file.add(demos.sample_documents())
    address = f"{server.url}/?project={project.path.stem}"
    page.goto(address)
    expect(page.get_by_role("textbox", name="What are you looking for?")).to_be_focused()
    expect(page.locator(".sentence")).to_have_count(0)
    page.keyboard.type(keys)
    place(page)
    assert project.description == description and project.labels().empty
    page.goto(address)
    place(page)


def test_label_shows_four_buttons_and_keeps_the_rest_in_menus(page, show):
    show()
    buttons = page.locator(".labeler button:visible")
    expect(buttons).to_have_text(["Yes y", "No n", "Skip s", "Undo u"])
    expect(page.get_by_role("combobox", name="Method")).to_have_count(0)
    open_menu(page)
    page.get_by_role("button", name="Why").click()
    expect(page.locator(".why dt").first).to_be_visible()
    expect(buttons).to_have_count(4)


def test_why_and_a_notice_cover_nothing(page, show):
    show()
    summary = page.locator(".summary")
    before = summary.bounding_box()
    press(page, "w")
    expect(page.locator(".why dt").first).to_be_visible()
    assert summary.bounding_box() == before
    expect(page.locator(".sentence[aria-current]")).to_be_in_viewport(ratio=0.99)
    press(page, "u")
    expect(page.locator(".notice")).to_contain_text("nothing left to undo")
    assert not overlaps(page, ".labeler :is(.notice, .title, .text, .summary, .why, .prompt)")


@pytest.mark.parametrize("path", ["", "Quality", "Compare"])
def test_no_text_in_a_chart_overlaps_another(page, server, project, path):
    project.file.add(list(demos.sample_documents())[:15])
    answer_suggestions(project, 12)
    page.goto(f"{server.url}/{path}?project={project.path.stem}")
    expect(page.locator(".ytitle")).to_have_count(2)
    texts = ".xtitle, .ytitle, .gtitle, .legendtext, .xtick text, .ytick text"
    eventually(lambda: overlaps(page, texts), [])
    if path != "Compare":
        expect(page.locator(".xtitle").last).to_be_in_viewport(ratio=0.99)


def test_back_returns_to_the_same_rows_of_review(page, server, project):
    project.file.add(demos.sample_documents())
    answer_suggestions(project, 60)
    page.goto(f"{server.url}/Review?project={project.path.stem}")
    page.get_by_text("History", exact=True).click()
    page.get_by_label("Page, of 3").fill("2")
    page.keyboard.press("Enter")
    oldest = project.labels().iloc[20]
    text = page.get_by_text(" ".join(oldest["text"].split()))
    expect(text).to_be_attached()
    expect(page.locator("small").last).to_contain_text(oldest["document"])
    page.get_by_role("link", name="Open").last.click()
    assert place(page) == (oldest["document"], oldest["index"])
    page.go_back()
    expect(text).to_be_in_viewport()
    visit(page, "Quality")
    page.go_back()
    expect(text).to_be_attached()


def test_back_returns_to_the_same_rows_of_summaries(page, server, project):
    project.file.add(demos.sample_documents())
    page.goto(f"{server.url}/Summaries?project={project.path.stem}")
    link = page.locator("table.answers tr").nth(17).locator("li a").first
    expect(page.locator(".labeler")).to_be_attached()  # it keeps the place
    link.click()
    place(page)
    page.go_back()
    expect(link).to_be_in_viewport()


def test_a_place_in_one_list_does_not_follow_into_another(page, server, project):
    project.file.add(demos.sample_documents())
    for name, count in (("ann", 25), ("bo", 60)):
        for sentence in project.suggest(count):
            project.label(sentence.document, sentence.index, True, name)
    page.goto(f"{server.url}/Review?project={project.path.stem}&view=History&answers=3")
    expect(page.get_by_label("Page, of 3")).to_have_value("3")
    choose(page, "Session", "ann")
    expect(page.get_by_label("Page, of 2")).to_be_visible()
    expect(page.locator("small").first).to_be_visible()
    visit(page, "Summaries")
    expect(page.locator("table.answers")).to_be_visible()
