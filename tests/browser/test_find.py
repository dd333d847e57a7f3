import shutil

import pytest
from playwright.sync_api import expect

from semisum import Project
from semisum.formats.documents.plain import from_text
from semisum.project import demos
from tests.browser.driver import READY, Server, choose, eventually, place, press, saved, visit
from tests.conftest import labeled

RESULTS = ".results li"


def search(page, text):
    place(page)
    page.keyboard.press("f")
    page.keyboard.type(text)  # with keys that label, and those that Streamlit has
    page.keyboard.press("Enter")
    expect(page.locator(".results h2")).not_to_have_text("Searching…")


def places(sentences):
    return [(sentence.document, sentence.index) for sentence in sentences]


def test_results_are_answered_with_the_same_keys(page, project, show):
    show()
    found = places(project.find("money, cost, price"))
    search(page, "money, cost, price")
    assert press(page, "ynsy") == found[:4]
    expect(page.locator(".prompt")).to_contain_text("Result 5 of")
    page.keyboard.press("u")
    eventually(lambda: place(page), found[3])
    assert press(page, "n]n[") == [found[3], found[4], found[5], found[6]]
    page.locator(RESULTS).nth(0).click()
    assert press(page, "n") == found[:1] and place(page) == found[4]
    saved(page)
    assert sorted(labeled(project)) == sorted((*found[n], False) for n in (0, 1, 3, 5))
    states = page.locator(f"{RESULTS} .sample").evaluate_all("all => all.map(s => s.dataset.state)")
    assert states[:6] == ["out", "out", "skipped", "out", "unlabeled", "out"]
    page.keyboard.press("Escape")
    expect(page.locator(".prompt")).to_contain_text("Suggestion 1 of")
    expect(page.locator(".summary")).to_be_visible()


def test_a_key_too_many_labels_nothing_and_text_stays_text(page, project, show):
    project.file.add([from_text("<i>a</i>", "It rained. The <b>fee</b> rose. We left.")])
    show()
    search(page, "zeppelin")
    expect(page.locator(".results h2")).to_have_text("Nothing found")
    search(page, "fee")
    expect(page.locator(RESULTS)).to_have_text("<i>a</i>The <b>fee</b> rose.")
    page.keyboard.type("ynn")
    expect(page.locator(".prompt")).to_contain_text("That was the last result")
    saved(page)
    assert labeled(project) == [("<i>a</i>", 1, True)]


def test_more_like_this_follows_a_split(page, project, show):
    show()
    document, index = place(page)
    example = project.sentences(document)[index]
    first = project.find(like=example)[0]
    page.keyboard.press("l")
    eventually(lambda: place(page), (first.document, first.index))
    opening = project.sentences(first.document)[0]
    project.split(first.document, 0, opening.start + opening.text.index(" ") + 1)
    eventually(lambda: place(page), places(project.find(like=example))[0])


def test_a_run_of_noes_offers_a_search_or_other_words(page, project, show):
    show()
    press(page, "n" * 7)
    saved(page)
    expect(page.locator(".offer")).to_be_hidden()
    press(page, "n")
    page.get_by_role("button", name="Reword").click()
    page.keyboard.type("money\n")
    eventually(lambda: project.description, "money")
    expect(page.get_by_role("textbox", name="What are you looking for?")).not_to_be_focused()
    press(page, "y")
    expect(page.locator(".offer")).to_be_hidden()
    assert len(labeled(project)) == 9


@pytest.fixture
def with_encoder(page, tmp_path):
    """An app of its own, because the shared one goes by words."""
    with (
        Server(tmp_path / "app", env={"SEMISUM_ENCODER": "auto"}) as server,
        Project(server.home / "a.semisum") as project,
    ):
        project.description = ""
        yield project, f"{server.url}/?project=a"


def test_labeling_starts_on_words_and_meaning_joins(page, with_encoder):
    project, url = with_encoder
    project.file.add([*demos.sample_documents(), *list(demos.aclsum_papers("outcome"))[:100]])
    page.goto(url)
    expect(page.locator(".reading")).to_contain_text("Reading for meaning")
    (first,) = press(page, "y")
    saved(page)
    expect(page.locator(".reading")).to_contain_text("goes by words")
    assert labeled(project) == [(*first, True)]
    expect(page.locator(".reading")).to_be_hidden(timeout=600_000)
    search(page, "a frog pond")
    expect(page.locator(RESULTS).first).to_contain_text("frogs")
    press(page, "yw")
    page.locator(RESULTS).first.click()
    press(page, "l")
    expect(page.locator(".why li").first).to_contain_text("frogs")


def test_an_encoder_that_fails_is_named_and_can_be_turned_off(page, with_encoder, tmp_path):
    project, url = with_encoder
    project.file.add(demos.sample_documents())
    (tmp_path / "gone").mkdir()
    project.encoder = tmp_path / "gone"
    shutil.rmtree(tmp_path / "gone")
    page.goto(url)
    page.locator(READY).wait_for()
    expect(page.locator(".reading")).to_contain_text("goes by words alone")
    visit(page, "Documents")
    expect(page.get_by_text("cannot be used")).to_be_visible()
    page.get_by_role("button", name="A backup").hover()  # a list closes if the page scrolls
    choose(page, "Meaning", "None")
    expect(page.get_by_text("cannot be used")).to_have_count(0)
    assert project.encoder is None
