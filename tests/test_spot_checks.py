import numpy as np
import pytest

from semisum import Project, SemisumError
from semisum.core.labels import IN
from semisum.evaluation.intervals import Estimate
from semisum.evaluation.lots import CHANCE_POWER, ROUND, Draw
from semisum.project import demos
from tests.conftest import answer_suggestions, corpus_of


@pytest.fixture
def outcomes(project):
    project.file.add(demos.aclsum_papers("outcome"))
    project.description = "a paper's results"
    answer_suggestions(project, 30)
    return project


def is_wanted(project, sentence):
    return bool(corpus_of(project)[sentence.document].reference[sentence.index])


def spot_check(project, count, answer=is_wanted):
    drawn = []
    while len(drawn) < count and (sentence := project.next_spot_check()):
        project.spot_check(sentence.document, sentence.index, answer(project, sentence))
        drawn.append(sentence)
    return drawn


def places(sentences):
    return {(sentence.document, sentence.index) for sentence in sentences}


def taken(project):
    return [sentence for summary in project.summarize("auto") for sentence in summary.sentences]


def true_figures(project):
    given = taken(project)
    found = sum(is_wanted(project, sentence) for sentence in given)
    return found / len(given), found / np.count_nonzero(corpus_of(project).references() == IN)


def test_they_change_no_score_or_summary_and_are_never_suggested(outcomes):
    def state():
        with Project(outcomes.path) as reopened:  # so that nothing is remembered
            return reopened.summarize("auto"), reopened.summarize(3), reopened.labels().to_dict()

    before = state()
    assert outcomes.next_spot_check() == outcomes.next_spot_check()
    drawn = spot_check(outcomes, 60)
    assert len(places(drawn)) == 60 and state() == before
    assert not places(drawn) & places(outcomes.suggest(600))


def test_the_first_round_gives_precision_and_later_ones_recall(outcomes):
    assert outcomes.quality().precision is None
    precision, recall = true_figures(outcomes)
    assert places(spot_check(outcomes, ROUND)) <= places(taken(outcomes))
    quality = outcomes.quality()
    low, high = quality.precision_interval
    assert low < quality.precision < high < low + 0.3 and abs(quality.precision - precision) < 0.2
    assert quality.recall is None

    assert len(places(spot_check(outcomes, 200)) - places(taken(outcomes))) == 150
    quality = outcomes.quality()
    assert (quality.sentences, quality.spot_checks) == ("auto", 240)
    assert quality.recall == pytest.approx(recall, abs=0.12)
    assert "240 sentences drawn by lot" in outcomes._table(None).columns[0].quality


@pytest.mark.parametrize("answer", [False, True])
def test_the_answers_decide_the_precision_and_not_the_model(outcomes, answer):
    spot_check(outcomes, ROUND, lambda *_: answer)
    quality = outcomes.quality()
    assert quality.precision == pytest.approx(float(answer), abs=0.1)
    labeled_in = outcomes.labels()["label"].sum() / len(taken(outcomes))
    assert (1 if answer else labeled_in) in quality.precision_interval


def test_after_more_labels_old_answers_count_and_new_draws_fill_the_gaps(outcomes):
    first = spot_check(outcomes, ROUND)
    before = places(taken(outcomes))
    answer_suggestions(outcomes, 90)
    assert outcomes.quality().precision == pytest.approx(true_figures(outcomes)[0], abs=0.2)
    assert outcomes.quality().recall is None
    (gap,) = places(spot_check(outcomes, 1))
    assert gap in places(taken(outcomes)) - before - places(first)


def test_correcting_the_drawn_mistakes_does_not_flatter_the_rest(outcomes):
    for sentence in spot_check(outcomes, ROUND):
        if not is_wanted(outcomes, sentence):
            outcomes.label(sentence.document, sentence.index, False)
            assert outcomes.chances(sentence.document)[sentence.index] == 0
    assert outcomes.quality().precision == pytest.approx(true_figures(outcomes)[0], abs=0.2)


def test_with_every_sentence_answered_the_figures_are_exact(project):
    project.file.add(list(demos.sample_documents())[:4])
    answer_suggestions(project, 12)
    assert len(spot_check(project, 1000)) == corpus_of(project).bounds.total - 12
    quality = project.quality()
    assert (quality.precision, quality.recall) == pytest.approx(true_figures(project))
    assert quality.precision_interval == (quality.precision, quality.precision)


def test_each_sentence_is_drawn_with_its_known_probability():
    rng = np.random.default_rng(0)
    chances = np.array([0.9, 0.5, 0.2, 0.05, 0.01])
    draws = [Draw.of(rng.random(5), chances, chances > 0.3, chances > 0, 1) for _ in range(5000)]
    shares = np.bincount(np.ravel(draws)) / len(draws)
    weights = chances[2:] ** CHANCE_POWER
    assert shares == pytest.approx([0.5, 0.5, *weights / weights.sum()], abs=0.02)


def test_a_sentences_lot_outlives_changes_to_the_rest(samples):
    last = samples.documents()[-1]
    before = corpus_of(samples).lots[corpus_of(samples).rows(last)]
    samples.remove(samples.documents()[0])
    samples.join(last, 1)
    assert list(corpus_of(samples).lots[corpus_of(samples).rows(last)]) == [*np.delete(before, 2)]


@pytest.mark.parametrize("format", ["jsonl", "csv", "doccano", "label-studio", "prodigy"])
def test_they_stay_spot_checks_through_an_export(samples, tmp_path, format):
    spot_check(samples, 12)
    path = tmp_path / f"a.{ {'csv': 'csv', 'label-studio': 'json'}.get(format, 'jsonl') }"
    path.write_text(samples.export(format), encoding="utf-8", newline="")
    with Project(tmp_path / "copy.semisum") as copy:
        copy.add(path)
        assert copy.labels().empty
        columns = ["document", "index", "label", "annotator"]
        own, copied = (p.labels(checks=True)[columns].values.tolist() for p in (samples, copy))
        assert sorted(copied) == sorted(own) and len(own) == 12


def test_one_is_undone_cleared_and_kept_to_its_question(samples):
    (sentence,) = spot_check(samples, 1)
    assert samples.question("Other").quality().spot_checks == 0
    samples.spot_check(sentence.document, sentence.index, None)
    assert samples.next_spot_check() == sentence
    samples.undo()
    assert samples.quality().spot_checks == 1
    with pytest.raises(SemisumError, match="True, False or None"):
        samples.spot_check(sentence.document, sentence.index, "yes")


def test_an_empty_project_has_none_and_any_method_has_some(project, tmp_path):
    assert project.next_spot_check() is None and project.quality().precision is None
    project.file.add(demos.sample_documents())
    project.method = "lead"
    spot_check(project, 20)
    assert project.quality().precision is not None


def test_a_check_with_nothing_in_it_counts(samples):
    answer_suggestions(samples, 18)
    for _ in range(5):
        samples.check(samples.next_check(), [])
    quality = samples.quality()
    assert (quality.documents, quality.average_precision) == (5, None)
    assert quality.precision < 0.3


def test_no_interval_reads_0_to_100_percent():
    assert Estimate(0.5, (0.001, 0.999)).as_share() == "50% (too few to tell)"
    assert Estimate(0.5, (0.5, 0.5)).as_share() == "50%"
    assert Estimate(0.7, (0.6, 0.85)).rest().as_share() == "30% (15 to 40%)"
