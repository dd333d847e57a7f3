"""Copies and groups stay on one side of a check."""

import random
from dataclasses import replace

import numpy as np
import pytest

from semisum import SemisumError
from semisum.formats.documents.records import from_record
from semisum.project import demos
from tests.conftest import answer_suggestions, corpus_of

DOCUMENTS = list(demos.sample_documents())


def reworded(sentences):
    rng = random.Random(0)
    return [" ".join("sic" if rng.random() < 0.04 else w for w in s.split()) for s in sentences]


CHANGES = {
    "equal": list,
    "capitals and spaces": lambda sentences: [s.upper().replace(" ", "  ") for s in sentences],
    "forwarded": lambda sentences: ["Fwd: please read this before Monday.", *sentences[:-1]],
    "reworded": reworded,
}


def copy_of(document, change=list):
    sentences = change(document.texts())
    reference = document.reference and document.reference[: len(sentences)]
    return from_record(f"copy of {document.id}", {"sentences": sentences, "labels": reference})


def draw_all(project):
    while document := project.next_check():
        project.check(document, [0])
        yield document


@pytest.mark.parametrize("change", CHANGES)
def test_no_copy_of_a_labeled_document_is_a_check(project, change):
    project.file.add([*DOCUMENTS, *(copy_of(d, CHANGES[change]) for d in DOCUMENTS)])
    answer_suggestions(project, 90)
    trained = {id.removeprefix("copy of ") for id in project.labels()["document"]}
    checked = [id.removeprefix("copy of ") for id in draw_all(project)]
    assert len(set(checked[:8])) == 8 and not trained & set(checked)


def test_a_group_stays_on_one_side(project):
    project.file.add(replace(d, group=f"team {n % 10}") for n, d in enumerate(DOCUMENTS))
    checked = corpus_of(project)[project.next_check()].group
    asked = {corpus_of(project)[s.document].group for s in project.suggest(2000)}
    assert len(asked) == 9 and checked not in asked


def test_a_group_of_all_documents_divides_nothing(project):
    project.file.add(replace(document, group="ours") for document in DOCUMENTS)
    answer_suggestions(project, 9)
    assert project.next_check()


def test_a_check_stops_counting_when_its_copy_trains(samples):
    checked = samples.next_check()
    samples.check(checked, [0])
    samples.file.add([copy := copy_of(corpus_of(samples)[checked])])
    assert copy.id not in {s.document for s in samples.suggest(2000)}
    samples.label(copy.id, 0, True)
    assert (samples.quality().documents, samples.quality().left_out) == (0, 1)
    with pytest.raises(SemisumError, match="a copy of it"):
        samples.check(checked, [1], "bo")
    samples.undo()
    assert samples.quality().documents == 1


def test_copies_do_not_lift_the_curves(project):
    originals = [replace(document, reference=None) for document in DOCUMENTS[:8]]
    project.file.add([*originals, *map(copy_of, originals)])
    rng = np.random.default_rng(0)  # picks that no model can learn, but by heart
    for document in originals:
        picks = rng.choice(len(document), 4, replace=False).tolist()
        for id in (document.id, f"copy of {document.id}"):
            for index in picks:
                project.label(id, index, True)
            project.leave_rest_out(id)
    assert project.curves().lines["model"].average_precision[-1] < 0.45


def test_texts_that_share_only_a_footer_are_no_family(project):
    footer = "This message is confidential. If it is not for you, tell the sender and delete it."
    project.file.add(copy_of(d, lambda sentences: [*sentences[:6], footer]) for d in DOCUMENTS)
    assert corpus_of(project).families.tolist() == list(range(len(DOCUMENTS)))
