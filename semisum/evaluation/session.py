"""The curves of a labeling session: its labels are replayed, and measured on unseen documents."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from semisum.arrays import UNLABELED, Array
from semisum.evaluation.metrics import Judge, has_both_classes, unseen
from semisum.summarizer import Settings, Summarizer

Against = Literal["check documents", "references", "own labels"]

MIN_CHECKS = 2
MIN_DOCUMENTS = 5  # with both an "in" and an "out" sentence to measure on
FOLDS = 5
STEPS = 8


class Line(NamedTuple):
    average_precision: list[float]  # at each of the session's label counts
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


def session_curves(
    summarizer: Summarizer, settings: Settings, answers: Array, order: list[int], checks: Array
) -> Curves | None:
    """`order` holds the labeled rows, oldest first. None means too few labels to tell."""
    corpus = summarizer.corpus
    bounds = corpus.bounds
    labeled = np.array([row for row in dict.fromkeys(order) if answers[row] >= 0], dtype=int)

    checks = unseen(checks, answers, corpus)
    references = unseen(corpus.references(), answers, corpus)
    against: Against
    if (measured := has_both_classes(checks, bounds)).sum() >= MIN_CHECKS:
        against, truth, folds = "check documents", checks, [measured]
    elif (measured := has_both_classes(references, bounds)).sum() >= MIN_DOCUMENTS:
        against, truth, folds = "references", references, [measured]
    elif _can_be_folded(measured := has_both_classes(answers, bounds), corpus.families):
        against, truth, folds = "own labels", answers, _folds(measured, corpus.families)
    else:
        return None

    judge = Judge(truth, bounds, measured)
    rows = judge.rows
    counts = np.unique(np.linspace(0, len(labeled), STEPS + 1).round().astype(int))
    scores = np.zeros((2, len(counts), len(rows)))
    for fold in folds:
        held_out, part = fold[bounds.document[rows]], bounds.part(np.flatnonzero(fold))
        places = np.asarray(part.rows).searchsorted(rows[held_out])
        may_train = ~corpus.with_families(fold)[bounds.document[labeled]]
        for step, count in enumerate(counts):
            known = labeled[:count][may_train[:count]]
            visible = np.full_like(answers, UNLABELED)
            visible[known] = answers[known]
            fit = summarizer.rank(visible, settings).fit
            scores[:, step, held_out] = fit.score(part)[places], fit.without_cem(part)[places]

    def line(rankings: Array) -> Line:
        precisions = [judge.average_precision(ranking) for ranking in rankings]
        return Line(precisions, *judge.precision_recall(rankings[-1]))

    lines = {
        "model": line(scores[0]),
        "supervised": line(scores[1]),
        "lead": line(np.tile(-rows, (len(counts), 1))),
        "random": Line(
            [judge.average_precision(None)] * len(counts), *judge.precision_recall(None)
        ),
    }
    documents = int(measured.sum())
    return Curves(against, settings.method, documents, bounds.total, counts.tolist(), lines)


def _can_be_folded(measured: Array, families: Array) -> bool:
    return bool(measured.sum() >= MIN_DOCUMENTS and len(np.unique(families[measured])) > 1)


def _folds(measured: Array, families: Array) -> list[Array]:
    """Deal the measured documents out in turn, a family at a time."""
    turn = np.unique(families[measured]).searchsorted(families, "right") % FOLDS
    return [measured & (turn == fold) for fold in np.unique(turn[measured])]
