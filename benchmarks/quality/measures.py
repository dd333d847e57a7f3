"""What is measured on each session. Each function yields the rows of one table."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score

from benchmarks.quality.session import Session
from semisum.core.labels import IN, OUT, is_label
from semisum.evaluation import automatic, curves
from semisum.evaluation.advice import advise
from semisum.evaluation.evidence import Evidence
from semisum.evaluation.gauges import Gauge, KnownTruth, PossibleTruths
from semisum.evaluation.metrics import Evaluator, has_both_classes
from semisum.evaluation.replay import Replay
from semisum.learning.selection import AUTO, Length

Rows = Iterator[dict[str, Any]]

ADVISED = (100, 150, 200, 300, 400)
REPEATS = 3  # of the lots
# Labels when the spot checks are drawn, spot checks, and labels when the figures are read.
SPOT_CHECKS = [
    (50, 40, 50),
    (50, 80, 50),
    (50, 120, 50),
    (50, 120, 100),
    (50, 120, 400),
    (50, 40, 100),
    (50, 40, 400),
    (0, 40, 50),
]


def estimates(session: Session) -> Rows:
    """How far each way to estimate average precision is from the truth."""
    for labels in (10, 25, 50, 100):
        evidence = session.evidence(labels)
        if not curves.can_estimate(evidence):
            continue
        truths = PossibleTruths(session.summarizer, evidence)
        yield _errors(session, f"{labels} labels: shown", truths, truths.replay)
        for name, estimate in _rivals(session, evidence, truths.replay).items():
            error = estimate - session.average_precision(labels)
            yield {"case": f"{labels} labels: {name}", "bias": error, "error": abs(error)}
    evidence = session.evidence(50)
    for count in (40, 120):
        spotted = evidence._replace(spots=session.spots(50, count))
        truths = PossibleTruths(session.summarizer, spotted)
        yield _errors(session, f"50 labels and {count} spot checks", truths, truths.replay)
    for count in (2, 5, 10):
        checks = session.checks(count)
        documents = has_both_classes(checks, session.corpus.bounds)
        if documents.sum() > 1:
            replay = Replay(session.summarizer, evidence, documents)
            gauge = KnownTruth(checks[replay.part.rows], replay.part.bounds)
            yield _errors(session, f"50 labels: on {count} check documents", gauge, replay)


def _errors(session: Session, case: str, gauge: Gauge, replay: Replay) -> dict[str, Any]:
    labels = len(replay.labeled)
    true = session.average_precision(labels)
    mean, (low, high) = gauge.average_precision(replay.after(labels).with_cem)
    start = gauge.average_precision(replay.after(0).with_cem).mean
    unaided = gauge.average_precision(replay.after(labels).without_cem).mean
    return {
        "case": case,
        "bias": mean - true,
        "error": abs(mean - true),
        "covered": low <= true <= high,
        "width": high - low,
        "error of the rise": abs(mean - start - (true - session.average_precision(0))),
        "bias of CEM's gain": mean - unaided - (true - session.average_precision(labels, False)),
    }


def _rivals(session: Session, evidence: Evidence, replay: Replay) -> dict[str, float]:
    rows, bounds = replay.part
    answers = evidence.answers[rows]
    log_odds = replay.log_odds()
    is_labeled = is_label(answers)
    everything = np.ones(len(bounds), dtype=bool)
    rest_out = Evaluator(np.where(answers == IN, IN, OUT), bounds, everything)
    guesses = session.rng.logistic(size=(10, bounds.total)) < log_odds
    return {
        "labels alone": average_precision_score(answers[is_labeled], log_odds[is_labeled]),
        "the rest as out": rest_out.average_precision(log_odds),
        "plain chances": np.mean([rest_out.average_precision(log_odds, g * 1.0) for g in guesses]),
    }


def intervals(session: Session) -> Rows:
    """Whether the intervals of the automatic summaries cover the truth."""
    true = {labels: _precision_recall(session, labels) for labels in (50, 100, 400)}
    for _ in range(REPEATS):
        session.draw_anew()
        for drawn_at, count, labels in SPOT_CHECKS:
            spots = session.spots(drawn_at, count)
            evidence = session.evidence(labels)._replace(spots=spots)
            case = f"{count} spot checks at {drawn_at} labels, read at {labels}"
            yield _coverage(session, case, evidence, true[labels])
        for count in (2, 10):
            evidence = session.evidence(50)._replace(checks=session.checks(count))
            yield _coverage(session, f"{count} check documents at 50 labels", evidence, true[50])


def _precision_recall(session: Session, labels: int) -> dict[str, float]:
    summaries = session.rankings[labels].summaries(Length(AUTO))
    rows = [session.corpus.row(s.document, s.index) for each in summaries for s in each.sentences]
    found = np.count_nonzero(session.truth[rows] == IN)
    return {"precision": found / max(1, len(rows)), "recall": found / np.sum(session.truth == IN)}


def _coverage(
    session: Session, case: str, evidence: Evidence, true: dict[str, float]
) -> dict[str, Any]:
    figures = automatic.measure(session.summarizer, evidence)
    row: dict[str, Any] = {"case": case}
    for name, value in true.items():
        estimate = getattr(figures, name, None)
        row[f"has {name}"] = estimate is not None
        if estimate:
            low, high = estimate.interval
            row |= {f"{name} covered": low <= value <= high, f"{name} width": high - low}
    return row


def stops(session: Session) -> Rows:
    """What doubling the labels adds, after the first advice to stop."""
    for count in (0, 80):
        row: dict[str, Any] = {"case": f"{count} spot checks", "stops by 400": False}
        for labels in ADVISED:
            evidence = session.evidence(labels)._replace(spots=session.spots(labels, count))
            if advise(session.summarizer, evidence).stop:
                gain = session.average_precision(2 * labels) - session.average_precision(labels)
                row |= {"stops by 400": True, "before 200": labels < 200}
                row |= {"adds under 0.02": gain < 0.02, "adds": gain}
                break
        yield row
