from itertools import permutations

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from semisum.core.arrays import Bounds
from semisum.evaluation.metrics import SHARES, Evaluator
from tests.conftest import answer_suggestions, corpus_of


def evaluator(truth, sizes):
    return Evaluator(np.array(truth, dtype=int), Bounds(sizes), np.ones(len(sizes), dtype=bool))


def test_average_precision_agrees_with_scikit_learn():
    rng, bounds = np.random.default_rng(0), Bounds([5, 20, 9])
    scores, truth = rng.normal(size=34), (rng.random(34) < 0.3) | (bounds.index == 2)
    each = [average_precision_score(truth[r], scores[r]) for r in map(bounds.rows, range(3))]
    assert evaluator(truth, bounds.sizes).average_precision(scores) == pytest.approx(np.mean(each))


def test_chance_is_the_mean_over_every_order():
    measure = evaluator([1, 1, 0, 0, 0], [5]).average_precision
    every = [measure(np.array(order)) for order in permutations(range(5))]
    assert measure(None) == pytest.approx(np.mean(every))


def test_ties_do_not_favour_the_first_sentences():
    measure = evaluator(([1] + [0] * 9) * 300, [10] * 300).average_precision
    assert measure(np.zeros(3000)) == pytest.approx(measure(None), abs=0.05)


def test_precision_and_recall_pool_the_counts():
    precision, recall = evaluator([1, 0, 0, 1, 0, 1], [2, 4]).precision_recall(-np.arange(6))
    half = np.abs(SHARES - 0.5).argmin()
    assert (precision[half], recall[half]) == (2 / 3, 2 / 3)
    assert (precision[0], recall[0]) == (1 / 2, 1 / 3)  # one sentence of each document
    assert (precision[-1], recall[-1]) == (1 / 2, 1)


def test_references_measure_only_documents_without_labels(samples):
    answer_suggestions(samples, 30)
    curves = samples.curves()
    unseen = sorted(set(samples.documents()) - set(samples.labels()["document"]))
    assert (curves.against, curves.documents, curves.labels[-1]) == ("references", len(unseen), 30)
    each = [
        average_precision_score(corpus_of(samples)[d].reference, samples.scores(d)) for d in unseen
    ]
    assert curves.lines["model"].average_precision[-1] == pytest.approx(np.mean(each))
