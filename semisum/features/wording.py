"""How a sentence is worded: its words and word pairs, and topics drawn from them."""

import numpy as np
from scipy import linalg, sparse

from semisum.arrays import Array
from semisum.features.statistics import Statistics, locate
from semisum.text.terms import PAIR, Terms

MIN_SENTENCES = 3  # a rarer phrase cannot carry a label to many other sentences
TOPICS = 100
TOPIC_SAMPLE = 20_000  # sentences that the topics are fitted on


def phrases(terms: Terms, sentences: int, statistics: Statistics) -> sparse.csr_array:
    """Sublinear tf-idf of words and word pairs. The statistic "phrases" has each column's code.

    Stop words stay, because phrases such as "we show" carry the signal.
    """
    body = terms.sentences.document < sentences
    row = terms.sentences.document[body].astype(np.int32)
    codes, column = np.unique(
        np.r_[-terms.stream[body].astype(np.int64), terms.pairs[body]], return_inverse=True
    )
    entries = np.ones(len(column), dtype=np.float32), (np.r_[row, row], column.astype(np.int32))
    counts = sparse.csr_array(entries, shape=(sentences, len(codes)))
    frequency = np.bincount(counts.indices, minlength=len(codes))
    common = frequency >= MIN_SENTENCES
    kept = statistics.keep("phrases", lambda: codes[common])
    idf = statistics.keep(
        "phrase idf", lambda: np.log((1 + sentences) / (1 + frequency[common])) + 1
    )
    places, found = locate(kept, codes)
    matrix = counts[:, np.flatnonzero(found)]
    parts = matrix.data, places[found].astype(np.int32)[matrix.indices], matrix.indptr
    matrix = sparse.csr_array(parts, shape=(sentences, len(kept)))
    matrix.data = (1 + np.log(matrix.data)) * idf.astype(np.float32)[matrix.indices]
    norms = np.sqrt(matrix.power(2).sum(axis=1))
    matrix.data /= np.repeat(norms, np.diff(matrix.indptr))
    return matrix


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
    return np.asarray(phrases.power(2).sum(axis=0) - phrases.sum(axis=0) ** 2 / phrases.shape[0])


def topics(phrases: sparse.csr_array, statistics: Statistics) -> Array:
    """Latent semantic analysis; rows of unit length, then centred."""
    rows = phrases @ statistics.keep("topics", lambda: _directions(phrases))
    rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9
    return statistics.centre("topics", rows)


def _directions(phrases: sparse.csr_array) -> Array:
    """A seeded, randomized SVD: scikit-learn's takes longer to import than this takes to run."""
    sample = phrases[:: phrases.shape[0] // TOPIC_SAMPLE + 1]
    if not sample.nnz:
        return np.zeros((phrases.shape[1], 0), dtype=np.float32)
    width = min(TOPICS + 10, *sample.shape)
    basis = np.random.default_rng(0).standard_normal((sample.shape[0], width), dtype=np.float32)
    for _ in range(3):
        basis = linalg.qr(sample @ (sample.T @ basis), mode="economic", check_finite=False)[0]
    loadings = sample.T @ basis
    strengths, rotation = linalg.eigh(loadings.T @ loadings)
    best = np.flatnonzero(strengths > 1e-4 * strengths[-1])[-TOPICS:]
    return np.asarray(loadings @ (rotation[:, best] / np.sqrt(strengths[best])))
