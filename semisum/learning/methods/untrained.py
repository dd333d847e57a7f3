"""Methods that need no labels: each is a function from a corpus's features to scores."""

import zlib
from collections.abc import Callable
from typing import Any

import numpy as np

from semisum.core.arrays import EPSILON, Array, Bounds
from semisum.learning.features import Features, query, relevance
from semisum.learning.methods.fit import Fit, Parameters, Score, fixed

Scorer = Callable[..., Array]  # of the features, the description, and any options

DAMPING = 0.85
LEXRANK_THRESHOLD = 0.1
MMR_RELEVANCE = 0.7  # the rest of the weight is against repetition
WEAKEST_TOPIC = 1e-6  # an eigenvalue
# Decimals, so that rounding errors decide no tie.
LOADING_DECIMALS = 6
RANK_DECIMALS = 12


class Untrained:
    def __init__(self, score: Scorer, features: Features, description: str, **options: Any) -> None:
        self._bounds = features.bounds
        self._score = fixed(score(features, description, **options))

    def fit(self, answers: Array) -> Fit:
        return Fit(self._bounds, self._score, self._score, _near_the_edge)

    def apply(self, parameters: Parameters) -> Score:
        return self._score


def _near_the_edge(scores: Array, bounds: Bounds) -> Array:
    """Labels teach these methods nothing, but they do mend a summary."""
    return np.asarray(-np.abs(bounds.rank(scores) - np.sqrt(bounds.size)))


def random(features: Features, description: str) -> Array:
    """Seeded by each document's text, so that it does not depend on the others."""
    seeded = ((zlib.crc32(d.text.encode()), len(d)) for d in features.corpus.documents)
    return np.concatenate([np.random.default_rng(seed).random(size) for seed, size in seeded])


def lead(features: Features, description: str) -> Array:
    return -features.bounds.index.astype(float)


def similarity(features: Features, description: str, **options: Any) -> Array:
    return query.similarity(features.terms, features.content, description, **options)


def vsm(features: Features, description: str) -> Array:
    return relevance.vsm(features.content)


def significance(features: Features, description: str) -> Array:
    confidence = features.confidences
    return relevance.significance(features.terms, features.content, confidence)


def lm(features: Features, description: str) -> Array:
    return features.language_model


def tmm(features: Features, description: str) -> Array:
    return features.topical_mixture


def lsa(features: Features, description: str) -> Array:
    """Gong and Liu (2001): each latent topic in turn, strongest first, gives its best sentence."""
    content = features.content
    scores = np.zeros(features.bounds.total)
    for rows, products in content.products(relevance.tf_idf(content)):
        strengths, directions = np.linalg.eigh(products)
        # A topic's sign is arbitrary, and one of no strength is noise.
        loadings = np.round(np.abs(directions.T), LOADING_DECIMALS)
        loadings[strengths <= WEAKEST_TOPIC] = 0
        loadings = np.flipud(loadings)  # strongest first
        for turn, topic in enumerate(loadings):
            best = topic.argmax()
            scores[rows.start + best] = 1 - turn / len(loadings)
            loadings[:, best] = -np.inf  # it is taken
    return scores


def mmr(features: Features, description: str) -> Array:
    """Carbonell and Goldstein (1998): next is the most relevant sentence least like those taken."""
    content = features.content
    scores = np.zeros(features.bounds.total)
    worth = MMR_RELEVANCE * relevance.vsm(content)
    for rows, cosines in content.products(content.unit(relevance.tf_idf(content))):
        margins = worth[rows]
        after = worth[rows] - (1 - MMR_RELEVANCE) * cosines
        np.fill_diagonal(after, -np.inf)
        for turn in range(len(after)):
            best = margins.argmax()
            scores[rows.start + best] = 1 - turn / len(after)
            margins = np.minimum(margins, after[best])
    return scores


def lexrank(features: Features, description: str) -> Array:
    """Erkan and Radev (2004): PageRank over links between sentences with a high enough cosine."""
    content = features.content
    parts = content.products(content.unit(relevance.tf_idf(content)))
    return np.concatenate([_page_rank(cosines > LEXRANK_THRESHOLD) for _, cosines in parts])


def textrank(features: Features, description: str) -> Array:
    """Mihalcea and Tarau (2004): links weigh shared terms against the sentences' log lengths."""
    content = features.content
    ranks = []
    for _, shared in content.products(np.ones_like(content.count)):
        length = np.log(np.maximum(2, shared.diagonal()))  # two one-word sentences would give 0
        ranks.append(_page_rank(shared / np.add.outer(length, length)))
    return np.concatenate(ranks)


def _page_rank(links: Array) -> Array:
    """Solves rank = (1 - d) + d * (the ranks that flow in). A sentence has no link to itself."""
    links = links.astype(float)
    np.fill_diagonal(links, 0)
    flow = links / np.maximum(links.sum(axis=0), EPSILON)
    ranks = np.linalg.solve(np.eye(len(links)) - DAMPING * flow, np.full(len(links), 1 - DAMPING))
    return ranks.round(RANK_DECIMALS)
