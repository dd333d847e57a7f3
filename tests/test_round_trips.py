"""What other tools are given, and what becomes of their changes and their own tasks."""

import csv
import io
import json

import pytest

from semisum import Project
from semisum.formats.documents.plain import from_text
from tests.conftest import labeled, labels_of, write_jsonl
from tests.files import CASES

SENTENCES = ["The boiler failed.", "Classes moved online.", "Lunch was cold.", "It rained."]
TEXT = " ".join(SENTENCES)
TOOLS = ["doccano", "label-studio", "prodigy"]


@pytest.fixture
def team(project, tmp_path):
    """Sentence 0 is in, 1 is settled out, 2 is settled in, and 3 is a tie."""
    project.add(write_jsonl(tmp_path / "a.jsonl", [{"id": "a", "text": TEXT}]))
    for name, labels in (("ann", [1, 1, 0, 1]), ("bo", [1, 1, 1, 0])):
        for index, label in enumerate(labels):
            project.label("a", index, label, name)
    project.settle("a", 1, False)
    project.settle("a", 2, True)
    return project


def final(project):
    return project.labels(final=True).set_index("index")["label"].to_dict()


def spans_of(project, tool):
    """The one exported record, and the list in it that holds its spans."""
    record = json.loads(project.export(tool))
    if tool == "label-studio":
        ((annotation,),) = (task["annotations"] for task in record)
        return record[0], annotation["result"]
    return record, record["label" if tool == "doccano" else "spans"]


def start_of(span):
    return span[0] if isinstance(span, list) else span.get("value", span)["start"]


def test_the_final_label_is_the_settled_one_or_the_majoritys(team):
    assert final(team) == {0: True, 1: False, 2: True}
    rows = csv.DictReader(io.StringIO(team.export("csv")))
    assert {r["index"]: r["final"] for r in rows} == {"0": "in", "1": "out", "2": "in", "3": ""}
    exported = json.loads(team.export("jsonl"))["semisum"]["final"]
    assert [(f["start"], f["label"]) for f in exported] == [(0, "in"), (19, "out"), (41, "in")]


@pytest.mark.parametrize("tool", TOOLS)
def test_a_tool_is_given_the_final_labels_and_all_answers_come_back(team, tmp_path, tool):
    record, spans = spans_of(team, tool)
    assert list(map(start_of, spans)) == [0, 41]
    with Project(tmp_path / "copy.semisum") as copy:
        copy.add(write_jsonl(tmp_path / "back.jsonl", [record]))
        assert sorted(copy.labels().values.tolist()) == sorted(team.labels().values.tolist())


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("kept", [0, 1])
def test_a_span_that_was_deleted_in_a_tool_stays_deleted(team, tmp_path, tool, kept):
    record, spans = spans_of(team, tool)
    del spans[kept:]
    back = write_jsonl(tmp_path / "back.jsonl", [record])
    expected = ({0: True} if kept else {}) | {1: False, 2: False}  # ann's "out" is left on 2
    assert "deleted in the file" in team.add(back).doubtful[0].reason
    assert final(team) == expected and not team.add(back).doubtful
    with Project(tmp_path / "copy.semisum") as copy:
        copy.add(back)
        assert final(copy) == expected


def test_a_deletion_spares_a_label_that_was_given_after_the_export(team, tmp_path):
    record, spans = spans_of(team, "doccano")
    del spans[0]
    team.label("a", 0, False, "ann")
    team.label("a", 0, True, "ann")
    team.add(write_jsonl(tmp_path / "back.jsonl", [record]))
    assert labels_of(team, "a", 0) == {"ann": True}


def test_a_deletion_finds_a_label_that_an_undo_brought_back(team, tmp_path):
    team.label("a", 0, None, "ann")
    team.undo("ann")
    record, spans = spans_of(team, "doccano")
    del spans[0]
    team.add(write_jsonl(tmp_path / "back.jsonl", [record]))
    assert labels_of(team, "a", 0) == {}


def test_a_label_that_was_deleted_in_a_spreadsheet_stays_deleted(team, tmp_path):
    exported = team.export("csv").replace("a,0,in,bo,", "a,0,,bo,")
    (tmp_path / "back.csv").write_bytes(exported.encode())
    team.rename_annotator("bo", "Bo Sample")
    team.add(tmp_path / "back.csv")
    assert labels_of(team, "a", 0) == {"ann": True}


@pytest.mark.parametrize("read_in_full", [False, True])
def test_prodigys_yes_or_no_labels_the_whole_text(project, tmp_path, read_in_full):
    task = {"text": "Fuel ran out. Ships waited.", "label": "SUMMARY", "answer": "accept"}
    others = [
        task | {"text": "Nobody decided.", "answer": "ignore", "_input_hash": 2},
        task | {"text": "One was chosen.", "_view_id": "choice", "_input_hash": 3},
    ]
    more = write_jsonl(tmp_path / "more.jsonl", [task, *others])
    project.add(CASES / "prodigy-accept-reject.jsonl", more, read_in_full=read_in_full)
    assert project.labels().set_index("text")["label"].to_dict() == {
        "Sales fell hard.": True,
        "It rained.": False,
        "Fuel ran out.": True,
        "Ships waited.": True,
    }


THINGS = [{"start": 4, "end": 10, "label": "THING"}, {"start": 41, "end": 46, "label": "MEAL"}]


@pytest.mark.parametrize("read_in_full", [False, True])
@pytest.mark.parametrize(
    "record",
    [
        json.loads((CASES / "spans-of-another-task.jsonl").read_text()),
        {"text": TEXT, "label": [list(span.values()) for span in THINGS]},
        {"text": TEXT, "spans": THINGS, "answer": "accept"},
        {"data": {"text": TEXT}, "annotations": [{"result": [{"value": s} for s in THINGS]}]},
    ],
)
def test_named_entities_are_no_labels(project, tmp_path, record, read_in_full):
    report = project.add(write_jsonl(tmp_path / "a.jsonl", [record]), read_in_full=read_in_full)
    assert len(report.added) == 1 and project.labels().empty
    assert "mark words, not sentences" in report.doubtful[0].reason


def test_sentence_spans_count_beside_named_entities(project, tmp_path):
    spans = [*THINGS, {"start": 19, "end": 40, "label": "KEY"}]
    project.add(write_jsonl(tmp_path / "a.jsonl", [{"id": "a", "text": TEXT, "spans": spans}]))
    assert labeled(project) == [("a", 1, True)]


@pytest.mark.parametrize("format", ["jsonl", "doccano", "label-studio", "prodigy"])
def test_an_export_whose_text_has_grown_is_refused_and_moves_no_label(project, tmp_path, format):
    project.file.add([from_text("a", "Die Brücke fällt. Sie wird teuer. Niemand zahlt.")])
    project.label("a", 1, True)
    decomposed = project.export(format).replace("\\u00fc", "u\\u0308")
    path = tmp_path / "changed.json"
    path.write_text(decomposed)
    with Project(tmp_path / "other.semisum") as other:
        report = other.add(path)
        assert "no longer fits" in report.skipped[0].reason and other.labels().empty
