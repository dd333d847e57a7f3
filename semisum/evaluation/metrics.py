"""Measures of a ranking, as docs/methods.md defines them."""

import numpy as np

from semisum.core.arrays import EPSILON, Array, Bounds
from semisum.core.corpus import Corpus
from semisum.core.labels import IN, OUT, UNLABELED, is_label

# The first is one sentence, and the next few matter where a long document has one that is wanted.
SHARES = np.array([1e-7, 0.005, 0.01, 0.02, 0.03, *np.linspace(0.05, 1, 20)])


def has_both_classes(truth: Array, bounds: Bounds) -> Array:
    """The documents that can tell a good ranking from a bad one."""
    return (bounds.sum(truth == IN) > 0) & (bounds.sum(truth == OUT) > 0)


def unseen(truth: Array, answers: Array, corpus: Corpus) -> Array:
    """The truth, without the documents in whose families the answers have labels."""
    seen = corpus.learned_from(answers)
    return np.where(seen[corpus.bounds.document], UNLABELED, truth).astype(truth.dtype)


class Evaluator:
    """Measures scores for `rows`: the sentences of these documents whose truth is known.

    No scores stand for a random order. Its expectation is exact, so the baseline has no luck in it.
    """

    def __init__(self, truth: Array, bounds: Bounds, documents: Array) -> None:
        self.rows = np.flatnonzero(documents[bounds.document] & is_label(truth))
        self._truth = truth[self.rows].astype(float)
        self._bounds = Bounds(bounds.sum(is_label(truth))[documents])
        self._last_scores = np.zeros(0)
        self._last_order = np.zeros(0, dtype=np.int64)

    def average_precision(self, scores: Array | None, truth: Array | None = None) -> float:
        """The mean over documents of the mean precision at each wanted sentence's rank.

        Here and below, `truth` is another one for the same rows.
        """
        return float(self.average_precisions(scores, truth).mean())

    def average_precisions(self, scores: Array | None, truth: Array | None = None) -> Array:
        """Of the documents that have a wanted sentence."""
        bounds = self._bounds
        hits = self._hits(scores, truth)
        wanted = bounds.sum(hits).round()
        if scores is None:
            others = (wanted - 1) / np.maximum(1, bounds.sizes - 1)
            harmonic = bounds.sum(1 / (bounds.index + 1))
            each = others + (1 - others) * harmonic / bounds.sizes
        else:
            sums = bounds.sum(hits * bounds.cumsum(hits) / (bounds.index + 1))
            each = sums / np.maximum(1, wanted)
        return np.asarray(each[wanted > 0])

    def precision_recall(
        self, scores: Array | None, truth: Array | None = None
    ) -> tuple[Array, Array]:
        """Take a growing share of each document's ranking, and pool the counts."""
        found, taken = (each.sum(axis=1) for each in self.counts(scores, truth))
        return found / taken, found / found[-1]

    def counts(self, scores: Array | None, truth: Array | None = None) -> tuple[Array, Array]:
        """For each share and document, the wanted sentences that are taken, and all that are."""
        bounds = self._bounds
        taken = np.ceil(np.outer(SHARES, bounds.sizes) - EPSILON).astype(int)
        return bounds.cumsum(self._hits(scores, truth))[bounds.starts + taken - 1], taken

    def extract(self, scores: Array, ratio: float | None = None) -> Array:
        """A mask of each document's best: that share, or as many as its reference has."""
        bounds = self._bounds
        taken = np.empty(len(scores), dtype=bool)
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

    def _hits(self, scores: Array | None, truth: Array | None) -> Array:
        truth = self._truth if truth is None else truth
        return self._bounds.mean(truth) if scores is None else truth[self._order(scores)]

    def _order(self, scores: Array) -> Array:
        """Each document's rows, best first. Ties are broken at random, never by position."""
        if not np.array_equal(self._last_scores, scores):  # several measures share one order
            tie_break = np.random.default_rng(0).random(len(scores))
            self._last_order = np.lexsort((tie_break, -scores, self._bounds.document))
            self._last_scores = scores.copy()
        return self._last_order
