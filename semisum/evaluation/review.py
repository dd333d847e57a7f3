"""Labels that are worth a second look."""

from collections import defaultdict

import numpy as np
from scipy.special import expit

from semisum.core.arrays import Array
from semisum.core.labels import IN, OUT, UNLABELED, is_label
from semisum.learning.selection import NearDuplicates
from semisum.learning.summarizer import Settings, Summarizer
from semisum.text.cleaning import comparable

FOLDS = 10
SLIPS = 0.1  # the share of answers that is assumed to be wrong
OFFSET_DEVIATION = 3  # of the prior on the shift that makes log-odds of scores; its slope's is 1


def doubts(summarizer: Summarizer, answers: Array, settings: Settings) -> tuple[Array, Array]:
    """The labeled rows, most doubted first, and the chance that each is wrong.

    A model agrees with a label that it has seen, so each is judged by a fit without it.
    """
    from scipy.optimize import minimize  # slow to import

    bounds = summarizer.corpus.bounds
    rows = np.flatnonzero(is_label(answers))
    scores = np.zeros(len(rows))
    for number in range(min(FOLDS, len(rows))):
        fold = np.arange(number, len(rows), FOLDS)
        others = answers.copy()
        others[rows[fold]] = UNLABELED
        part = bounds.part(np.unique(bounds.document[rows[fold]]))
        score = summarizer.rank(others, settings).fit.score
        scores[fold] = score(part)[np.asarray(part.rows).searchsorted(rows[fold])]

    # Scores rank well, but are no log-odds for sentences that were picked for being hard.
    def agreement(scale: Array) -> Array:
        offset, slope = scale
        log_odds = offset + slope * scores
        return np.asarray(expit(np.where(answers[rows] == IN, log_odds, -log_odds)))

    def loss(scale: Array) -> float:
        offset, slope = scale
        likelihood = np.log(SLIPS + (1 - 2 * SLIPS) * agreement(scale)).sum()
        penalty = (offset / OFFSET_DEVIATION) ** 2 / 2 + (slope - 1) ** 2 / 2
        return float(penalty - likelihood)

    agrees = agreement(minimize(loss, [0, 1]).x)
    wrong = SLIPS * (1 - agrees) / (SLIPS + (1 - 2 * SLIPS) * agrees)
    order = np.argsort(-wrong, kind="stable")
    return rows[order], wrong[order]


def contradictions(summarizer: Summarizer, answers: Array) -> list[tuple[int, int]]:
    """Pairs of near-identical sentences: one that is in, and one that is out."""
    if IN not in answers or OUT not in answers:
        return []
    corpus = summarizer.corpus
    terms = summarizer.whole.features.content_terms
    inside = np.flatnonzero(answers == IN).tolist()
    duplicates = NearDuplicates()
    copies = defaultdict(list)

    def text(row: int) -> str:
        return comparable(corpus.sentence(row).text)

    for row in inside:
        duplicates.add(terms(row))
        copies[text(row)].append(row)  # a sentence of stop words has no terms to compare
    pairs = []
    for row in np.flatnonzero(answers == OUT).tolist():
        alike = copies.get(text(row)) or [inside[n] for n in duplicates.alike(terms(row))]
        if alike:
            pairs.append((alike[0], row))
    return pairs
