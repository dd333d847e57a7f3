import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from semisum import SemisumError
from semisum.evaluation.metrics import Evaluator, has_both_classes
from semisum.formats.documents.plain import from_text
from semisum.learning.methods import METHODS, bayes
from semisum.learning.selection import Length
from semisum.learning.summarizer import Settings, Summarizer
from tests.conftest import reveal

OPTIONS = [
    "similarity:measure=sim1:thesaurus=corpus:rounds=3",
    "generative-cem:covariance=diagonal",
    "logistic-cem:quota=0.3",
    "svm:features=basic:labels=random",
    "crf:labels=tmm:share=0.5",
    "naive-bayes:labels=lm",
]
CORPORA = {
    "empty": [],
    "one sentence": ["Budget approved."],
    "one document": ["Sales fell. Costs rose. We cut two routes."],
    "stop words": ["It is what it is. So be it."],
    "copies": ["Same words. Same words. Same words.", "Same words. Same words."],
    "two scripts": ["工厂停产。维修队更换了水泵。", "Sales fell. Costs rose."],
}


def quality(summarizer, scores, truth=None):
    bounds = summarizer.corpus.bounds
    truth = summarizer.corpus.references() if truth is None else truth
    evaluator = Evaluator(truth, bounds, has_both_classes(truth, bounds))
    return evaluator.average_precision(scores[evaluator.rows])


@pytest.mark.parametrize("method", [*METHODS, *OPTIONS])
@pytest.mark.parametrize("corpus", CORPORA)
def test_every_method_scores_any_corpus_with_any_answers(method, corpus):
    summarizer = Summarizer(from_text(str(n), text) for n, text in enumerate(CORPORA[corpus]))
    for given in ([], [1], [0], [1, 0], [1, 1, 1, 1, 1], [-2, 0, 1, 0, 1], [1, 0, 0, 1, 0]):
        answers = np.array([*given, *[-1] * 5][: summarizer.corpus.bounds.total], dtype=np.int8)
        ranking = summarizer.rank(answers, Settings(method, "costs, 水泵"))
        for column in (ranking.fit.scores, ranking.fit.supervised):
            assert column.shape == answers.shape and np.isfinite(column).all()
        assert np.isfinite([reason.effect for reason in ranking.why(0) + ranking.learned()]).all()
        asked = [row for rows in ranking.suggest(ranking.corpus.everything()) for row in rows]
        assert sorted(asked) == np.flatnonzero(answers == -1).tolist()
        assert len(ranking.summaries(Length())) == len(CORPORA[corpus])


@pytest.mark.parametrize(
    ("name", "cause"),
    [("lsi", "no method"), ("lsa:share=0.2", "no option"), ("svm:labels=me", "Use lm, tmm")],
)
def test_a_wrong_name_is_explained(name, cause):
    with pytest.raises(SemisumError, match=cause):
        Settings(name)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("only", [[], [0], [1]])
def test_no_labels_or_one_class_still_ranks(papers, method, only):
    answers = reveal(papers, 60)
    answers[~np.isin(answers, only)] = -1
    scores = papers.rank(answers, Settings(method)).fit.scores
    assert len(np.unique(scores[papers.corpus.bounds.rows(0)])) > 10


def test_both_bayesian_solvers_find_the_ridge_solution():
    rng = np.random.default_rng(0)
    x, labels, zeros = rng.normal(size=(80, 12)), rng.integers(2, size=80), np.zeros(80)
    expected = LogisticRegression(fit_intercept=False, tol=1e-8).fit(x, labels).coef_[0]
    by_kernel, _ = bayes.laplace(x @ x.T, zeros, labels)
    by_descent = bayes.mode(x[:, :5], sparse.csr_array(x[:, 5:]), np.ones(5), 1, zeros, labels)
    assert x.T @ by_kernel == pytest.approx(expected, abs=2e-3)
    assert np.concatenate(by_descent) == pytest.approx(expected, abs=5e-3)


def test_more_labels_and_unlabeled_text_both_help(papers):
    fits = [papers.rank(reveal(papers, count)).fit for count in (0, 100, 2000)]
    none, few, many = (quality(papers, fit.scores) for fit in fits)
    assert none + 0.2 < few < many
    assert few > quality(papers, fits[1].supervised) + 0.02


def test_the_default_keeps_its_history(papers):
    history = papers.rank(reveal(papers, 100)).fit.history
    assert history[0].changed > 0 and history[0].criterion < 0
    assert 0.05 < history[-1].inside / papers.corpus.bounds.total < 0.3


def test_labels_that_follow_position_turn_the_word_model_off(papers):
    truth = (papers.corpus.bounds.index < 2).astype(np.int8)
    fit = papers.rank(np.where(reveal(papers, 150) >= 0, truth, -1)).fit
    assert quality(papers, fit.scores, truth) > 0.99
    assert np.abs(fit.scores - fit.supervised).max() < 0.05


@pytest.mark.parametrize("method", ["two-view-cem", "logistic-cem", "similarity"])
def test_a_description_steers_before_any_label(papers, method):
    wanted = Settings(method, "Results: outperforming, improvements")
    plain, steered = (papers.rank(None, s).fit.scores for s in (Settings(method), wanted))
    assert quality(papers, steered) > quality(papers, plain) + 0.1


def test_labels_overrule_a_misleading_description(papers):
    answers, misleading = reveal(papers, 300), Settings(description="however, previous, problem")
    plain, misled = (papers.rank(answers, s).fit.scores for s in (Settings(), misleading))
    assert quality(papers, misled) > quality(papers, plain) - 0.02


@pytest.mark.parametrize("method", ["two-view-cem", "logistic-cem"])
@pytest.mark.parametrize("labels", [0, 100, 600])
def test_the_reasons_add_up_to_the_score(papers, method, labels):
    ranking = papers.rank(reveal(papers, labels), Settings(method, "results"))
    rest = [ranking.fit.scores[r] - sum(why.effect for why in ranking.why(r)) for r in range(40)]
    assert np.ptp(rest) < 1e-3


def test_phrases_that_no_labeled_sentence_has_come_from_the_unlabeled_text(papers):
    answers = reveal(papers, 100)
    phrases = papers.features.phrases
    seen = set(papers.features.phrase_names(phrases[answers >= 0].indices))
    learned = papers.rank(answers).learned()
    assert {reason.source for reason in learned if reason.name not in seen} == {
        "feature",
        "unlabeled text",
    }
    assert "labels" in {reason.source for reason in learned}
