"""From the browser to the project. docs/architecture.md describes the protocol."""

from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from semisum.core.errors import SemisumError, StorageError
from semisum.core.labels import ANSWERS_BY_NAME, IN, OUT, SKIPPED, UNLABELED, Kind
from semisum.labeling import acts
from semisum.labeling.actions import FIRST_QUESTION, Action, Entry
from semisum.labeling.annotator import Annotator
from semisum.labeling.log import Log
from semisum.project.file import ProjectFile

Json = dict[str, Any]

MARKS = {IN: "y", OUT: "n", SKIPPED: "s", UNLABELED: "."}  # the answers, as the browser has them
SLOWEST_SAVE = timedelta(minutes=1)  # an action stored longer after an undo's key was made after it
_UNDONE = {
    Kind.LABEL: "answer",
    Kind.PICK: "change to this check",
    Kind.CHECK: "change to this check",
    Kind.SPOT: "spot check",
    Kind.SETTLEMENT: "settlement",
    Kind.SPLIT: "split",
    Kind.JOIN: "join",
    Kind.RENAME: "change of name",
}


def receive(file: ProjectFile, message: Json, refusals: dict[str, str]) -> Json:
    """Commit the message's events, and say which ones the browser can stop sending.

    An event can arrive again. It is then known to the log or to `refusals`, and has the same reply.
    """
    settled = []
    problem = None
    undone = None
    for event in message.get("events", []):
        key = event["key"]
        try:
            if key not in refusals:
                # An event that waited in the browser stays its author's and its question's.
                question = event.get("question", FIRST_QUESTION)
                file.act(event["annotator"], partial(_action, event, message), key, question)
            if event["value"] == "undo":
                undone = _undone(file.snapshot().log, key)
        except StorageError as error:
            problem = f"Not saved: {error} Your answers wait in this browser."
            break
        except SemisumError as error:
            outcome = "Nothing was undone." if event["value"] == "undo" else "That was not saved."
            refusals[key] = f"{outcome} {error}"
        settled.append(key)
    return {
        "project": file.id,
        "to": message.get("number", 0),
        "settled": settled,
        "refused": [refusals[key] for key in settled if key in refusals],
        "undone": undone,
        "problem": problem,
        "fresh": True,
    }


def _action(event: Json, message: Json, annotator: Annotator) -> Action:
    document = event["document"]
    match event["value"]:
        case name if name in ANSWERS_BY_NAME:
            start, end = event["span"]
            return acts.answer(annotator, [Entry(document, start, end, ANSWERS_BY_NAME[name])])
        case "spot":
            start, end = event["span"]
            entry = Entry(document, start, end, ANSWERS_BY_NAME[event["answer"]])
            return acts.answer(annotator, [entry], Kind.SPOT)
        case "pick":
            return acts.pick(annotator, document, event["span"], is_picked=True)
        case "pass":
            return acts.pick(annotator, document, event["span"], is_picked=False)
        case "rest":
            return acts.leave_rest_out(annotator, document)
        case "check":
            under = annotator.corpus[document].indices_under
            picks = [index for span in event["picks"] for index in under(*span)]
            return acts.check(annotator, document, picks)
        case "split":
            return acts.split(annotator, document, _index(event, annotator), event["offset"])
        case "join":
            return acts.join(annotator, document, _index(event, annotator))
        case "undo":
            return _undo(event, message, annotator)
    raise SemisumError(f"{event['value']!r} is not an answer.")


def _index(event: Json, annotator: Annotator) -> int:
    index = annotator.corpus[event["document"]].index_of(*event["span"])
    if index is None:
        raise SemisumError("Someone has split or joined that sentence meanwhile.")
    return index


def _undo(event: Json, message: Json, annotator: Annotator) -> Action:
    """The log knows what came last. A browser does not: there may be another."""
    recent = annotator.recent_actions(1)
    if not recent:
        raise SemisumError("You have nothing left to undo.")
    (last,) = recent
    if event.get("checking") and last.document != event["document"]:
        raise SemisumError("Your last step was outside this check.")
    if event.get("spotting") and last.kind is not Kind.SPOT:
        raise SemisumError("Your last step was no spot check.")
    if _is_overtaken(event, message, last):
        raise SemisumError("An undo waited in this browser, and you have worked on since.")
    return acts.undo(annotator)


def _is_overtaken(undo: Json, message: Json, last: Action) -> bool:
    if any(event["key"] == last.key for event in message["events"]):
        return False
    # Only a difference is taken from the browser's clock, which may be wrong.
    pressed = datetime.now(UTC) - timedelta(milliseconds=message["time"] - undo["time"])
    return datetime.fromisoformat(last.time) > pressed + SLOWEST_SAVE


def _undone(log: Log, key: str) -> Json | None:
    """What an undo took back, and where, for the browser to go there."""
    action = log.undone_by(log.stored[key]) if key in log.stored else None
    if not action:
        return None
    character = action.entries[0].start if action.entries else None
    if action.boundary:
        character = action.boundary.offset - 1  # in the first of the two sentences
    said = f"Your last {_UNDONE[action.kind]} was undone."
    return {"key": key, "document": action.document, "character": character, "said": said}
