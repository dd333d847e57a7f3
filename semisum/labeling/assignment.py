"""Which documents are whose, when several people label."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semisum.core.arrays import Array
from semisum.core.corpus import Corpus
from semisum.core.labels import UNLABELED
from semisum.labeling.checks import reserve
from semisum.learning.suggestions import PER_DOCUMENT
from semisum.learning.summarizer import Ranking


@dataclass(frozen=True, eq=False)
class Assignment:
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
        shared = (self.corpus.overlap_draws < self.overlap) & ~self.beside_checks
        return np.asarray(rows[shared[self.corpus.bounds.document[rows]]])

    @cached_property
    def hidden(self) -> Array:
        """The shared documents in which this annotator's answers are still to come."""
        return self.corpus.holding(self.awaited)

    @cached_property
    def beside_checks(self) -> Array:
        """The check documents and their families, which are never asked about."""
        return self.corpus.with_families(self.checks)

    def suggestions(
        self, ranking: Ranking, allowed: Array, borrow: bool = False
    ) -> Iterator[Array]:
        """Rows, a few at a time. With `borrow`, others' documents come when no free one is left."""
        documents = self.corpus.bounds.document[self.awaited]
        for document in np.flatnonzero(self.hidden & allowed):
            rows = self.awaited[documents == document]
            yield from np.split(rows, range(PER_DOCUMENT, len(rows), PER_DOCUMENT))
        allowed = allowed & ~self.beside_checks
        free = self.mine | ~self.theirs
        kept = reserve(self.corpus) & ~self.mine
        turns = [free & ~kept, ~free, free & kept] if borrow else [free & ~kept, free & kept]
        for turn in turns:
            if (turn & allowed).any():
                yield from ranking.suggest(turn & allowed)
