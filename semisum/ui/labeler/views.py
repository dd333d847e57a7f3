"""From the project to the browser: what one annotator is shown, and asked next."""

from itertools import islice

import numpy as np

from semisum.core.kinds import KIND_NAMES
from semisum.core.labels import IN, LABELS, OUT, UNLABELED, Kind, is_label
from semisum.core.names import identity
from semisum.formats.summaries.parts import NOTHING
from semisum.labeling.sessions import sessions_of
from semisum.learning.methods.explanation import SMALL_WORDS
from semisum.learning.methods.fit import Reason
from semisum.learning.selection import Length
from semisum.learning.suggestions import PER_DOCUMENT
from semisum.project import finding
from semisum.text.words import words
from semisum.ui.labeler import searches, texts
from semisum.ui.labeler.events import MARKS, Json
from semisum.ui.open_project import OpenProject

AHEAD = 3  # documents sent before they are needed, so that no key waits for one
RECENT = 30  # actions from which the pace is measured
REASONS = 3  # features shown for a sentence, and as many phrases
EXAMPLES = 2  # of the annotator's answers, shown beside those
RUN_OF_NOES = 8  # after so many, the page offers other ways to find a "yes"
PLENTY = 10  # "yes" answers, with which a run of "no" only means that the rest are hard to find
PACE_ACTIONS = 6  # at least, before a pace is shown
SHADES = [0.35, 0.25, 0.17, 0.1, 0.05]  # a sentence is shaded once more within each top share
_CHECK = "A check document is read blind. The model is measured on it, and never learns from it."
_BESIDE_CHECK = "A copy of this, or a document of its group, is a check. A label here voids that."
_BLIND = "Others have labeled here too, so their answers, the shading and the summary are hidden."


def describe(
    opened: OpenProject,
    annotator: str,
    message: Json,
    linked: str | None,
    undone: Json | None = None,
    question: str | None = None,
) -> Json:
    """What the browser needs to show its document and the next few."""
    screen = _Screen(opened, annotator, question)
    claims = opened.claims[screen.question]
    corpus = screen.corpus
    asked = message.get("document")
    with claims.lock:
        screen.taken = claims.of_others(identity(annotator))
        current = next((id for id in (asked, linked) if id in corpus), None) or screen.resume()
        upcoming = screen.upcoming(current, message.get("seen", []))
        claims.claim(identity(annotator), [current, *upcoming])
    touched = [event.get("document", "") for event in [*message.get("events", []), undone or {}]]
    wanted = [current, *upcoming, *touched, *message.get("ahead", [])]
    shown = [id for id in dict.fromkeys(wanted) if id in corpus]
    indices = range(len(corpus[current]) if current == asked else 0)  # that it may ask about
    why = message.get("why", -1)
    problem = screen.problem
    return {
        "fresh": screen.fresh,
        "warning": problem and f"The model could not be refitted ({problem}). Labels are saved.",
        "revision": screen.revision,
        "asked": asked,
        "current": current,
        "upcoming": list(upcoming),
        "views": [screen.view(id, upcoming.get(id)) for id in shown],
        "texts": texts.missing(screen.snapshot, shown, message),
        "why": screen.why(current, why) if why in indices else None,
        "clip": texts.clip(opened.file, screen.snapshot, message),
        "found": screen.found(query) if (query := message.get("find")) else None,
        "progress": screen.progress(),
        "reading": opened.reading.status,
        "stuck": screen.is_stuck(),
    }


