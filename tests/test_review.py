from datetime import UTC, datetime, timedelta

import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from semisum import SemisumError
from semisum.evaluation import agreement, review
from semisum.labeling.actions import Action, Entry
from semisum.labeling.sessions import sessions_of
from semisum.learning.summarizer import Settings
from tests.conftest import reveal, write_jsonl


@pytest.mark.parametrize("seed", range(5))
def test_kappa_and_alpha_agree_with_public_implementations(seed):
    rng = np.random.default_rng(seed)
    labels = (rng.random(60) < 0.3) ^ (rng.random((4, 60)) < 0.2)
    assert agreement.kappa(*labels[:2]) == pytest.approx(cohen_kappa_score(*labels[:2]))
    table = np.where(rng.random((4, 60)) < 0.4, np.nan, labels)
    units = [known for unit in table.T if len(known := unit[~np.isnan(unit)].tolist()) > 1]
    expected = krippendorff.alpha(table, level_of_measurement="nominal")
    assert agreement.alpha(units) == pytest.approx(expected)


@pytest.fixture
def shared(project, tmp_path):
    sentences = ["Fuel ran out today.", "Ships had to wait.", "It rained.", "Fuel ran out today!"]
    project.add(write_jsonl(tmp_path / "a.jsonl", [{"id": "a", "sentences": sentences}]))
    for name, labels in (("ann", [1, 1, 0, 0]), ("bo", [1, 0, 0, 0])):
        for index, label in enumerate(labels):
            project.label("a", index, label, name)
    return project


def test_agreement_of_two(shared):
    (pair,) = shared.agreement().pairs
    assert pair == ("ann", "bo", 4, 0.75, 0.5, 2 / 3, pytest.approx((1 + 3 / 7) / 2))


def test_agreement_is_not_defined_without_variety():
    assert agreement.kappa(np.ones(3), np.ones(3)) is agreement.alpha([]) is None


def test_a_settled_label_trains_and_the_answers_are_kept(shared):
    before = shared.agreement()
    assert shared.file.snapshot().answers.training[1] < 0  # a tie
    shared.label("a", 1, False, "cy")
    assert shared.file.snapshot().answers.training[1] == 0
    shared.settle("a", 1, True)
    ((_, labels, settled),) = shared.disagreements()
    assert (labels, settled) == ({"ann": True, "bo": False, "cy": False}, True)
    assert (
        shared.file.snapshot().answers.training[1] == 1
        and shared.agreement().pairs[0] == before.pairs[0]
    )
    shared.settle("a", 1, None)
    assert shared.file.snapshot().answers.training[1] == 0
    with pytest.raises(SemisumError, match="annotator's name"):
        shared.label("a", 1, True, "(settled)")


def test_near_identical_sentences_labeled_both_ways(shared):
    assert [(a.index, b.index) for a, b in shared.contradictions()] == [(0, 3)]
    assert len(shared.doubts()) == 3


def test_wrong_labels_come_first(papers):
    answers = reveal(papers, 300)
    wrong = (answers >= 0) & (np.random.default_rng(1).random(len(answers)) < 0.1)
    rows, chances = review.doubts(papers, np.where(wrong, 1 - answers, answers), Settings())
    assert wrong[rows[:10]].mean() >= 0.6 and chances[0] > 0.5 > chances[-1]


def test_annotators_get_no_one_elses_documents_but_the_shared_ones(samples):
    def work(name, count):
        asked = samples.suggest(count, annotator=name)
        for s in asked:
            samples.label(s.document, s.index, True, name)
        return asked

    ann, bo = work("ann", 30), work("bo", 200)
    assert not {s.document for s in ann} & {s.document for s in bo}
    samples.overlap = 1
    assert set(work("bo", 30)) == set(ann) and samples.agreement().sentences == 30


def test_a_long_break_starts_a_session():
    def action(name, minute, start):
        time = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(minutes=minute)
        return Action("", name, time.isoformat(), [Entry("a", start, start + 1, 1)])

    log = [("ann", 0, 0), ("bo", 1, 0), ("ann", 0.5, 1), ("ann", 1, 1), ("ann", 40, 2)]
    found = [(s.annotator, s.labels, s.pace) for s in sessions_of(action(*each) for each in log)]
    assert found == [("ann", 2, 2), ("bo", 1, None), ("ann", 1, None)]
