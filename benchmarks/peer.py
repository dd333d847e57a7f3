"""What a practitioner would write: logistic regression on embeddings, with uncertainty sampling."""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from semisum.core.corpus import Corpus
from semisum.core.terminal import show_progress
from semisum.evaluation.simulation import replies, split
from semisum.learning.summarizer import Summarizer
from semisum.meaning.names import AUTO
from semisum.meaning.vectors import vectors_of
from semisum.text.words import count_words

BUDGETS = (0, 10, 25, 50, 100, 200, 400)
TOKEN = r"[\u4e00-\u9fff]|[^\W_]+"


def curve(summarizer: Summarizer, description: str, seeds: range, wrong: float) -> np.ndarray:
    """With semisum's own encoder, and position and length; with tf-idf too where that is better."""
    corpus = summarizer.corpus
    bounds = corpus.bounds
    texts = [*corpus.texts(), description]  # the description is the last row
    encoder = summarizer.meaning(AUTO).encoder
    vectors = vectors_of(texts, encoder, summarizer.caches.vectors, 1, show_progress)
    lengths = [count_words(text) for text in texts[:-1]]
    layout = scale(np.transpose([bounds.index / bounds.size, *np.log1p([bounds.index, lengths])]))
    dense = np.hstack([vectors, 0.15 * np.vstack([layout, np.zeros(3)])], dtype=np.float32)
    tf_idf = TfidfVectorizer(token_pattern=TOKEN, ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    words = tf_idf.fit_transform(texts)
    recipes = [
        np.mean([_run(corpus, dense, given, bool(description), seed, wrong) for seed in seeds], 0)
        for given in (words[:, :0], words)
    ]
    return max(recipes, key=np.sum)


def _run(
    corpus: Corpus,
    dense: np.ndarray,
    words: sparse.csr_matrix,
    is_described: bool,
    seed: int,
    wrong: float,
) -> list[float]:
    """A description is the first query, and from then on a "yes"."""

    def rows_of(rows: list[int]) -> sparse.csr_matrix:
        return sparse.hstack([sparse.csr_matrix(dense[rows]), words[rows]])

    def scores_by(weights: np.ndarray) -> np.ndarray:
        on_dense, on_words = np.split(weights.astype(np.float32), [dense.shape[1]])
        return dense @ on_dense + words @ on_words

    askable, evaluator = split(corpus, seed)
    labels = np.append(replies(corpus, seed, wrong), 1)
    waiting = np.flatnonzero(askable[corpus.bounds.document])
    known = [len(labels) - 1] if is_described else []
    scores = np.random.default_rng(seed).random(len(labels))
    if is_described:
        scores = scores_by(rows_of(known).toarray()[0])
    scores -= scores.max()  # so that the best match is the least certain
    asked = 0
    results = []
    for budget in BUDGETS:
        while asked < budget and len(waiting):
            waiting = waiting[np.argsort(np.abs(scores[waiting]), kind="stable")]
            batch, waiting = np.split(waiting, [min(max(5, asked // 10), budget - asked)])
            known += batch.tolist()
            asked += len(batch)
            if labels[known].min() != labels[known].max():
                model = LogisticRegression(C=5, class_weight="balanced", solver="liblinear")
                model.fit(rows_of(known), labels[known])
                scores = scores_by(model.coef_[0]) + model.intercept_[0]
        results.append(evaluator.average_precision(scores[evaluator.rows]))
    return results
