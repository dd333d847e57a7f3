import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from scipy import stats

from semisum import SemisumError
from semisum.evaluation import comparison, papers
from semisum.evaluation.alignment import align, extract, with_extracts
from semisum.evaluation.experiment import Experiment, Trial
from semisum.evaluation.intervals import margin
from semisum.evaluation.lead import split_lead
from semisum.evaluation.rouge import Rouge
from semisum.evaluation.simulation import split
from semisum.learning.summarizer import Settings, Summarizer
from semisum.project import demos
from tests.test_cli import run
from tests.test_evaluation import evaluator

WORDS = ["The", "the", "port's", "closed,", "ships", "2.5", "over-night", "!"]
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), max_size=4)
KINDS = {"rouge1": "rouge1", "rouge2": "rouge2", "rougeL": "rougeLsum"}


@given(TEXTS, TEXTS, TEXTS)
def test_rouge_agrees_with_rouge_score_on_english(summary, first, second):
    scorer, text = RougeScorer(list(KINDS.values())), "\n".join
    one, both = (Rouge().score(summary, references) for references in ([first], [first, second]))
    alone = scorer.score(text(first), text(summary))
    best = scorer.score_multi([text(first), text(second)], text(summary))
    for name, kind in KINDS.items():
        assert (one[name], one[f"{name}_f"]) == pytest.approx(alone[kind][1:])
        assert both[f"{name}_f"] == pytest.approx(best[kind].fmeasure)


def test_recall_is_pooled_over_the_references():
    assert Rouge().score(["a b c"], [["a b"], ["b c d e f"]])["rouge2"] == pytest.approx(2 / 5)


def test_rouge_reads_any_script_and_ignores_the_order_of_sentences():
    cases = Path(__file__).parent / "cases" / "rouge-script-and-order.json"
    greek, swapped = json.loads(cases.read_bytes())
    assert set(Rouge().score([greek["summary"]], [[greek["reference"]]]).values()) == {1}
    assert Rouge().score(swapped["summary"], [swapped["reference"]])["rougeL_f"] == 1
    assert Rouge().score(["工厂停产。"], [["工厂复产"]])["rouge2"] == pytest.approx(1 / 3)
    assert Rouge().score(["किताब पढ़ी"], [["किताब लिखी"]])["rouge1"] == 0.5


def test_precision_recall_and_accuracy_of_an_extract():
    measure, scores = evaluator([1, 0, 0, 1, 0, 1], [2, 4]), -np.arange(6)
    assert list(measure.agreement(measure.extract(scores)).values()) == [2 / 3, 2 / 3, 4 / 6]
    assert list(measure.agreement(measure.extract(scores, 0.25)).values()) == [1 / 2, 1 / 3, 3 / 6]


def test_alignment_takes_each_point_once():
    sentences = [
        "It was Monday.",
        "The port closed early.",
        "The port closed.",
        "Ships wait outside.",
    ]
    assert align(sentences, ["The port closed early.", "Ships wait.", "Fog."]) == [0, 1, 0, 1]
    assert align(sentences, ["Nothing shared"]) == [0, 0, 0, 0]


def test_abstracts_become_extracts():
    documents = list(demos.sample_documents())
    abstracted = [replace(d, reference=None, summaries=["\n".join(extract(d))]) for d in documents]
    assert [d.reference for d in with_extracts(abstracted)] == [d.reference for d in documents]
    (row,) = comparison.compare(abstracted, ["lead"], [1], 2)
    assert row == pytest.approx(comparison.compare(documents, ["lead"], [1], 2)[0])


def test_a_third_trains_and_no_test_label_is_shown(monkeypatch):
    shown, rank = [], Summarizer.rank
    monkeypatch.setattr(Summarizer, "rank", lambda s, a, *r: shown.append(a) or rank(s, a, *r))
    experiment = Experiment(demos.sample_documents())
    results = experiment.run(Trial(Settings(), seed=4, labeled=(0, 0.01, 0.5, 1)))
    assert [result.measures["documents"] for result in results] == [0, 1, 6, 13]
    _, tested = split(experiment.corpus, 4, 1 / 3)
    assert len(tested.rows) + (shown[-1] >= 0).sum() == experiment.corpus.bounds.total
    assert all((answers[tested.rows] < -1).all() for answers in shown)


def test_workers_give_the_serial_result(samples):
    arguments = ["logistic", "lsa"], [0.5, 1], 5
    assert samples.compare(*arguments, jobs=2).equals(samples.compare(*arguments, jobs=1))


def test_the_interval_is_students():
    values = [0.3, 0.5, 0.45]
    _, high = stats.t.interval(0.95, 2, 0, stats.sem(values))
    assert margin(values, 0.95) == pytest.approx(high) and margin([1], 0.95) is None


def test_half_and_nine_tenths_of_the_gain():
    line = [{"average_precision": value} for value in (0.2, 0.3, 0.45, 0.5, 0.58, 0.6)]
    assert papers.gain(line) == (line[0], line[2], line[4], line[5])
    assert papers.gain(line[::-1]) is None


def test_the_command_gives_a_line_for_each_method_and_ratio():
    options = "--methods lead,random logistic-cem --labeled 10% 1 --seeds 2 --format jsonl"
    lines = run("compare", "sample-docs", *options.split()).stdout.splitlines()
    rows = list(map(json.loads, lines))
    assert [(row["method"], row["labeled"]) for row in rows[3:]] == [
        ("random", 1),
        ("logistic-cem", 0.1),
        ("logistic-cem", 1),
    ]
    names = ("average_precision", "precision", "accuracy", "rouge2")
    assert all(0 < row[name] < 1 for row in rows for name in names)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"labeled": [10]}, "from 0 to 1"), ({"seeds": 0}, "seeds"), ({"train": 1}, "training share")],
)
def test_a_wrong_setting_is_named(samples, options, cause):
    with pytest.raises(SemisumError, match=cause):
        samples.compare("lead", **options)


def test_a_comparison_needs_references(project):
    project.file.add(replace(d, reference=None) for d in demos.sample_documents())
    with pytest.raises(SemisumError, match="extracts or abstracts"):
        project.compare()


def test_one_group_is_named_as_the_obstacle(project):
    project.file.add(replace(d, group="all") for d in list(demos.sample_documents())[:3])
    with pytest.raises(SemisumError, match="in one group"):
        project.compare()


def test_a_small_corpus_has_its_real_ratios():
    results = Experiment(list(demos.sample_documents())[:6]).run(
        Trial(Settings(), 0, papers.RATIOS)
    )
    rows = papers.distinct(comparison.means(results))
    assert [(row["labeled_ratio"], row["documents"]) for row in rows] == [(0, 0), (0.5, 1), (1, 2)]


def test_the_parts_of_the_lead_add_up_and_start_at_the_logistic_model(with_meaning):
    experiment = Experiment(demos.sample_documents())
    trials = [replace(trial, labeled=(0.5,)) for trial in papers.sweep(2, "auto")]
    lead = split_lead([result for trial in trials for result in experiment.run(trial)], True)

    def mean_of(settings):
        runs = (experiment.run(Trial(settings, seed, (0.5,)))[0] for seed in range(2))
        return comparison.means(runs)[0]["average_precision"]

    assert lead.start == pytest.approx(mean_of(Settings("logistic")))
    assert lead.end == pytest.approx(mean_of(Settings(encoder="auto")))
    assert [part.source for part in lead.parts] == ["features", "encoder", "unlabeled text"]
    assert sum(part.gain for part in lead.parts) == pytest.approx(lead.end - lead.start)
    assert all(part.gain for part in lead.parts)
