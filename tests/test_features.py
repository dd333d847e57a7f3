from dataclasses import replace

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from semisum import Model, Project, SemisumError
from semisum.core.arrays import Bounds
from semisum.core.corpus import Corpus
from semisum.core.threads import one_thread
from semisum.formats.documents.plain import from_text
from semisum.formats.documents.records import from_record
from semisum.learning.features import Features, cache, paper_sets
from semisum.learning.features.block import Block, Feature, Prior
from semisum.learning.features.blocks import BLOCKS
from semisum.learning.features.blocks.structure import _relations
from semisum.learning.features.content import Content
from semisum.learning.features.statistics import Statistics
from semisum.learning.methods import untrained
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
    five = np.column_stack(
        [*paper_sets.five(Features(Corpus([from_text("a", text)])), "").values()]
    )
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


def exclamations(features):
    counts = np.array([text.count("!") for text in features.corpus.texts()])
    prior = Prior(ordinary=1, leaning=1, particular=3, wording=3, position=0)
    values = features.statistics.standardize("exclamations", counts)
    return [Feature("exclamations", "Has an exclamation mark", prior, values)]


def test_a_new_block_is_learned_explained_cached_and_saved_and_old_models_stay(
    project, monkeypatch
):
    def text(loud):
        return " ".join(f"The pump leaks{'!' if n == loud else '.'}" for n in range(9))

    monkeypatch.setattr(cache, "MIN_SENTENCES", 1)
    project.file.add(from_text(str(n), text(n)) for n in range(9))
    for n in (1, 4, 6):
        project.label(str(n), n, True)
        project.leave_rest_out(str(n))
    old_file = project.model().to_bytes()
    old_summary = Model.from_bytes(old_file).summarize(text(7), 1)

    with monkeypatch.context() as patch:
        patch.setitem(BLOCKS, "exclamation", Block("exclamation", exclamations))
        for _ in ("made", "from the cache"):
            with Project(project.path) as reopened:
                assert reopened.scores("7").argmax() == 7
                assert reopened.explain("7", 7)[0].name == "Has an exclamation mark"
        with Project(project.path) as reopened:
            new_file = reopened.model().to_bytes()
        assert Model.from_bytes(new_file).summarize(text(7), 1).sentences[0].index == 7
        again = Model.from_bytes(old_file).summarize(text(7), 1)
        assert again.sentences[0].score == old_summary.sentences[0].score
    with pytest.raises(SemisumError, match="newer semisum"):
        Model.from_bytes(new_file)


def test_overlapping_calls_give_a_host_program_its_threads_back():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    first, second = one_thread(), one_thread()
    with threadpool_limits(2, "blas"):
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert threads() == {1}
        second.__exit__(None, None, None)
        assert threads() == {2}
