from dataclasses import replace

import numpy as np
import pytest

from semisum.arrays import Bounds
from semisum.corpus import Corpus
from semisum.features import Features
from semisum.features.content import Content
from semisum.features.statistics import Statistics
from semisum.features.structure import _relations
from semisum.methods import tables, untrained
from semisum.readers.plain import from_text
from semisum.readers.records import from_record
from semisum.text.terms import analyse


def test_sums_over_runs_equal_the_cosine_matrix():
    rng = np.random.default_rng(0)
    bounds = Bounds([7, 1, 9])
    words = ["pump", "valve", "leak", "crew", "dial", "the"]
    sentences = [" ".join(rng.choice(words, rng.integers(1, 6))) for _ in range(bounds.total)]
    content = Content(analyse([*sentences, "", "", ""]), bounds, Statistics())
    vectors = np.zeros((bounds.total, content.term.max() + 1))
    vectors[content.row, content.term] = content.weight
    relations = _relations(content)
    for rows in map(bounds.rows, range(3)):
        cosines = vectors[rows] @ vectors[rows].T
        later = np.maximum(1, np.arange(len(cosines))[::-1])
        assert relations["centrality"][rows] == pytest.approx(cosines.sum(1) - cosines.diagonal())
        assert relations["forward"][rows] == pytest.approx(np.triu(cosines, 1).sum(1) / later)
        assert relations["previous"][rows][1:] == pytest.approx(cosines.diagonal(-1))


def test_the_papers_other_four_features():
    text = "In conclusion NASA won. It rained. We all left early.\n\nNobody came."
    five = np.column_stack([*tables.five(Features(Corpus([from_text("a", text)])), "").values()])
    assert five[:, 0] == pytest.approx(np.array([4, 2, 4, 2]) / 12)
    assert five[:, 1].tolist() == five[:, 3].tolist() == [0.25, 0, 0, 0]
    assert five[:, 4].tolist() == [1, 2, 3, 1]


def test_talk_features_follow_speakers_and_times_and_leave_prose_alone():
    sentences = ["We should move.", "Yes.", "The lease ends soon.", "It is too small.", "Right."]
    record = {"sentences": sentences, "speakers": list("ABAAB"), "start": [0, 0.5, 1, 9, 10]}
    corpus = Corpus([from_record("talk", record), from_text("prose", "Sales fell. It rained.")])
    columns = Features(corpus).structure
    assert (columns["floor"][:5] > 0).tolist() == [True, False, True, True, False]
    assert (columns["turn end"][:5] > 0).tolist() == [True, True, False, True, True]
    assert columns["duration"][2] > columns["duration"][0] > columns["duration"][1]
    assert columns["pause"][2] > columns["pause"][0]
    assert not any(columns[name][5:].any() for name in ("floor", "duration", "letters"))


def test_significance_trusts_what_the_recognizer_was_sure_of():
    same = from_record("a", {"sentences": ["The pump leaks."] * 3})
    features = Features(Corpus([replace(same, confidences=[0.4, 0.9, None])]))
    low, high, unknown = untrained.significance(features, "")
    assert low < unknown < high
