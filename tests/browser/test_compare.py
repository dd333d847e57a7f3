import csv
from pathlib import Path

from playwright.sync_api import expect

from semisum.project import demos
from tests.browser.driver import choose, visit


def test_curves_appear_can_be_cancelled_and_follow_the_slider(page, server):
    page.goto(f"{server.url}/Compare?project=sample-docs")
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Continue").click()
    expect(page.locator(".legendtext")).to_have_count(2 * 6)
    expect(page.get_by_text("comes from unlabeled text")).to_be_visible()
    expect(page.get_by_text("bring half of that gain")).to_be_visible()
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0, timeout=120_000)
    curve = page.locator(".st-key-precision-recall .js-line").first
    before = curve.get_attribute("d")
    page.get_by_role("slider").press("End")
    expect(curve).not_to_have_attribute("d", before)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    rows = list(csv.DictReader(Path(download.value.path()).read_text().splitlines()))
    assert len(rows) == 60 and {row["corpus"] for row in rows} == {"ACLSum"}
    assert rows[-1]["line"] == "Generative, without unlabeled text"
    expect(page.locator(".gtitle").last).to_contain_text("ACLSum, labeled ratio 100%")
    with page.expect_download() as download:
        page.locator(".modebar-btn").first.click()
    assert download.value.suggested_filename == "aclsum-average-precision.png"
    assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")


def test_the_papers_tables_on_a_project(page, server, project):
    page.goto(f"{server.url}/Compare?project={project.path.stem}")
    choose(page, "Corpus", project.path.stem)
    expect(page.get_by_text("turn on I have reference summaries")).to_be_visible()
    project.file.add(demos.sample_documents())
    for view, sign in [
        ("First paper", "Naive Bayes"),
        ("Simulated labeling", "Whole documents"),
        ("Second paper", "CRF, on TMM labels"),
    ]:
        page.get_by_text(view, exact=True).click()
        expect(page.get_by_text(sign).first).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Continue")).to_be_visible()


def test_it_opens_on_a_project_with_references_and_shows_the_real_ratios(page, server, project):
    project.file.add(list(demos.sample_documents())[:6])
    page.goto(f"{server.url}/Compare?project={project.path.stem}")
    corpus = page.get_by_role("combobox", name="Corpus")
    expect(corpus).to_have_value(project.path.stem)
    # Two documents train, so there is no 2% and no 10%.
    expect(page.get_by_text("At 50%, Two-view CEM has")).to_be_visible()
    choose(page, "Corpus", "Everyday documents")
    expect(page.locator(".gtitle").first).to_have_text("Everyday documents")
    visit(page, "Review")
    visit(page, "Compare")
    expect(corpus).to_have_value("Everyday documents")
