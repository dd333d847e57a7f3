"""One question's best sentences in all documents, with those that say the same thing together."""

from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array, highest, thinning
from semisum.core.labels import OUT
from semisum.core.threads import one_thread
from semisum.learning.repeats import Repeats
from semisum.learning.selection import DEFAULT_SENTENCES
from semisum.learning.summarizer import Ranking

BEST = 500  # candidates that may open a point
SPREAD = 500  # and others from all ranks, in case the best all say the same
ORDINARY = 2000  # sentences from anywhere, which show that a capitalized word is no name
STRETCH = 20_000  # rows that are compared at once


class Point(NamedTuple):
    rows: Array  # best first
    documents: int  # that have one of them


@one_thread()
def points(ranking: Ranking, allowed: Array, reach: int, count: int) -> list[Point]:
    """At most so many, the best first, from the documents in a mask. No row is in two.

    A match opens a point. Every sentence that says the same joins it, unless it is labeled "out".
    """
    scope = ranking.summarizer.scope
    bounds = scope.corpus.bounds
    is_open = allowed[bounds.document] & (scope.narrowed(ranking.answers) != OUT)
    if count < 1 or not is_open.any():
        return []
    scores = ranking.scoped.scores
    pool = _pool(np.flatnonzero(is_open & _candidates(ranking, reach)), scores)
    if not len(pool):
        return []
    sample = np.union1d(pool, np.arange(bounds.total)[thinning(bounds.total, ORDINARY)])
    repeats = Repeats(ranking.summarizer.features, ranking.scoped.meaning, sample)
    openers = _openers(pool, repeats, count)
    found = []
    for rows in _groups(openers, is_open, repeats):
        best_first = rows[highest(scores[rows], len(rows))]
        found.append(Point(scope.rows[best_first], len(np.unique(bounds.document[rows]))))
    return found


def _candidates(ranking: Ranking, reach: int) -> Array:
    """A mask of the scope's rows: the matches, or with no chances each document's best few."""
    if ranking.scoped.calibration:
        return ranking.summarizer.scope.narrowed(ranking.matches(reach))
    ranks = ranking.scoped.bounds.rank(ranking.scoped.scores)
    return ranks < max(1, DEFAULT_SENTENCES + reach)


def _pool(candidates: Array, scores: Array) -> Array:
    """A bounded number of them, best first."""
    best, others = np.split(candidates[highest(scores[candidates], len(candidates))], [BEST])
    return np.concatenate([best, others[thinning(len(others), SPREAD)]])


def _openers(pool: Array, repeats: Repeats, count: int) -> Array:
    """The best row, then the best that does not say the same, and so on."""
    openers: list[int] = []
    while len(pool) and len(openers) < count:
        opener, others = pool[:1], pool[1:]
        openers.append(opener[0])
        pool = others[repeats.first_said(others, opener) < 0]
    return np.array(openers)


def _groups(openers: Array, is_open: Array, repeats: Repeats) -> list[Array]:
    """Each opener, with the open rows that say the same as it and as no better one."""
    rows = np.flatnonzero(is_open)
    stretches = np.array_split(rows, len(rows) // STRETCH + 1)
    numbers = np.concatenate([repeats.first_said(stretch, openers) for stretch in stretches])
    numbers[rows.searchsorted(openers)] = np.arange(len(openers))
    return [rows[numbers == number] for number in range(len(openers))]
