"""Questions and answers."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import TYPE_CHECKING

import numpy as np

from semisum.actions import Entry, Kind, answer_of
from semisum.arrays import IN, OUT, SKIPPED, UNLABELED, Array
from semisum.assignment import Desk
from semisum.corpus import Corpus
from semisum.documents import Sentence
from semisum.project.acting import Acting
from semisum.project.base import DEFAULT_ANNOTATOR

if TYPE_CHECKING:
    import pandas as pd


class Labels(Acting):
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
            own = self._answers.own(self._voice(Kind.LABEL, annotator))
            rest = np.flatnonzero(own[corpus.rows(document)] < 0).tolist()
            self.record([entry(corpus, document, i, OUT) for i in rest], annotator, key)

    def labels(self, checks: bool = False, final: bool = False) -> "pd.DataFrame":
        """Each annotator's current labels, in the order they were given.

        With `final`, each sentence has one: the label that trains.
        """
        import pandas as pd  # slow to import

        with self._current() as corpus:
            answers = self._answers
            given = answers.final_labels() if final else answers.labels(Kind.LABEL, Kind.SETTLEMENT)
            labels = self._in_order(chain(given, answers.labels(Kind.CHECK) if checks else []))
        rows = []
        for row, (action, answered) in labels:
            s, name = corpus.sentence(row), action.voice.name
            is_in = answered.answer == IN
            rows.append((s.document, s.index, is_in, name, action.time, s.text, s.start, s.end))
        columns = ["document", "index", "label", "annotator", "time", "text", "start", "end"]
        return pd.DataFrame(rows, columns=columns).astype({"index": int, "label": bool})

    def desk(self, annotator: str | None) -> Desk:
        """With no name, everyone's answers count as one person's."""
        with self._current() as corpus:
            answers = self._answers
            own, others = answers.training, np.zeros(0, dtype=int)
            if annotator is not None:
                own = answers.own(self._voice(Kind.LABEL, annotator))
                others = np.flatnonzero(answers.voters > (own != UNLABELED))
            return Desk(corpus, own.copy(), others, self._for_checks(corpus), self.overlap)

    def _for_checks(self, corpus: Corpus) -> Array:
        """The documents that are checked, or are being checked and have taught nothing."""
        drawn = corpus.mask(id for id in self._store.setting("drawn", {}) if id in corpus)
        begun = drawn | corpus.holding(list(self._answers.picked))
        if begun.any():
            begun &= ~self._taught(corpus)
        return np.asarray(begun | self._checked(corpus))

    def _checked(self, corpus: Corpus) -> Array:
        return np.asarray(self._answers.checks[corpus.bounds.starts] != UNLABELED)

    def _taught(self, corpus: Corpus) -> Array:
        """The documents that have labels outside a check, and their families."""
        is_answered = (self._answers.voters > 0) | (self._answers.training >= 0)
        answered = corpus.holding(np.flatnonzero(is_answered))
        return corpus.with_families(answered & ~self._checked(corpus))


def entry(corpus: Corpus, document: str, index: int, answer: int) -> Entry:
    sentence = corpus.sentence(corpus.row(document, index))
    return Entry(document, sentence.start, sentence.end, answer)
