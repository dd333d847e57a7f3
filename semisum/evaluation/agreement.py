"""How far annotators agree, on the sentences that two or more have labeled."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations, groupby
from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.core.corpus import Corpus
from semisum.evaluation.rouge import Rouge

LabelsByRow = dict[int, dict[str, bool]]  # by row: each annotator's label


class Pair(NamedTuple):
    """A measure is None where it is not defined, as when both gave one label throughout."""

    first: str
    second: str
    sentences: int
    same: float  # the share labeled alike
    kappa: float | None
    same_in: float | None  # of either's "in" labels, the share that the other gave too
    rouge2: float | None  # of each one's picks against the other's


class Agreement(NamedTuple):
    sentences: int
    alpha: float | None
    pairs: list[Pair]


def agreement(corpus: Corpus, labels_by_row: LabelsByRow) -> Agreement:
    shared = {row: labels for row, labels in sorted(labels_by_row.items()) if len(labels) > 1}
    rows = defaultdict(list)
    for row, labels in shared.items():
        for names in combinations(sorted(labels), 2):
            rows[names].append(row)
    pairs = []
    for (first, second), both in sorted(rows.items()):
        a, b = np.array([(shared[row][first], shared[row][second]) for row in both]).T
        same_in = _ratio(2 * (a & b).sum(), a.sum() + b.sum())
        same = float(np.mean(a == b))
        rouge2 = _rouge2(corpus, both, a, b)
        pairs.append(Pair(first, second, len(both), same, kappa(a, b), same_in, rouge2))
    return Agreement(len(shared), alpha(list(labels.values()) for labels in shared.values()), pairs)


def kappa(a: Array, b: Array) -> float | None:
    """Cohen's."""
    by_chance = a.mean() * (1 - b.mean()) + b.mean() * (1 - a.mean())
    return _ratio(by_chance - np.mean(a != b), by_chance)


def alpha(units: Iterable[list[bool]]) -> float | None:
    """Krippendorff's, for two categories. Each unit has two labels or more."""
    ins, outs = np.array([(u.count(True), u.count(False)) for u in units]).reshape(-1, 2).T
    observed = np.sum(ins * outs / (ins + outs - 1))
    by_chance = ins.sum() * outs.sum() / max(1, ins.sum() + outs.sum() - 1)
    return _ratio(by_chance - observed, by_chance)


def _rouge2(corpus: Corpus, rows: list[int], a: Array, b: Array) -> float | None:
    """Recall, with each annotator as the reference in turn; the mean over documents."""
    rouge = Rouge()
    recalls = []
    for _, group in groupby(range(len(rows)), lambda n: corpus.bounds.document[rows[n]]):
        texts = {n: corpus.sentence(rows[n]).text for n in group}
        first = [text for n, text in texts.items() if a[n]]
        second = [text for n, text in texts.items() if b[n]]
        for summary, reference in ((first, second), (second, first)):
            if reference:
                recalls.append(rouge.score(summary, [reference])["rouge2"])
    return _ratio(sum(recalls), len(recalls))


def _ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None
