import json
from pathlib import Path

from playwright.sync_api import expect

from tests import files
from tests.browser.driver import choose, place, press, saved, visit
from tests.files import CASES


def test_columns_are_chosen_before_adding_and_labels_come_back(page, server, project):
    page.goto(f"{server.url}/Documents?project={project.path.stem}")
    entries = {
        "t.csv": "id,text,<b>note</b>\na,Not this one.,Fuel ran out.\n",
        "a.md": files.MARKDOWN,
        "bo.jsonl": (CASES / "duplicate-overlap-spans.jsonl").read_bytes(),
        "scan.pdf": files.pdf([]),
    }
    upload = {"name": "all.zip", "mimeType": "application/zip", "buffer": files.zipped(entries)}
    page.locator("input[type=file]").set_input_files([upload])
    page.get_by_test_id("stMultiSelect").get_by_role("combobox").click()
    page.get_by_role("option", name="<b>note</b>").click()
    page.keyboard.press("Escape")
    page.wait_for_load_state("networkidle")
    page.get_by_role("button", name="Add to the open project").click()
    for shown in (
        "Documents added: 3 of 4. Labels added: 2",
        "probably scanned",
        "70-90 is out of",
    ):
        expect(page.get_by_text(shown)).to_be_visible()
    assert [s.text for s in project.sentences("a")] == ["Not this one.", "Fuel ran out."]
    with page.expect_download() as download:
        page.get_by_role("button", name="doccano").click()
    records = map(json.loads, Path(download.value.path()).read_text().splitlines())
    assert {r["id"]: len(r["label"]) for r in records} == {"a.md": 0, "a": 0, "1": 2}


def test_a_folder_is_uploaded_or_named_by_its_path(page, server, project, tmp_path):
    (folder := tmp_path / "reports").mkdir()
    (folder / "a.txt").write_text("Fuel ran out.")
    page.goto(f"{server.url}/Documents?project={project.path.stem}")
    page.get_by_text("Folder", exact=True).click()
    page.locator("input[webkitdirectory]").set_input_files(folder)
    expect(page.get_by_text("a.txt")).to_be_visible()
    page.wait_for_load_state("networkidle")
    page.get_by_role("button", name="Add to the open project").click()
    expect(page.get_by_text("Documents added: 1")).to_be_visible()

    (folder / "b.txt").write_text("It came back.")
    page.get_by_text("Path", exact=True).click()
    page.get_by_placeholder("~/reports").fill(str(folder))
    page.keyboard.press("Enter")
    expect(page.get_by_text("Files found: 2")).to_be_visible()
    page.get_by_role("button", name="Add to the open project").click()
    expect(page.get_by_text("a.txt: it was added before")).to_be_visible()
    assert project.documents() == ["a.txt", "b.txt"]


def test_an_encoding_is_chosen_and_the_report_stays_until_it_is_dismissed(page, server, project):
    address = f"{server.url}/Documents?project={project.path.stem}"
    page.goto(address)
    upload = {"name": "a.txt", "mimeType": "text/plain", "buffer": "Šta je?".encode("cp1250")}
    page.get_by_text("If letters come out wrong").click()
    choose(page, "not in Unicode", "windows-1251 (Cyrillic)")
    page.locator("input[type=file]").set_input_files([upload])
    page.wait_for_load_state("networkidle")
    page.get_by_role("button", name="Add to the open project").click()
    expect(page.get_by_text("Documents added: 1")).to_be_visible()
    assert project.text("a.txt") == "Љta je?"
    visit(page, "Summaries")
    page.goto(address)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("Documents added: 1")).to_have_count(0)


def test_a_table_is_folded_until_one_of_its_rows_is_wanted(page, project, show, tmp_path):
    rows = "".join(f"|Part {n}|{n}0|\n" for n in range(5))
    (path := tmp_path / "a.md").write_text(f"It rained. It poured.\n\n|Item|Cost|\n|-|-|\n{rows}")
    project.add(path)
    show()
    row = page.locator(".sentence", has_text="Part 3 | 30")
    expect(row).to_be_hidden()
    page.get_by_text("Tables and forms (6)").click()
    row.click()
    expect(page.locator(".prompt")).to_contain_text("set aside")
    press(page, "y")
    expect(page.locator(".summary")).to_contain_text("Part 3 | 30")
    expect(page.locator("details.apart")).to_have_count(0)
    visit(page, "Documents")
    expect(page.get_by_text("Kinds of text")).to_be_visible()


def test_the_page_responds_with_a_very_long_document(page, project, show):
    project.add(CASES / "long-cell.csv")
    show()
    document, index = place(page)
    press(page, "y")
    saved(page)
    assert project.labels()[["document", "index"]].values.tolist() == [[document, index]]
    visit(page, "Documents")
    expect(page.get_by_text("Sentences: 5,600")).to_be_visible()
