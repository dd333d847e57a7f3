"""A search from the browser, and its results."""

from dataclasses import replace

from semisum.core.arrays import Array
from semisum.core.errors import SemisumError
from semisum.project import finding
from semisum.project.snapshot import Snapshot
from semisum.ui.labeler.events import MARKS, Json

RESULTS = 50


def found(snapshot: Snapshot, query: Json, own: Array) -> Json:
    """`own` holds the answers of the annotator who asks."""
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
            "mark": MARKS[int(own[row])],
        }
        for row, sentence in zip(rows, map(corpus.sentence, rows), strict=True)
    ]
    return {"of": query, "results": results, "note": _note(snapshot)}


def _rows(snapshot: Snapshot, query: Json) -> list[int]:
    like = None
    if "like" in query:
        document, start, end = query["like"]
        like = replace(snapshot.corpus[document].sentence(0), start=start, end=end)
    return finding.find(snapshot, query.get("text"), like, RESULTS)


def _note(snapshot: Snapshot) -> str:
    notes = []
    if not snapshot.encoder:
        notes.append("By words alone.")
    if snapshot.assignment(None).checks.any():
        notes.append("Check documents are left out.")
    return " ".join(notes)
