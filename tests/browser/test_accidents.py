"""Ordinary clicks and keys that must change no more than was meant."""

import json
import random
import shutil

import pytest
from playwright.sync_api import expect

from semisum import Project
from semisum.project import demos
from tests.browser.driver import (
    Server,
    choose,
    download,
    eventually,
    open_menu,
    open_options,
    place,
    press,
    saved,
    visit,
)
from tests.conftest import answer_suggestions, labeled, write_jsonl

STATES = "all => all.map(s => [s.textContent, s.dataset.state])"


def marked(page, state="in"):
    return page.locator(f".sentence[data-state={state}]")


def open_check(page):
    visit(page, "Quality")
    page.get_by_role("button", name="Check a document").click()
    expect(page.locator(".prompt")).to_contain_text("Check: read it all")
    return place(page)[0]


def test_undo_takes_back_a_join_and_not_the_label_before_it(page, project, show):
    show()
    label, _ = press(page, "y]")
    page.locator(".sentence").nth(1).click()
    document, _ = place(page)
    before = project.sentences(document)
    press(page, "m")
    expect(page.locator(".sentence")).to_have_count(len(before) - 1)
    press(page, ["Backspace", "u"])
    expect(page.locator(".undone")).to_contain_text("join")
    assert place(page) == (document, 1) and project.sentences(document) == before
    assert labeled(project) == [(*label, True)]


def test_a_check_is_saved_pick_by_pick_and_undone_step_by_step(page, browser, project, show):
    show()
    (label,) = press(page, "y")
    document = open_check(page)
    press(page, "u")
    expect(page.locator(".notice")).to_contain_text("outside this check")
    press(page, "ynyynnu")
    assert place(page) == (document, 3)
    saved(page)
    with browser.new_page() as elsewhere:
        elsewhere.goto(page.url)
        expect(marked(elsewhere)).to_have_count(2)
    assert project.checks() == {}

    press(page, "xu")
    assert place(page)[0] == document and project.checks() == {}
    expect(marked(page)).to_have_count(2)
    press(page, "x[")
    page.locator(".sentence").nth(5).click()
    press(page, "y")
    saved(page)
    assert project.checks() == {document: [0, 2, 5]} and labeled(project) == [(*label, True)]


def test_another_browser_follows_and_undoes_the_latest_label(page, browser, project, show):
    show()
    with browser.new_page() as other:
        show(other)
        places = press(page, "yn")
        expect(marked(other, "out")).to_have_count(1)
        press(other, "u")
        expect(marked(page, "out")).to_have_count(0)
    assert labeled(project) == [(*places[0], True)]


@pytest.mark.parametrize("twice", ["No to the rest", "Done", "xx", "Yes y"])
def test_a_double_click_labels_nothing_unread(page, project, show, twice):
    show()
    document = open_check(page) if twice == "Done" else place(page)[0]
    if twice == "No to the rest":
        open_menu(page)
    if twice == "xx":
        page.keyboard.type(twice, delay=100)
    else:
        page.get_by_role("button", name=twice).dblclick(delay=50)
    saved(page)
    expected = 1 if twice == "Yes y" else len(project.sentences(document))
    assert project.labels(checks=True)["document"].tolist() == [document] * expected


@pytest.mark.parametrize("pause", [None, 0, 150, 400])
def test_create_project_clicked_twice_creates_and_opens_one(page, server, project, pause):
    page.goto(f"{server.url}/Documents?project={project.path.stem}")
    corpus = "".join(json.dumps({"text": f"Fuel ran out. Ship {n}."}) + "\n" for n in range(2000))
    upload = {"name": "a.jsonl", "mimeType": "text/plain", "buffer": corpus.encode()}
    page.locator("input[type=file]").set_input_files([upload])
    page.get_by_label("Name of the new project").fill(name := f"twice-{pause}")
    page.wait_for_load_state("networkidle")
    button = page.get_by_role("button", name="Create project")
    if pause is None:
        button.dblclick(delay=50)
    else:
        button.click()
        page.wait_for_timeout(pause)
        button.dispatch_event("click")
    page.wait_for_timeout(1500)
    expect(page.get_by_text("Documents added: 2,000")).to_be_visible()
    expect(page.get_by_text(f"{name}.semisum")).to_be_visible()
    expect(page.get_by_text("already a project")).to_have_count(0)
    choose(page, "Project", project.path.stem)
    expect(page.get_by_text("Documents: 0.")).to_be_visible()


@pytest.mark.parametrize("key", [None, "Enter", "Escape"])
def test_the_keys_come_back_after_choosing_the_same_method(page, project, show, key):
    show()
    open_options(page)
    page.get_by_role("combobox", name="Method").click()
    same = page.get_by_role("option", name="Two-view CEM")
    expect(same).to_be_visible()
    page.keyboard.press(key) if key else same.click()
    (at,) = press(page, "y")
    eventually(lambda: labeled(project), [(*at, True)])
    assert project.method == "two-view-cem"


