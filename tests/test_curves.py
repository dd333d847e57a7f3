from dataclasses import replace

import numpy as np
import pytest

from semisum.core.labels import IN
from semisum.evaluation.metrics import Evaluator
from semisum.evaluation.replay import Replay
from semisum.formats.documents.plain import from_text
from semisum.project import demos
from semisum.project.measuring import evidence_of
from tests.conftest import corpus_of


@pytest.fixture
def truth(project):
    """The project has the papers without their references, as a user's own would be."""
    papers = list(demos.aclsum_papers("outcome"))
    project.file.add(replace(paper, reference=None, summaries=None) for paper in papers)
    project.description = "a paper's results"
    return {paper.id: paper.reference for paper in papers}


def label(project, count, answer):
    for _ in range(count // 5):
        for sentence in project.suggest(5):
            project.label(sentence.document, sentence.index, bool(answer(sentence)))


def true_average_precision(project, truth):
    corpus = corpus_of(project)
    evaluator = Evaluator(np.concatenate([*truth.values()]), corpus.bounds, corpus.everything())
    return evaluator.average_precision(project.file.snapshot().ranking().fit.scores)


def width(line):
    low, high = line.intervals[-1]
    return high - low


@pytest.mark.parametrize("documents", [1, 2, 6])
@pytest.mark.parametrize("method", ["two-view-cem", "logistic-cem", "svm", "lead"])
def test_both_appear_with_three_of_each_wherever_they_are(project, documents, method):
    papers = list(demos.sample_documents())[:documents]
    project.file.add(replace(paper, reference=None) for paper in papers)
    project.method = method
    for index in range(6):
        assert project.curves() is None
        project.label(papers[index % documents].id, index, index % 2 == 0)
    curves = project.curves()
    assert (curves.against, curves.labels) == ("own labels", list(range(7)))
    assert ("supervised" in curves.lines) == method.endswith("cem")
    for line in curves.lines.values():
        for mean, (low, high) in zip(line.average_precision, line.intervals, strict=True):
            assert 0 <= low <= mean <= high <= 1 and high - low < 1
        assert line.recall[-1] == pytest.approx(1) and np.isfinite(line.precision_margin).all()


def test_the_estimate_is_near_the_truth_and_spot_checks_narrow_its_band(project, truth):
    label(project, 30, lambda s: truth[s.document][s.index])
    true = true_average_precision(project, truth)
    before = project.curves().lines["model"]
    assert before.average_precision[-1] == pytest.approx(true, abs=0.15)
    for _ in range(120):
        s = project.next_spot_check()
        project.spot_check(s.document, s.index, bool(truth[s.document][s.index]))
    curves = project.curves()
    after = curves.lines["model"]
    assert after.average_precision[-1] == pytest.approx(true, abs=0.1)
    assert width(after) < width(before) and curves.spot_checks == 120


def test_answers_at_random_bring_the_model_down_towards_random(project, truth):
    rng = np.random.default_rng(0)
    label(project, 60, lambda _: rng.random() < 0.3)
    for _ in range(120):
        s = project.next_spot_check()
        project.spot_check(s.document, s.index, bool(rng.random() < 0.3))
    lines = project.curves().lines
    assert lines["model"].average_precision[-1] < lines["random"].average_precision[-1] + 0.1


def test_the_answers_can_put_lead_above_the_model(project, truth):
    for _ in range(300):
        s = project.next_spot_check()
        project.spot_check(s.document, s.index, s.index < 4)
    lines = project.curves().lines
    assert lines["lead"].average_precision[-1] > lines["model"].average_precision[-1]


@pytest.mark.parametrize("documents", [1, 6])
def test_no_sentence_is_scored_by_a_fit_that_has_its_label(project, documents):
    project.file.add(list(demos.sample_documents())[:documents])
    ids = project.documents()
    for index in range(6):
        project.label(ids[index % documents], index, index % 2 == 0)

    def score_of_first():
        snapshot = project.file.snapshot()
        replay = Replay(snapshot.summarizer, evidence_of(snapshot), snapshot.corpus.everything())
        return replay.after(6).with_cem[0]

    before = score_of_first()
    project.label(ids[0], 0, False)
    assert score_of_first() == pytest.approx(before, abs=1e-5)


def test_an_empty_check_lowers_the_precision_and_leaves_average_precision(samples):
    for _ in range(5):
        document = samples.next_check()
        samples.check(
            document, np.flatnonzero(np.equal(corpus_of(samples)[document].reference, IN))
        )
    before = samples.curves()
    samples.check(samples.next_check(), [])
    after = samples.curves()
    assert (after.against, after.documents) == ("check documents", 6)
    assert after.lines["model"].average_precision == before.lines["model"].average_precision
    assert (after.lines["model"].precision <= before.lines["model"].precision).all()
    assert after.lines["model"].precision[-1] < before.lines["model"].precision[-1]


def test_documents_of_one_sentence_have_curves(project):
    project.file.add(
        from_text(str(n), f"Order {n} was {'late' if n % 2 else 'fine'}.") for n in range(12)
    )
    for n in range(6):
        project.label(str(n), 0, n % 2 == 1)
    assert project.curves().lines["model"].average_precision[-1] == pytest.approx(1)
