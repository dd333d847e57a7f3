"""Measures of a ranking, as docs/methods.md defines them."""

import numpy as np

from semisum.arrays import IN, OUT, UNLABELED, Array, Bounds
from semisum.corpus import Corpus

SHARES = np.linspace(0.05, 1, 20)


def has_both_classes(truth: Array, bounds: Bounds) -> Array:
    """The documents that can tell a good ranking from a bad one."""
    return (bounds.sum(truth == IN) > 0) & (bounds.sum(truth == OUT) > 0)


def unseen(truth: Array, answers: Array, corpus: Corpus) -> Array:
    """The truth, without the documents in whose families the answers have labels."""
    seen = corpus.with_families(corpus.holding(np.flatnonzero(answers >= 0)))
    return np.where(seen[corpus.bounds.document], UNLABELED, truth).astype(truth.dtype)


class Judge:
    """Measures scores for `rows`: the sentences of these documents whose truth is known.

    No scores stand for a random order. Its expectation is exact, so the baseline has no luck in it.
    """

    def __init__(self, truth: Array, bounds: Bounds, documents: Array) -> None:
        self.rows = np.flatnonzero(documents[bounds.document] & (truth >= 0))
        self._truth = truth[self.rows].astype(float)
        self._bounds = Bounds(bounds.sum(truth >= 0)[documents])
        self._last: tuple[Array, Array] | None = None

    def average_precision(self, scores: Array | None) -> float:
        """The mean over documents of the mean precision at each wanted sentence's rank."""
        return float(self.average_precisions(scores).mean())

    def average_precisions(self, scores: Array | None) -> Array:
        bounds, wanted = self._bounds, self._bounds.sum(self._truth)
        if scores is None:
            others = (wanted - 1) / np.maximum(1, bounds.sizes - 1)
            harmonic = bounds.sum(1 / (bounds.index + 1))
            return np.asarray(others + (1 - others) * harmonic / bounds.sizes)
        hits = self._hits(scores)
        return np.asarray(bounds.sum(hits * bounds.cumsum(hits) / (bounds.index + 1)) / wanted)

    def precision_recall(self, scores: Array | None) -> tuple[Array, Array]:
        """Take a growing share of each document's ranking, and pool the counts."""
        bounds = self._bounds
        hits = bounds.mean(self._truth) if scores is None else self._hits(scores)
        taken = np.ceil(np.outer(SHARES, bounds.sizes) - 1e-9).astype(int)
        found = bounds.cumsum(hits)[bounds.starts + taken - 1].sum(axis=1)
        return found / taken.sum(axis=1), found / hits.sum()

    def extract(self, scores: Array, ratio: float | None = None) -> Array:
        """A mask of each document's best: that share, or as many as its reference has."""
        bounds, taken = self._bounds, np.empty(len(scores), dtype=bool)
        size = bounds.share(ratio) if ratio else bounds.sum(self._truth)[bounds.document]
        taken[self._order(scores)] = bounds.index < size
        return taken

    def agreement(self, taken: Array) -> dict[str, float]:
        """Of an extract with the truth, from counts pooled over the documents."""
        found = self._truth[taken].sum()
        return {
            "precision": float(found / taken.sum()),
            "recall": float(found / self._truth.sum()),
            "accuracy": float(np.mean(taken == self._truth)),
        }

    def _hits(self, scores: Array) -> Array:
        return np.asarray(self._truth[self._order(scores)])

    def _order(self, scores: Array) -> Array:
        """Each document's rows, best first. Ties are broken at random, never by position."""
        if self._last is None or not np.array_equal(self._last[0], scores):  # measures share one
            tie_break = np.random.default_rng(0).random(len(scores))
            self._last = scores.copy(), np.lexsort((tie_break, -scores, self._bounds.document))
        return self._last[1]
