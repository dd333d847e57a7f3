import contextlib
import re
import sqlite3
import time

from playwright.sync_api import expect

from semisum import Project
from tests.browser.driver import (
    CURSOR,
    READY,
    Server,
    open_menu,
    open_options,
    place,
    press,
    saved,
    visit,
)
from tests.conftest import labeled, write_jsonl

# Notes what is on the screen as each key goes down, before the app handles it.
WATCH = """window.addEventListener("keydown", () => {
  const hosts = [...document.querySelectorAll("*")].filter((node) => node.shadowRoot);
  const s = hosts.map((h) => h.shadowRoot.querySelector("%s")).find(Boolean);
  window.seen(s ? [s.closest(".text").dataset.document, Number(s.dataset.index)] : null);
}, true)"""


def test_fifty_fast_labels_survive_a_page_switch_and_a_reload(page, project, show):
    seen = []
    page.expose_function("seen", lambda at: seen.append(at and tuple(at)))
    page.add_init_script(WATCH % READY)
    # On a slow machine, loading the charts' script takes longer than a typed key may wait.
    page.route(re.compile("plotly", re.IGNORECASE), lambda _: None)
    show()
    keys = ("ynnyn" * 10)[:50]
    for burst, interrupt in ((keys[:17], "switch"), (keys[17:34], "reload"), (keys[34:], None)):
        place(page)
        for key in burst:
            page.keyboard.press(key)
            time.sleep(0.05)
        place(page)
        if interrupt == "switch":
            visit(page, "Quality")
            saved(page)
            visit(page, "Label")
        elif interrupt == "reload":
            page.reload()
    saved(page)
    stored = labeled(project)
    assert [label for *_, label in stored] == [key == "y" for key in keys]
    assert all(at in (None, row[:2]) for at, row in zip(seen, stored, strict=True))
    assert sum(at is not None for at in seen) >= 25
    assert len({document for document, *_ in stored}) >= 17  # three from each at most


def test_labels_outlive_a_killed_server_and_a_closed_tab(page, tmp_path):
    with Server(tmp_path / "own") as server:
        page.goto(server.url)
        places = press(page, "y")
        saved(page)
        server.kill()
        places += press(page, "ny")
        expect(page.locator(".status")).to_have_text("Saving 2…")
        context, where = page.context, place(page)
        page.close()
        server.start()
        page = context.new_page()
        page.goto(f"{server.url}/Summaries")
        saved(page)
        with Project(server.home / "sample-docs.semisum") as project:
            assert [row[:2] for row in labeled(project)] == places
            visit(page, "Label")
            assert place(page) == where
            page.keyboard.press("u")
            assert place(page) == places[-1]
            saved(page)
            assert [row[:2] for row in labeled(project)] == places[:2]
        page.close()


def test_keys_pressed_long_before_a_document_arrives_label_nothing(page, tmp_path):
    with Server(tmp_path / "own") as server:
        page.goto(server.url)
        place(page)
        server.kill()
        page.keyboard.type("y" * 20)  # the four documents at hand take one to three each
        expect(page.locator(".prompt")).to_have_text("Loading…")
        page.wait_for_timeout(2000)
        server.start()
        expect(page.locator(".notice")).to_contain_text("were ignored")
        saved(page)
        with Project(server.home / "sample-docs.semisum") as project:
            per_document = project.labels()["document"].value_counts()
            assert len(per_document) == 4 and per_document.max() <= 3
        page.close()


def test_undo_goes_back_across_documents_in_another_browser(page, browser, project, show):
    show()
    places = press(page, "ynsy")
    saved(page)
    other = browser.new_page()
    show(other)
    assert place(other)[0] == places[3][0]
    press(other, "uuu")
    assert place(other) == places[1]
    saved(other)
    other.close()
    assert labeled(project) == [(*places[0], True)]


def test_the_mouse_labels_any_sentence_and_leaves_the_rest_out(page, project, show):
    show()
    document = place(page)[0]
    chosen = page.locator(".sentence[data-state=unlabeled]").last
    index, text = int(chosen.get_attribute("data-index")), chosen.inner_text()
    chosen.click()
    page.get_by_role("button", name="Yes y").click()
    page.keyboard.press("Space")
    expect(page.locator(".summary [data-by='Your pick']")).to_have_text(text)
    assert labeled(project) == [(document, index, True)]
    open_menu(page)
    page.get_by_role("button", name="No to the rest").click()
    assert place(page)[0] != document
    saved(page)
    assert project.labels()["label"].sum() == 1
    assert len(project.labels()) == len(project.sentences(document))


