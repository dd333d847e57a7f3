"""Splitting, joining and removing never lose or move a label."""

import contextlib

import numpy as np
import pytest

from semisum import Project, SemisumError
from semisum.project import home
from tests.conftest import answer_suggestions, labeled, write_jsonl


@pytest.fixture
def note(project, tmp_path):
    record = {"id": "a", "text": "Fuel 😀 ran out. Ships waited. It rained."}
    project.add(write_jsonl(tmp_path / "a.jsonl", [record]))
    return project


def said(project):
    return list(zip(project.labels()["text"], project.labels()["label"], strict=True))


def test_both_parts_keep_a_label_and_later_ones_stay_put(note):
    note.label("a", 0, True)
    note.label("a", 2, False)
    with Project(note.path) as other:
        other.split("a", 0, 7)
    assert said(note) == [("Fuel 😀", True), ("ran out.", True), ("It rained.", False)]
    note.label("a", 0, None)
    note.join("a", 0)
    assert said(note) == [("Fuel 😀 ran out.", True), ("It rained.", False)]
    assert len(note.scores("a")) == 3


def test_opposite_labels_are_not_joined(note):
    note.label("a", 0, True)
    note.label("a", 1, False)
    for index, cause in ((0, "Clear one first"), (2, "no next sentence")):
        with pytest.raises(SemisumError, match=cause):
            note.join("a", index)
    with pytest.raises(SemisumError, match="its own characters"):
        note.split("a", 0, 20)


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_edits_keeps_the_text_and_each_labeled_character(note, seed):
    rng, text = np.random.default_rng(seed), note.text("a")

    def by_character():
        table = note.labels()
        spans = zip(table["start"], table["end"], table["label"], strict=True)
        return {c: label for a, b, label in spans for c in range(a, b) if text[c] != " "}

    given = {}
    for _ in range(40):
        s = note.sentences("a")[rng.integers(len(note.sentences("a")))]
        with contextlib.suppress(SemisumError):
            if (step := rng.integers(3)) == 0:
                note.label("a", s.index, value := [True, False, None][rng.integers(3)])
                given |= {c: value for c in range(s.start, s.end) if text[c] != " "}
                assert by_character().get(s.start) == value
            elif step == 1:
                note.join("a", s.index)
            else:
                note.split("a", s.index, rng.integers(s.start, s.end))
        assert {item for item in given.items() if item[1] is not None} <= by_character().items()
        assert "".join(s.text for s in note.sentences("a")).replace(" ", "") == text.replace(
            " ", ""
        )


def test_a_removed_document_takes_only_its_own_labels_and_leaves_no_text(samples, tmp_path):
    answer_suggestions(samples, 9)
    labels, last = labeled(samples), samples.documents()[-1]
    gone, words = labels[0][0], samples.sentences(labels[0][0])[2].text.encode()
    with Project(samples.path) as other:
        other.remove(gone, [last])
        other.add(write_jsonl(tmp_path / "a.jsonl", [{"id": gone, "text": "Another text. " * 40}]))
    assert labeled(samples) == [label for label in labels if label[0] not in (gone, last)]
    assert len(samples.summarize()) == 39 and words not in samples.path.read_bytes()
    with pytest.raises(SemisumError, match="no document"):
        samples.remove(gone, "missing")
    assert gone in samples.documents()


def test_rename_and_delete_stay_in_the_folder():
    for name in "ab":
        Project(home.named(name)).close()
    for name in ("b", "../c", "/tmp/c", "", ".."):
        with pytest.raises(SemisumError):
            home.rename(home.named("a"), name)
    home.rename(home.named("a"), "c")
    home.delete(home.named("b"))
    assert [path.name for path in home.folder().iterdir()] == ["c.semisum"]
