import time

import pytest

from semisum.project.snapshot import Snapshot
from semisum.ui.labeler.events import receive
from semisum.ui.labeler.views import describe
from semisum.ui.open_project import OpenProject
from tests.conftest import corpus_of, labeled


@pytest.fixture
def opened(samples):
    project = OpenProject(samples.path)
    yield project
    project.close()


def event(key, document, value="in", span=(0, 5), **fields):
    about = {"key": key, "annotator": "me", "time": 0}
    return about | {"document": document, "span": list(span), "value": value} | fields


def send(project, *events, time=0, refusals=None):
    return receive(
        project.file, {"events": events, "time": time}, {} if refusals is None else refusals
    )


@pytest.fixture
def first(samples):
    """Makes events for the sentences of the first document."""
    sentences = samples.sentences(samples.documents()[0])

    def make(key, value, index=0, **fields):
        s = sentences[index]
        return event(key, s.document, value, (s.start, s.end), **fields)

    return make


def test_a_refused_event_is_settled_and_the_rest_are_saved(samples, first):
    document = samples.documents()[0]
    reply = send(
        samples, event("a", "gone"), event("b", document, span=(0, 10**6)), first("c", "in")
    )
    assert (reply["settled"], len(reply["refused"])) == (["a", "b", "c"], 2)
    assert labeled(samples) == [(document, 0, True)]


def test_an_event_that_cannot_be_stored_stays_with_the_browser(samples, first):
    samples.path.unlink()
    reply = send(samples, first("a", "in"))
    assert reply["settled"] == [] and "Not saved" in reply["problem"]


def test_a_message_that_arrives_again_changes_nothing_and_has_the_same_reply(samples, first):
    steps = [("undo", 0), ("clear", 0), ("in", 0), ("out", 1), ("join", 0), ("clear", 1)]
    steps += [("in", 2), ("undo", 0)]
    events = [first(str(n), *step) for n, step in enumerate(steps)]
    before, refusals = samples.sentences(document := samples.documents()[0]), {}
    reply = send(samples, *events, refusals=refusals)
    assert len(reply["refused"]) == 2 and reply["undone"]["character"] == before[2].start
    assert send(samples, *events, refusals=refusals) == reply
    assert labeled(samples) == [(document, 0, True)] and samples.sentences(document) == before


def test_an_undo_that_waited_for_a_day_takes_back_nothing_newer(samples, first):
    day, document = 24 * 3600 * 1000, samples.documents()[0]
    send(samples, first("a", "in"), first("b", "in", 1), first("c", "undo"), time=day)
    samples.label(document, 2, True)
    assert "worked on since" in send(samples, first("d", "undo"), time=day)["refused"][0]
    assert labeled(samples) == [(document, 0, True), (document, 2, True)]


def test_an_edit_of_a_sentence_that_is_no_longer_there_is_refused(samples, first):
    samples.join(samples.documents()[0], 0, "bo")
    assert "split or joined" in send(samples, first("a", "join"))["refused"][0]


def test_text_is_sent_once_and_a_half_done_document_is_resumed(opened):
    document = opened.project.documents()[5]
    opened.project.label(document, 0, True)
    first = describe(opened, "me", {}, None)
    assert first["current"] == document and len(first["views"][0]["suggestions"]) == 2
    again = describe(opened, "me", {"have": [document], "revision": first["revision"]}, None)
    assert document not in [text["id"] for text in again["texts"]]


def test_labeling_goes_on_when_a_fit_fails(opened, monkeypatch):
    document = describe(opened, "me", {}, None)["current"]
    monkeypatch.setattr(Snapshot, "ranking", lambda _: 1 / 0)
    opened.project.label(document, 0, True)
    while not (reply := describe(opened, "me", {}, document))["fresh"]:
        pass
    assert "ZeroDivisionError" in reply["warning"] and reply["views"][0]["marks"][0] == "y"


def measured(opened):
    while not (result := opened.measured(opened.file.snapshot())).fresh:
        time.sleep(0.02)
    return result.value


@pytest.mark.parametrize("setting", [("method", "lead"), ("summary_sentences", 5)])
def test_figures_for_other_settings_are_not_shown_meanwhile(opened, setting):
    before = measured(opened)
    setattr(opened.project, *setting)
    assert opened.measured(opened.file.snapshot()).value is not before
    assert measured(opened).quality != before.quality or measured(opened).curves.method == "lead"


def test_an_idle_project_frees_its_memory_and_stays_open(opened, monkeypatch):
    monkeypatch.setattr("semisum.ui.open_project.IN_MEMORY", 1)
    other = OpenProject(opened.project.path)
    opened.use()
    corpus = opened.ranking(opened.file.snapshot()).value.corpus
    other.use()
    assert corpus_of(opened.project) is corpus
    monkeypatch.setattr("semisum.ui.open_project.IDLE_SECONDS", 0)
    other.use()
    other.close()
    assert (
        opened.ranking(opened.file.snapshot()).value.corpus
        is corpus_of(opened.project)
        is not corpus
    )
