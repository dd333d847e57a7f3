import csv
import io
import re
import weakref
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from semisum import SemisumError
from semisum.core.documents import Summary
from semisum.core.table import Column, Row, Table
from semisum.formats.summaries import grids
from semisum.formats.summaries.extracts import cell_text
from semisum.formats.summaries.tables import TABLE_FORMATS, find_table_format
from tests.test_exports import MARKUP, pair
from tests.test_extracts import lease

DUTIES = Column("Duties", "what the tenant must do", "3 sentences", 41, "About 9 in 10 are right.")
LAW = Column("Law", "", "every sentence that is probably wanted", 0, None)


def written(format, columns, rows, title="Leases", asked_of=0):
    file = io.BytesIO()
    TABLE_FORMATS[format].write(Table(title, columns, iter(rows), asked_of), file)
    data = file.getvalue()
    if format == "xlsx":
        return openpyxl.load_workbook(io.BytesIO(data))
    text = data.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text))) if format == "csv" else text


def row_of(*texts, **columns):
    document, summary = pair(*texts, **columns)
    return Row(document, [summary])


@pytest.fixture
def row():
    document, summary = lease(2, 4)
    first, second = summary.sentences
    return Row(document, [Summary("a", [replace(first, picked=True), second]), Summary("a", [])])


def test_csv_is_just_the_table(row):
    expected = [["document", "Duties", "Law"], ["a", cell_text(row.cells[0]), ""]]
    assert written("csv", [DUTIES, LAW], [row]) == expected


def test_a_workbook_has_the_table_its_sentences_and_what_was_asked(row):
    table, sentences, asked = written("xlsx", [DUTIES, LAW], [row])
    assert list(table.values) == [
        ("document", "Duties", "Law", "title"),
        ("a", cell_text(row.cells[0]), "Nothing found", None),
    ]
    assert (table.freeze_panes, table.auto_filter.ref) == ("B2", "A1:D2")
    assert table["B2"].alignment.wrap_text
    header, *lines = sentences.values
    first, second = (dict(zip(header, line, strict=True)) for line in lines)
    assert {"question": "Duties", "section": "7.1 Repairs", "page": 4}.items() <= first.items()
    assert (first["picked"], second["picked"]) == (True, False)
    _, duties, law, *_ = asked.values
    assert duties == (*DUTIES[:3], "1 of 1 document", "41 labels", DUTIES.quality)
    assert law[3:] == ("0 of 1 document", "0 labels", "It has not been measured.")


def test_the_page_says_what_was_asked_and_needs_nothing_else(row):
    page = written("html", [DUTIES, LAW], [row, row])
    for words in ("2 questions, asked of 2 documents", "41 labels", "not been measured"):
        assert words in page
    assert DUTIES.description in page and DUTIES.quality in page
    assert page.count('"sign picked"') == page.count("Nothing found") == 2
    assert not re.search(r"<(script|link|img)\b|url\(|href=", page)


def test_a_report_of_some_documents_says_so(row):
    assert "asked of 75 documents, of which this file has 1." in written(
        "html", [DUTIES, LAW], [row], asked_of=75
    )


@pytest.mark.parametrize("text", ["=1+a", "<r>a & b</r>", f'"{MARKUP}', "{title}"])
def test_what_users_typed_stays_text(text):
    columns = [Column(text, text, text, 1, text)]
    rows = [row_of(text, id=text, title=text)]
    escaped = f"'{text}" if text.startswith("=") else text
    assert written("csv", columns, rows) == [["document", escaped], [escaped, escaped]]
    book = written("xlsx", columns, rows, text)
    assert list(book.active.values) == [("document", text, "title"), (text, text, text)]
    assert all(cell.data_type != "f" for sheet in book for line in sheet for cell in line)
    assert not re.search('<[br]>|question=""', written("html", columns, rows, text))


def test_a_question_may_be_named_like_the_first_column():
    header, _ = written("csv", [LAW._replace(question="Document")], [row_of("One.")])
    assert header == ["document_", "Document"]


def test_what_a_cell_cannot_show_is_announced_and_listed(monkeypatch):
    monkeypatch.setattr(grids, "MAX_ROWS", 30)
    texts = [f"{n} {'😀' * 500}" for n in range(40)]
    book = written("xlsx", [LAW], [row_of(*texts, pages=[1] * 40)])
    cell = book.active["B2"].value
    assert cell.startswith("40 sentences, more than fits") and cell.endswith("…")
    assert len(cell.encode("utf-16-le")) <= 2 * grids.MAX_CELL
    listed = [cell.value for name in ("Sentences", "Sentences 2") for cell in book[name]["E"][1:]]
    assert listed == texts


@pytest.mark.parametrize("format", TABLE_FORMATS)
def test_rows_are_let_go_as_they_are_written(format):
    alive = weakref.WeakSet()
    counts = []

    def rows():
        for _ in range(20):
            row = row_of("One.")
            alive.add(row.document)
            counts.append(len(alive))
            yield row

    written(format, [LAW], rows())
    assert len(counts) == 20 and max(counts) <= 2


def test_a_format_is_named_or_follows_the_ending(tmp_path):
    find_table_format(None, path := tmp_path / "a.XLSX").save(Table("", [LAW], []), path)
    assert list(openpyxl.load_workbook(path).active.values) == [("document", "Law", "title")]
    assert find_table_format("html", path).suffix == ".html"
    assert find_table_format(None, None).suffix == ".csv"
    with pytest.raises(SemisumError, match=r"needs a format\. Use xlsx, html, csv"):
        find_table_format(None, Path("a.txt"))
