"""The sentences that a learner sees: those of the kinds that are wanted."""

from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array, Bounds, Part
from semisum.core.corpus import Corpus
from semisum.core.kinds import Kinds
from semisum.core.labels import OUT, UNLABELED
from semisum.learning.methods.fit import Explanation, Fit, Reason, Score

SET_ASIDE = Reason("Its kind of text is set aside", -1)


class Scope:
    """Its `corpus` has the same documents as the whole one, without the other sentences."""

    def __init__(self, whole: Corpus, kinds: Kinds) -> None:
        self._whole = whole.bounds
        self.holds = whole.taking_part(kinds)  # a mask of the whole corpus's rows
        self.is_whole = bool(self.holds.all())
        self.corpus = whole
        if not self.is_whole:
            self.corpus = Corpus(
                document.reordered(self.indices(number).tolist()) if document.kinds else document
                for number, document in enumerate(whole.documents)
            )
        self.rows = np.flatnonzero(self.holds)

    def indices(self, document: int) -> Array:
        """Where its sentences stand in the whole document."""
        return np.flatnonzero(self.holds[self._whole.rows(document)])

    def narrowed(self, column: Array) -> Array:
        return column if self.is_whole else column[self.rows]

    def to_measure(self, truth: Array) -> Array:
        """Without the "out" sentences that are set aside, which would handicap only a baseline."""
        return np.where(self.holds | (truth != OUT), truth, UNLABELED).astype(truth.dtype)

    def widened(self, fit: Fit) -> Fit:
        """A fit to its corpus, as one to the whole. What is set aside scores lowest."""
        if self.is_whole:
            return fit
        return Fit(
            self._whole,
            self._widened(fit.scores_of),
            self._widened(fit.without_cem),
            history=fit.history,
            explanation=fit.explanation and _Widened(self, fit.explanation),
        )

    def _widened(self, score: Score) -> Score:
        def widened(part: Part) -> Array:
            inner = self.corpus.bounds.part(_documents_of(part, self._whole))
            known = score(inner)
            lowest = -inner.bounds.maximum(-known)
            scores = np.repeat(lowest + SET_ASIDE.effect, part.bounds.sizes).astype(float)
            scores[self.holds[part.rows]] = known
            return scores

        return widened


def _documents_of(part: Part, bounds: Bounds) -> Array | None:
    """None stands for all."""
    if isinstance(part.rows, slice):
        return None
    return np.asarray(bounds.document[part.rows[part.bounds.starts]])


class _Widened(NamedTuple):
    scope: Scope
    inner: Explanation

    def why(self, row: int) -> list[Reason]:
        if not self.scope.holds[row]:
            return [SET_ASIDE]
        return self.inner.why(int(self.scope.rows.searchsorted(row)))

    def learned(self) -> list[Reason]:
        return self.inner.learned()
