"""The recipe behind most active-labeling tools: tf-idf, logistic regression, uncertainty."""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from semisum.core.corpus import Corpus
from semisum.evaluation.simulation import replies, split
from semisum.text.terms import count_words

BUDGETS = (25, 50, 100, 200, 400, 800, 1600)


def curve(corpus: Corpus, seeds: range, wrong: float) -> np.ndarray:
    """At each budget, the better of words alone and words with position and length."""
    texts = [t for document in corpus.documents for t in document.texts()]
    bounds = corpus.bounds
    token = r"[\u4e00-\u9fff]|[^\W_]+"
    vectorizer = TfidfVectorizer(token_pattern=token, ngram_range=(1, 2), min_df=2)
    words = vectorizer.set_params(sublinear_tf=True).fit_transform(texts)
    layout = [bounds.index / bounds.size, *np.log1p([bounds.index, list(map(count_words, texts))])]
    both = sparse.hstack([words, 0.15 * scale(np.transpose(layout))], format="csr")
    recipes = [[_run(corpus, x, seed, wrong) for seed in seeds] for x in (words, both)]
    return np.mean(recipes, axis=1).max(axis=0)


def _run(corpus: Corpus, x: sparse.csr_matrix, seed: int, wrong: float) -> list[float]:
    askable, evaluator = split(corpus, seed)
    labels = replies(corpus, seed, wrong)
    waiting = np.random.default_rng(seed).permutation(
        np.flatnonzero(askable[corpus.bounds.document])
    )
    asked = []
    scores = np.zeros(len(labels))
    results = []
    for budget in BUDGETS:
        while len(asked) < budget and len(waiting):
            waiting = waiting[np.argsort(np.abs(scores[waiting]), kind="stable")]
            batch, waiting = np.split(waiting, [min(max(5, len(asked) // 10), budget - len(asked))])
            asked += batch.tolist()
            if labels[asked].min() != labels[asked].max():
                model = LogisticRegression(C=5, class_weight="balanced", solver="liblinear")
                scores = model.fit(x[asked], labels[asked]).decision_function(x)
        results.append(evaluator.average_precision(scores[evaluator.rows]))
    return results
