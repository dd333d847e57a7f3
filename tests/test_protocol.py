import time

import pytest

from semisum.ui.labeler.events import receive
from semisum.ui.labeler.views import describe
from semisum.ui.live import Live
from tests.conftest import labeled


@pytest.fixture
def live(samples):
    opened = Live(samples.path)
    yield opened
    opened.close()


def event(key, document, value="in", span=(0, 5), **fields):
    about = {"key": key, "annotator": "me", "time": 0}
    return about | {"document": document, "span": list(span), "value": value} | fields


def send(project, *events, time=0, refusals=None):
    return receive(project, {"events": events, "time": time}, {} if refusals is None else refusals)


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


def test_text_is_sent_once_and_a_half_done_document_is_resumed(live):
    document = live.project.documents()[5]
    live.project.label(document, 0, True)
    first = describe(live, "me", {}, None)
    assert first["current"] == document and len(first["views"][0]["questions"]) == 2
    again = describe(live, "me", {"have": [document], "revision": first["revision"]}, None)
    assert document not in [text["id"] for text in again["texts"]]


def test_labeling_goes_on_when_a_fit_fails(live, monkeypatch):
    document = describe(live, "me", {}, None)["current"]
    monkeypatch.setattr(live.project, "ranking", lambda: 1 / 0)
    live.project.label(document, 0, True)
    while not (reply := describe(live, "me", {}, document))["fresh"]:
        pass
    assert "ZeroDivisionError" in reply["warning"] and reply["views"][0]["marks"][0] == "y"


def measured(live):
    while not (result := live.measured()).fresh:
        time.sleep(0.02)
    return result.value


@pytest.mark.parametrize("setting", [("method", "lead"), ("summary_sentences", 5)])
def test_figures_for_other_settings_are_not_shown_meanwhile(live, setting):
    before = measured(live)
    setattr(live.project, *setting)
    assert live.measured().value is not before
    assert measured(live).quality != before.quality or measured(live).curves.method == "lead"


def test_an_idle_project_frees_its_memory_and_stays_open(live, monkeypatch):
    monkeypatch.setattr("semisum.ui.live.IN_MEMORY", 1)
    other = Live(live.project.path)
    live.use()
    corpus = live.ranking().value.corpus
    other.use()
    assert live.project.corpus is corpus
    monkeypatch.setattr("semisum.ui.live.IDLE_SECONDS", 0)
    other.use()
    other.close()
    assert live.ranking().value.corpus is live.project.corpus is not corpus
