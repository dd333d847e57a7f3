"""What an encoder makes of a corpus: each sentence's and each word's place among meanings."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
from scipy import linalg

from semisum.core.arrays import Array, thinning, unit_rows
from semisum.learning.features import Features
from semisum.meaning.encoder import Encoder

AXES = 128  # the principal ones; the others add nothing to what labels can learn
SAMPLE = 20_000  # sentences that the axes are fitted on
MIN_USES = 3  # of a word; rarer ones would double the work, and are found as they are written
FEW_WORDS = 2000  # which are all encoded, however rare
UNIT = 2**15 - 1  # stands for 1 in a vector of 16-bit integers
STRETCH = 500  # rows that are in full precision at once; they stay in the processor's cache

Encode = Callable[[Sequence[str]], Array]


class Meaning:
    """`encode` is for the corpus's own texts, may keep their vectors, and gives a new array."""

    def __init__(self, features: Features, encoder: Encoder, encode: Encode) -> None:
        self.encoder = encoder
        self._features = features
        self._encode = encode
        vectors = encode(features.corpus.texts())
        sample = vectors[thinning(len(vectors), SAMPLE)]
        self._mean = self._keep("mean", lambda: sample.mean(axis=0, dtype=np.float32))
        axes = self._keep("axes", lambda: _principal_axes(self._centred(sample)))
        # A few sentences pull their mean so close that, seen from it, even paraphrases lie apart.
        self._uncentred = vectors.astype(np.float32) if axes.shape[1] < AXES else None
        columns = np.empty((len(vectors), axes.shape[1]), dtype=np.float32)
        # These take the vectors' place. NumPy reads integers far faster than half precision.
        self._from_mean = vectors.view(np.int16)
        for rows in _stretches(len(vectors)):
            centred = self._centred(vectors[rows])
            columns[rows] = unit_rows(centred @ axes)
            self._from_mean[rows] = np.rint(centred * UNIT)
        columns -= self._keep("axes mean", lambda: columns.mean(axis=0, dtype=float))
        self.columns = columns  # a row for each sentence, as labels put weight on it

    def likeness(self, text: str) -> Array:
        """Each sentence's cosine with this text, leaving out what the whole corpus is about."""
        (vector,) = self._centred(self.encoder.encode([text]))
        return self._cosines(slice(None), vector)

    def likeness_of(self, row: int, others: Array | slice) -> Array:
        """The same, of some sentences with one."""
        return self._cosines(others, self._from_mean[row] / np.float32(UNIT))

    def directions(self, rows: Array) -> Array:
        """Unit vectors, whose products tell how nearly two sentences mean the same."""
        vectors = self.columns if self._uncentred is None else self._uncentred
        return unit_rows(vectors[rows])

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
        vectors = self._from_mean[rows]
        products = np.empty(len(vectors), dtype=np.float32)
        for part in _stretches(len(vectors)):
            products[part] = vectors[part].astype(np.float32) @ direction
        return products / UNIT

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
