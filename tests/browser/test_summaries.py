import json

import pytest
from playwright.sync_api import expect

from semisum.project import demos
from tests.browser import driver
from tests.browser.driver import place
from tests.conftest import write_jsonl

TALK = {
    "id": "talk & more",
    "sentences": ["The zeppelin lease ends soon.", "We need another site.", "Decide by Friday."],
    "speakers": ["Ann", "Bo", "Ann"],
    "start": [60, 62, 64],
}


@pytest.fixture
def summaries(page, server, project, tmp_path):
    project.file.add(demos.sample_documents())
    project.add(write_jsonl(tmp_path / "talk.jsonl", [TALK]))
    project.label(TALK["id"], 1, True)
    page.goto(f"{server.url}/Summaries?project={project.path.stem}")
    expect(page.locator("ul.summary")).to_have_count(20)
    return page.locator("ul.summary")


def download(page, title):
    driver.choose(page, "File", f"Summaries: {title}")
    return driver.download(page, "Download").read_text(encoding="utf-8")


def enter(page, label, value):
    page.get_by_label(label, exact=True).fill(value)
    page.keyboard.press("Enter")


def measure_by(page, unit):
    page.get_by_role("combobox", name="Length by").click()
    page.get_by_role("option", name=unit, exact=True).click()


def test_search_then_follow_a_sentence_and_come_back(page, summaries):
    enter(page, "Search", "ZEPPELIN lease")
    expect(summaries.locator("mark")).to_have_text(["zeppelin", "lease"])
    expect(summaries).to_contain_text(["✓ We need another site. Bo, 1:02"])
    link = page.get_by_role("link", name="Decide by Friday.")
    assert link.get_attribute("href").endswith("&document=talk+%26+more&sentence=2")
    link.click()
    assert place(page)[0] == TALK["id"]
    page.go_back()
    expect(summaries).to_have_count(1)


def test_one_document_by_ratio(page, project, summaries):
    page.get_by_role("link", name="Only this").first.click()
    expect(summaries).to_have_count(1)
    measure_by(page, "ratio")
    enter(page, "Percent of sentences", "100")
    size = len(project.sentences(project.documents()[0]))
    expect(summaries.locator("li")).to_have_count(size)
    assert len(json.loads(download(page, "JSON Lines"))["sentences"]) == size
    page.get_by_role("button", name="All documents").click()
    expect(summaries).to_have_count(20)


def test_highlights_by_duration_as_subtitles(page, summaries):
    measure_by(page, "duration")
    enter(page, "Seconds, at most", "2")
    expect(summaries.locator("li")).to_have_count(1)
    cue = "1 picked\n00:01:02.000 --> 00:01:04.000\n<v Bo>We need another site.\n"
    assert download(page, "WebVTT") == f"WEBVTT\n\n{cue}"


def test_a_sentence_in_the_report_leads_to_its_place(page, summaries):
    assert "In full" not in download(page, "HTML report")
    page.set_content(download(page, "HTML with whole documents"))
    expect(page.locator("ul.summary")).to_have_count(41)
    page.evaluate("hash => location.hash = hash", page.locator("li a").last.get_attribute("href"))
    expect(page.locator("mark:target")).to_have_text("• Decide by Friday.")
    expect(page.locator("mark:target")).to_be_in_viewport()