class _Screen:
    def __init__(self, opened: OpenProject, annotator: str, question: str | None) -> None:
        self.snapshot = opened.snapshot(question)
        self.question = self.snapshot.question
        self._annotator = self.snapshot.annotator(annotator)
        self._assignment = self.snapshot.assignment(annotator)
        self._ranking, self.fresh, self.problem = opened.ranking(self.snapshot)
        self.corpus = self.snapshot.corpus
        self.revision = self.snapshot.corpus_version.revision
        self.recent = self._annotator.recent_actions(RECENT)
        self.taken: set[str] = set()  # open in other browsers

    def _length(self) -> Length:
        """For a moment after a change of method, the scores may still be those of another."""
        has_chances = self._ranking.scoped.calibration is not None
        return self.snapshot.shown_length if has_chances else self.snapshot.length()

    def resume(self) -> str:
        """The document of the last answer if it is half done, or else the best one to ask about."""
        last = self.recent[0].document if self.recent else None
        if last is not None and 0 < len(self._suggestions(last)) < PER_DOCUMENT:
            return last
        otherwise = self.corpus.documents[0].id if last is None else last
        return next(iter(self._suggested([])), otherwise)

    def upcoming(self, current: str, seen: list[str]) -> dict[str, list[int]]:
        """Documents not opened lately; in a small project, any other; and at last the same one."""
        # A shared document comes back when others answer more of it.
        hidden = self._assignment.hidden
        seen = [id for id in seen if id in self.corpus and not hidden[self.corpus.number(id)]]
        choices = (self._suggested(avoid) for avoid in ([current, *seen], [current], []))
        return next(filter(None, choices), {})

    def view(self, id: str, suggestions: list[int] | None) -> Json:
        """What changes with each label. A character a sentence keeps it small."""
        corpus = self.corpus
        rows = self.corpus.rows(id)
        number = self.corpus.number(id)
        marks = self._assignment.own[rows]
        is_check = bool(self._assignment.checks[number])
        if is_check:
            marks = np.full_like(marks, UNLABELED)
            marks[self._annotator.picks(id)] = IN
        shades = np.zeros(len(marks), dtype=int)
        summary = []
        if not self._is_blind(id):
            # Shades follow the rank, because methods score on different scales. Most have none.
            indices = self._ranking.summarizer.scope.indices(number)
            scores = self._ranking.scores(id)[indices]
            better = np.sort(-scores).searchsorted(-scores) / len(scores)
            shades[indices] = np.digitize(better, SHADES)
            summary = self._ranking.summary(id, self._length()).sentences
        return {
            "id": id,
            "check": is_check,
            "finished": is_check and self._annotator.has_checked(id),
            "note": self._note(number) or ("" if summary else f"{NOTHING}."),
            "apart": self._kinds_apart(id),
            "shades": "".join(map(str, shades.tolist())),
            "marks": "".join(map(MARKS.__getitem__, marks.tolist())),
            "suggestions": sorted(suggestions or self._suggestions(id)),
            "summary": [sentence.index for sentence in summary],
            "following": corpus.documents[(number + 1) % len(corpus.documents)].id,
        }

    def _kinds_apart(self, id: str) -> list[str]:
        rows = self.corpus.rows(id)
        kinds = self.corpus.kinds[rows][~self.snapshot.summarizer.scope.holds[rows]]
        return [list(KIND_NAMES.values())[kind] for kind in np.unique(kinds)]

    def why(self, id: str, index: int) -> Json:
        if self._is_blind(id):
            return {"of": [id, index], "reasons": [], "examples": []}
        row = self.corpus.row(id, index)
        shown = _most_telling(self._ranking.why(row))
        examples = finding.examples(self.snapshot, row, self._assignment.own, EXAMPLES)
        return {
            "of": [id, index],
            "reasons": [(reason.name, f"{reason.effect:+.2f}") for reason in shown],
            "examples": [(e.sentence.text, MARKS[IN if e.label else OUT]) for e in examples],
        }

    def found(self, query: Json) -> Json:
        return searches.found(self.snapshot, query, self._assignment)

    def is_stuck(self) -> bool:
        """Whether their last labels were all "no". "No to the rest" says nothing about that."""
        single = [a for a in self.recent if a.kind is Kind.LABEL and len(a.entries) == 1]
        answers = [action.entries[0].answer for action in single]
        labels = [answer for answer in answers if answer in LABELS]
        has_few = np.count_nonzero(self.snapshot.answers.training == IN) < PLENTY
        return bool(has_few) and labels[:RUN_OF_NOES] == [OUT] * RUN_OF_NOES

    def progress(self) -> str:
        own = self._assignment.own
        bounds = self.corpus.bounds
        rows = np.flatnonzero(is_label(own))
        inside = np.count_nonzero(own[rows] == IN)
        documents = len(np.unique(bounds.document[rows]))
        text = (
            f"{len(rows):,} labeled ({inside:,} yes, {len(rows) - inside:,} no), "
            f"in {documents:,} of {len(bounds):,} documents"
        )
        latest = next(reversed(sessions_of(self.recent)), None)
        if latest and len(latest.actions) >= PACE_ACTIONS and latest.pace:
            text += f" · {latest.pace:.0f} a minute"
        return text

    def _note(self, number: int) -> str:
        if self._assignment.checks[number]:
            return _CHECK
        if self._assignment.beside_checks[number]:
            return _BESIDE_CHECK
        return _BLIND if self._assignment.theirs[number] else ""

    def _is_blind(self, id: str) -> bool:
        number = self.corpus.number(id)
        return bool(self._assignment.checks[number] or self._assignment.theirs[number])

    def _suggested(self, avoid: list[str]) -> dict[str, list[int]]:
        """The next few documents, with their suggestions. Among others, fewer are held back."""
        corpus = self.corpus
        found = dict[str, list[int]]()
        taken = corpus.mask(id for id in self.taken if id in corpus)
        allowed = ~corpus.mask(avoid) & (~taken | self._assignment.hidden)
        suggestions = self._assignment.suggestions(self._ranking, allowed, borrow=not self.taken)
        count = AHEAD - 1 if self.taken else AHEAD
        for rows in islice(suggestions, count):
            found.setdefault(corpus.sentence(rows[0]).document, corpus.bounds.index[rows].tolist())
        return found

    def _suggestions(self, id: str) -> list[int]:
        batches = self._assignment.suggestions(self._ranking, self.corpus.mask([id]), borrow=True)
        return [self.corpus.sentence(row).index for row in next(batches, ())]


def _most_telling(reasons: list[Reason]) -> list[Reason]:
    """A few features and phrases, from what raises the score most to what lowers it."""
    features = [r for r in reasons if r.source == "feature" and r.name != SMALL_WORDS]
    phrases: dict[str, Reason] = {}  # by their last word: "the fee" adds nothing to "fee"
    for reason in reasons:
        if reason.source != "feature":
            last_word = words(reason.name)[-1]
            phrases.setdefault(last_word, reason._replace(name=f"“{reason.name}”"))
    shown = features[:REASONS] + list(phrases.values())[:REASONS]
    return sorted(shown, key=lambda reason: -reason.effect)
