"""The two live curves: a project's labels are replayed, and measured on the best evidence."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.core.labels import LABELS, is_label
from semisum.evaluation.evidence import Evidence
from semisum.evaluation.gauges import Gauge, KnownTruth, PossibleTruths
from semisum.evaluation.intervals import Interval
from semisum.evaluation.metrics import has_both_classes, unseen
from semisum.evaluation.replay import Replay
from semisum.learning.methods import find
from semisum.learning.summarizer import Summarizer

Against = Literal["check documents", "references", "own labels"]

MIN_OF_EACH = 3  # "in" and "out" answers, for an estimate
MIN_DOCUMENTS = 5  # read in full, with an "in" and an "out"; fewer are further off than an estimate
ENOUGH_CHECKS = 10  # so many beat an estimate that has spot checks
STEPS = 8


class Line(NamedTuple):
    average_precision: list[float]  # at each count of labels
    precision: Array  # with every label
    recall: Array
    intervals: list[Interval]  # of the average precisions
    precision_margin: Array


@dataclass(frozen=True, eq=False)
class Curves:
    against: Against
    method: str
    documents: int  # measured on
    sentences: int  # in the corpus; a label count over this is the labeled ratio
    labels: list[int]
    lines: dict[str, Line]  # "model", "lead", "random", and "supervised" if the method has CEM
    spot_checks: int = 0  # these two correct an estimate
    checks: int = 0


class _Test(NamedTuple):
    against: Against
    gauge: Gauge
    replay: Replay
    documents: int


def replay_curves(summarizer: Summarizer, evidence: Evidence) -> Curves | None:
    """None means too few labels to tell."""
    test = _choose_test(summarizer, evidence)
    if test is None:
        return None
    gauge = test.gauge
    counts = np.unique(np.arange(STEPS + 1) * len(test.replay.labeled) // STEPS).tolist()
    steps = [test.replay.after(count) for count in counts]

    def line(scores: list[Array] | list[None], repeats: int = 1) -> Line:
        estimates = [gauge.average_precision(each) for each in scores] * repeats
        precision, recall, margin = gauge.precision_recall(scores[-1])
        means = [estimate.mean for estimate in estimates]
        return Line(means, precision, recall, [e.interval for e in estimates], margin)

    lines = {"model": line([step.with_cem for step in steps])}
    method = evidence.settings.method
    if find(method).has_cem:
        lines["supervised"] = line([step.without_cem for step in steps])
    lines["lead"] = line([-test.replay.part.bounds.index], len(counts))
    lines["random"] = line([None], len(counts))
    corpus = summarizer.corpus
    checks = int(corpus.holding(np.flatnonzero(is_label(evidence.fair_checks(corpus)))).sum())
    about = test.against, method, test.documents, corpus.bounds.total
    return Curves(*about, counts, lines, evidence.spot_checks, checks)


def can_estimate(evidence: Evidence) -> bool:
    known = evidence.known()
    return all(np.count_nonzero(known == answer) >= MIN_OF_EACH for answer in LABELS)


def _choose_test(summarizer: Summarizer, evidence: Evidence) -> _Test | None:
    """References are someone else's taste, so they give way once the user has measured."""
    corpus = summarizer.corpus
    checks = evidence.fair_checks(corpus)
    needed = ENOUGH_CHECKS if evidence.spot_checks else MIN_DOCUMENTS
    if on_checks := _on_truth("check documents", checks, needed, summarizer, evidence):
        return on_checks
    references = unseen(evidence.references, evidence.answers, corpus)
    on_references = _on_truth("references", references, MIN_DOCUMENTS, summarizer, evidence)
    has_measured = evidence.spot_checks or is_label(checks).any()
    if can_estimate(evidence) and (has_measured or not on_references):
        truths = PossibleTruths(summarizer, evidence)
        if truths.is_usable:
            return _Test("own labels", truths, truths.replay, truths.documents)
    return on_references


def _on_truth(
    against: Against, truth: Array, needed: int, summarizer: Summarizer, evidence: Evidence
) -> _Test | None:
    """A document with nothing wanted has no average precision, but it lowers the precision."""
    corpus = summarizer.corpus
    truth = summarizer.scope.to_measure(truth)
    if has_both_classes(truth, corpus.bounds).sum() < needed:
        return None
    documents = corpus.holding(np.flatnonzero(is_label(truth)))
    replay = Replay(summarizer, evidence, documents)
    gauge = KnownTruth(truth[replay.part.rows], replay.part.bounds)
    return _Test(against, gauge, replay, int(documents.sum()))
