"""What a sentence is about, by latent semantic analysis of its phrases."""

from typing import TYPE_CHECKING

import numpy as np
from scipy import linalg, sparse

from semisum.core.arrays import Array, thinning, unit_rows
from semisum.learning.features.block import Block, Feature, Prior

if TYPE_CHECKING:
    from semisum.learning.features import Features

PRIOR = Prior(ordinary=0.5, leaning=1, particular=2, wording=3, position=0)

TOPICS = 100
SAMPLE = 20_000  # sentences that the topics are fitted on
OVERSAMPLING = 10  # further directions, which make the others more exact
POWER_ITERATIONS = 3
WEAKEST = 1e-4  # of the strongest topic's eigenvalue; a weaker one is noise


def measure(features: "Features") -> list[Feature]:
    """Rows of unit length, then centred."""
    phrases = features.phrases
    keep = features.statistics.keep
    sample = phrases[thinning(phrases.shape[0], SAMPLE)]
    used = keep("topic phrases", lambda: np.flatnonzero(np.bincount(sample.indices)))
    directions = keep("topics", lambda: _directions(sample[:, used]))
    rows = unit_rows(phrases[:, used] @ directions)
    rows -= keep("topics mean", lambda: rows.mean(axis=0, dtype=float).astype(np.float32))
    return [Feature("topic", "Subject matter", PRIOR, rows)]


BLOCK = Block("topic", measure)


def _directions(sample: sparse.csr_array) -> Array:
    """A seeded, randomized SVD: scikit-learn's takes longer to import than this takes to run."""
    sentences, phrases = sample.shape
    if not sample.nnz:
        return np.zeros((phrases, 0), dtype=np.float32)
    width = min(TOPICS + OVERSAMPLING, sentences, phrases)
    basis = np.random.default_rng(0).standard_normal((sentences, width), dtype=np.float32)
    for _ in range(POWER_ITERATIONS - 1):
        # Until the last step, any basis of the same space will do, and this one is the cheapest.
        basis, _ = linalg.lu(sample @ (sample.T @ basis), permute_l=True, check_finite=False)
    basis, _ = linalg.qr(sample @ (sample.T @ basis), mode="economic", check_finite=False)
    loadings = sample.T @ basis
    strengths, rotation = linalg.eigh(loadings.T @ loadings)  # weakest first
    strong = np.flatnonzero(strengths > WEAKEST * strengths.max())
    best = strong[-TOPICS:]
    return np.asarray(loadings @ (rotation[:, best] / np.sqrt(strengths[best])))
