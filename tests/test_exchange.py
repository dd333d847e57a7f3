import csv
import io
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semisum import Project
from semisum.formats.labels.writers import LABEL_FORMATS
from tests.conftest import corpus_of, labeled, write_jsonl
from tests.files import CASES, MARKDOWN, zipped
from tests.test_formats import damaged

TEXT = "The boiler failed. Classes moved online. Lunch was cold."
RECORDS = [
    {"id": "007", "text": "🚚🚚🚚🚚🚚🚚🚚🚚 Trucks left.\r\n\r\nFuel ran out. All came home."},
    {"id": "=1+1", "sentences": ["=SUM(A1). Two.", "'@me", "-3 °C\u2028today", "+1"]},
    {"id": "unread", "text": TEXT},
]


def fill(project, folder):
    (folder / "a.md").write_text(MARKDOWN)
    project.add(write_jsonl(folder / "docs.jsonl", RECORDS), folder / "a.md")
    return project


def exported(project, format, folder):
    path = folder / f"export{LABEL_FORMATS[format].suffix}"
    path.write_bytes(project.export(format).encode())
    return path


def labels(project, columns=("document", "index", "label", "annotator", "time")):
    return sorted(project.labels()[list(columns)].itertuples(index=False, name=None))


def answers(project):
    return labels(project, ("annotator", "index", "label"))


@pytest.fixture
def other(tmp_path):
    with Project(tmp_path / "other.semisum") as opened:
        yield opened


@pytest.fixture
def add(project, tmp_path):
    return lambda *records, **options: project.add(
        write_jsonl(tmp_path / "ann.jsonl", records), **options
    )


_ANSWERS = st.tuples(
    st.sampled_from(["007", "=1+1", "a.md"]),
    st.integers(0, 2),
    st.sampled_from([True, False, None]),
    st.sampled_from(["me", "Zoë", "@bo"]),
)


@pytest.mark.parametrize("format", LABEL_FORMATS)
@settings(max_examples=10)
@given(st.lists(_ANSWERS, max_size=12), st.booleans())
def test_export_then_import_gives_the_same_labels(tmp_path_factory, format, given, has_documents):
    folder = tmp_path_factory.mktemp("p")
    with Project(folder / "a.semisum") as project, Project(folder / "b.semisum") as copy:
        fill(project, folder)
        for answer in given:
            project.label(*answer)
        if has_documents:
            fill(copy, folder)
        path = exported(project, format, folder)
        report = copy.add(path)
        assert (labels(copy), report.skipped, report.doubtful) == (labels(project), [], [])
        for id in project.documents():
            assert corpus_of(copy)[id].texts() == corpus_of(project)[id].texts()
        for again in (copy.add(path), project.add(path, annotator="someone else")):
            assert (again.added, again.labels, again.doubtful) == ([], 0, [])


@pytest.mark.parametrize("format", LABEL_FORMATS)
def test_an_import_never_overrides_a_newer_answer(project, tmp_path, format):
    fill(project, tmp_path)
    for index in range(3):
        project.label("007", index, True)
    path = exported(project, format, tmp_path)
    project.undo()
    project.label("007", 0, False)
    project.label("007", 1, None)
    assert project.add(path).labels == 0
    assert labeled(project) == [("007", 0, False)]


@pytest.mark.parametrize("format", LABEL_FORMATS)
def test_a_copy_with_other_sentences_merges_under_its_own_name(project, other, tmp_path, format):
    parts = ["The boiler failed. Classes moved online.", "Lunch", "was cold."]
    other.add(write_jsonl(tmp_path / "b.jsonl", [{"id": "a", "sentences": parts}]))
    project.add(write_jsonl(tmp_path / "a.jsonl", [{"id": "a", "text": TEXT.replace(". ", ".\n")}]))
    project.label("a", 0, False)
    other.label("a", 0, True)
    other.label("a", 2, False)
    project.add(exported(other, format, tmp_path), annotator="bo")
    theirs = [("bo", 0, True), ("bo", 1, True), ("bo", 2, False)]
    assert answers(project) == [*theirs, ("me", 0, False)]


def test_a_newer_answer_from_a_copy_replaces_the_older(project, other, tmp_path):
    fill(other, tmp_path)
    for value in (True, False):
        other.label("007", 1, value, "bo")
        project.add(exported(other, "jsonl", tmp_path))
        assert answers(project) == [("bo", 1, value)]


