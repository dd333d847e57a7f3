"""Which sentences say the same thing. docs/methods.md gives the reasons."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from semisum.core.arrays import Array, thinning
from semisum.learning.facts import FactFinder, Facts
from semisum.learning.features import Features
from semisum.learning.features.meaning import Meaning
from semisum.learning.selection import NEAR_DUPLICATE, text_of

PARAPHRASE = 0.8  # a cosine; below it, most pairs share only their subject
WITH_PARTICULARS = 0.7  # enough where two sentences also have the same figures or names
SAMPLE = 5000  # sentences at most, in which names are looked for


class Repeats:
    """By meaning where there is any, and otherwise by words. The sample's rows show the names."""

    def __init__(self, features: Features, meaning: Meaning | None, sample: Array) -> None:
        self._features = features
        self._meaning = meaning
        self._sample = sample[thinning(len(sample), SAMPLE)]

    def adds_nothing(self, row: int, earlier: Array) -> bool:
        """Whether one of the earlier rows says all that this one does."""
        alike = earlier[self._alike(earlier, np.array([row]), PARAPHRASE)[:, 0]]
        return any(self._facts(other).cover(self._facts(row)) for other in alike)

    def first_said(self, rows: Array, originals: Array) -> Array:
        """For each row, the place of the first original that says just the same, or else -1."""
        first = np.full(len(rows), -1)
        facts = [self._facts(original) for original in originals]
        least = [WITH_PARTICULARS if own.particulars else PARAPHRASE for own in facts]
        is_alike = self._alike(rows, originals, least)
        for place, needed in enumerate(facts):
            alike = np.flatnonzero(is_alike[:, place] & (first < 0))
            agrees = [self._facts(row) == needed for row in rows[alike].tolist()]
            first[alike[agrees]] = place
        return first

    def _alike(self, rows: Array, others: Array, least_cosine: ArrayLike) -> Array:
        """A mask with a column for each of the others."""
        if self._meaning:
            cosines = self._meaning.directions(rows) @ self._meaning.directions(others).T
            return np.asarray(cosines >= np.asarray(least_cosine))
        these = self._content_terms(rows)
        those = self._content_terms(others)
        shared = (these @ those.T).toarray()
        total = these.sum(axis=1)[:, None] + those.sum(axis=1)
        return np.asarray(2 * shared >= NEAR_DUPLICATE * np.maximum(1, total))

    def _content_terms(self, rows: Array) -> sparse.csr_array:
        """Whether each row has each term that is no stop word."""
        terms = self._features.terms
        part = terms.sentences.part(rows)
        stream = terms.stream[part.rows]
        offsets = np.append(part.bounds.starts, part.bounds.total)
        entries = ~terms.is_stop[stream], stream, offsets
        matrix = sparse.csr_array(entries, shape=(len(rows), len(terms.names)))
        matrix.eliminate_zeros()
        matrix.sum_duplicates()
        return matrix.astype(np.float32)

    def _facts(self, row: int) -> Facts:
        return self._finder.facts(self._text(row))

    @cached_property
    def _finder(self) -> FactFinder:
        return FactFinder(map(self._text, self._sample), self._features.terms.language)

    def _text(self, row: int) -> str:
        bounds = self._features.bounds
        document = self._features.corpus.documents[bounds.document[row]]
        return text_of(document, bounds.index[row])
