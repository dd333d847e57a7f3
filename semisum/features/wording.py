"""How a sentence is worded: its words and word pairs, and topics drawn from them."""

import numpy as np
from scipy import linalg, sparse

from semisum.arrays import Array
from semisum.features.statistics import Statistics
from semisum.text.terms import PAIR, Terms

MIN_SENTENCES = 3  # a rarer phrase cannot carry a label to many other sentences
TOPICS = 100
TOPIC_SAMPLE = 20_000  # sentences that the topics are fitted on


def phrases(terms: Terms, sentences: int, statistics: Statistics) -> sparse.csr_array:
    """Sublinear tf-idf of words and word pairs. The statistic "phrases" has each column's code.

    Stop words stay, because phrases such as "we show" carry the signal.
    """
    offsets = np.r_[terms.sentences.starts, terms.sentences.total][: sentences + 1]
    stream, before = terms.stream[: offsets[-1]], terms.before[: offsets[-1]]
    if "phrases" in statistics.arrays:
        matrix = _counts(stream, before, offsets, statistics.arrays["phrases"], len(terms.names))
    else:
        candidates = _candidates(stream, before, len(terms.names))
        candidates = candidates[statistics.keepable(candidates)]
        matrix = _counts(stream, before, offsets, candidates, len(terms.names))
        frequency = np.asarray(matrix.count_nonzero(axis=0))
        common = np.flatnonzero(frequency >= MIN_SENTENCES)
        matrix = matrix[:, common]
        statistics.keep("phrases", lambda: candidates[common])
        statistics.keep("phrase idf", lambda: np.log((1 + sentences) / (1 + frequency[common])) + 1)
    idf = statistics.arrays["phrase idf"].astype(np.float32)
    matrix.data = (1 + np.log(matrix.data)) * idf[matrix.indices]
    norms = np.sqrt(_squares(matrix) @ np.ones_like(idf))
    matrix.data /= np.repeat(norms, np.diff(matrix.indptr))
    return matrix


def _candidates(stream: Array, before: Array, terms: int) -> Array:
    """The sorted codes of every word, and of the pairs that occur often enough in all."""
    ones = np.ones(len(stream), dtype=np.int32)
    pairs = sparse.csr_array((ones, (before, stream)), shape=(terms, terms)).tocoo()
    often = pairs.data >= MIN_SENTENCES
    codes = pairs.row[often].astype(np.int64) * PAIR + pairs.col[often]
    return np.concatenate([np.arange(1 - terms, 0), codes])


def _counts(
    stream: Array, before: Array, offsets: Array, codes: Array, terms: int
) -> sparse.csr_array:
    """How often each sentence holds each of these phrases. Others fall into a column 0, and go."""
    column, is_word = np.arange(1, len(codes) + 1, dtype=np.int32), codes < 0
    of_word, columns = np.zeros(terms, dtype=np.int32), np.zeros((len(stream), 2), dtype=np.int32)
    of_word[-codes[is_word]] = column[is_word]
    places = tuple(half.astype(np.int32) for half in np.divmod(codes[~is_word], PAIR))
    of_pair = sparse.csr_array((column[~is_word], places), shape=(terms, terms))
    if len(stream):
        columns[:, 0], columns[:, 1] = of_word[stream], of_pair[before, stream]
    entries = (
        np.ones(columns.size, dtype=np.float32),
        columns.ravel(),
        (2 * offsets).astype(np.int32),
    )
    counts = sparse.csr_array(entries, shape=(len(offsets) - 1, len(codes) + 1))
    counts.sum_duplicates()
    return counts[:, 1:]


def _squares(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array((matrix.data**2, matrix.indices, matrix.indptr), shape=matrix.shape)


def phrase_name(terms: Terms, code: int) -> str:
    if code < 0:
        return terms.names[-code]
    first, second = divmod(code, PAIR)
    if not first:
        return f"{terms.names[second].capitalize()} …"  # at the start of a sentence
    gap = "" if terms.is_character[first] and terms.is_character[second] else " "
    return terms.names[first] + gap + terms.names[second]


def spread(phrases: sparse.csr_array) -> Array:
    """Each column's sum of squares about its mean."""
    return np.asarray(_squares(phrases).sum(axis=0) - phrases.sum(axis=0) ** 2 / phrases.shape[0])


def topics(phrases: sparse.csr_array, statistics: Statistics) -> Array:
    """Latent semantic analysis; rows of unit length, then centred."""
    sample = phrases[:: phrases.shape[0] // TOPIC_SAMPLE + 1]
    used = statistics.keep("topic phrases", lambda: np.unique(sample.indices))
    rows = phrases[:, used] @ statistics.keep("topics", lambda: _directions(sample[:, used]))
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + 1e-9
    rows -= statistics.keep(
        "topics mean", lambda: rows.mean(axis=0, dtype=float).astype(np.float32)
    )
    return np.asarray(rows)


def _directions(sample: sparse.csr_array) -> Array:
    """A seeded, randomized SVD: scikit-learn's takes longer to import than this takes to run."""
    if not sample.nnz:
        return np.zeros((sample.shape[1], 0), dtype=np.float32)
    width = min(TOPICS + 10, *sample.shape)
    basis = np.random.default_rng(0).standard_normal((sample.shape[0], width), dtype=np.float32)
    for _ in range(3):
        basis = linalg.qr(sample @ (sample.T @ basis), mode="economic", check_finite=False)[0]
    loadings = sample.T @ basis
    strengths, rotation = linalg.eigh(loadings.T @ loadings)
    best = np.flatnonzero(strengths > 1e-4 * strengths[-1])[-TOPICS:]
    return np.asarray(loadings @ (rotation[:, best] / np.sqrt(strengths[best])))
