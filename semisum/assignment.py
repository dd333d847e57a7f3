"""Which documents are for checks, and which are whose."""

from collections import Counter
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
    return _lowest_lots(corpus, 3) & (_family_lots(corpus) < RESERVE)


def check_order(corpus: Corpus, taught: Array, seed: int) -> list[int]:
    """The documents that can be drawn for a check, in the order to draw them.

    After the reserve come those that suggestions would reach last, as long as none is passed over.
    A family's second document comes after every family's first, because it tells less.
    """
    by_lot = np.argsort(_family_lots(corpus), kind="stable")
    is_reserved = reserve(corpus)[by_lot]
    reserved = np.random.default_rng(seed).permutation(by_lot[is_reserved])
    further = by_lot[_lowest_lots(corpus, 2)[by_lot] & ~is_reserved].tolist()
    order = [*reserved[~taught[reserved]].tolist(), *takewhile(lambda d: not taught[d], further)]
    drawn = Counter[int]()
    turns = {}
    for document in order:
        turns[document] = drawn[corpus.families[document]]
        drawn[corpus.families[document]] += 1
    return sorted(order, key=turns.__getitem__)


def _family_lots(corpus: Corpus) -> Array:
    return np.asarray(corpus.lots[0][corpus.families])


def _lowest_lots(corpus: Corpus, parts: int) -> Array:
    """Whole families, with at most one in so many parts of the documents."""
    lots = _family_lots(corpus)
    limit = np.sort(lots)[len(lots) // parts] if len(lots) else 0
    return np.asarray(lots < limit)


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
        return self.corpus.holding(np.flatnonzero(self.own != UNLABELED))

    @cached_property
    def theirs(self) -> Array:
        return self.corpus.holding(self.by_others)

    @cached_property
    def awaited(self) -> Array:
        """The rows of shared documents that others have answered, and this annotator has not."""
        rows = self.by_others[self.own[self.by_others] == UNLABELED]
        shared = (self.corpus.lots[1] < self.overlap) & ~self.beside_checks
        return np.asarray(rows[shared[self.corpus.bounds.document[rows]]])

    @cached_property
    def hidden(self) -> Array:
        """The shared documents in which this annotator's answers are still to come."""
        return self.corpus.holding(self.awaited)

    @property
    def withheld(self) -> Array:
        """Where others' answers must not show. Whoever does not label may see them all."""
        return np.asarray(self.hidden & self.mine.any())

    @cached_property
    def beside_checks(self) -> Array:
        """The check documents and their families, which are never asked about."""
        return self.corpus.with_families(self.checks)

    def questions(self, ranking: Ranking, allowed: Array, borrow: bool = False) -> Iterator[Array]:
        """Rows, a few at a time. With `borrow`, others' documents come when no free one is left."""
        documents = self.corpus.bounds.document[self.awaited]
        for document in np.flatnonzero(self.hidden & allowed):
            rows = self.awaited[documents == document]
            yield from np.split(rows, range(PER_DOCUMENT, len(rows), PER_DOCUMENT))
        allowed, free = allowed & ~self.beside_checks, self.mine | ~self.theirs
        kept = reserve(self.corpus) & ~self.mine
        for turn in (free & ~kept, ~free & borrow, free & kept):
            if (turn & allowed).any():
                yield from ranking.suggest(turn & allowed)
