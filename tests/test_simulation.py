from dataclasses import replace

import numpy as np
import pytest

from semisum import SemisumError
from semisum.core.corpus import Corpus
from semisum.evaluation.simulation import simulate, split
from semisum.learning.suggestions import STRATEGIES
from semisum.learning.summarizer import Settings, Summarizer
from semisum.project import demos, home
from tests.conftest import corpus_of


@pytest.mark.parametrize("method", ["two-view-cem", "logistic-cem", "svm", "crf", "lsa"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_any_method_with_any_strategy_is_repeatable_and_stores_nothing(samples, method, strategy):
    runs = [samples.simulate([0, 10], method=method, strategy=strategy, seeds=[1]) for _ in "ab"]
    assert runs[0].equals(runs[1]) and runs[0]["labels"].tolist() == [0, 10]
    assert samples.labels().empty and samples.method == "two-view-cem"


def test_suggestions_beat_whole_documents_and_wrong_answers_cost(papers):
    def reached(strategy, wrong=0):
        runs = (simulate(papers, Settings(), strategy, [30], seed, wrong) for seed in range(4))
        return np.mean([next(run).average_precision for run in runs])

    assert reached("suggested") > max(reached("documents"), reached("suggested", 0.4)) + 0.05


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_measured_documents_are_never_asked_about(samples, monkeypatch, strategy):
    shown, rank = [], Summarizer.rank
    monkeypatch.setattr(Summarizer, "rank", lambda s, a, *r: shown.append(a) or rank(s, a, *r))
    result = samples.simulate([5000], method="logistic", strategy=strategy, seeds=[0])
    _, evaluator = split(corpus_of(samples), 0)
    assert (shown[-1][evaluator.rows] < 0).all()
    assert result["labels"][0] == corpus_of(samples).bounds.total - len(evaluator.rows)


def test_a_group_stays_on_one_side():
    documents = [replace(d, group=str(n % 8)) for n, d in enumerate(demos.sample_documents())]
    askable, _ = split(Corpus(documents), seed=0)
    assert (askable.reshape(5, 8) == askable[:8]).all() and askable[:8].sum() == 5


def test_a_simulation_needs_references(project):
    project.add(home.bundled("sample_docs"))
    with pytest.raises(SemisumError, match="reference extracts"):
        project.simulate()
