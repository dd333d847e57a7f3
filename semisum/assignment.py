"""Which documents are for checks, and which are whose."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

import numpy as np

from semisum.arrays import UNLABELED, Array
from semisum.corpus import Corpus
from semisum.suggestions import PER_DOCUMENT
from semisum.summarizer import Ranking

RESERVE = 0.25  # of the documents, by lot, so that no suggestion decides what is left for checks


def reserve(corpus: Corpus) -> Array:
    """A small corpus keeps two thirds for labeling, however the lots fall."""
    lots = corpus.lots[0]
    third = np.partition(lots, len(lots) // 3)[len(lots) // 3] if len(lots) else 0
    return np.asarray(lots < min(RESERVE, third))


def check_order(corpus: Corpus, touched: Array, seed: int) -> list[int]:
    """The documents that can be drawn for a check, in the order to draw them.

    After the reserve come those that suggestions would reach last, as long as none is passed over.
    """
    by_lot, size = np.argsort(corpus.lots[0]), int(reserve(corpus).sum())
    reserved = np.random.default_rng(seed).permutation(by_lot[:size])
    further = by_lot[size : len(by_lot) // 2].tolist()
    return [*reserved[~touched[reserved]].tolist(), *takewhile(lambda d: not touched[d], further)]


@dataclass(frozen=True, eq=False)
class Desk:
    """What one annotator may be asked and shown. Masks are over documents."""

    corpus: Corpus
    own: Array  # their answers
    by_others: Array  # the rows that someone else has answered
    checks: Array  # drawn for a check
    overlap: float  # the share of documents that everyone labels

    @cached_property
    def mine(self) -> Array:
        return self._holding(np.flatnonzero(self.own != UNLABELED))

    @cached_property
    def theirs(self) -> Array:
        return self._holding(self.by_others)

    @cached_property
    def awaited(self) -> Array:
        """The rows of shared documents that others have answered, and this annotator has not."""
        rows = self.by_others[self.own[self.by_others] == UNLABELED]
        shared = (self.corpus.lots[1] < self.overlap) & ~self.checks
        return np.asarray(rows[shared[self.corpus.bounds.document[rows]]])

    @cached_property
    def hidden(self) -> Array:
        """Where others' answers must not show, because this annotator's are still to come."""
        return self._holding(self.awaited)

    def questions(self, ranking: Ranking, allowed: Array, borrow: bool = False) -> Iterator[Array]:
        """Rows, a few at a time. With `borrow`, others' documents come when no free one is left."""
        documents = self.corpus.bounds.document[self.awaited]
        for document in np.flatnonzero(self.hidden & allowed):
            rows = self.awaited[documents == document]
            yield from np.split(rows, range(PER_DOCUMENT, len(rows), PER_DOCUMENT))
        allowed, free = allowed & ~self.checks, self.mine | ~self.theirs
        kept = reserve(self.corpus) & ~self.mine
        for turn in (free & ~kept, ~free & borrow, free & kept):
            if (turn & allowed).any():
                yield from ranking.suggest(turn & allowed)

    def _holding(self, rows: Array) -> Array:
        mask = np.zeros(len(self.corpus.documents), dtype=bool)
        mask[self.corpus.bounds.document[rows]] = True
        return mask
