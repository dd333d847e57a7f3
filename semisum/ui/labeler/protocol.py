"""The server's half of the labeling component. docs/architecture.md describes the protocol."""

from itertools import islice
from typing import Any

import numpy as np

from semisum.arrays import IN, OUT, SKIPPED, UNLABELED
from semisum.documents import Document
from semisum.errors import SemisumError, StorageError
from semisum.project import Project
from semisum.selection import Length
from semisum.suggestions import PER_DOCUMENT
from semisum.summarizer import Ranking
from semisum.ui.live import Live

Json = dict[str, Any]

AHEAD = 3  # documents sent before they are needed, so that no key waits for one
UNDOABLE = 30  # actions that the browser can undo before it hears back
REASONS = 4  # features shown for a sentence, and as many phrases
_VALUES = {"in": True, "out": False, "clear": None}
_MARKS = {IN: "y", OUT: "n", SKIPPED: "s", UNLABELED: "."}


def receive(project: Project, message: Json) -> Json:
    """Commit the message's events, and say which ones the browser can stop sending."""
    settled, refused, problem = [], [], None
    for event in message.get("events", []):
        try:
            _apply(project, event)
        except StorageError as error:
            problem = f"Not saved: {error} Your answers wait in this browser."
            break
        except SemisumError as error:
            refused.append(f"An answer was not saved. {error}")
        settled.append(event["key"])
    return {
        "project": project.id,
        "to": message.get("number", 0),
        "settled": settled,
        "refused": refused,
        "problem": problem,
        "fresh": True,
    }


def describe(live: Live, message: Json, linked: str | None) -> Json:
    """What the browser needs to show its document and the next few."""
    ranking, fresh, problem = live.ranking()
    corpus = ranking.corpus
    recent = [
        {
            "key": action.key,
            "document": entry.document,
            "sentence": corpus.sentence(corpus.row_at(entry.document, entry.start)).index,
        }
        for action in live.project.recent_actions(UNDOABLE)
        if (entry := action.entries[0]).document in corpus
    ]
    wanted = (message.get("document"), linked)
    current = next((id for id in wanted if id in corpus), None) or _resume(ranking, recent)
    cursor = message.get("why") if current == message.get("document") else None
    upcoming = _upcoming(ranking, current, message.get("seen", []))
    touched = [event.get("document") for event in message.get("events", [])]
    shown = [id for id in dict.fromkeys([current, *upcoming, *touched]) if id in corpus]
    length = Length(live.project.summary_sentences)
    return {
        "fresh": fresh,
        "warning": problem and f"The model could not be refitted ({problem}). Labels are saved.",
        "asked": message.get("document"),
        "current": current,
        "upcoming": list(upcoming),
        "views": [_view(ranking, id, length, upcoming.get(id)) for id in shown],
        "texts": [_text(corpus[id]) for id in shown if id not in message.get("have", [])],
        "why": None if cursor is None else _why(ranking, current, cursor),
        "recent": recent[::-1],
        "progress": _progress(ranking),
    }


def _apply(project: Project, event: Json) -> None:
    key, document, value = event["key"], event.get("document", ""), event.get("value")
    if value == "undo":
        project.undo(key=key, action=event["undoes"])
    elif value == "rest":
        project.leave_rest_out(document, key=key)
    elif value == "skip":
        project.skip(document, event["sentence"], key=key)
    elif value in _VALUES:
        project.label(document, event["sentence"], _VALUES[value], key=key)
    else:
        raise SemisumError(f"{value!r} is not an answer.")


def _resume(ranking: Ranking, recent: list[Json]) -> str:
    """The document of the last answer if it is half done, or else the best one to ask about."""
    corpus = ranking.corpus
    for action in recent[:1]:
        if 0 < len(_questions(ranking, action["document"])) < PER_DOCUMENT:
            return str(action["document"])
    return [*_suggested(ranking, []), corpus.documents[0].id][0]


def _upcoming(ranking: Ranking, current: str, seen: list[str]) -> dict[str, list[int]]:
    """Documents not opened lately; in a small project, any other; and at last the same one."""
    choices = (_suggested(ranking, avoid) for avoid in ([current, *seen], [current], []))
    return next(filter(None, choices), {})


def _suggested(ranking: Ranking, avoid: list[str]) -> dict[str, list[int]]:
    """The next few documents, with their questions."""
    corpus, found = ranking.corpus, dict[str, list[int]]()
    for rows in islice(ranking.suggest(~corpus.mask(id for id in avoid if id in corpus)), AHEAD):
        found.setdefault(corpus.sentence(rows[0]).document, corpus.bounds.index[rows].tolist())
    return found


def _questions(ranking: Ranking, id: str) -> list[int]:
    first = islice(ranking.suggest(ranking.corpus.mask([id])), 1)
    return [ranking.corpus.sentence(row).index for rows in first for row in rows]


def _why(ranking: Ranking, id: str, index: int) -> Json:
    reasons = ranking.why(ranking.corpus.row(id, index))
    features = [(r.name, r.effect) for r in reasons if r.source == "feature"][:REASONS]
    phrases = [(f"“{r.name}”", r.effect) for r in reasons if r.source != "feature"][:REASONS]
    shown = sorted(features + phrases, key=lambda reason: -reason[1])
    return {"of": [id, index], "reasons": [(name, f"{effect:+.2f}") for name, effect in shown]}


def _view(ranking: Ranking, id: str, length: Length, questions: list[int] | None) -> Json:
    """What changes with each label. A character a sentence keeps it small for long documents."""
    corpus = ranking.corpus
    rows = corpus.rows(id)
    scores = ranking.scores(id)
    # Shades follow the rank, because methods score on different scales. Most have none.
    better = np.sort(-scores).searchsorted(-scores) / len(scores)
    shades = np.digitize(better, [0.35, 0.25, 0.17, 0.1, 0.05])
    return {
        "id": id,
        "shades": "".join(map(str, shades.tolist())),
        "marks": "".join(map(_MARKS.__getitem__, ranking.answers[rows].tolist())),
        "questions": sorted(questions or _questions(ranking, id)),
        "summary": [sentence.index for sentence in ranking.summary(id, length).sentences],
        "following": corpus.documents[(corpus.number(id) + 1) % len(corpus.documents)].id,
    }


def _text(document: Document) -> Json:
    return {
        "id": document.id,
        "title": document.title,
        "sentences": document.texts(),
        "paragraphs": document.paragraphs.tolist(),
    }


def _progress(ranking: Ranking) -> str:
    bounds, labeled = ranking.corpus.bounds, ranking.answers >= 0
    inside, labels = int((ranking.answers == IN).sum()), int(labeled.sum())
    documents = len(np.unique(bounds.document[labeled]))
    return (
        f"{labels:,} labeled ({inside:,} in, {labels - inside:,} out), "
        f"in {documents:,} of {len(bounds):,} documents"
    )
