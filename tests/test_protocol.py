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


def event(key, document, sentence=0, value="in"):
    return {"key": key, "document": document, "sentence": sentence, "value": value}


def test_a_refused_event_is_settled_and_the_rest_are_saved(samples):
    document = samples.documents()[0]
    events = [event("a", "gone"), event("b", document, 999), event("c", document)]
    reply = receive(samples, {"events": events}, "me")
    assert (reply["settled"], len(reply["refused"])) == (["a", "b", "c"], 2)
    assert labeled(samples) == [(document, 0, True)]


def test_an_event_that_cannot_be_stored_stays_with_the_browser(samples):
    events = [event("a", samples.documents()[0])]
    samples.path.unlink()
    reply = receive(samples, {"events": events}, "me")
    assert reply["settled"] == [] and "Not saved" in reply["problem"]


def test_text_is_sent_once_and_a_half_done_document_is_resumed(live):
    document = live.project.documents()[5]
    live.project.label(document, 0, True)
    first = describe(live, "me", {}, None)
    assert first["current"] == document and len(first["views"][0]["questions"]) == 2
    again = describe(live, "me", {"have": [document], "revision": 0}, None)
    assert document not in [text["id"] for text in again["texts"]]


def test_labeling_goes_on_when_a_fit_fails(live, monkeypatch):
    document = describe(live, "me", {}, None)["current"]
    monkeypatch.setattr(live.project, "ranking", lambda: 1 / 0)
    live.project.label(document, 0, True)
    while not (reply := describe(live, "me", {}, document))["fresh"]:
        pass
    assert "ZeroDivisionError" in reply["warning"] and reply["views"][0]["marks"][0] == "y"
