"""Documents that are read in full and blind, to measure the model on."""

import zlib
from collections.abc import Iterable

import numpy as np

from semisum.actions import Entry, Kind, identity
from semisum.arrays import IN, OUT, UNLABELED
from semisum.assignment import check_order
from semisum.corpus import Corpus
from semisum.errors import SemisumError
from semisum.project.base import DEFAULT_ANNOTATOR
from semisum.project.labels import Labels


class Checks(Labels):
    def next_check(self, annotator: str = DEFAULT_ANNOTATOR) -> str | None:
        """A randomly drawn document to read blind, the same until it is checked; or None."""
        with self._current(write=True) as corpus:
            order = check_order(corpus, self._taught(corpus), zlib.crc32(self.id.encode()))
            checked = self._checked(corpus)
            waiting = [corpus.documents[number].id for number in order if not checked[number]]
            drawn = self._store.setting("drawn", {})  # for whom each document was drawn
            voice = self._voice(Kind.PICK, annotator)
            begun = corpus.holding(np.flatnonzero(self._answers.own(voice) == IN))
            for id in waiting:
                is_theirs = id in drawn and identity(drawn[id]) == identity(annotator)
                if is_theirs or begun[corpus.number(id)]:
                    return id
            new = next((id for id in waiting if id not in drawn), None)
            if new is not None:
                self._store.set("drawn", drawn | {new: annotator})
            return new

    def check(
        self,
        document: str,
        indices: Iterable[int],
        annotator: str = DEFAULT_ANNOTATOR,
        key: str | None = None,
    ) -> None:
        """Give a document's whole summary. It is measured on, and never trained on."""
        with self._current(write=True) as corpus:
            first = corpus.rows(document).start
            picks = {corpus.row(document, index) - first for index in indices}
            self._require_unseen(corpus, document)
            spans = enumerate(corpus[document].spans.tolist())
            entries = [Entry(document, a, b, IN if i in picks else OUT) for i, (a, b) in spans]
            self.record(entries, annotator, key, Kind.CHECK)

    def record_pick(
        self, document: str, span: tuple[int, int], picked: bool, annotator: str, key: str
    ) -> None:
        """Change one sentence of a check. Until the check is finished, no figure counts it."""
        with self._current(write=True):
            if document in self.checks(annotator):
                kind, passed = Kind.CHECK, OUT
            else:
                kind, passed = Kind.PICK, UNLABELED
            self.record([Entry(document, *span, IN if picked else passed)], annotator, key, kind)

    def picks(self, document: str, annotator: str = DEFAULT_ANNOTATOR) -> list[int]:
        """The annotator's picks in a check, finished or not."""
        with self._current() as corpus:
            if (finished := self.checks(annotator).get(document)) is not None:
                return finished
            own = self._answers.own(self._voice(Kind.PICK, annotator))
            return np.flatnonzero(own[corpus.rows(document)] == IN).tolist()

    def checks(self, annotator: str = DEFAULT_ANNOTATOR) -> dict[str, list[int]]:
        """The annotator's picks in each document that they have checked."""
        with self._current() as corpus:
            own, bounds = self._answers.own(self._voice(Kind.CHECK, annotator)), corpus.bounds
            return {
                corpus.documents[number].id: np.flatnonzero(own[bounds.rows(number)] == IN).tolist()
                for number in np.flatnonzero(own[bounds.starts] != UNLABELED).tolist()
            }

    def _require_unseen(self, corpus: Corpus, document: str) -> None:
        trained = corpus.holding(np.flatnonzero(self._answers.training >= 0))
        if corpus.with_families(trained)[corpus.number(document)]:
            raise SemisumError(
                f"The model has learned from {document!r}, a copy of it, or its group. "
                "Check another."
            )
