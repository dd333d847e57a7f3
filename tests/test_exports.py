import csv
import html
import io
import json
import re
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from semisum import SemisumError
from semisum.core.documents import Document, Summary
from semisum.formats.documents import speech
from semisum.formats.documents.records import from_record
from semisum.formats.summaries import FULL_REPORT, SUMMARY_FORMATS, grids
from tests.conftest import write_jsonl
from tests.test_cli import SAMPLES, run

MARKUP = "<b>Bold</b> &amp; ![x](y) **5$ or 6$** `z` \\* --> {\\an8}"


def pair(*texts, id="a", **columns):
    """A document whose summary holds every sentence. The user picked the first."""
    document = replace(from_record(id, {"sentences": list(texts)}), **columns)
    sentences = [replace(document.sentence(i), score=-0.5, picked=not i) for i in range(len(texts))]
    return document, Summary(id, sentences)


def written(format, *pairs):
    file = io.BytesIO()
    SUMMARY_FORMATS[format].write(iter(pairs), file)
    return file.getvalue()


def cells(format, *pairs):
    data = written(format, *pairs)
    if format == "csv":
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    sheets = [list(sheet.values) for sheet in book]
    return [dict(zip(rows[0], row, strict=True)) for rows in sheets for row in rows[1:]]


def test_text_names_documents_only_where_there_are_several():
    assert written("text", pair("One.", "Two\nmore.")) == b"One.\nTwo more.\n"
    assert written("text", pair("A."), pair("B.", id="b")) == b"== a ==\nA.\n\n== b ==\nB.\n"


def test_pages_times_speakers_and_picks_are_told():
    known = pair("One\u2028.", "Two.", pages=[4, None], times=[65.0, None], speakers=["Ann", None])
    (line,) = written("jsonl", known).decode().splitlines()
    first, second = json.loads(line)["sentences"]
    assert {"page": 4, "time": 65, "speaker": "Ann", "picked": True}.items() <= first.items()
    assert set(second) == {"index", "text", "start", "end", "score", "picked"}
    assert "- ✓ One . *(Ann, 1:05, p. 4)*\n- Two.\n" in written("markdown", known).decode()
    assert [(row["picked"], row["page"]) for row in cells("xlsx", known)] == [(1, 4), (0, None)]


@given(st.lists(st.sampled_from([*"\\`*_[]()<>#|~$&!:-+=. 1a", "&lt;", "1. ", "---"])).map("".join))
def test_markdown_shows_markup_as_typed(text):
    text = " ".join(f"{text}a".split())
    source = written("markdown", pair("First.", text, title=text)).decode()
    shown = MarkdownIt().enable(["strikethrough", "table"]).render(source)
    for tag in ("h2", "li"):
        assert html.unescape(re.findall(f"<{tag}>([^<]*)</{tag}>", shown)[-1]) == text


@pytest.mark.parametrize("text", ["=1+a", "+a", "-a", "@SUM(A1)", "\t=a", "\x00=a"])
def test_no_cell_becomes_a_formula(text):
    typed = text.lstrip("\t\x00")
    for format, expected in (("csv", f"'{typed}"), ("xlsx", typed)):
        (row,) = cells(format, pair(text, id=text, title=text, speakers=[text]))
        assert {row[name] for name in ("document", "title", "text", "speaker")} == {expected}
        assert float(row["score"]) == -0.5


def test_a_workbook_survives_odd_cells_and_too_many_rows(monkeypatch):
    monkeypatch.setattr(grids, "MAX_ROWS", 3)
    texts = ["a\x00b\x0bc\uffff", "<r>a & b</r>", "007", "{=A1}", "a" + "😀" * 20_000]
    found = [row["text"] for row in cells("xlsx", pair(*texts))]
    assert found == ["a b c", *texts[1:4], "a" + "😀" * 16_382 + "…"]


