"""The content terms of each sentence, and sums over the sentences that share one."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from semisum.core.arrays import Array, Bounds, run_starts
from semisum.learning.features.statistics import Statistics
from semisum.text.terms import Terms

MAX_PART = 1000  # sentences that are compared each with each; a longer document is cut evenly


class Content:
    """One entry for each content term of each sentence, sorted by term and then by sentence.

    The entries of one term in one document are then neighbours: a *run*. Every sum of cosines
    within a document is a sum over runs, so no sentence-by-sentence matrix is needed.
    """

    def __init__(self, terms: Terms, bounds: Bounds, statistics: Statistics) -> None:
        self.bounds = bounds
        self.statistics = statistics
        counts, self.codes = _count(terms)
        # The analysed text is every sentence, and then every title.
        self._titles = counts[bounds.total :].tocsr()
        body = counts[: bounds.total]
        self.counts = body
        self.row = body.indices
        self.count = body.data
        self.term = np.repeat(np.arange(body.shape[1], dtype=np.int32), np.diff(body.indptr))
        self.document = bounds.document.astype(np.int32)[self.row]
        self.runs = Bounds.from_starts(run_starts(self.term) | run_starts(self.document))
        size = statistics.keep("corpus size", lambda: [len(bounds), bounds.total])
        self.corpus_documents, self.corpus_sentences = size.tolist()

    @property
    def sentences(self) -> Array:
        """For each entry, how many of the corpus's sentences hold its term."""
        return self._over_corpus("term sentences", lambda: np.ones_like(self.count))

    @property
    def documents(self) -> Array:
        """For each entry, how many of the corpus's documents hold its term."""
        return self._over_corpus("term documents", lambda: self.runs.index == 0)

    @cached_property
    def probability(self) -> Array:
        """For each entry, its term's share of the corpus's content terms."""
        total = self.statistics.keep("term total", lambda: max(1, self.count.sum()))
        return np.asarray(self._over_corpus("term counts", lambda: self.count) / total)

    @cached_property
    def idf(self) -> Array:
        return np.asarray(np.log((1 + self.corpus_sentences) / (1 + self.sentences)) + 1)

    @cached_property
    def weight(self) -> Array:
        return self.unit((1 + np.log(self.count)) * np.sqrt(self.idf))

    @cached_property
    def in_title(self) -> Array:
        if not len(self.term):
            return np.zeros(0, dtype=bool)
        return np.asarray(self._titles[self.document, self.term] > 0)

    def unit(self, weights: Array) -> Array:
        """Weights that make each sentence a unit vector, so that products are cosines."""
        return np.asarray(weights / np.sqrt(self.by_sentence(weights**2))[self.row])

    def by_sentence(self, values: Array) -> Array:
        return np.bincount(self.row, values, self.bounds.total).astype(float, copy=False)

    def by_document(self, values: Array) -> Array:
        """For each sentence, the sum over its document's entries."""
        return self.bounds.sum(self.by_sentence(values))[self.bounds.document]

    def over_run(self, values: Array) -> Array:
        """For each entry, the sum over its term's entries in its document."""
        return self.runs.sum(values)[self.runs.document]

    def products(self, weights: Array) -> Iterator[tuple[slice, Array]]:
        """The rows of each document, or part of a long one, with their dot products."""
        matrix = sparse.csr_array((weights, (self.row, self.term)), shape=self.counts.shape)
        row = np.repeat(np.arange(self.bounds.total), np.diff(matrix.indptr))
        parts = self.bounds.cut(MAX_PART)
        for first, last in pairwise([*parts.starts.tolist(), parts.total]):
            entries = slice(matrix.indptr[first], matrix.indptr[last])
            terms, column = np.unique(matrix.indices[entries], return_inverse=True)
            vectors = np.zeros((last - first, len(terms)))
            vectors[row[entries] - first, column] = matrix.data[entries]
            yield slice(first, last), vectors @ vectors.T

    def _over_corpus(self, name: str, values: Callable[[], Array]) -> Array:
        """A term that a saved model has never seen counts as seen once."""
        sums = self.statistics.by_code(
            name, self.codes, lambda: np.bincount(self.term, values(), len(self.codes))
        )
        return np.asarray(np.maximum(1, sums)[self.term])


def _count(terms: Terms) -> tuple[sparse.csc_array, Array]:
    """Count terms without stop words, and give each column's code.

    Two characters in a row are a term too.
    """
    stream = terms.stream
    sizes = terms.sentences.sizes
    row = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    keep = ~terms.is_stop[stream]
    second = np.flatnonzero(terms.is_character[stream] & terms.is_character[terms.before])
    pairs, pair = np.unique(terms.pairs(second), return_inverse=True)
    rows = np.concatenate([row[keep], row[second]])
    columns = np.concatenate([stream[keep], len(terms.names) + pair], dtype=np.int32)
    codes = np.concatenate([np.arange(len(terms.names)), pairs])
    shape = (len(terms.sentences), len(codes))
    return sparse.csc_array((np.ones(len(rows)), (rows, columns)), shape=shape), codes
