"""From the project to the browser: what one annotator is shown, and asked next."""

import base64
from itertools import islice

import numpy as np

from semisum.actions import identity
from semisum.arrays import IN, OUT, SKIPPED, UNLABELED
from semisum.documents import Document
from semisum.errors import SemisumError
from semisum.exports.parts import whereabouts
from semisum.readers.speech import CLIP_TYPE
from semisum.selection import Length
from semisum.sessions import sessions
from semisum.suggestions import PER_DOCUMENT
from semisum.ui.labeler.events import Json
from semisum.ui.live import Live

AHEAD = 3  # documents sent before they are needed, so that no key waits for one
RECENT = 30  # actions from which the pace is measured
REASONS = 4  # features shown for a sentence, and as many phrases
_MARKS = {IN: "y", OUT: "n", SKIPPED: "s", UNLABELED: "."}
_CHECK = "A check document is read blind. The model is measured on it, and never learns from it."
_BESIDE_CHECK = "A copy of this, or a document of its group, is a check. A label here voids that."
_BLIND = "Others have labeled here too, so their answers, the shading and the summary are hidden."


def describe(
    live: Live, annotator: str, message: Json, linked: str | None, undone: Json | None = None
) -> Json:
    """What the browser needs to show its document and the next few."""
    screen = _Screen(live, annotator)
    corpus, wanted = screen.corpus, (message.get("document"), linked)
    with live.claims.lock:
        screen.taken = live.claims.of_others(identity(annotator))
        current = next((id for id in wanted if id in corpus), None) or screen.resume()
        upcoming = screen.upcoming(current, message.get("seen", []))
        live.claims.claim(identity(annotator), [current, *upcoming])
    touched = [event.get("document", "") for event in [*message.get("events", []), undone or {}]]
    shown = [id for id in dict.fromkeys([current, *upcoming, *touched]) if id in corpus]
    have = message.get("have", []) if message.get("revision") == screen.revision else []
    why, hear = (
        index if current == wanted[0] and index in range(len(corpus[current])) else None
        for index in (message.get("why"), message.get("hear"))
    )
    problem = screen.problem
    return {
        "fresh": screen.fresh,
        "warning": problem and f"The model could not be refitted ({problem}). Labels are saved.",
        "revision": screen.revision,
        "asked": message.get("document"),
        "current": current,
        "upcoming": list(upcoming),
        "views": [screen.view(id, upcoming.get(id)) for id in shown],
        "texts": [screen.text(corpus[id]) for id in shown if id not in have],
        "why": None if why is None else screen.why(current, why),
        "clip": None if hear is None else screen.clip(current, hear),
        "progress": screen.progress(),
    }


