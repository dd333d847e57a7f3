"""The two live curves: a project's labels are replayed, and measured on unseen documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.core.labels import LABELS, no_answers
from semisum.evaluation.metrics import Evaluator, has_both_classes, unseen
from semisum.learning.summarizer import Settings, Summarizer

Against = Literal["check documents", "references", "own labels"]

MIN_CHECKS = 2
MIN_DOCUMENTS = 5  # with both an "in" and an "out" sentence to measure on
FOLDS = 5
STEPS = 8


class Line(NamedTuple):
    average_precision: list[float]  # at each count of labels
    precision: Array  # with every label
    recall: Array


@dataclass(frozen=True, eq=False)
class Curves:
    against: Against
    method: str
    documents: int  # measured on
    sentences: int  # in the corpus; a label count over this is the labeled ratio
    labels: list[int]
    lines: dict[str, Line]  # "model", "supervised", "lead" and "random"


def replay_curves(
    summarizer: Summarizer,
    settings: Settings,
    answers: Array,
    order: list[int],
    checks: Array,
    references: Array,
) -> Curves | None:
    """`order` holds the labeled rows, oldest first. None means too few labels to tell."""
    corpus = summarizer.corpus
    bounds = corpus.bounds
    labeled = np.array([row for row in dict.fromkeys(order) if answers[row] in LABELS], dtype=int)
    test = _choose_test(summarizer, answers, checks, references)
    if test is None:
        return None

    evaluator = Evaluator(test.truth, bounds, test.documents)
    rows = evaluator.rows
    counts = np.unique(np.linspace(0, len(labeled), STEPS + 1).round().astype(int))
    with_cem = np.zeros((len(counts), len(rows)))
    without_cem = np.zeros_like(with_cem)
    for fold in test.folds:
        is_held_out = fold[bounds.document[rows]]
        part = bounds.part(np.flatnonzero(fold))
        places = np.asarray(part.rows).searchsorted(rows[is_held_out])
        may_train = ~corpus.with_families(fold)[bounds.document[labeled]]
        for step, count in enumerate(counts):
            known = labeled[:count][may_train[:count]]
            visible = no_answers(len(answers))
            visible[known] = answers[known]
            fit = summarizer.rank(visible, settings).fit
            with_cem[step, is_held_out] = fit.score(part)[places]
            without_cem[step, is_held_out] = fit.without_cem(part)[places]

    def line(steps: Sequence[Array | None]) -> Line:
        precisions = [evaluator.average_precision(scores) for scores in steps]
        return Line(precisions, *evaluator.precision_recall(steps[-1]))

    lines = {
        "model": line(list(with_cem)),
        "supervised": line(list(without_cem)),
        "lead": line([-rows] * len(counts)),
        "random": line([None] * len(counts)),
    }
    documents = int(test.documents.sum())
    return Curves(test.against, settings.method, documents, bounds.total, counts.tolist(), lines)


class _Test(NamedTuple):
    against: Against
    truth: Array
    documents: Array  # a mask of those that are measured on
    folds: list[Array]  # the same, in parts that are held out in turn


def _choose_test(
    summarizer: Summarizer, answers: Array, checks: Array, references: Array
) -> _Test | None:
    """The fairest one that has enough documents."""
    corpus = summarizer.corpus
    to_measure = summarizer.scope.to_measure
    truth = to_measure(unseen(checks, answers, corpus))
    documents = has_both_classes(truth, corpus.bounds)
    if documents.sum() >= MIN_CHECKS:
        return _Test("check documents", truth, documents, [documents])
    truth = to_measure(unseen(references, answers, corpus))
    documents = has_both_classes(truth, corpus.bounds)
    if documents.sum() >= MIN_DOCUMENTS:
        return _Test("references", truth, documents, [documents])
    truth = to_measure(answers)
    documents = has_both_classes(truth, corpus.bounds)
    if _can_be_folded(documents, corpus.families):
        return _Test("own labels", truth, documents, _folds(documents, corpus.families))
    return None


def _can_be_folded(measured: Array, families: Array) -> bool:
    return bool(measured.sum() >= MIN_DOCUMENTS and len(np.unique(families[measured])) > 1)


def _folds(measured: Array, families: Array) -> list[Array]:
    """Deal the measured documents out in turn, a family at a time."""
    turn = np.unique(families[measured]).searchsorted(families, "right") % FOLDS
    return [measured & (turn == fold) for fold in np.unique(turn[measured])]
