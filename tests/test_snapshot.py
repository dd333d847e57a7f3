"""A snapshot is one moment, and a key press asks the file for little."""

import gc
import re
import sqlite3
import threading
import weakref
from pathlib import Path

import pytest

from semisum import Project
from semisum.formats.documents.plain import from_text
from semisum.project import exporting
from semisum.ui.labeler import events, views
from semisum.ui.open_project import OpenProject
from tests.test_protocol import event

CHANGES = {
    "label": lambda project, id: project.label(id, 1, False, "bo"),
    "relabel": lambda project, id: project.label(id, 0, False),
    "undo": lambda project, id: project.undo(),
    "join": lambda project, id: project.join(id, 0),
    "rename": lambda project, id: project.rename_annotator("me", "ann"),
    "check": lambda project, id: project.check(project.next_check(), [0]),
    "setting": lambda project, id: setattr(project, "description", "costs"),
    "add": lambda project, id: project.file.add([from_text("new", "Sales fell. It rained.")]),
    "remove": lambda project, id: project.remove(id),
}


def contents(snapshot):
    assignment = snapshot.assignment("me")
    return (
        exporting.export([snapshot], "jsonl"),
        snapshot.ranking().fit.scores.tolist(),
        snapshot.annotator("me").recent_actions(9),
        [mask.tolist() for mask in (assignment.own, assignment.by_others, assignment.checks)],
        snapshot.head,
    )


@pytest.mark.parametrize("change", CHANGES)
def test_a_snapshot_stays_as_it_was_and_the_next_is_what_the_file_holds(samples, change):
    document = samples.documents()[0]
    samples.label(document, 0, True)
    snapshot = samples.file.snapshot()
    before = contents(snapshot)
    CHANGES[change](samples, document)
    after = contents(samples.file.snapshot())
    assert contents(snapshot) == before != after
    with Project(samples.path) as reopened:
        assert contents(reopened.file.snapshot()) == after


def test_a_snapshots_answers_cannot_be_written(samples):
    snapshot = samples.file.snapshot()
    for answers in (snapshot.answers.training, snapshot.annotator("me").own()):
        with pytest.raises(ValueError, match="read-only"):
            answers[0] = 1


def test_replies_are_of_one_moment_while_another_program_splits_and_joins(samples):
    document, done = samples.documents()[0], threading.Event()

    def edit():
        with Project(samples.path) as other:
            while not done.wait(0.01):
                other.join(document, 0, "bo")
                other.undo("bo")

    opened, editor = OpenProject(samples.path), threading.Thread(target=edit)
    editor.start()
    try:
        for _ in range(10):
            reply = views.describe(opened, "me", {"document": document}, None)
            assert len(reply["views"][0]["marks"]) == len(reply["texts"][0]["sentences"])
    finally:
        done.set()
        editor.join()
        opened.close()


@pytest.mark.parametrize("value", ["in", "out", "skip", "clear", "pick", "undo", "split", "join"])
def test_a_key_press_needs_at_most_ten_statements(samples, monkeypatch, value):
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    s = samples.sentences(samples.documents()[0])[0]
    samples.label(s.document, 0, value == "out")
    opened = OpenProject(samples.path)
    views.describe(opened, "me", {}, s.document)
    pressed = event("key", s.document, value, (s.start, s.end), offset=s.start + 2)
    message = {"events": [pressed], "time": 0, "document": s.document}

    statements.clear()
    assert not opened.file.is_replaced()  # as every run of the page asks
    reply = events.receive(opened.file, message, opened.refusals)
    views.describe(opened, "me", message, None)
    opened.close()
    assert reply["settled"] == ["key"] and not reply["refused"]
    assert "COMMIT" in statements and len(statements) <= 10


def test_a_project_shows_only_what_the_manual_describes():
    manual = (Path(__file__).parents[1] / "docs" / "library.md").read_text("utf-8")
    public = [name for name in dir(Project) if not name.startswith("_")]
    assert not [name for name in public if not re.search(rf"`(Project\.)?{name}[(`]", manual)]


def test_the_features_of_sentences_that_have_changed_are_freed_at_once(samples):
    document = samples.documents()[0]
    samples.label(document, 0, True)
    samples.explain(document, 0)
    features = weakref.ref(samples.file.snapshot().summarizer.features)
    gc.disable()  # the app collects seldom
    try:
        samples.join(document, 0)
        assert features() is None
    finally:
        gc.enable()
