"""Questions and answers."""

import uuid
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import chain, islice
from typing import TYPE_CHECKING

import numpy as np

from semisum.answers import CHECK, is_person
from semisum.arrays import IN, OUT, SKIPPED, UNLABELED, Array
from semisum.assignment import Desk
from semisum.corpus import Corpus
from semisum.documents import Action, Entry, Sentence
from semisum.errors import SemisumError
from semisum.project.base import DEFAULT_ANNOTATOR, Base

if TYPE_CHECKING:
    import pandas as pd


class Labels(Base):
    def suggest(
        self, count: int = 3, documents: Iterable[str] | None = None, annotator: str | None = None
    ) -> list[Sentence]:
        """The sentences most worth asking about. A named annotator gets no one else's documents."""
        while (ranking := self.ranking()).corpus is not (desk := self.desk(annotator)).corpus:
            pass  # documents came or went during the fit
        corpus, ids = ranking.corpus, [documents] if isinstance(documents, str) else documents
        allowed = ~corpus.mask([]) if ids is None else corpus.mask(ids)
        rows = chain.from_iterable(desk.questions(ranking, allowed))
        return [corpus.sentence(row) for row in islice(rows, max(0, count))]

    def label(
        self,
        document: str,
        index: int,
        value: bool | None,
        annotator: str = DEFAULT_ANNOTATOR,
        key: str | None = None,
    ) -> None:
        """Put a sentence in (True), leave it out (False), or clear its label (None)."""
        self.record([entry(self.corpus, document, index, answer_of(value))], annotator, key)

    def skip(
        self, document: str, index: int, annotator: str = DEFAULT_ANNOTATOR, key: str | None = None
    ) -> None:
        """Leave a sentence unlabeled, and do not suggest it again."""
        self.record([entry(self.corpus, document, index, SKIPPED)], annotator, key)

    def leave_rest_out(
        self, document: str, annotator: str = DEFAULT_ANNOTATOR, key: str | None = None
    ) -> None:
        """Label "out" what the annotator has not labeled. One undo takes it all back."""
        with self._current(write=True) as corpus:
            rest = np.flatnonzero(self._answers.own(annotator)[corpus.rows(document)] < 0).tolist()
            self.record([entry(corpus, document, i, OUT) for i in rest], annotator, key)

    def undo(
        self, annotator: str = DEFAULT_ANNOTATOR, key: str | None = None, action: str | None = None
    ) -> None:
        """Take back the annotator's latest action, or the one with the key `action`."""
        with self._current(write=True):
            target = action or next((a.key for a in self.recent_actions(1, annotator)), None)
            if target in self._answers.standing:
                self._append([], annotator, key, undoes=target)

    def recent_actions(self, count: int, annotator: str = DEFAULT_ANNOTATOR) -> list[Action]:
        """What undo would take back, latest first."""
        with self._current():
            latest_first = reversed(self._answers.standing.values())
            own = (a for a in latest_first if a.annotator.removeprefix(CHECK) == annotator)
            return list(islice(own, count))

    def labels(self, checks: bool = False) -> "pd.DataFrame":
        """Each annotator's current labels, in the order they were given."""
        import pandas as pd  # slow to import

        with self._current() as corpus:
            labels = self._answers.labels(checks)
        rows = []
        for row, label, action in labels:
            s = corpus.sentence(row)
            rows.append(
                (s.document, s.index, label, action.annotator, action.time, s.text, s.start, s.end)
            )
        columns = ["document", "index", "label", "annotator", "time", "text", "start", "end"]
        return pd.DataFrame(rows, columns=columns).astype({"index": int, "label": bool})

    def record(self, entries: list[Entry], annotator: str, key: str | None = None) -> None:
        """Store answers by their characters, so that a split or a join cannot move them."""
        check_name(annotator)
        with self._current(write=True) as corpus:
            for document, start, end, _ in entries:
                if not 0 <= start <= end <= len(corpus[document].text):
                    raise SemisumError(f"{document!r} has no characters {start} to {end}.")
            self._append(entries, annotator, key)

    def desk(self, annotator: str | None) -> Desk:
        """With no name, everyone's answers count as one person's."""
        with self._current() as corpus:
            answers = self._answers
            own, others = answers.training, np.zeros(0, dtype=int)
            if annotator is not None:
                own = answers.own(annotator)
                others = np.flatnonzero(answers.voters > (own != UNLABELED))
            return Desk(corpus, own.copy(), others, self._for_checks(corpus), self.overlap)

    def _for_checks(self, corpus: Corpus) -> Array:
        """The documents that are checked, or drawn for a check and still unlabeled."""
        drawn = (id for id in self._store.settings().get("drawn", {}).values() if id in corpus)
        mask = corpus.mask(id for id in drawn if not self._answers.voters[corpus.rows(id)].any())
        return np.asarray(mask | (self._answers.checks[corpus.bounds.starts] != UNLABELED))

    def _append(
        self, entries: list[Entry], annotator: str, key: str | None, undoes: str | None = None
    ) -> None:
        time = datetime.now(UTC).isoformat(timespec="milliseconds")
        self._store.append(Action(key or uuid.uuid4().hex, annotator, time, entries, undoes))


def entry(corpus: Corpus, document: str, index: int, answer: int) -> Entry:
    sentence = corpus.sentence(corpus.row(document, index))
    return Entry(document, sentence.start, sentence.end, answer)


def answer_of(value: bool | None) -> int:
    if value not in (True, False, None):
        raise SemisumError(f"A label is True, False or None, not {value!r}.")
    return UNLABELED if value is None else IN if value else OUT


def check_name(annotator: str) -> None:
    if not isinstance(annotator, str) or not is_person(annotator):
        raise SemisumError(f"{annotator!r} cannot be an annotator's name.")