class _Screen:
    def __init__(self, live: Live, annotator: str) -> None:
        self._project, self._annotator = live.project, annotator
        while True:  # until no document came, went or changed in between
            self._ranking, self.fresh, self.problem = live.ranking()
            self.revision = self._project.state().version.documents[1]
            self.recent = self._project.recent_actions(RECENT, annotator)
            self._desk, self.corpus = self._project.desk(annotator), self._ranking.corpus
            if self._desk.corpus is self.corpus:
                break
        self.taken: set[str] = set()  # open in other browsers

    def resume(self) -> str:
        """The document of the last answer if it is half done, or else the best one to ask about."""
        last = [action.document for action in self.recent[:1] if action.document is not None]
        if last and 0 < len(self._questions(last[0])) < PER_DOCUMENT:
            return last[0]
        return [*self._suggested([]), *last, self.corpus.documents[0].id][0]

    def upcoming(self, current: str, seen: list[str]) -> dict[str, list[int]]:
        """Documents not opened lately; in a small project, any other; and at last the same one."""
        hidden = self._desk.hidden  # a shared document comes back when others answer more of it
        seen = [id for id in seen if id in self.corpus and not hidden[self.corpus.number(id)]]
        choices = (self._suggested(avoid) for avoid in ([current, *seen], [current], []))
        return next(filter(None, choices), {})

    def view(self, id: str, questions: list[int] | None) -> Json:
        """What changes with each label. A character a sentence keeps it small."""
        corpus, rows, number = self.corpus, self.corpus.rows(id), self.corpus.number(id)
        marks, is_check = self._desk.own[rows], bool(self._desk.checks[number])
        if is_check:
            marks = np.full_like(marks, UNLABELED)
            marks[self._project.picks(id, self._annotator)] = IN
        shades, summary = np.zeros(len(marks), dtype=int), []
        if not self._is_blind(id):
            # Shades follow the rank, because methods score on different scales. Most have none.
            scores = self._ranking.scores(id)
            better = np.sort(-scores).searchsorted(-scores) / len(scores)
            shades = np.digitize(better, [0.35, 0.25, 0.17, 0.1, 0.05])
            summary = self._ranking.summary(id, Length(self._project.summary_sentences)).sentences
        return {
            "id": id,
            "check": is_check,
            "finished": is_check and id in self._project.checks(self._annotator),
            "note": self._note(number),
            "shades": "".join(map(str, shades.tolist())),
            "marks": "".join(map(_MARKS.__getitem__, marks.tolist())),
            "questions": sorted(questions or self._questions(id)),
            "summary": [sentence.index for sentence in summary],
            "following": corpus.documents[(number + 1) % len(corpus.documents)].id,
        }

    def text(self, document: Document) -> Json:
        return {
            "id": document.id,
            "title": document.title,
            "sentences": document.texts(),
            "spans": document.spans.tolist(),
            "paragraphs": document.paragraphs.tolist(),
            "asides": document.asides(),
            "where": _landmarks(document),
            "audio": document.id in self._project.recorded(),
        }

    def why(self, id: str, index: int) -> Json:
        reasons = [] if self._is_blind(id) else self._ranking.why(self.corpus.row(id, index))
        features = [(r.name, r.effect) for r in reasons if r.source == "feature"][:REASONS]
        phrases = [(f"“{r.name}”", r.effect) for r in reasons if r.source != "feature"][:REASONS]
        shown = sorted(features + phrases, key=lambda reason: -reason[1])
        return {"of": [id, index], "reasons": [(name, f"{effect:+.2f}") for name, effect in shown]}

    def clip(self, id: str, index: int) -> Json:
        try:
            audio = self._project.audio(id, index)
        except SemisumError as error:
            return {"of": [id, index], "problem": str(error)}
        source = audio and f"data:{CLIP_TYPE};base64,{base64.b64encode(audio).decode()}"
        return {"of": [id, index], "source": source}

    def progress(self) -> str:
        own, bounds = self._desk.own, self.corpus.bounds
        rows = np.flatnonzero(own >= 0)
        inside, documents = int(own[rows].sum()), len(np.unique(bounds.document[rows]))
        text = (
            f"{len(rows):,} labeled ({inside:,} in, {len(rows) - inside:,} out), "
            f"in {documents:,} of {len(bounds):,} documents"
        )
        if (latest := sessions(self.recent)[-1:]) and len(latest[0].actions) > 5 and latest[0].pace:
            text += f" · {latest[0].pace:.0f} a minute"
        return text

    def _note(self, number: int) -> str:
        if self._desk.checks[number]:
            return _CHECK
        if self._desk.beside_checks[number]:
            return _BESIDE_CHECK
        return _BLIND if self._desk.theirs[number] else ""

    def _is_blind(self, id: str) -> bool:
        number = self.corpus.number(id)
        return bool(self._desk.checks[number] or self._desk.theirs[number])

    def _suggested(self, avoid: list[str]) -> dict[str, list[int]]:
        """The next few documents, with their questions. Among others, fewer are held back."""
        corpus, found = self.corpus, dict[str, list[int]]()
        taken = corpus.mask(id for id in self.taken if id in corpus)
        allowed = ~corpus.mask(avoid) & (~taken | self._desk.hidden)
        questions = self._desk.questions(self._ranking, allowed, borrow=not self.taken)
        for rows in islice(questions, AHEAD - bool(self.taken)):
            found.setdefault(corpus.sentence(rows[0]).document, corpus.bounds.index[rows].tolist())
        return found

    def _questions(self, id: str) -> list[int]:
        first = islice(self._desk.questions(self._ranking, self.corpus.mask([id]), borrow=True), 1)
        return [self.corpus.sentence(row).index for rows in first for row in rows]


def _landmarks(document: Document) -> dict[int, str]:
    """The speaker, time and page, at each sentence that starts a turn or a page."""
    none = [None] * len(document)
    spoken = document.paragraphs.tolist() if document.times else none
    keys = list(zip(document.speakers or none, document.pages or none, spoken, strict=True))
    starts = (i for i, key in enumerate(keys) if not i or key != keys[i - 1])
    return {i: where for i in starts if (where := whereabouts(document.sentence(i)))}
