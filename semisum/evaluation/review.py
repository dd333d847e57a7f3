"""Labels that are worth a second look."""

from collections import defaultdict

import numpy as np
from scipy.special import expit

from semisum.arrays import IN, OUT, UNLABELED, Array
from semisum.selection import Points
from semisum.summarizer import Settings, Summarizer

FOLDS = 10
SLIPS = 0.1  # the share of answers that is assumed to be wrong


def doubts(summarizer: Summarizer, answers: Array, description: str = "") -> tuple[Array, Array]:
    """The labeled rows, most doubted first, and the chance that each is wrong.

    A model agrees with a label that it has seen, so each is judged by a fit without it.
    """
    from scipy.optimize import minimize  # slow to import

    bounds, rows = summarizer.corpus.bounds, np.flatnonzero(answers >= 0)
    scores = np.zeros(len(rows))
    for fold in (slice(first, None, FOLDS) for first in range(min(FOLDS, len(rows)))):
        others = answers.copy()
        others[rows[fold]] = UNLABELED
        part = bounds.part(np.unique(bounds.document[rows[fold]]))
        score = summarizer.rank(others, Settings(description=description)).fit.score
        scores[fold] = score(part)[np.asarray(part.rows).searchsorted(rows[fold])]

    # Scores rank well, but are no log-odds for sentences that were picked for being hard.
    def agreement(scale: Array) -> Array:
        return np.asarray(expit((2 * answers[rows] - 1) * (scale[0] + scale[1] * scores)))

    def loss(scale: Array) -> float:
        likelihood = np.log(SLIPS + (1 - 2 * SLIPS) * agreement(scale)).sum()
        return float((scale[0] / 3) ** 2 / 2 + (scale[1] - 1) ** 2 / 2 - likelihood)

    agrees = agreement(minimize(loss, [0, 1]).x)
    wrong = SLIPS * (1 - agrees) / (SLIPS + (1 - 2 * SLIPS) * agrees)
    order = np.argsort(-wrong, kind="stable")
    return rows[order], wrong[order]


def contradictions(summarizer: Summarizer, answers: Array) -> list[tuple[int, int]]:
    """Pairs of near-identical sentences: one that is in, and one that is out."""
    if IN not in answers or OUT not in answers:
        return []
    corpus, terms = summarizer.corpus, summarizer.features.content_terms
    inside, points, copies = np.flatnonzero(answers == IN).tolist(), Points(), defaultdict(list)

    def text(row: int) -> str:
        return " ".join(corpus.sentence(row).text.casefold().split())

    for row in inside:
        points.add(terms(row))
        copies[text(row)].append(row)  # a sentence of stop words has no terms to compare
    pairs = []
    for row in np.flatnonzero(answers == OUT).tolist():
        alike = copies.get(text(row)) or [inside[n] for n in points.alike(terms(row))]
        pairs += [(other, row) for other in alike[:1]]
    return pairs