def test_a_download_has_what_was_typed_without_enter(page, project, show):
    show()
    visit(page, "Summaries")
    choose(page, "File", "Summaries: JSON Lines")
    for length, held in ((5, 0), (1, 80), (4, 400)):
        page.get_by_label("Summary sentences").fill(str(length))
        first = download(page, "Download", held).read_text().splitlines()[0]
        assert len(json.loads(first)["sentences"]) == length
    page.get_by_label("Search", exact=True).fill("marmalade.txt")
    assert json.loads(download(page, "Download", 400).read_text())["id"] == "marmalade.txt"
    visit(page, "Documents")
    for guidelines, held in (("Costs first.", 0), ("Risks first.", 400)):
        page.get_by_role("textbox", name="Guidelines").fill(guidelines)
        with Project(download(page, "A backup", held)) as backup:
            assert backup.guidelines == guidelines


def test_quality_never_shows_another_methods_figure(page, server, project):
    project.file.add(demos.sample_documents())
    answer_suggestions(project, 30)
    page.goto(f"{server.url}/Quality?project={project.path.stem}")
    figures = page.locator(".legendtext")
    expect(figures.first).to_have_text("Two-view CEM")
    open_options(page)
    choose(page, "Method", "SVM")
    expect(page.get_by_text("Measuring…")).to_be_visible()
    expect(figures).to_have_text(["SVM", "Lead", "Random"] * 2)  # it uses no unlabeled text


def test_a_backup_is_restored_on_the_documents_page(page, server, project, show, tmp_path):
    show()
    press(page, "y")
    saved(page)
    visit(page, "Documents")
    backup = download(page, "A backup")
    page.get_by_role("button", name="Restore").click()
    dialog = page.get_by_role("dialog")
    dialog.locator("input[type=file]").set_input_files(backup)
    dialog.get_by_label("Name of the restored project").fill("from monday")
    dialog.get_by_role("button", name="Restore").click()
    expect(page.get_by_text("from monday.semisum")).to_be_visible()
    with Project(server.home / "from monday.semisum") as restored:
        assert labeled(restored) == labeled(project) != []


def test_the_page_follows_a_backup_that_is_copied_over_its_project(page, project, show, tmp_path):
    show()
    (kept,) = press(page, "y")
    saved(page)
    project.backup(tmp_path / "backup")
    press(page, "n")
    saved(page)
    press(page, "w")  # its reply comes after any repeat of the "n", which would be saved again
    expect(page.locator(".why dt").first).to_be_visible()
    shutil.copyfile(tmp_path / "backup", project.path)
    expect(marked(page, "out")).to_have_count(0)
    (new,) = press(page, "y")
    saved(page)
    with Project(project.path) as reopened:
        assert labeled(reopened) == [(*kept, True), (*new, True)]


def test_waiting_labels_reach_an_app_that_comes_back_on_another_port(page, tmp_path):
    record = {"id": "Zoë's 😀.txt", "sentences": [f"Point {n} stands." for n in range(150)]}
    with Project(tmp_path / "long.semisum") as project:
        project.add(write_jsonl(tmp_path / "a.jsonl", [record]))
        project.description = ""
        project.method = "lead"  # it asks about early sentences, so the page stays in this text
        with Server(tmp_path, "long") as first:
            page.goto(first.url)
            place(page)
            saved(page)
        expect(page.get_by_role("dialog")).to_contain_text("Connection error")  # keys still count
        for sentence in page.locator(".sentence").all()[30:]:
            sentence.dispatch_event("click")
            page.keyboard.press("y")
        expect(page.locator(".status")).to_have_text("Saving 120…")
        with Server(tmp_path, "long") as second:
            page.goto(second.url)
            saved(page)
            assert project.labels()["index"].tolist() == list(range(30, 150))
            assert not [c for c in page.context.cookies() if "waiting" in c["name"]]
            page.close()


def in_the_file(project, document):
    labels = {index: label for id, index, label in labeled(project) if id == document}
    states = {True: "in", False: "out", None: "open"}
    return [[s.text, states[labels.get(s.index)]] for s in project.sentences(document)]


def on_the_screen(page):
    found = page.locator(".sentence").evaluate_all(STATES)
    return [[text, state if state in ("in", "out") else "open"] for text, state in found]


@pytest.mark.parametrize("seed", range(2))
def test_two_tabs_show_what_the_file_holds_after_any_step(page, project, show, seed):
    rng, tabs = random.Random(seed), [page, page.context.new_page()]
    for tab in tabs:
        show(tab)
    history = [project.export()]  # what each undo must bring back
    steps = ["y", "n", "Backspace", "m", "u", "u", "]", "No to the rest", "No n", "Undo u"]
    for _ in range(30):
        tab, step = rng.choice(tabs), rng.choice(steps)
        if rng.random() < 0.5:
            tab.locator(".sentence").nth(rng.randrange(4)).click()
        document, index = place(tab)
        before = set(labeled(project))
        if step == "No to the rest":
            open_menu(tab)
        if " " in step:
            tab.get_by_role("button", name=step).dblclick(delay=30)
        else:
            tab.keyboard.press(step)
        saved(tab)

        now = project.export()
        if step in ("u", "Undo u"):
            history = history[:-1] or history
            assert now == history[-1]
        elif now != history[-1]:
            history.append(now)
            changed = before ^ set(labeled(project))
            assert {id for id, *_ in changed} <= {document}
            assert step in ("m", "No to the rest") or {i for _, i, _ in changed} <= {index}
        for each in tabs:
            eventually(lambda t=each: on_the_screen(t) == in_the_file(project, place(t)[0]), True)
