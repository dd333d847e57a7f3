from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from semisum import Project, SemisumError
from semisum.core.labels import SKIPPED, UNLABELED
from semisum.evaluation.intervals import bounded
from semisum.labeling.checks import reserve
from semisum.learning.methods import METHODS
from semisum.learning.summarizer import Settings, Summarizer
from semisum.project import demos
from tests.conftest import answer_suggestions, corpus_of, reveal, write_jsonl


def check(project, count):
    for _ in range(count):
        document = project.next_check()
        project.check(document, np.flatnonzero(corpus_of(project)[document].reference))
        yield document


@pytest.mark.parametrize("method", ["two-view-cem", "logistic-cem", "crf"])
def test_checks_change_no_score_and_are_never_suggested(samples, method):
    samples.method = method
    answer_suggestions(samples, 18)
    before, labels = samples.file.snapshot().ranking().fit.scores, samples.labels()
    checked = list(check(samples, 5))
    assert samples.labels().equals(labels)
    samples.label(checked[0], 0, True)
    assert (samples.file.snapshot().ranking().fit.scores == before).all()
    drawn = samples.next_check()
    assert drawn == samples.next_check() != samples.next_check("other")
    assert not {drawn, *checked} & {s.document for s in samples.suggest(10_000)}


@pytest.mark.parametrize("method", METHODS)
def test_a_skipped_sentence_is_unlabeled_text_to_every_method(method):
    """Checks of both kinds rely on that, and so does keeping a fit through a skip."""
    summarizer = Summarizer(list(demos.sample_documents())[:8])
    answers = reveal(summarizer, 30)
    first = summarizer.corpus.bounds.rows(0)
    answers[first] = summarizer.corpus.references()[first]  # the CRF needs a whole document
    skipped = np.where(answers == UNLABELED, SKIPPED, answers)
    fits = [summarizer.rank(each, Settings(method)).fit for each in (answers, skipped)]
    assert np.array_equal(fits[0].scores, fits[1].scores)


def test_the_figures_are_means_over_the_check_documents(samples):
    assert (samples.quality().documents, samples.quality().average_precision) == (0, None)
    answer_suggestions(samples, 18)
    checked, quality = list(check(samples, 6)), samples.quality()
    truths = [np.array(corpus_of(samples)[document].reference) for document in checked]
    each = list(map(average_precision_score, truths, map(samples.scores, checked)))
    summaries = samples.summarize(documents=checked)
    held = [
        t[[s.index for s in u.sentences]].sum() / t.sum()
        for t, u in zip(truths, summaries, strict=True)
    ]
    assert (quality.average_precision, quality.recall) == pytest.approx(
        (np.mean(each), np.mean(held))
    )
    assert quality.interval[0] < quality.average_precision < quality.interval[1]
    assert quality.lead.recall == pytest.approx(np.mean([t[:3].sum() / t.sum() for t in truths]))
    gain = quality.average_precision - quality.without_unlabeled.average_precision
    assert quality.unlabeled_gain.mean == pytest.approx(gain)
    assert samples.curves().lines["model"].average_precision[-1] == pytest.approx(np.mean(each))


def test_no_amount_of_suggestions_decides_which_documents_are_checked(samples):
    kept = {d for d, r in zip(samples.documents(), reserve(corpus_of(samples)), strict=True) if r}
    answer_suggestions(samples, 150)
    assert len(set(samples.labels()["document"])) == 40 - len(kept)
    assert set(check(samples, len(kept))) == kept and samples.next_check() is None


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_a_small_corpus_can_be_labeled_to_the_end(project, tmp_path, size):
    project.add(
        write_jsonl(tmp_path / "a.jsonl", [{"text": f"Item {n}. End."} for n in range(size)])
    )
    assert len(project.suggest(99)) == 2 * size
    assert (project.next_check() is None) == (size == 1) and project.suggest()


def test_a_document_that_trained_cannot_be_checked(samples):
    samples.label(document := samples.next_check(), 0, True)
    with pytest.raises(SemisumError, match="has learned from"):
        samples.check(document, [0])
    assert samples.next_check() != document


def test_checks_stay_checks_through_an_export_and_can_be_undone(samples, tmp_path):
    checked = list(check(samples, 2))
    (tmp_path / "a.jsonl").write_text(samples.export())
    with Project(tmp_path / "copy.semisum") as copy:
        copy.add(tmp_path / "a.jsonl", annotator="bo")
        assert copy.checks("bo") == samples.checks() and copy.labels().empty
    samples.undo()
    assert list(samples.checks()) == checked[:1]


@pytest.mark.parametrize("shape", [(2, 2), (2, 0.5), (0.7, 1)])
def test_the_interval_covers_the_mean(shape):
    draws, mean = np.random.default_rng(0).beta(*shape, (500, 10)), shape[0] / sum(shape)
    assert (
        0.87
        < np.mean([low <= mean <= high for low, high in (bounded(d, 0.9) for d in draws)])
        < 0.98
    )
    assert bounded(np.ones(3), 0.9)[0] < 0.9


def test_advice_is_to_stop_only_while_more_labels_change_little(project):
    project.file.add(replace(paper, reference=None) for paper in demos.aclsum_papers("outcome"))
    documents = corpus_of(project).documents
    assert "0 labels" in project.quality().advice.reason
    for document in documents[:60]:  # someone who wants the opening
        for index in range(3):
            project.label(document.id, index, True)
        project.leave_rest_out(document.id)
    assert (advice := project.quality().advice).stop and advice.movement < 0.025
    for document in documents[60:130]:  # a change of mind
        project.label(document.id, len(document) - 1, True)
        project.leave_rest_out(document.id)
    assert not (advice := project.quality().advice).stop and advice.change > 0.12


@pytest.mark.parametrize("method", ["logistic", "svm", "lead"])
def test_a_method_that_uses_no_unlabeled_text_has_no_gain_from_it(samples, method):
    samples.method = method
    answer_suggestions(samples, 18)
    list(check(samples, 3))
    assert samples.quality().average_precision and samples.quality().unlabeled_gain is None


@pytest.mark.parametrize("label", [False, True])
def test_advice_is_to_go_on_while_the_labels_all_say_the_same(samples, label):
    for document in samples.documents()[:9]:
        for sentence in samples.sentences(document):
            samples.label(document, sentence.index, label)
    advice = samples.quality().advice
    assert not advice.stop and f'0 say "{"no" if label else "yes"}"' in advice.reason
