"""Refit the generic score's weights, and judge the refit by leaving each corpus out.

python -m benchmarks.prior CORPUS.jsonl.gz...
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from benchmarks import tasks
from semisum.evaluation.metrics import Evaluator, has_both_classes
from semisum.learning.features.generic import PROSE_WEIGHTS


class Task:
    def __init__(self, path: str) -> None:
        summarizer = tasks.load(path)
        bounds = summarizer.corpus.bounds
        structure = summarizer.features.structure
        self.name = Path(path).name.split(".")[0]
        self.truth = summarizer.corpus.references()
        # Centred in each document, because only the order within one counts.
        self.x = np.column_stack([structure[n] - bounds.mean(structure[n]) for n in PROSE_WEIGHTS])
        self._evaluator = Evaluator(self.truth, bounds, has_both_classes(self.truth, bounds))

    def score(self, weights: np.ndarray) -> float:
        return self._evaluator.average_precision((self.x @ weights)[self._evaluator.rows])


def refit(training: list[Task]) -> np.ndarray:
    """A logistic regression in which each class of each corpus weighs the same."""
    x = np.vstack([t.x for t in training])
    truth = np.concatenate([t.truth for t in training])
    weight = np.concatenate([1 / np.bincount(t.truth)[t.truth] for t in training])
    return LogisticRegression().fit(x, truth, weight).coef_[0]


if __name__ == "__main__":
    corpora = [Task(path) for path in sys.argv[1:]]
    shipped = np.array(list(PROSE_WEIGHTS.values()))
    table = pd.DataFrame(
        [(t.score(shipped), t.score(refit([u for u in corpora if u is not t]))) for t in corpora],
        index=[t.name for t in corpora],
        columns=["shipped", "refitted on the others"],
    )
    table.loc["mean"] = table.mean()
    print(
        table.round(3),
        dict(zip(PROSE_WEIGHTS, refit(corpora).round(2).tolist(), strict=True)),
        sep="\n",
    )
