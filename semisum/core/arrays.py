"""The array types that pass between packages, and the few operations that all of them need."""

from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]

EPSILON = 1e-9  # keeps a divisor from being zero


class Bounds:
    """Where each document lies in a column that has one row per sentence."""

    def __init__(self, sizes: ArrayLike) -> None:
        self.sizes = np.asarray(sizes, dtype=np.int64)
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.total = int(self.sizes.sum())

    @classmethod
    def from_starts(cls, opens: Array) -> "Bounds":
        """From a mask of the rows that start a new stretch."""
        return cls(np.diff(np.flatnonzero(opens), append=len(opens)))

    def __len__(self) -> int:
        return len(self.sizes)

    def rows(self, document: int) -> slice:
        start = int(self.starts[document])
        return slice(start, start + int(self.sizes[document]))

    def rows_of(self, documents: slice) -> slice:
        """Of one document or more in a row."""
        return slice(self.rows(documents.start).start, self.rows(documents.stop - 1).stop)

    def part(self, documents: ArrayLike | None = None) -> "Part":
        """These documents, or all."""
        if documents is None:
            return Part(slice(None), self)
        numbers = np.asarray(documents, dtype=np.int64)
        inner = Bounds(self.sizes[numbers])
        return Part(self.starts[numbers][inner.document] + inner.index, inner)

    @cached_property
    def document(self) -> Array:
        """Each row's document."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def index(self) -> Array:
        """Each row's place in its document."""
        return np.asarray(np.arange(self.total) - self.starts[self.document])

    @cached_property
    def size(self) -> Array:
        """The size of each row's document."""
        return self.sizes[self.document]

    def sum(self, values: Array) -> Array:
        return np.bincount(self.document, values, len(self))

    def count(self, rows: Array) -> Array:
        """How many of these rows each document has. Unlike `sum`, it needs nothing for each row."""
        return np.diff(rows.searchsorted(self.starts), append=len(rows))

    def maximum(self, values: Array) -> Array:
        """Of each document; zero for an empty one."""
        maxima = np.zeros(len(self), dtype=values.dtype)
        has_rows = self.sizes > 0
        maxima[has_rows] = np.maximum.reduceat(values, self.starts[has_rows])
        return maxima

    def mean(self, values: Array) -> Array:
        """The mean of each row's document."""
        return np.asarray(self.sum(values)[self.document] / self.size)

    def cumsum(self, values: Array) -> Array:
        """Running totals that start again in each document."""
        totals = np.cumsum(values)
        totals_before = totals - values
        return np.asarray(totals - totals_before[self.starts[self.document]])

    def standardize(self, values: Array) -> Array:
        centred = values - self.mean(values)
        return np.asarray(centred / np.sqrt(self.mean(centred**2) + EPSILON))

    def shift(self, values: Array, by: int) -> Array:
        """The value `by` rows earlier in the same document, or zero where there is none."""
        shifted = np.roll(values, by)
        for distance in range(abs(by)):
            edges = self.starts + (distance if by > 0 else self.sizes - 1 - distance)
            shifted[edges[self.sizes > distance]] = 0
        return shifted

    def order(self, scores: Array) -> Array:
        """The rows, document by document, each from its best score to its worst."""
        # One sort on a combined key is several times as fast as a sort on two keys.
        step = float(np.ptp(scores)) + 1 if self.total else 1
        return np.argsort(self.document * step - scores)

    def rank(self, scores: Array) -> Array:
        """Each row's rank in its document, from 0 for the best score."""
        ranks = np.empty(self.total, dtype=np.int64)
        ranks[self.order(scores)] = self.index
        return ranks

    def best(self, scores: Array, count: Array | int) -> Array:
        """A mask of each document's best rows. Slower than `rank`, but ties go to the earlier."""
        mask = np.empty(self.total, dtype=bool)
        mask[np.lexsort((-scores, self.document))] = self.index < count
        return mask

    def share(self, ratio: float) -> Array:
        """For each row, that share of its document's rows: one at least."""
        return np.asarray(np.maximum(1, np.round(ratio * self.size)))

    def cut(self, limit: int) -> "Bounds":
        """The same rows, with each document cut into equal parts of at most `limit`."""
        parts = np.ceil(self.size / limit).astype(np.int64)
        part = self.index * parts // self.size
        return Bounds.from_starts((self.index == 0) | run_starts(part))


class Part(NamedTuple):
    """Some whole documents: their rows in the corpus, and where each lies among those rows."""

    rows: Array | slice
    bounds: Bounds


def spans_touching(starts: Array, ends: Array, start: int, end: int) -> range:
    """Which of some spans, in order and apart, share a character with this one."""
    first = ends.searchsorted(start, "right")
    after_last = starts.searchsorted(end)
    return range(first, after_last)


def highest(values: Array, count: int) -> Array:
    """The places of so many values, the highest first. Ties go to the earlier."""
    places = np.arange(len(values))
    if 0 < count < len(values):
        places = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return places[np.argsort(-values[places], kind="stable")[: max(0, count)]]


def unit_rows(matrix: Array) -> Array:
    """Each row at length 1. One of zeros stays."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    return np.asarray(matrix / (lengths[:, None] + EPSILON))


def run_starts(values: Array) -> Array:
    """A mask of the values that differ from the one before. The first is among them."""
    starts = np.ones(len(values), dtype=bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def thinning(count: int, limit: int) -> slice:
    """Takes evenly spaced items of so many: all of them if they are fewer than the limit."""
    step = count // limit + 1
    return slice(None, None, step)
