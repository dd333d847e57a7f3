"""Each sentence as a model that generates its document: Lin and others (2008), section 3.

A score is log P(document | sentence) less the corpus model's, per term. That ranks a document's
sentences as the paper's product does, and puts documents of any length on one scale.
"""

import warnings

import numpy as np
from scipy import sparse

from semisum.core.arrays import EPSILON, Array, thinning
from semisum.learning.features.content import Content

EM_STEPS = 40
TOPICS = 32
PASSAGE = 30  # sentences; topics are fitted on passages, so that one long document has several
PASSAGES = 1000
SMOOTHING = 0.01  # the corpus model's share, so that no term is impossible
FIRST_WEIGHT = 0.5  # of a sentence's own model, against the corpus's
MAX_WEIGHT = 0.99
FOLD_IN_STEPS = 5
# Sentences at a time, to bound the memory.
FOLD_IN_PIECE = 5000
SCORING_PIECE = 500
# These keep a divisor from being zero.
_TINY_MASS = 1e-12
_TINY_LIKELIHOOD = 1e-30


def language_model(content: Content) -> Array:
    """Equation 6. One weight serves the corpus, and EM fits it."""
    own = content.count / content.by_sentence(content.count)[content.row]
    ratio = own / content.probability
    in_document = content.over_run(content.count)
    size = np.maximum(1, content.by_document(content.count))

    def fit_weight() -> float:
        weight = FIRST_WEIGHT
        for _ in range(EM_STEPS):
            from_sentence = weight * ratio / (weight * ratio + 1 - weight)
            weight = min(MAX_WEIGHT, in_document @ from_sentence / size.sum())
        return weight

    weight = content.statistics.keep("sentence weight", fit_weight)
    # A term that the sentence lacks adds the same to every score, so only entries are summed.
    gain = content.by_sentence(in_document * np.log1p(weight * ratio / (1 - weight)))
    return np.asarray(gain / size + np.log1p(-weight))


def topical_mixture(content: Content) -> Array:
    """Equation 7."""
    topics = content.statistics.by_code("mixture", content.codes, lambda: fit_topics(content))
    counts = content.counts.tocsr()
    weights = fold_in(counts, topics)
    scores = np.zeros(content.bounds.total)
    background = np.zeros(len(content.codes))
    background[content.term] = content.probability
    for rows in map(content.bounds.rows, range(len(content.bounds))):
        entries = slice(counts.indptr[rows.start], counts.indptr[rows.stop])
        terms, place = np.unique(counts.indices[entries], return_inverse=True)
        shares = np.bincount(place, counts.data[entries]) / max(1, counts.data[entries].sum())
        lifts = (1 - SMOOTHING) * topics[terms].T / background[terms]
        pieces = np.array_split(weights[rows], (rows.stop - rows.start) // SCORING_PIECE + 1)
        scores[rows] = np.concatenate([np.log(p @ lifts + SMOOTHING) @ shares for p in pieces])
    return scores


def fit_topics(content: Content) -> Array:
    """P(term | topic) in each column, by maximum likelihood: that is NMF with this loss."""
    from sklearn.decomposition import NMF  # slow to import

    passages = content.bounds.cut(PASSAGE)
    entries = content.count, (passages.document[content.row], content.term)
    counts = sparse.csr_array(entries, shape=(len(passages), len(content.codes)))
    counts = counts[thinning(len(passages), PASSAGES)]
    if not counts.nnz:
        return np.zeros((len(content.codes), 1))
    model = NMF(
        min(TOPICS, counts.shape[0]),
        init="random",
        solver="mu",
        beta_loss="kullback-leibler",
        max_iter=EM_STEPS,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore"):  # it is stopped early on purpose
        topics = model.fit(counts).components_.T
    return np.asarray(topics / (topics.sum(axis=0) + _TINY_MASS))


def fold_in(counts: sparse.csr_array, topics: Array) -> Array:
    """P(topic | sentence), by a few steps of EM with the topics fixed."""
    weights = np.full((counts.shape[0], topics.shape[1]), 1 / topics.shape[1])
    for first in range(0, len(weights), FOLD_IN_PIECE):
        rows = slice(first, first + FOLD_IN_PIECE)
        piece = counts[rows]
        own = weights[rows]
        row = piece.tocoo().row
        likelihoods = topics[piece.indices]
        for _ in range(FOLD_IN_STEPS):
            ratios = piece.copy()
            ratios.data /= np.einsum("ij,ij->i", own[row], likelihoods) + _TINY_LIKELIHOOD
            own[:] = own * (ratios @ topics) + EPSILON
            own /= own.sum(axis=1, keepdims=True)
    return weights
