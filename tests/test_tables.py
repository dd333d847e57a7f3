import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semisum import SemisumError
from semisum.formats.documents import read_stream, sort_out
from tests.conftest import corpus_of
from tests.files import CASES, read, saved, workbook

HEADER = ["id", "title", "text", "summary"]
ROWS = [
    ["007", "The café roof", 'It leaked; "badly", they said.\nRepairs cost €400.', "A leak."],
    ["NA", "The new van", "It came on Monday, late. It is red, and it is small.", "A van."],
    ["1.10", "The old gate", "=It was painted | twice. Nobody noticed, though.", "A gate."],
]


def table(rows, separator=",", **dialect):
    output = io.StringIO()
    csv.writer(output, delimiter=separator, **dialect).writerows(rows)
    return output.getvalue()


def contents(name, data):
    documents, skipped = read(name, data)
    assert not skipped
    return [[d.id, d.title, d.text, *(d.summaries or [])] for d in documents]


@given(
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(
        [HEADER, ["ID", " Title", "TEXT ", "Summary"], ["nr", "Subject", "Body", "Abstract"]]
    ),
    st.sampled_from([[], [["Site notes"]], [["Notes, as of May.", "", "", ""], [], ["By", "Jo"]]]),
    st.sampled_from([[], [[]], [[""] * 4]]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_a_table_reads_the_same_however_it_is_saved(
    separator, encoding, header, above, blank, quoting
):
    rows = [*above, header, *blank, ROWS[0], *blank, *ROWS[1:], *blank]
    assert contents("a.csv", table(rows, separator, quoting=quoting).encode(encoding)) == ROWS


def test_the_same_table_in_excel_and_json():
    assert contents("a.xlsx", saved(workbook([["Site notes"], [], HEADER, *ROWS]))) == ROWS
    records = [dict(zip(["Key", "Headline", "Body", "Abstract"], r, strict=True)) for r in ROWS]
    lines = "\n".join(map(json.dumps, records))
    for data in (json.dumps(records, indent=1), json.dumps({"n": 3, "items": records}), lines):
        assert contents("a.json", data) == ROWS


def test_excel_ids_are_as_shown_and_every_sheet_is_read():
    book = workbook([["id", "text"], [7, "One."], [8.0, "Two."]], [["text"], ["Three."]])
    book.worksheets[1]["A2"].number_format = "000"
    assert [row[0] for row in contents("a.xlsx", saved(book))] == ["007", "8", "a.xlsx#Sheet2:1"]


@pytest.mark.parametrize("header", ["text\n", "What did you think?\n", ""])
def test_one_column_of_prose_is_not_split_at_its_commas(header):
    texts = ["It was cold, but the food was good.", "We waited, and then we left."]
    assert [row[2] for row in contents("a.csv", header + "\n".join(texts))] == texts


def test_a_table_with_no_header_keeps_its_first_row():
    rows = [row[:3] for row in ROWS]
    assert contents("a.csv", table(rows)) == rows


def test_the_report_says_that_a_table_has_no_header(project):
    (doubt,) = project.add(CASES / "excel-no-header.xlsx").doubtful
    assert "no header" in doubt.reason


@pytest.mark.parametrize(
    "rows",
    [
        [["Great service"], ["The box was crushed."], ["Would buy again"]],
        [["r1", "Fine"], ["r2", "The box was crushed."], ["r3", "It came late."]],
        [["North", "Fine"], ["South", "The box was crushed."], ["North", "It came late."]],
    ],
)
def test_a_short_first_answer_is_no_header(rows):
    assert [row[2] for row in contents("a.xlsx", saved(workbook(rows)))] == [r[-1] for r in rows]


def test_each_text_column_is_a_section_and_none_is_guessed_to_be_a_summary(project):
    (found,) = project.add(CASES / "excel-two-answer-columns.xlsx").tables
    questions = ["What did you like?", "What should we improve?"]
    assert found.columns == {"text": questions, "id": "Respondent"}
    assert [[s.section for s in project.sentences(id)] for id in ("r1", "r3")] == [
        questions,
        questions[1:],
    ]
    assert not any(d.summaries or d.title for d in corpus_of(project).documents)


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_several_text_columns_can_be_chosen(project, tmp_path, name):
    records = [{"id": "a", "good": "Quick.", "bad": "Cold.", "other": "This is the longest text."}]
    as_csv = table([records[0], records[0].values()])
    (path := tmp_path / name).write_text(as_csv if name == "a.csv" else json.dumps(records))
    project.add(path, columns={"text": ["bad", "Good"]})
    assert [(s.section, s.text) for s in project.sentences("a")] == [
        ("bad", "Cold."),
        ("good", "Quick."),
    ]


def test_a_librarys_export_is_read_by_its_abstracts():
    first, _ = contents("a.csv", (CASES / "scopus-export.csv").read_bytes())
    assert first[1:] == [
        "Hedges and wind",
        "Hedges cut wind speed by a third. Yields rose behind them.",
    ]


def test_a_cell_that_is_only_formatted_adds_no_column(project):
    report = project.add(CASES / "excel-one-formatted-cell-in-XFD1.xlsx")
    assert len(report.added) == 500 and len(report.tables[0].header) < 5


def test_formulas_without_values_and_hidden_cells_are_not_read():
    book = workbook([["id", "Secret", "text"], *([n, "Do not show.", f"Row {n}."] for n in "abc")])
    sheet = book.worksheets[1]
    sheet["C2"] = "=B2"
    sheet.row_dimensions[3].hidden = True
    sheet.column_dimensions["B"].hidden = True
    sheet["C1"] = "Notes"
    documents, (formula, hidden, _) = read("a.xlsx", saved(book))
    assert [d.text for d in documents] == ["Row c."]
    assert "C2 have no stored value" in formula.reason and "rows 3 are hidden" in hidden.reason


def test_a_tsv_file_may_have_bare_quotation_marks():
    assert contents("a.tsv", 'id\ttext\na\t"No," she said.\n') == [["a", "", '"No," she said.']]


def test_an_unquoted_separator_never_cuts_a_text_short():
    documents, (skipped,) = read("a.csv", "id,text\na,It rained.\nb,It was cold, so we left.\n")
    assert [d.id for d in documents] == ["a"] and "line 3" in skipped.source


def test_columns_are_reported_and_can_be_overridden(project, tmp_path):
    (path := tmp_path / "a.csv").write_text(table([HEADER, *ROWS]), encoding="utf-8")
    assert "no column 'body'" in project.add(path, columns={"text": "body"}).skipped[0].reason
    report = project.add(path, columns={"text": "Summary", "id": "", "summary": ""})
    assert report.tables[0].columns == {"text": "summary", "title": "title"}
    assert project.text("a.csv:1") == "A leak."
    with pytest.raises(SemisumError, match="not 'body'"):
        project.add(path, columns={"body": "text"})


def test_excel_semicolons_and_windows_text(project):
    assert project.add(CASES / "excel-semicolon-cp1252.csv").added == ["r1", "r2"]
    assert [len(project.sentences(id)) for id in ("r1", "r2")] == [2, 2]
    assert project.text("r1").startswith("The café’s roof leaked; repairs cost €1,200.")


def test_an_unbalanced_quote_names_its_line(project):
    report = project.add(CASES / "unbalanced-quote.csv")
    assert not report.added and "line 3" in report.skipped[0].reason


def test_a_long_cell(project):
    project.add(CASES / "long-cell.csv")
    assert len(project.sentences("long")) == 5600


def with_doubts(text):
    documents, skipped = sort_out(read_stream("a.csv", io.BytesIO(text.encode())))
    return [document.text for document in documents], [item.reason for item in skipped]


@pytest.mark.parametrize(
    "text",
    [
        "What did you like?\nThe staff\nContent\nThe food was good.\n",
        "name,liked\nAnn,The staff\nBo,Content\nCy,The food was good.\n",
    ],
)
def test_an_answer_that_is_a_columns_name_is_no_header(text):
    assert with_doubts(text) == (["The staff", "Content", "The food was good."], [])


def test_rows_above_the_header_are_reported_if_they_could_be_data():
    found, (reason,) = with_doubts("The staff were kind.\nContent\nThe food was good.\n")
    assert found == ["The food was good."] and "line 2 seems to be its header" in reason
    assert with_doubts("Survey,\nid,text\na,The food was good.\n") == (found, [])


def test_a_table_with_dates_for_start_and_end_is_no_transcript():
    text = "start,end,text\n2024-01-02,2024-01-03,It rained.\n2024-02-03,2024-02-04,It poured.\n"
    assert with_doubts(text) == (["It rained.", "It poured."], [])


def test_the_columns_that_a_transcript_leaves_out_are_named():
    text = "start,end,text,remark\n0.0,2.5,It rained.,Late\n2.5,5.0,It poured.,Loud\n"
    assert with_doubts(text)[1] == ["it is read as a transcript, without remark"]
