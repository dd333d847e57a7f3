"""Changing a project's documents, and what the Label page shows of them."""

import time

from playwright.sync_api import expect

from semisum import Model, Project
from tests.browser.driver import CURSOR, place, press, saved, visit
from tests.conftest import labeled
from tests.test_audio import recording, tone


def test_split_and_join_keep_the_labels(page, project, show, tmp_path):
    (tmp_path / "a.md").write_text("# Log\n\nFuel 😀 ran out we waited.\n\n## Later\n\nIt rained.")
    project.add(tmp_path / "a.md")
    show()
    expect(page.locator(".text h3")).to_have_text(["Later"])
    press(page, "yk/")
    page.get_by_role("button", name="we", exact=True).click()
    expect(page.locator(".text .sentence")).to_have_text(
        ["Fuel 😀 ran out", "we waited.", "It rained."]
    )
    assert place(page) == ("a.md", 0) and labeled(project) == [("a.md", 0, True), ("a.md", 1, True)]
    press(page, "m")
    expect(page.locator(".text .sentence")).to_have_count(2)
    press(page, "m")
    expect(page.locator(".notice")).to_contain_text("A heading")
    assert labeled(project) == [("a.md", 0, True)]


def test_speakers_times_and_playback(page, project, show, tmp_path):
    cues = "00:00.000 --> 00:01.000\n<v Ann>We moved.\n\n00:01.000 --> 00:02.000\n<v Bo>Good."
    (tmp_path / "a.vtt").write_text(f"WEBVTT\n\n{cues}\n")
    (tmp_path / "a.wav").write_bytes(recording(tone(120, 0.3)).getvalue())
    project.add(tmp_path / "a.vtt")
    page.add_init_script("""const play = Audio.prototype.play; window.played = [];
        Audio.prototype.play = function () {
            return play.call(this).then(() => played.push(this.duration));
        }""")
    show()
    expect(page.locator(".where")).to_have_text(["Ann, 0:00", "Bo, 0:01"])
    for count, key in enumerate("pj", 1):
        press(page, key)
        page.wait_for_function(f"played.length === {count}")
    assert all(0.9 < seconds < 1.3 for seconds in page.evaluate("played"))


def test_right_to_left_text(page, project, show, tmp_path):
    (tmp_path / "a.txt").write_text("أغلق الميناء مبكرا. هل انتظرت السفن؟ نعم انتظرت.", "utf-8")
    project.add(tmp_path / "a.txt")
    show()
    expect(page.locator(".text .sentence")).to_have_count(3)
    expect(page.locator(CURSOR)).to_have_css("direction", "rtl")


def test_remove_download_rename_and_delete(page, server, project, show):
    show()
    first = project.documents()[0]
    visit(page, "Documents")
    page.get_by_test_id("stDataFrame").locator(".dvn-scroller").click(position={"x": 16, "y": 52})
    page.get_by_role("button", name="Remove selected").click()
    assert first in project.documents()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_text("Documents: 39.")).to_be_visible()
    assert first not in project.documents()
    for button, opened in (("The model", Model.load), ("A backup", Project)):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        opened(download.value.path())

    project.close()
    page.get_by_role("button", name="Rename the project").click()
    page.get_by_label("New name").fill("renamed")
    page.get_by_role("button", name="Rename", exact=True).click()
    page.wait_for_url("**project=renamed")
    expect(page.get_by_text("renamed.semisum")).to_be_visible()
    page.get_by_role("button", name="Delete the project").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_text("renamed.semisum")).to_have_count(0)
    time.sleep(1)  # nothing in the background brings either back
    assert not project.path.exists() and not list(server.home.glob("renamed*"))


def test_a_project_deleted_while_open_says_so_and_shows_nothing_as_saved(page, project, show):
    show()
    project.path.unlink()
    press(page, "y")
    expect(page.locator(".notice")).to_contain_text("moved or deleted")
    expect(page.locator(".labeler .status")).to_have_text("Saving 1…")
    assert not project.path.exists()


def test_of_two_tabs_that_disagree_the_later_answer_holds_in_both(page, project, show):
    show()
    show(other := page.context.new_page())
    where = place(page)
    assert where == place(other)
    for tab, key in ((page, "y"), (other, "n")):
        press(tab, key)
        saved(tab)
    press(page, "s")
    expect(page.locator(f".sentence[data-index='{where[1]}']")).to_have_attribute(
        "data-state", "out"
    )
    assert labeled(project) == [(*where, False)]
