"""A large project keeps its features when a document comes or a sentence is split."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from semisum import Project
from semisum.formats.documents.plain import from_text
from semisum.formats.documents.records import from_record
from semisum.learning.features import Features, cache
from semisum.learning.features.statistics import Statistics
from semisum.project.settings import BASE
from semisum.text.terms import Vocabulary, analyse
from tests.conftest import answer_suggestions, corpus_of

LEASE = (
    "The zorblat hums at night. Rent is paid by the month. The garden is shared. "
    "A zorblat needs oil. Keys are at the desk. Nobody may move the zorblat. Bins go out early."
)


@pytest.fixture
def large(samples, monkeypatch):
    monkeypatch.setattr(cache, "MIN_SENTENCES", 1)
    answer_suggestions(samples, 9)
    samples.close()
    with Project(samples.path) as project:
        project.suggest()
        yield project


def features_of(project):
    return project.file.snapshot().summarizer.features


def all_scores(project):
    return project.file.snapshot().ranking().fit.scores


def split_somewhere(project, rng):
    document = str(rng.choice(project.documents()))
    sentence = max(project.sentences(document), key=lambda s: len(s.text))
    project.split(document, sentence.index, sentence.start + sentence.text.index(" ") + 1)


def test_only_the_changed_documents_are_analysed(large, monkeypatch):
    analysed = []

    def counting(sentences, known):
        analysed.append(len(sentences))
        return analyse(sentences, known)

    monkeypatch.setattr("semisum.learning.features.analyse", counting)
    large.file.add([from_text("lease", LEASE)])
    assert large.suggest(1, ["lease"])
    assert analysed == [len(large.sentences("lease")) + 1]  # and its title


@pytest.mark.parametrize("seed", range(4))
def test_every_row_is_what_the_bases_statistics_give_it(large, seed):
    rng = np.random.default_rng(seed)
    for number in range(seed):
        large.file.add([from_text(f"lease {number}", f"Flat {number}\n\n{LEASE}")])
    for _ in range(3):
        split_somewhere(large, rng)
    own = features_of(large)
    vocabulary = Vocabulary(own.terms.language, list(own.terms.numbers))
    anew = Features(own.corpus, vocabulary, Statistics(own.statistics.arrays))
    assert np.array_equal(own.terms.stream, anew.terms.stream)
    assert np.array_equal(own.terms.sentences.sizes, anew.terms.sentences.sizes)
    assert np.array_equal(own.shape("digit"), anew.shape("digit"))
    # A phrase that only later documents have made common is not looked for in the base.
    same = np.diff(own.phrases.indptr) == np.diff(anew.phrases.indptr)
    assert same.mean() > 0.99 and abs(own.phrases - anew.phrases)[same].max() < 1e-6
    assert np.allclose(own.generic_score, anew.generic_score, atol=1e-4)
    assert np.allclose(own.dense.matrix[same], anew.dense.matrix[same], atol=1e-4)


def test_scores_depend_on_the_project_file_and_not_on_its_cache(large):
    large.file.add([from_text("lease", LEASE)])
    large.suggest()
    split_somewhere(large, np.random.default_rng(0))
    live = all_scores(large)
    Path(f"{large.path}-cache").unlink()
    with Project(large.path) as reopened:
        assert np.array_equal(all_scores(reopened), live)


def test_the_scores_are_nearly_those_of_a_new_import(large, monkeypatch):
    large.file.add([from_text("lease", LEASE)])
    amended = all_scores(large)
    monkeypatch.setattr(cache, "MIN_SENTENCES", 10**9)
    with Project(large.path) as whole:
        assert not np.array_equal(all_scores(whole), amended)
        assert np.corrcoef(all_scores(whole), amended)[0, 1] > 0.995


@pytest.mark.parametrize("text", ["Hi", "Of the.", "工厂停产了。工厂复工了。工厂很大。", "12. 13."])
def test_an_odd_later_document_is_summarized_by_any_method(large, text):
    large.file.add([from_text("odd", text)])
    for large.method in ("two-view-cem", "logistic-cem", "svm", "lsa"):
        assert np.isfinite(large.scores("odd")).all()
        assert large.summarize(1, documents=["odd"])[0].sentences


def test_a_later_document_keeps_its_notes_aside(large):
    lease = from_text("lease", LEASE)
    large.file.add([replace(lease, kinds=["note"] + ["body"] * (len(lease) - 1))])
    assert large.scores("lease").argmin() == 0
    assert features_of(large).dense.matrix.shape[0] == corpus_of(large).bounds.total - 1


def test_a_word_that_only_a_later_document_has_is_learned(large):
    large.file.add([from_text("lease", LEASE)])
    large.label("lease", 0, True)
    reasons = {reason.name: reason for reason in large.explain("lease", 5)}
    assert reasons["zorblat"].effect > 0 and reasons["zorblat"].source == "labels"
    assert large.find("zorblats", 1)[0].document == "lease"


def test_all_is_measured_again_after_growth_a_first_transcript_or_a_removal(large):
    def later_documents():
        base = large.file.snapshot().setting(BASE)
        return large.documents()[base:] if base else []

    large.file.add([from_text("lease", LEASE)])
    assert later_documents() == ["lease"]
    large.remove(large.documents()[0])
    assert later_documents() == []

    large.file.add([from_record("talk", {"sentences": ["Go.", "No."], "speakers": ["A", "B"]})])
    assert later_documents() == [] and "floor" in features_of(large).structure

    tenth = corpus_of(large).bounds.total // 10
    large.file.add([from_text("long", " ".join(f"Pump {n} leaks." for n in range(tenth)))])
    assert later_documents() == []


def test_no_description_reaches_the_cache(large):
    file = Path(f"{large.path}-cache")
    file.unlink()
    large.description = "quixotry"
    with Project(large.path) as reopened:
        reopened.suggest()
    assert b"quixotry" not in file.read_bytes()