def test_the_csv_is_safe_in_a_spreadsheet_and_can_be_edited_there(project, other, tmp_path):
    fill(project, tmp_path).label("007", 1, True)
    header, *rows = csv.reader(io.StringIO(project.export("csv"), newline=""))
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    rows[1][2], rows[2][2] = "OUT", "x"
    with (path := tmp_path / "jo.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=";").writerows([header, rows[2], rows[1]])
    assert "only some of its sentences" in other.add(path).skipped[0].reason
    project.add(path)
    assert answers(project) == [("jo", 2, True), ("me", 1, False)]


def test_emoji_shift_nothing(project):
    report = project.add(CASES / "emoji-offsets.json")
    assert labels(project, ("document", "text")) == [("1", "Fuel ran out."), ("2", "Fuel ran out.")]
    assert not report.doubtful


@pytest.mark.parametrize("span", [[21, 34], [29, 42]], ids=["code points", "UTF-16"])
def test_offsets_into_another_tools_text_fit_the_projects(project, add, span):
    add({"id": "a", "text": "🚚" * 8 + " Gone now.\nFuel ran out. All came home."})
    text = "🚚" * 8 + " Gone now.\r\n\nFuel ran out. All came home."
    report = add({"id": 1, "text": text, "label": [[*span, "S"]]})
    assert labels(project, ("document", "text")) == [("a", "Fuel ran out.")]
    assert not (report.added or report.doubtful)


def test_duplicate_overlapping_and_stray_spans(project):
    (doubt,) = project.add(CASES / "duplicate-overlap-spans.jsonl").doubtful
    assert labeled(project) == [("1", 0, True), ("1", 1, True)]
    assert "70-90 is out of range" in doubt.reason


def test_unmarked_sentences_are_out_only_if_read_in_full(project):
    project.add(CASES / "positives-only.jsonl")
    assert labeled(project) == [("a", 0, True)] and len(project.scores("b")) == 3
    project.add(CASES / "positives-only.jsonl", read_in_full=True)
    assert labeled(project) == [("a", 0, True), ("a", 1, False), ("a", 2, False)]


@pytest.mark.parametrize(
    ("span", "expected"),
    [
        ([4, 10], {0: True, 1: False, 2: False}),
        ([0, 26], {0: True, 2: False}),
        ([11, 26], {2: False}),
    ],
)
def test_doubtful_spans_are_reported_and_never_make_an_out(project, add, span, expected):
    report = add({"id": 1, "text": TEXT, "label": [[*span, "S"]]}, read_in_full=True)
    assert {index: label for _, index, label in labeled(project)} == expected
    assert "under half" in report.doubtful[0].reason


def test_a_changed_text_takes_no_labels(project, add):
    add({"id": 1, "text": TEXT})
    report = add({"id": 1, "text": "New. " + TEXT, "label": [[0, 4, "S"]]})
    assert "different text" in report.skipped[0].reason and not labeled(project)


def test_doccano_names_a_file_after_each_annotator(project, tmp_path, add):
    add({"id": "a", "text": TEXT})
    project.label("a", 0, True)
    record = json.loads(project.export("doccano")) | {"id": 41}
    work = {"bo.jsonl": [*record["label"], [19, 40, "SUMMARY"]], "cy.jsonl": []}
    entries = {name: json.dumps(record | {"label": spans}) for name, spans in work.items()}
    (tmp_path / "all.zip").write_bytes(zipped(entries))
    project.add(tmp_path / "all.zip")
    assert answers(project) == [("bo", 1, True), ("me", 0, True)]


def test_prodigy_answers(project, add):
    verdicts = {"bo": "accept", "cy": "accept", "di": "reject", "ed": "ignore"}
    task = {"text": TEXT, "spans": [{"start": 19, "end": 40, "label": "S"}]}
    report = add(*(task | {"_annotator_id": name, "answer": a} for name, a in verdicts.items()))
    assert (len(report.added), len(report.doubtful)) == (1, 2)
    assert answers(project) == [("bo", 1, True), ("cy", 1, True)]


def test_label_studio_predictions_and_skips_are_no_labels(project, add):
    def work(start, end, text):
        return {"result": [{"value": {"start": start, "end": end, "text": text, "labels": ["S"]}}]}

    first = work(0, 18, TEXT[:18])
    annotations = [
        first | {"completed_by": {"email": "bo@example.org"}},
        first | {"completed_by": 2, "was_cancelled": True},
        work(19, 40, "Other words.") | {"completed_by": 3},
    ]
    report = add({"data": {"text": TEXT}, "annotations": annotations, "predictions": [first]})
    assert answers(project) == [("bo@example.org", 0, True)]
    assert "quotes" in report.doubtful[0].reason


@pytest.mark.parametrize("format", LABEL_FORMATS)
def test_a_damaged_export_leaves_a_project_that_works(project, other, tmp_path, format):
    fill(project, tmp_path).leave_rest_out("007")
    project.label("a.md", 1, True)
    path, rng = exported(project, format, tmp_path), random.Random(0)
    data = path.read_bytes()
    for _ in range(40):
        path.write_bytes(damaged(data, rng))
        other.add(path)
    assert len(other.summarize()) == len(other.documents()) >= 4
