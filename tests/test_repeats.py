"""Sentences that say the same thing: in one summary, and across documents."""

import numpy as np
import pytest

from semisum import Model
from semisum.core.labels import OUT, no_answers
from semisum.formats.documents.records import from_record
from semisum.learning import points as grouping
from semisum.learning.facts import FactFinder
from semisum.learning.points import points
from semisum.learning.selection import Length
from semisum.learning.summarizer import Settings, Summarizer
from semisum.meaning import encoder, names
from semisum.project import demos

FELL = "Sales fell sharply in the spring."
DECLINE = "In spring there was a steep decline in sales."
OTHERS = ["The firm opened an office by the river.", "The staff like the new canteen."]
YORK = "This agreement is governed by the laws of New York."
OHIO = "This agreement is governed by the laws of Ohio."
REWORDED = "The contract shall be construed under New York law."


def summarizer_of(*documents):
    return Summarizer(from_record(str(n), {"sentences": s}) for n, s in enumerate(documents))


def leases(*clauses):
    return summarizer_of(*([clause, *OTHERS] for clause in clauses))


def told(ranking, allowed=None, count=5):
    allowed = ranking.corpus.everything() if allowed is None else allowed
    found = points(ranking, allowed, 0, count)
    return {ranking.corpus.sentence(point.rows[0]).text: point.documents for point in found}


def first_two(ranking):
    scores = -np.arange(ranking.corpus.bounds.total, dtype=float)
    return [s.text for s in ranking.summary("0", Length(2), scores).sentences]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("The fee is $5,000.", "The fee is $5,000,000.", False),
        ("The fee is $900.", "The fee is £900.", False),
        ("It lasts five years.", "It lasts two years.", False),
        ("It may be assigned.", "It can't be assigned.", False),
        (YORK, OHIO, False),
        ("It lasts five (5) years.", "12.3 It lasts 5 years, under Section 9.", True),
        ("The Tenant pays.", "The tenant must pay.", True),
        (YORK, YORK.upper(), True),
    ],
)
def test_figures_names_and_denials_tell_sentences_apart(one, other, same):
    finder = FactFinder([one, other], "en")
    assert (finder.facts(one) == finder.facts(other)) == same


def test_a_paraphrase_gives_way_where_the_fit_has_meaning():
    summarizer = summarizer_of([FELL, DECLINE, *OTHERS])
    settings = Settings(description="sales", encoder=names.ENGLISH)
    model = Model.train(summarizer, no_answers(4), settings, 2)
    assert first_two(summarizer.rank(None, settings)) == [FELL, OTHERS[0]]
    assert first_two(model.rank(summarizer.corpus.documents)) == [FELL, OTHERS[0]]


@pytest.mark.parametrize("end", ["decline in sales, of 9%.", "decline in sales, not in profit."])
def test_a_paraphrase_with_a_new_fact_keeps_its_place(end):
    sentences = [FELL, f"In spring there was a steep {end}", *OTHERS]
    settings = Settings(description="sales", encoder=names.ENGLISH)
    assert first_two(summarizer_of(sentences).rank(None, settings)) == sentences[:2]


def test_a_plain_summary_and_its_points_never_load_the_encoder(monkeypatch):
    monkeypatch.delattr(encoder, "load")
    ranking = summarizer_of([FELL, DECLINE, *OTHERS]).rank(None, Settings(encoder=names.ENGLISH))
    assert first_two(ranking) == [FELL, DECLINE] and told(ranking)


@pytest.mark.parametrize(("name", "in_york"), [(None, 2), (names.ENGLISH, 3)])
def test_points_count_documents_and_keep_names_apart(name, in_york):
    settings = Settings(description="governed by the laws", encoder=name)
    found = told(leases(YORK, OHIO, YORK, REWORDED).rank(None, settings))
    assert (found[YORK], found[OHIO]) == (in_york, 1)


def test_points_leave_out_other_documents_and_what_is_labeled_out():
    summarizer = leases(YORK, YORK, YORK, YORK)
    answers = no_answers(12)
    answers[0] = OUT
    ranking = summarizer.rank(answers, Settings("lead"))
    assert told(ranking, np.array([True, True, True, False]), 1) == {YORK: 2}
    assert told(ranking, np.zeros(4, dtype=bool)) == told(ranking, count=0) == {}


def test_counts_are_of_the_whole_collection_and_one_point_does_not_hide_the_rest(monkeypatch):
    for name in ("BEST", "SPREAD", "STRETCH"):
        monkeypatch.setattr(grouping, name, 10)
    ranking = leases(*[YORK] * 40).rank(None, Settings("lead"))
    assert told(ranking) == dict.fromkeys([YORK, *OTHERS], 40)


@pytest.mark.parametrize("method", ["two-view-cem", "lexrank"])
def test_points_are_best_first_and_share_no_row(method):
    ranking = Summarizer(demos.sample_documents()).rank(None, Settings(method))
    found = points(ranking, ranking.corpus.everything(), 0, 20)
    scores = ranking.fit.scores
    rows = np.concatenate([point.rows for point in found])
    assert len(found) == 20 and len(set(rows)) == len(rows)
    assert (np.diff([scores[point.rows[0]] for point in found]) <= 0).all()
    assert all((np.diff(scores[point.rows]) <= 0).all() for point in found)
