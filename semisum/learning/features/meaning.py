"""What an encoder makes of a corpus: each sentence's and each word's place among meanings."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
from scipy import linalg

from semisum.core.arrays import EPSILON, Array, thinning, unit_rows
from semisum.learning.features import Features
from semisum.meaning.encoder import Encoder

AXES = 128  # the principal ones; the others add nothing to what labels can learn
SAMPLE = 20_000  # sentences that the axes are fitted on
MIN_USES = 3  # of a word; rarer ones would double the work, and are found as they are written
FEW_WORDS = 2000  # which are all encoded, however rare
STRETCH = 500  # rows that are in full precision at once; they stay in the processor's cache

Encode = Callable[[Sequence[str]], Array]


class Meaning:
    """`encode` is for the corpus's own texts, and may keep their vectors."""

    def __init__(self, features: Features, encoder: Encoder, encode: Encode) -> None:
        self.encoder = encoder
        self._features = features
        self._encode = encode
        self._vectors = encode(features.corpus.texts())
        sample = self._vectors[thinning(len(self._vectors), SAMPLE)]
        self._mean = self._keep("mean", lambda: sample.mean(axis=0, dtype=np.float32))
        axes = self._keep("axes", lambda: _principal_axes(self._centred(sample)))
        columns = np.empty((len(self._vectors), axes.shape[1]), dtype=np.float32)
        self._distances = np.empty(len(self._vectors), dtype=np.float32)  # from the mean
        for rows in _stretches(len(self._vectors)):
            centred = self._vectors[rows] - self._mean
            columns[rows] = unit_rows(centred @ axes)
            self._distances[rows] = np.linalg.norm(centred, axis=1) + EPSILON
        columns -= self._keep("axes mean", lambda: columns.mean(axis=0, dtype=float))
        self.columns = columns  # a row for each sentence, as labels put weight on it

    def likeness(self, text: str) -> Array:
        """Each sentence's cosine with this text, leaving out what the whole corpus is about."""
        (vector,) = self._centred(self.encoder.encode([text]))
        return self._cosines(slice(None), vector)

    def likeness_of(self, row: int, others: Array | slice) -> Array:
        """The same, of some sentences with one."""
        (vector,) = self._centred(self._vectors[[row]])
        return self._cosines(others, vector)

    def directions(self, rows: Array) -> Array:
        """Unit vectors, whose products tell how nearly two sentences mean the same."""
        # A few sentences pull their mean so close that, seen from it, even paraphrases lie apart.
        is_few = self.columns.shape[1] < AXES
        return unit_rows(self._vectors[rows].astype(np.float32) if is_few else self.columns[rows])

    def word_likeness(self, words: Sequence[str]) -> Array:
        """Each term's cosine with each of these words; zero for a rare term."""
        likeness = np.zeros((len(self._features.terms.names), len(words)), dtype=np.float32)
        common, mean, directions = self.vocabulary
        likeness[common] = directions @ unit_rows(self.encoder.encode(words) - mean).T
        return likeness

    @cached_property
    def vocabulary(self) -> tuple[Array, Array, Array]:
        """The terms that are not rare, their vectors' mean, and their directions from it."""
        terms = self._features.terms
        needed = MIN_USES if len(terms.names) > FEW_WORDS else 1
        common = np.flatnonzero(np.bincount(terms.stream) >= needed)
        vectors = self._encode([terms.names[term] for term in common])
        mean = vectors.sum(axis=0, dtype=np.float32) / max(1, len(common))
        return common, mean, unit_rows(vectors - mean)

    def _cosines(self, rows: Array | slice, direction: Array) -> Array:
        vectors = self._vectors[rows]
        products = np.empty(len(vectors), dtype=np.float32)
        for part in _stretches(len(vectors)):
            products[part] = (vectors[part] - self._mean) @ direction
        return np.asarray(products / self._distances[rows])

    def _centred(self, vectors: Array) -> Array:
        return unit_rows(vectors - self._mean)

    def _keep(self, name: str, measure: Callable[[], Array]) -> Array:
        statistics = self._features.method_statistics
        return statistics.keep(f"meaning {name} {self.encoder.checksum}", measure)


def _stretches(count: int) -> Iterator[slice]:
    return (slice(start, start + STRETCH) for start in range(0, count, STRETCH))


def _principal_axes(vectors: Array) -> Array:
    _, axes = linalg.eigh(vectors.T @ vectors)  # weakest first
    return np.ascontiguousarray(axes[:, -min(AXES, len(vectors)) :])
