"""From the browser to the project. docs/architecture.md describes the protocol."""

from typing import Any

from semisum.arrays import IN, OUT, SKIPPED, UNLABELED
from semisum.documents import Entry
from semisum.errors import SemisumError, StorageError
from semisum.project import Project
from semisum.project.labels import entry

Json = dict[str, Any]

_ANSWERS = {"in": IN, "out": OUT, "skip": SKIPPED, "clear": UNLABELED}


def receive(project: Project, message: Json, annotator: str) -> Json:
    """Commit the message's events, and say which ones the browser can stop sending."""
    settled, refused, problem = [], [], None
    for event in message.get("events", []):
        try:
            # An event that waited in the browser stays its author's, whoever is there now.
            _apply(project, event, event.get("annotator", annotator))
        except StorageError as error:
            problem = f"Not saved: {error} Your answers wait in this browser."
            break
        except SemisumError as error:
            refused.append(f"That was not saved. {error}")
        settled.append(event["key"])
    return {
        "project": project.id,
        "to": message.get("number", 0),
        "settled": settled,
        "refused": refused,
        "problem": problem,
        "fresh": True,
    }


def _apply(project: Project, event: Json, annotator: str) -> None:
    key, document, value = event["key"], event.get("document", ""), event.get("value")
    if value == "undo":
        project.undo(annotator, key, event["undoes"])
    elif value == "rest":
        project.leave_rest_out(document, annotator, key)
    elif value == "check":
        corpus = project.corpus
        rows = (row for span in event["picks"] for row in corpus.rows_under(document, *span))
        project.check(document, corpus.bounds.index[list(rows)], annotator, key)
    elif value in ("split", "join"):
        _edit(project, document, event)
    elif value not in _ANSWERS:
        raise SemisumError(f"{value!r} is not an answer.")
    elif span := event.get("span"):
        project.record([Entry(document, span[0], span[1], _ANSWERS[value])], annotator, key)
    else:  # it has waited in a browser since before events had spans
        answer = entry(project.corpus, document, event["sentence"], _ANSWERS[value])
        project.record([answer], annotator, key)


def _edit(project: Project, document: str, event: Json) -> None:
    """An event can arrive twice. The second time, its sentence is no longer there."""
    spans = project.corpus[document].spans.tolist()
    if event["span"] not in spans:
        return
    if event["value"] == "split":
        project.split(document, spans.index(event["span"]), event["offset"])
    else:
        project.join(document, spans.index(event["span"]))
