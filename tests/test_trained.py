"""The papers' trained systems, against their equations."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import logsumexp
from scipy.stats import multivariate_normal, norm, zscore
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from semisum import ClassificationEM
from semisum.core.arrays import Bounds
from semisum.core.labels import HELD_OUT, UNLABELED
from semisum.learning.features import paper_sets
from semisum.learning.methods import classifiers
from semisum.learning.summarizer import Settings
from tests.conftest import reveal

RNG = np.random.default_rng(0)
Y = (RNG.random(200) < 0.3).astype(int)
X = RNG.normal(size=(200, 3)) + 1.5 * Y[:, None]
FEW = np.where(np.arange(200) < 20, Y, -1)
BOUNDS = Bounds([4] * 50)


def five(summarizer):
    return zscore(np.column_stack([*paper_sets.five(summarizer.features, "").values()]))


def test_naive_bayes_counts_with_laplace_smoothing(papers):
    answers = reveal(papers, 300)
    x = np.column_stack([*paper_sets.discrete(papers.features, "").values()])

    def log_joint(row, members):
        matches = (members == row).sum(axis=0)
        return np.log(len(members) * np.prod((matches + 1) / (len(members) + np.r_[2, 2, 2, 2, 3])))

    expected = [log_joint(r, x[answers == 1]) - log_joint(r, x[answers == 0]) for r in x[:40]]
    assert papers.rank(answers, Settings("naive-bayes")).fit.scores[:40] == pytest.approx(expected)


def test_bayes_has_equal_priors():
    each = [norm(m.mean(0), np.sqrt(m.var(0) + 0.01)).logpdf(X) for m in (X[Y == 0], X[Y == 1])]
    found = classifiers.bayes(X, Y, BOUNDS).log_odds(X, BOUNDS)
    assert found == pytest.approx((each[1] - each[0]).sum(axis=1))


def test_svm_is_platts_sigmoid_of_the_margin():
    x, y = X[:40], Y[:40]
    margin = SVC(gamma=1 / x.var(0).sum(), class_weight="balanced").fit(x, y).decision_function(x)
    target = np.where(y, (y.sum() + 1) / (y.sum() + 2), 1 / (40 - y.sum() + 2))

    def loss(ab):
        return np.sum(np.logaddexp(0, z := ab[0] * margin + ab[1]) - target * z)

    a, b = minimize(loss, [1, 0]).x
    found = classifiers.svm(x, y, BOUNDS).log_odds(x, BOUNDS)
    assert found == pytest.approx(a * margin + b, abs=5e-3)


def test_crf_gives_the_marginals_of_the_likeliest_chain():
    paths = np.array(list(product([0, 1], repeat=4)))
    x = np.column_stack([-X, np.ones(200)]).reshape(50, 4, 4)  # negative sums must count too

    def potentials(weights):
        states, moves = weights[:8].reshape(2, 4), weights[8:].reshape(2, 2)
        return np.einsum("dif,pif->dp", x, states[paths]) + moves[paths[:, :-1], paths[:, 1:]].sum(
            1
        )

    def loss(weights):
        every, true = potentials(weights), Y.reshape(50, 4) @ [8, 4, 2, 1]
        return np.sum(logsumexp(every, axis=1) - every[np.arange(50), true]) + weights @ weights

    every = np.exp(potentials(minimize(loss, np.zeros(12)).x))
    expected = np.log((every @ paths) / (every @ (1 - paths))).ravel()
    assert classifiers.crf(-X, Y, BOUNDS).log_odds(-X, BOUNDS) == pytest.approx(expected, abs=0.02)


def test_the_second_paper_has_19_features_and_two_more(papers):
    assert len(paper_sets.basic(papers.features, "")) == 19
    assert len(paper_sets.complex(papers.features, "")) == 21


def test_logistic_cem_follows_the_printed_algorithm(papers):
    x, answers = five(papers), reveal(papers, 200)
    model = LogisticRegression(C=100, warm_start=True, max_iter=1000)
    supervised = model.fit(x[answers >= 0], answers[answers >= 0]).decision_function(x)
    partition = answers
    while (partition != (partition := np.where(answers < 0, model.predict(x), answers))).any():
        model.fit(x, partition)
    for method, expected in (
        ("logistic", supervised),
        ("logistic-cem", model.decision_function(x)),
    ):
        assert papers.rank(answers, Settings(method)).fit.scores == pytest.approx(
            expected, abs=0.01
        )


@pytest.mark.parametrize("covariance", ["full", "diagonal"])
def test_generative_cem_ends_at_two_gaussians_that_give_their_own_partition(covariance):
    def log_joint(members):
        scatter = np.cov(members.T, bias=True) + np.eye(3) / len(members)
        scatter = scatter if covariance == "full" else np.diag(scatter.diagonal())
        return multivariate_normal(members.mean(0), scatter).logpdf(X) + np.log(len(members))

    found = classifiers.generative_cem(X, FEW, BOUNDS, covariance).log_odds(X, BOUNDS)
    partition = np.where(FEW < 0, found > 0, FEW)
    assert found == pytest.approx(log_joint(X[partition == 1]) - log_joint(X[partition == 0]))


@pytest.mark.parametrize("method", ["logistic-cem", "generative-cem"])
@pytest.mark.parametrize("seed", range(4))
def test_the_criterion_never_falls(papers, method, seed):
    history = papers.rank(reveal(papers, 60 * (seed + 1), seed), Settings(method)).fit.history
    assert len(history) > 1
    assert np.diff([iteration.criterion for iteration in history]).min() >= -1e-9


@pytest.mark.parametrize(
    ("method", "teacher"), [("logistic:labels=lm", "lm"), ("unsupervised-cem", "similarity")]
)
def test_another_methods_labels_stand_in_for_peoples(papers, method, teacher):
    bounds, scores = papers.corpus.bounds, papers.rank(None, Settings(teacher)).fit.scores
    labels = np.zeros(bounds.total, dtype=int)
    for rows in map(bounds.rows, range(len(bounds))):
        best = np.argsort(-scores[rows], kind="stable")[: round(0.2 * len(scores[rows]))]
        labels[rows][best] = 1
    expected = LogisticRegression(C=100).fit(five(papers), labels).decision_function(five(papers))
    fit = papers.rank(reveal(papers, 500), Settings(method)).fit
    assert fit.supervised == pytest.approx(expected, abs=1e-4)
    assert bool(fit.history) == (method == "unsupervised-cem")


def with_held_out(papers):
    """Answers, and the same with every document after the 80th held out."""
    is_held_out = papers.corpus.bounds.document > 80
    answers = np.where(is_held_out, UNLABELED, reveal(papers, 900))
    return answers, np.where(is_held_out, HELD_OUT, answers), is_held_out


@pytest.mark.parametrize("method", ["logistic-cem", "generative-cem", "unsupervised-cem"])
def test_a_papers_cem_fits_as_if_held_out_sentences_were_not_there(papers, method):
    answers, held_out, is_held_out = with_held_out(papers)
    bounds, x = papers.corpus.bounds, five(papers)
    given = answers
    if method == "unsupervised-cem":
        similarity = papers.rank(None, Settings("similarity")).fit.scores
        given = bounds.best(similarity, bounds.share(0.2)).astype(int)
    train = classifiers.CLASSIFIERS[method.replace("-", "_")]
    expected = train(x[~is_held_out], given[~is_held_out], Bounds(bounds.sizes[:81]))
    every, some = (papers.rank(a, Settings(method)).fit for a in (answers, held_out))
    assert some.scores == pytest.approx(expected.log_odds(x, bounds), abs=0.01)
    assert not np.allclose(every.scores, some.scores, atol=0.01)


def test_two_view_cem_learns_no_phrase_that_only_held_out_sentences_have(papers):
    answers, held_out, is_held_out = with_held_out(papers)
    only_there = papers.features.phrases[~is_held_out].count_nonzero(axis=0) == 0
    every, some = (papers.rank(a).fit.parameters["phrases"] for a in (answers, held_out))
    assert only_there.sum() > 100
    assert every[only_there].all() and not some[only_there].any()


@pytest.mark.filterwarnings("ignore")
@parametrize_with_checks([ClassificationEM()])
def test_scikit_learns_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("inner", [GaussianNB(), RandomForestClassifier(9, random_state=0), None])
def test_the_estimator_wraps_any_classifier_and_keeps_the_labels(inner):
    names = np.array(["no", "yes", -1], dtype=object)
    cem = ClassificationEM(inner).fit(X, names[FEW])
    assert (cem.transduction_[:20] == names[Y[:20]]).all()
    assert cem.history_[0].changed == 180 and np.mean(cem.predict(X) == names[Y]) > 0.8


def test_no_iterations_is_the_supervised_model():
    expected = LogisticRegression().fit(X[:20], Y[:20]).predict_proba(X)
    assert ClassificationEM(max_iter=0).fit(X, FEW).predict_proba(X) == pytest.approx(expected)


def test_a_quota_is_filled_in_each_group():
    groups = np.r_[np.full(20, 9), np.arange(180) % 9]
    classes = ClassificationEM(quota=0.25).fit(X, FEW, groups).transduction_
    assert np.bincount(groups, classes)[:9].tolist() == [5] * 9
