"""With every training label: semisum beside scikit-learn's models on the same features.

python -m benchmarks.all_labels CORPUS.jsonl.gz...
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from benchmarks import tasks
from semisum.core.labels import UNLABELED
from semisum.evaluation.simulation import split

SEEDS = range(3)


def measure(path: str) -> pd.Series:
    summarizer = tasks.load(path)
    corpus = summarizer.corpus
    features = summarizer.features
    truth = corpus.references()
    dense = features.dense.matrix
    both = sparse.hstack([dense, features.phrases], format="csr")
    peers = {
        f"logistic C={c}": (LogisticRegression(C=c, max_iter=1000), both) for c in (0.03, 0.3, 3)
    }
    peers["boosted trees"] = HistGradientBoostingClassifier(learning_rate=0.05, max_depth=4), dense
    runs = []
    for seed in SEEDS:
        askable, evaluator = split(corpus, seed)
        train = askable[corpus.bounds.document]
        fit = summarizer.rank(np.where(train, truth, UNLABELED)).fit
        scores = {"semisum": fit.scores[evaluator.rows]}
        for name, (model, x) in peers.items():
            scores[name] = model.fit(x[train], truth[train]).decision_function(x[evaluator.rows])
        runs.append({name: evaluator.average_precision(each) for name, each in scores.items()})
    return pd.DataFrame(runs).mean().rename(Path(path).name.split(".")[0])


if __name__ == "__main__":
    table = pd.DataFrame(Parallel(n_jobs=-1)(delayed(measure)(path) for path in sys.argv[1:]))
    table.loc["mean"] = table.mean()
    print(table.to_string(float_format="%.3f"))