def test_new_scores_change_the_shading_and_move_no_text(page, show):
    show()
    spans = page.locator(".sentence")
    layout = "all => all.map(s => [s.offsetLeft, s.offsetTop, s.offsetWidth])"
    shades = "all => all.map(s => s.dataset.shade)"
    before = spans.evaluate_all(layout), spans.evaluate_all(shades)
    page.locator(".sentence[data-shade='0']").first.click()
    press(page, "yn")
    page.wait_for_function(
        "([all, old]) => String(all.map(s => s.dataset.shade)) !== String(old)",
        arg=[spans.element_handles(), before[1]],
    )
    assert spans.evaluate_all(layout) == before[0]


def test_moving_between_sentences_and_documents(page, project, show):
    show()
    first = place(page)
    press(page, "]")
    assert place(page)[0] != first[0]
    press(page, "[")
    assert place(page) == first
    page.locator(".sentence").first.click()
    press(page, ["j", "ArrowDown", "k"])
    assert place(page) == (first[0], 1)

    wanted = next(document for document in project.documents() if document != first[0])
    open_options(page)
    page.get_by_role("combobox", name="Go to document").press_sequentially(wanted)
    page.get_by_role("option").first.click()
    expect(page.locator(".id")).to_have_text(wanted)
    assert f"document={wanted}" in page.url
    (at,) = press(page, "y")
    saved(page)
    assert labeled(project) == [(*at, True)]


def test_method_and_length_change_in_a_live_session(page, project, show):
    show()
    press(page, "yn")
    open_options(page)
    page.get_by_role("combobox", name="Method").click()
    page.get_by_role("option", name="Generative CEM").click()
    expect(page.locator(".legendtext").first).to_have_text("Generative CEM")
    page.get_by_label("Summary sentences").fill("5")
    page.keyboard.press("Enter")
    expect(page.locator(".summary li")).to_have_count(5)
    press(page, "y")
    saved(page)
    assert (project.method, len(project.labels())) == ("generative-cem", 3)


def test_a_description_steers_and_why_follows_the_cursor(page, project, show):
    show()
    sentence = project.sentences(place(page)[0])[5]
    page.get_by_role("textbox", name="What are you looking for?").press_sequentially(sentence.text)
    page.keyboard.press("Enter")
    expect(page.locator(".sentence").nth(5)).to_have_attribute("data-shade", "5")
    page.locator(".sentence").nth(4).click()
    press(page, "wj")
    expect(page.locator(".why dt").first).to_have_text("Matches your description")
    assert project.labels().empty  # no typed letter was taken for a key


def test_a_key_too_many_changes_nothing(page, project, show, tmp_path):
    record = {"id": "only", "sentences": [f"Point {n} stands." for n in range(5)]}
    project.add(write_jsonl(tmp_path / "a.jsonl", [record]))
    show()
    page.keyboard.type("yyyyynnn", delay=20)
    expect(page.locator(".prompt")).to_have_text("Every sentence has an answer.")
    expect(page.locator(CURSOR)).to_have_count(0)
    saved(page)
    assert project.labels()["label"].tolist() == [True] * 5


def test_two_tabs_and_blocked_storage_lose_nothing(page, project, show):
    other = page.context.new_page()
    other.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    show()
    show(other)
    press(other, "]]]")
    places = press(page, "yy") + press(other, "nn")
    saved(page)
    saved(other)
    expect(other.get_by_text("storage is blocked")).to_be_visible()
    assert sorted(row[:2] for row in labeled(project)) == sorted(places)


def test_a_long_wait_drops_all_answers_from_the_late_one_on_and_no_other_key(page, project, show):
    page.clock.install()
    show()
    first, second = press(page, "yn")
    saved(page)
    with contextlib.closing(sqlite3.connect(project.path)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        page.keyboard.type("uwy")  # the undo cannot be stored yet, so the keys after it wait
        page.clock.fast_forward(3000)
        page.keyboard.type("nu")
    expect(page.locator(".notice")).to_contain_text("were ignored")
    expect(page.locator(".why dt").first).to_be_visible()
    assert place(page) == second
    assert labeled(project) == [(*first, True)]
