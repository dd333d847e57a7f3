"""From the browser to the project. docs/architecture.md describes the protocol."""

from datetime import UTC, datetime, timedelta
from typing import Any

from semisum.actions import Action, Entry, Kind
from semisum.arrays import IN, OUT, SKIPPED, UNLABELED
from semisum.errors import SemisumError, StorageError
from semisum.project import Project

Json = dict[str, Any]

SLOWEST_SAVE = timedelta(minutes=1)  # an action stored longer after an undo's key was made after it
_ANSWERS = {"in": IN, "out": OUT, "skip": SKIPPED, "clear": UNLABELED}
_UNDONE = {
    Kind.LABEL: "answer",
    Kind.PICK: "change to this check",
    Kind.CHECK: "change to this check",
    Kind.SETTLEMENT: "settlement",
    Kind.SPLIT: "split",
    Kind.JOIN: "join",
    Kind.RENAME: "change of name",
}


def receive(project: Project, message: Json, refusals: dict[str, str]) -> Json:
    """Commit the message's events, and say which ones the browser can stop sending.

    An event can arrive again. It is then known to the log or to `refusals`, and has the same reply.
    """
    settled, problem, undone = [], None, None
    for event in message.get("events", []):
        key = event["key"]
        try:
            if key not in refusals and not project.stored_action(key):
                _apply(project, event, message)
            if event["value"] == "undo":
                undone = _undone(project, key)
        except StorageError as error:
            problem = f"Not saved: {error} Your answers wait in this browser."
            break
        except SemisumError as error:
            outcome = "Nothing was undone." if event["value"] == "undo" else "That was not saved."
            refusals[key] = f"{outcome} {error}"
        settled.append(key)
    return {
        "project": project.id,
        "to": message.get("number", 0),
        "settled": settled,
        "refused": [refusals[key] for key in settled if key in refusals],
        "undone": undone,
        "problem": problem,
        "fresh": True,
    }


def _apply(project: Project, event: Json, message: Json) -> None:
    # An event that waited in the browser stays its author's, whoever is there now.
    key, annotator = event["key"], event["annotator"]
    document, value = event["document"], event["value"]
    if value in _ANSWERS:
        start, end = event["span"]
        project.record([Entry(document, start, end, _ANSWERS[value])], annotator, key)
    elif value in ("pick", "pass"):
        project.record_pick(document, event["span"], value == "pick", annotator, key)
    elif value == "rest":
        project.leave_rest_out(document, annotator, key)
    elif value == "check":
        with project.unchanged() as corpus:
            picks = (i for span in event["picks"] for i in corpus[document].indices_under(*span))
            project.check(document, picks, annotator, key)
    elif value in ("split", "join"):
        _edit(project, event)
    elif value == "undo":
        _undo(project, event, message)
    else:
        raise SemisumError(f"{value!r} is not an answer.")


def _edit(project: Project, event: Json) -> None:
    key, annotator, document = event["key"], event["annotator"], event["document"]
    with project.unchanged() as corpus:
        index = corpus[document].index_of(*event["span"])
        if index is None:
            raise SemisumError("Someone has split or joined that sentence meanwhile.")
        if event["value"] == "split":
            project.split(document, index, event["offset"], annotator, key)
        else:
            project.join(document, index, annotator, key)


def _undo(project: Project, event: Json, message: Json) -> None:
    """The log knows what came last. A browser does not: there may be another."""
    with project.unchanged():
        recent = project.recent_actions(1, event["annotator"])
        if not recent:
            raise SemisumError("You have nothing left to undo.")
        (last,) = recent
        if event.get("checking") and last.document != event["document"]:
            raise SemisumError("Your last step was outside this check.")
        if _is_overtaken(event, message, last):
            raise SemisumError("An undo waited in this browser, and you have worked on since.")
        project.undo(event["annotator"], event["key"])


def _is_overtaken(undo: Json, message: Json, last: Action) -> bool:
    if any(event["key"] == last.key for event in message["events"]):
        return False
    # Only a difference is taken from the browser's clock, which may be wrong.
    pressed = datetime.now(UTC) - timedelta(milliseconds=message["time"] - undo["time"])
    return datetime.fromisoformat(last.time) > pressed + SLOWEST_SAVE


def _undone(project: Project, key: str) -> Json | None:
    """What an undo took back, and where, for the browser to go there."""
    undo = project.stored_action(key)
    action = project.stored_action(undo.undoes) if undo and undo.undoes else None
    if not action:
        return None
    character = action.entries[0].start if action.entries else None
    if action.boundary:
        character = action.boundary.offset - 1  # in the first of the two sentences
    said = f"Your last {_UNDONE[action.kind]} was undone."
    return {"key": key, "document": action.document, "character": character, "said": said}
