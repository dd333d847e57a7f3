"""A search from the browser, and its results."""

from semisum.core.errors import SemisumError
from semisum.labeling.assignment import Assignment
from semisum.project import finding
from semisum.project.snapshot import Snapshot
from semisum.ui.labeler.events import MARKS, Json

RESULTS = 50


def found(snapshot: Snapshot, query: Json, assignment: Assignment) -> Json:
    """The assignment is that of the annotator who asks."""
    corpus = snapshot.corpus
    try:
        rows = _rows(snapshot, query)
    except SemisumError as error:
        return {"of": query, "results": [], "note": str(error)}
    results = [
        {
            "id": sentence.document,
            "index": sentence.index,
            "title": corpus[sentence.document].title or sentence.document,
            "text": sentence.text,
            "mark": MARKS[int(assignment.own[row])],
        }
        for row, sentence in zip(rows, map(corpus.sentence, rows), strict=True)
    ]
    return {"of": query, "results": results, "note": _note(snapshot, assignment)}


def _rows(snapshot: Snapshot, query: Json) -> list[int]:
    like = finding.Passage(*query["like"]) if "like" in query else None
    return finding.find(snapshot, query.get("text"), like, RESULTS)


def _note(snapshot: Snapshot, assignment: Assignment) -> str:
    notes = []
    if not snapshot.encoder:
        notes.append("By words alone.")
    if assignment.checks.any():
        notes.append("Check documents are left out.")
    return " ".join(notes)