def test_the_report_keeps_structure_and_its_links_lead_somewhere():
    text = "Title\n\nCosts\n\nThey rose. <b>Why?</b>\n\nx = 1\n\nRain."
    spans = np.array([(14, 24), (25, 36), (45, 50)])
    document = Document("<i>", text, spans, np.array([0, 0, 1]), "Title", headings=[[7, 12]])
    summary = Summary("<i>", [replace(document.sentence(1), picked=True), document.sentence(2)])
    pairs = (document, summary), pair(MARKUP, speakers=[MARKUP])
    FULL_REPORT.write(pairs, file := io.BytesIO())
    page = file.getvalue().decode()
    full = page[page.index('<article id="d1">') : page.index('<article id="d2">')]
    assert re.findall(r"<(h2|h3|p|pre) dir", full) == ["h2", "h3", "p", "pre", "p"]
    assert "They rose. ✓ <b>Why?</b>\nx = 1\n• Rain." in html.unescape(re.sub("<.*?>", "", full))
    assert not re.search("<(b|i|script|link|img)\\b|url\\(", page)
    targets = {f"#{id}" for id in re.findall(' id="(.*?)"', page)}
    assert {"#d1-1", "#d1-2", "#d2-0"} < set(re.findall(' href="(.*?)"', page)) <= targets


def test_the_report_holds_only_the_summaries_unless_more_is_asked_for(project, tmp_path):
    record = {"id": "a", "sentences": ["Fuel ran out.", "Her salary is secret."]}
    project.add(write_jsonl(tmp_path / "a.jsonl", [record]))
    project.label("a", 1, False)
    project.save_summaries(tmp_path / "a.html")
    command = "summarize", project.path, "--format", "html"
    for page in ((tmp_path / "a.html").read_text("utf-8"), run(*command).stdout):
        assert "Fuel ran out." in page and "salary" not in page and 'href="#d' not in page
    assert "salary" in run(*command, "--full-text").stdout
    assert "Only the HTML report" in run("summarize", project.path, "--full-text").stderr


@pytest.mark.parametrize(("format", "read"), [("vtt", speech.read_vtt), ("srt", speech.read_srt)])
def test_subtitles_can_be_read_back(format, read):
    columns = {"speakers": ["Ann", "Bo"], "times": [1.5, 3725.25], "end_times": [3.0, 3727.0]}
    timed = pair("We won.", "<b>Tom</b> & Al --> left.", **columns)
    document = read("a", written(format, timed).decode())
    assert document.texts() == timed[0].texts()
    assert {name: getattr(document, name) for name in columns} == columns
    for pairs, cause in (([timed, timed], "one document"), ([pair("Hi.")], "no times")):
        with pytest.raises(SemisumError, match=cause):
            written(format, *pairs)


def test_the_library_saves_chosen_summaries_and_spoils_no_file(samples, tmp_path):
    path = tmp_path / "out.MD"
    samples.save_summaries(path, samples.summarize(words=40, documents="marmalade.txt"))
    saved = path.read_text(encoding="utf-8")
    assert saved.count("\n## ") == 1 and "marmalade.txt" in saved
    for target, format, cause in [
        (path, "srt", "one document"),
        (tmp_path / "out.doc", None, "needs a format"),
        (tmp_path / "missing" / "out.csv", None, "cannot be written"),
        (samples.path, "text", "another file"),
    ]:
        with pytest.raises(SemisumError, match=cause):
            samples.save_summaries(target, format=format)
    assert path.read_text(encoding="utf-8") == saved


def test_the_command_writes_a_workbook_and_timed_highlights(tmp_path):
    run("summarize", SAMPLES, "--sentences", 2, "--output", tmp_path / "out.xlsx", check=True)
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active.max_row == 1 + 40 * 2
    talk = {
        "id": "talk",
        "sentences": ["Sales fell.", "Costs rose.", "We left."],
        "start": [0, 1, 2],
    }
    corpus = write_jsonl(tmp_path / "a.jsonl", [talk, {"id": "memo", "text": "No times."}])
    result = run("summarize", corpus, "--seconds", 2, "--document", "talk", "--format", "vtt")
    assert result.stdout.startswith("WEBVTT") and result.stdout.count("-->") == 2
    assert "'memo' has no times" in run("summarize", corpus, "--seconds", 2).stderr
