import csv
from pathlib import Path

from playwright.sync_api import expect

from semisum.project import demos
from tests.browser.driver import choose


def test_curves_appear_can_be_cancelled_and_follow_the_slider(page, server):
    page.goto(f"{server.url}/Compare")
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Continue").click()
    expect(page.locator(".legendtext")).to_have_count(4)
    expect(page.get_by_text("bring half of that gain")).to_be_visible()
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0, timeout=120_000)
    curve = page.locator(".st-key-precision-recall .js-line").first
    before = curve.get_attribute("d")
    page.get_by_role("slider").press("End")
    expect(curve).not_to_have_attribute("d", before)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    assert len(list(csv.DictReader(Path(download.value.path()).read_text().splitlines()))) == 40
    with page.expect_download() as download:
        page.locator(".modebar-btn").first.click()
    assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")


def test_the_papers_tables_on_a_project(page, server, project):
    page.goto(f"{server.url}/Compare?project={project.path.stem}")
    choose(page, "Corpus", project.path.stem)
    expect(page.get_by_text("needs several documents with reference")).to_be_visible()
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
