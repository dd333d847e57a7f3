import json

import numpy as np
import pytest
from hypothesis import settings

import semisum
from semisum.learning.summarizer import Summarizer
from semisum.project import demos

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the user's own projects."""
    monkeypatch.setenv("SEMISUM_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session", autouse=True)
def on_words():
    """The encoder takes seconds for each project, so only the tests of meaning turn it on."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEMISUM_ENCODER", "none")
        yield


@pytest.fixture
def with_meaning(monkeypatch):
    monkeypatch.delenv("SEMISUM_ENCODER")


@pytest.fixture
def project(tmp_path):
    with semisum.Project(tmp_path / "test.semisum") as opened:
        yield opened


@pytest.fixture
def samples(project):
    project.file.add(demos.sample_documents())
    return project


@pytest.fixture(scope="session")
def papers():
    return Summarizer(demos.aclsum_papers("outcome"))


def write_jsonl(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def reveal(summarizer, count, seed=0):
    """Answers for a random choice of sentences."""
    labels = summarizer.corpus.references()
    answers = np.full(len(labels), -1, dtype=np.int8)
    rows = np.random.default_rng(seed).permutation(len(labels))[:count]
    answers[rows] = labels[rows]
    return answers


def answer_suggestions(project, count):
    for _ in range(count // 3):
        for s in project.suggest(3):
            project.label(s.document, s.index, corpus_of(project)[s.document].reference[s.index])


def labeled(project):
    table = project.labels()
    return list(zip(table["document"], table["index"], table["label"], strict=True))


def corpus_of(project):
    return project.file.snapshot().corpus


def labels_of(project, document, index):
    """One sentence's labels by annotator, the settled one among them."""
    table = project.labels()
    own = table[(table["document"] == document) & (table["index"] == index)]
    return dict(zip(own["annotator"], own["label"], strict=True))


@pytest.fixture
def cluster():
    from tests.cluster import Cluster  # slow to import

    started = Cluster()
    yield started
    started.stop()
