"""Undo takes back the last thing that this person did. Names decide who that is."""

import pytest

from semisum import Project, SemisumError
from tests.conftest import labeled, labels_of, write_jsonl


@pytest.fixture
def notes(project, tmp_path):
    talk = {
        "id": "b",
        "sentences": ["We moved the launch.", "It was late.", "Good."],
        "start": [0, 4, 9],
        "paragraphs": [0, 1, 1],
        "labels": [0, 1, 0],
    }
    note = {"id": "a", "text": "Fuel ran out. Ships waited. It rained."}
    project.add(write_jsonl(tmp_path / "a.jsonl", [note, talk]))
    return project


@pytest.mark.parametrize("edit", [("join", "b", 0), ("split", "b", 0, 9)])
def test_an_edit_is_undone_whole_and_an_earlier_label_stays(notes, edit):
    notes.label("a", 0, True)
    before = notes.export()
    getattr(notes, edit[0])(*edit[1:])
    assert notes.export() != before
    with Project(notes.path) as restarted:
        restarted.undo()
    assert notes.export() == before


def test_a_join_after_a_clear_is_undone_before_the_clear(notes):
    notes.label("a", 0, True)
    notes.label("a", 1, False)
    notes.label("a", 1, None)
    notes.join("a", 0)
    notes.undo()
    assert len(notes.sentences("a")) == 3 and labeled(notes) == [("a", 0, True)]
    notes.undo()
    assert labeled(notes) == [("a", 0, True), ("a", 1, False)]


def test_an_undo_that_would_cost_another_a_label_is_refused(notes):
    notes.split("a", 0, 5, "ann")
    notes.label("a", 0, True, "bo")
    notes.label("a", 1, False, "bo")
    with pytest.raises(SemisumError, match="both a yes and a no"):
        notes.undo("ann")
    assert labeled(notes) == [("a", 0, True), ("a", 1, False)]


@pytest.mark.parametrize("again", [(0, True), (1, None)])
def test_what_changes_nothing_uses_up_no_undo(notes, again):
    notes.label("a", 0, True)
    notes.label("a", *again)
    notes.undo()
    assert notes.labels().empty


def test_a_settlement_is_undone_by_whoever_made_it(notes):
    notes.label("a", 0, True)
    notes.settle("a", 0, False)
    notes.undo("bo")
    assert labels_of(notes, "a", 0) == {"me": True, "(settled)": False}
    notes.undo()
    assert labels_of(notes, "a", 0) == {"me": True}


def test_an_import_is_not_undone_by_a_key(notes, tmp_path):
    notes.label("b", 0, True)
    record = {"text": notes.text("a"), "label": [[0, 13, "SUMMARY"]]}
    notes.add(write_jsonl(tmp_path / "x.jsonl", [record]), annotator="me")
    notes.undo()
    assert labeled(notes) == [("a", 0, True)]


def test_a_removed_document_leaves_no_edit_for_its_namesake(notes, tmp_path):
    notes.join("a", 0)
    notes.remove("a")
    notes.add(tmp_path / "a.jsonl")
    with Project(notes.path) as reopened:
        assert len(reopened.sentences("a")) == 3


@pytest.mark.parametrize("again", ["zoë ng", "ZOË NG", " Zoe\u0308  Ng"])
def test_one_name_typed_two_ways_is_one_person(notes, again):
    notes.label("a", 0, True, "Zoë Ng")
    notes.label("a", 0, False, again)
    assert labels_of(notes, "a", 0) == {"Zoë Ng": False}
    notes.undo(again)
    assert labels_of(notes, "a", 0) == {"Zoë Ng": True}


def test_a_new_name_takes_all_work_along_and_an_undo_gives_it_back(notes, tmp_path):
    notes.label("a", 0, True)
    notes.check("b", [1])
    (tmp_path / "before.jsonl").write_text(notes.export())
    times = notes.labels(checks=True)["time"].tolist()
    notes.rename_annotator("me", "Ann")
    (tmp_path / "after.jsonl").write_text(notes.export())
    assert notes.add(tmp_path / "before.jsonl", tmp_path / "after.jsonl").labels == 0
    assert notes.labels(checks=True)["time"].tolist() == times
    notes.label("a", 2, False)
    assert notes.labels()["annotator"].tolist() == ["Ann", "me"]
    assert (notes.checks("ann"), notes.checks()) == ({"b": [1]}, {})
    notes.undo("ann")
    assert notes.labels()["annotator"].tolist() == ["me", "me"] and notes.checks() == {"b": [1]}
