"""Reference labels are for measuring. No learner may see one."""

import gc
from dataclasses import replace
from types import FunctionType, ModuleType

import numpy as np
import pytest

from semisum import Project
from semisum.core.documents import Document
from semisum.learning.methods import METHODS
from semisum.learning.summarizer import Settings
from semisum.project import demos

DOCUMENTS = [replace(d, summaries=[d.texts()[-1]]) for d in list(demos.sample_documents())[:12]]
VARIANTS = {
    "as they are": DOCUMENTS,
    "none": [replace(d, reference=None, summaries=None) for d in DOCUMENTS],
    "others": [
        replace(d, reference=[1 - label for label in d.reference], summaries=[d.texts()[0]])
        for d in DOCUMENTS
    ],
}
TAUGHT = ["svm:labels=tmm", "logistic:labels=random"]


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    """The same text and labels in each, with one whole document for the CRF."""
    folder, opened = tmp_path_factory.mktemp("references"), []
    for name, documents in VARIANTS.items():
        opened.append(project := Project(folder / f"{name}.semisum"))
        project.file.add(documents)
        project.description = "costs"
        for number, document in enumerate(documents[:4]):
            project.label(document.id, number, True)
            project.label(document.id, 5, False)
        project.leave_rest_out(documents[0].id)
    yield opened
    for project in opened:
        project.close()


@pytest.mark.parametrize("method", [*METHODS, *TAUGHT])
def test_references_change_no_score_suggestion_summary_or_model(projects, method):
    outcomes = []
    for project in projects:
        project.method = method
        scores = np.concatenate([project.scores(id) for id in project.documents()])
        model = project.model().rank(DOCUMENTS).fit.scores
        outcomes.append((scores.tolist(), project.suggest(12), project.summarize(), model.tolist()))
    first, *others = outcomes
    assert len(set(first[0])) > 10 and len(first[1]) == 12
    assert others == [first, first]


def documents_within_reach(start):
    """Through attributes, containers and closures, but not through a module's globals."""
    found, seen, waiting = [], set(), [start]
    while waiting:
        item = waiting.pop()
        if id(item) in seen or isinstance(item, ModuleType | type):
            continue
        seen.add(id(item))
        if isinstance(item, Document):
            found.append(item)
        is_function = isinstance(item, FunctionType)
        waiting += (item.__closure__ or ()) if is_function else gc.get_referents(item)
    return found


@pytest.mark.parametrize("method", [*METHODS, *TAUGHT])
def test_no_reference_can_be_reached_from_a_learner(projects, method):
    snapshot = projects[0].file.snapshot()
    given = snapshot.summarizer.features, snapshot.summarizer.learner(Settings(method))
    reached = documents_within_reach((*given, snapshot.ranking(method).fit))
    assert len(reached) == len(DOCUMENTS)
    assert not [d.id for d in reached if d.reference or d.summaries]
    assert any(d.reference for d in documents_within_reach(snapshot))
