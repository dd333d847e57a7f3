import re

import pytest
from playwright.sync_api import expect

from semisum.project import demos
from tests.browser.driver import eventually, place, press, saved, visit
from tests.conftest import answer_suggestions


@pytest.fixture
def prompt(page, project, show):
    """A round of spot checks, at its first sentence."""
    project.file.add(demos.sample_documents())
    answer_suggestions(project, 30)
    show()
    page.get_by_role("button", name="Spot-check 40 sentences").click()
    expect(page.locator(".prompt")).to_contain_text("Spot check 1 of 40")
    return page.locator(".prompt")


def spot_checks(project):
    table = project.labels(checks=True)
    own = table[table["annotator"] == "(spot check) me"]
    return list(zip(own["document"], own["index"], own["label"], strict=True))


def test_forty_blind_answers_lead_to_the_figure(page, project, prompt):
    first = project.next_spot_check()
    assert place(page) == (first.document, first.index)
    tell_tales = ".sentence:not([data-shade='0'][data-state=unlabeled]), .summary li, .legendtext"
    expect(page.locator(tell_tales)).to_have_count(0)
    keys = "yyyn" * 10
    places = press(page, keys[:15])
    page.reload()
    expect(prompt).to_contain_text("Spot check 16 of 40")
    places += press(page, keys[15:])
    expect(
        page.get_by_text(re.compile(r"About 7\d% \(\d+ to \d+%\) of what it finds"))
    ).to_be_visible()
    expect(page.get_by_text("from your 30 labels and 40 spot checks")).to_be_visible()
    assert spot_checks(project) == [(*at, key == "y") for at, key in zip(places, keys, strict=True)]
    assert len(project.labels()) == 30
    page.go_back()
    expect(prompt).to_contain_text("This round is done")


def test_only_the_drawn_sentence_is_answered_and_undo_stays_in_the_round(page, project, prompt):
    first = place(page)
    press(page, "u")
    expect(page.locator(".notice")).to_contain_text("was no spot check")
    page.locator(".sentence:not([aria-current])").first.click()
    press(page, "jx]wmy")
    eventually(lambda: spot_checks(project), [(*first, True)])
    press(page, "u")
    expect(prompt).to_contain_text("Spot check 1 of 40")
    _, skipped, third = press(page, "nsy")
    saved(page)
    assert spot_checks(project) == [(*first, False), (*third, True)] and skipped != third
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Spot-check 37 more")).to_be_visible()
    visit(page, "Label")
    (at,) = press(page, "y")
    saved(page)
    assert len(project.labels()) == 31 and at not in (first, skipped, third)


def test_going_in_and_out_always_arrives(page, prompt):
    for _ in range(4):
        place(page)
        page.keyboard.press("Escape")
        expect(page.get_by_text("No figure to quote yet")).to_be_visible()
        page.get_by_role("button", name="Spot-check 40 sentences").click()
        expect(prompt).to_contain_text("Spot check 1 of 40")
