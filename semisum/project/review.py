"""Are the labels right, and do the annotators agree?"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from semisum.core.documents import Sentence
from semisum.core.labels import IN, LABELS, SETTLED, Kind, is_label
from semisum.evaluation import review
from semisum.evaluation.agreement import Agreement, LabelsByRow, agreement
from semisum.learning.methods import DEFAULT_METHOD
from semisum.project.snapshot import Snapshot


class Doubt(NamedTuple):
    sentence: Sentence
    label: bool
    chance: float  # that the label is wrong


class Disagreement(NamedTuple):
    sentence: Sentence
    labels: dict[str, bool]  # by annotator
    settled: bool | None


class Votes(NamedTuple):
    """One sentence's labels."""

    by_annotator: dict[str, bool]
    settled: bool | None


def votes_on(snapshot: Snapshot, row: int) -> Votes:
    by_annotator = {}
    settled = None
    for voter, vote in snapshot.answers.votes.get(row, {}).items():
        if voter.kind is Kind.LABEL and vote.answer in LABELS:
            by_annotator[voter.annotator] = vote.answer == IN
        elif voter == SETTLED:
            settled = vote.answer == IN
    return Votes(by_annotator, settled)


def doubts(snapshot: Snapshot, count: int) -> list[Doubt]:
    """The labels that the model most doubts, other than the settled ones."""
    answers = snapshot.answers.training
    settings = snapshot.fit_settings_for(DEFAULT_METHOD)  # its scores are nearest to log-odds
    rows, chances = review.doubts(snapshot.summarizer, answers, settings)
    is_open = ~is_label(snapshot.answers.own(SETTLED))[rows]
    return [
        Doubt(snapshot.corpus.sentence(row), bool(answers[row] == IN), float(chance))
        for row, chance in zip(rows[is_open][:count], chances[is_open][:count], strict=True)
    ]


def contradictions(snapshot: Snapshot) -> list[tuple[Sentence, Sentence]]:
    sentence = snapshot.corpus.sentence
    pairs = review.contradictions(snapshot.summarizer, snapshot.answers.training)
    return [(sentence(inside), sentence(outside)) for inside, outside in pairs]


def annotator_agreement(snapshot: Snapshot) -> Agreement:
    return agreement(snapshot.corpus, _labels_by_row(snapshot))


def disagreements(snapshot: Snapshot) -> list[Disagreement]:
    return [
        Disagreement(snapshot.corpus.sentence(row), labels, votes_on(snapshot, row).settled)
        for row, labels in sorted(_labels_by_row(snapshot).items())
        if len(set(labels.values())) > 1
    ]


def revealed_by(snapshot: Snapshot, overlap: float) -> dict[str, int]:
    """In how many more documents each annotator would see others' answers, at this overlap."""
    revealed = defaultdict[str, set[int]](set)
    questions = snapshot.of_each()
    labels = (vote for each in questions for _, vote in each.answers.labels(Kind.LABEL))
    for name in {vote.action.annotator for vote in labels}:
        for question in questions:
            before = question.assignment(name)
            after = replace(before, overlap=overlap)
            revealed[name].update(np.flatnonzero(before.hidden & ~after.hidden).tolist())
    return {name: len(documents) for name, documents in sorted(revealed.items()) if documents}


def _labels_by_row(snapshot: Snapshot) -> LabelsByRow:
    labels: LabelsByRow = {}
    for row, vote in snapshot.answers.labels(Kind.LABEL):
        labels.setdefault(row, {})[vote.action.annotator] = vote.answer == IN
    return labels
