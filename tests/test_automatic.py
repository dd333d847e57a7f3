"""Automatic length: every sentence that is probably wanted, which may be none."""

from pathlib import Path

import numpy as np
import pytest
from scipy.special import logit

import semisum
from semisum import Model, SemisumError
from semisum.core.labels import IN, OUT, no_answers
from semisum.evaluation.simulation import ask_up_to, split
from semisum.formats.documents.plain import from_text
from semisum.formats.documents.records import from_record
from semisum.learning.methods.calibration import Calibration
from semisum.learning.selection import AUTO, MAX_REACH, Length
from semisum.learning.summarizer import Settings, Summarizer
from semisum.project import demos
from semisum.text.cleaning import comparable

REACHES = range(-MAX_REACH, MAX_REACH + 1)
RESULTS = Settings(description="the results that the paper reports")
WALK = "We walked up the hill. The sun shone. Birds sang."


@pytest.fixture(scope="module")
def taught(papers):
    askable, _ = split(papers.corpus, 0)
    (ranking,) = ask_up_to(papers, RESULTS, "suggested", [50], askable, 0)
    return ranking


def taken(ranking, length):
    mask = np.zeros(ranking.corpus.bounds.total, dtype=bool)
    for summary in ranking.summaries(length):
        mask[[ranking.corpus.row(s.document, s.index) for s in summary.sentences]] = True
    return mask


def test_a_reach_is_no_unit():
    assert Length(reach=2).or_else(AUTO) == Length(AUTO, reach=2)
    assert Length(words=9, reach=2).or_else(AUTO) == Length(words=9, reach=2)
    assert Length(AUTO).is_automatic and not Length(3).is_automatic


@pytest.mark.parametrize(
    "given", [{"reach": 4}, {"reach": 0.5}, {"sentences": "all"}, {"sentences": AUTO, "words": 9}]
)
def test_a_wrong_length_is_refused(given):
    with pytest.raises(SemisumError):
        Length(**given)


def test_each_step_of_reach_adds_matches_and_labels_hold_at_all(taught):
    masks = np.array([taught.matches(reach) for reach in REACHES])
    assert (masks[:-1] <= masks[1:]).all() and (np.diff(masks.sum(axis=1)) > 0).all()
    assert masks[:, taught.answers == IN].all() and not masks[:, taught.answers == OUT].any()


@pytest.mark.parametrize("reach", [-MAX_REACH, 0])
def test_a_summary_is_empty_just_when_its_document_has_no_match(taught, reach):
    bounds = taught.corpus.bounds
    chosen = taken(taught, Length(AUTO, reach=reach))
    is_empty = bounds.sum(chosen) == 0
    assert (chosen <= taught.matches(reach)).all() and 0 < is_empty.mean() < 1
    assert np.array_equal(is_empty, bounds.sum(taught.matches(reach)) == 0)


def test_all_chances_are_those_of_each_document(taught):
    each = [taught.chances(document.id) for document in taught.corpus.documents]
    assert np.array_equal(taught.all_chances, np.concatenate(each))


def test_the_cut_is_nearly_the_best_in_hindsight(taught):
    wanted = taught.corpus.references() == IN

    def f1(mask):
        return 2 * (mask & wanted).sum() / (mask.sum() + wanted.sum())

    best = max(f1(taught.all_chances >= cut) for cut in np.linspace(0, 1, 50))
    assert f1(taken(taught, Length(AUTO))) > 0.9 * best


@pytest.mark.parametrize("settings", [Settings(), RESULTS])
def test_with_no_labels_it_is_neither_nothing_nor_most(papers, settings):
    assert 0.02 < papers.rank(None, settings).matches().mean() < 0.4


def test_one_text_has_an_automatic_summary():
    paper = next(iter(demos.aclsum_papers("outcome")))
    assert 0 < len(semisum.summarize(paper.text, AUTO).sentences) < len(paper) / 2


def test_where_a_few_scores_stand_out_fewer_are_expected():
    even = np.random.default_rng(0).normal(size=5000)
    tailed = np.exp(even / 2)

    def middle(scores):
        by_labels = (scores - scores.mean()) / scores.std() - 3
        return logit(Calibration.of(scores, by_labels, 25, 50).chances(scores.mean()))

    assert middle(tailed) < middle(even) - 1


def test_a_copy_goes_and_a_clause_with_the_parties_swapped_stays():
    clauses = [
        "Acme pays the fee to Bolt.",
        "Bolt pays the fee to Acme.",
        "ACME pays the fee to Bolt.",
    ]
    summarizer = Summarizer([from_record("a", {"sentences": [*clauses, *[WALK] * 20]})])
    answers = no_answers(23)
    answers[0] = IN
    ranking = summarizer.rank(answers, Settings(description="who pays the fee"))
    assert ranking.matches()[:3].all()
    assert [s.text for s in ranking.summary("a", Length(AUTO)).sentences] == clauses[:2]


def test_a_hyphen_in_a_word_makes_no_new_sentence_and_one_in_a_figure_does():
    assert comparable("A density-based way.") == comparable("A densitybased way.")
    assert len({comparable(f"It takes {days} days.") for days in ("1-5", "15", "-15")}) == 3


def test_a_method_with_no_chances_says_so():
    with pytest.raises(SemisumError, match="no automatic length"):
        semisum.summarize(WALK, AUTO, method="lead")


def test_a_model_file_keeps_the_cut(papers, taught):
    model = Model.from_bytes(Model.train(papers, taught.answers, RESULTS, 3).to_bytes())
    unlabeled = taught.answers < OUT
    theirs = model.rank(papers.corpus.documents).matches()[unlabeled]
    ours = taught.matches()[unlabeled]
    assert (theirs & ours).sum() > 0.8 * (theirs | ours).sum()
    assert not model.rank([from_text("walk", WALK)]).matches(-MAX_REACH).any()


def test_an_old_model_file_asks_to_be_saved_again():
    model = Model.load(Path(__file__).parent / "formats" / "version-2-two-view-cem.model")
    with pytest.raises(SemisumError, match="Save it again"):
        model.summarize(WALK, AUTO)
