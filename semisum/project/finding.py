"""Sentences that someone looks for, the best of all, and answers that a sentence is like."""

from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array, highest
from semisum.core.documents import Sentence
from semisum.core.errors import SemisumError
from semisum.core.labels import IN, is_label
from semisum.core.threads import one_thread
from semisum.learning import points, search
from semisum.learning.summarizer import MAX_DESCRIPTION
from semisum.project.settings import REACH
from semisum.project.snapshot import Snapshot

COUNT = 20
EXAMPLES = 3
ALIKE = 0.15  # a cosine; below it, people see no likeness


class Passage(NamedTuple):
    """A sentence by its characters, because it may have been split since it was given out."""

    document: str
    start: int
    end: int

    @classmethod
    def of(cls, sentence: Sentence) -> "Passage":
        if not isinstance(sentence, Sentence):
            raise SemisumError(f"`like` is one of the project's sentences, not {sentence!r}.")
        return cls(sentence.document, sentence.start, sentence.end)


class Example(NamedTuple):
    sentence: Sentence
    label: bool
    likeness: float  # up to 1, for a copy


class Point(NamedTuple):
    """Sentences that say the same thing."""

    sentences: list[Sentence]  # the best first
    documents: int


def points_in(snapshot: Snapshot, allowed: Array, count: int) -> list[points.Point]:
    return points.points(snapshot.ranking(), allowed, snapshot.setting(REACH), count)


def across(snapshot: Snapshot, count: int) -> list[Point]:
    corpus = snapshot.corpus
    found = points_in(snapshot, corpus.everything(), count)
    return [Point(list(map(corpus.sentence, rows)), documents) for rows, documents in found]


@one_thread()
def find(snapshot: Snapshot, text: str | None, like: Passage | None, count: int) -> list[int]:
    """Rows, the best first. Check documents are left out: they are read blind."""
    if (text is None) == (like is None):
        raise SemisumError("Give either a text to find, or a sentence to find more like.")
    if like is None and (not isinstance(text, str) or len(text) > MAX_DESCRIPTION):
        raise SemisumError(f"A search is text of at most {MAX_DESCRIPTION} characters.")
    corpus = snapshot.corpus
    example = None if like is None else _row_of(like, snapshot)
    if not corpus.documents or (like is None and not str(text).strip()):
        return []
    allowed = ~snapshot.assignment(None).beside_checks[corpus.bounds.document]
    summarizer = snapshot.summarizer.whole
    meaning = summarizer.meaning(snapshot.encoder)
    features = summarizer.features
    if example is None:
        return list(search.by_text(str(text), features, meaning, allowed, count).tolist())
    return list(search.by_example(example, features, meaning, allowed, count).tolist())


def _row_of(passage: Passage, snapshot: Snapshot) -> int:
    rows = snapshot.corpus.rows_under(*passage)
    if not rows:
        raise SemisumError(f"{passage.document!r} has no such sentence.")
    return rows[0]


@one_thread()
def examples(snapshot: Snapshot, row: int, answers: Array, count: int) -> list[Example]:
    """Of the labels among these answers, the ones that are most like this row."""
    labeled = np.flatnonzero(is_label(answers))
    labeled = labeled[labeled != row]
    if not len(labeled):
        return []
    summarizer = snapshot.summarizer.whole
    meaning = summarizer.meaning(snapshot.encoder)
    likeness = search.likeness(row, labeled, summarizer.features, meaning)
    return [
        Example(snapshot.corpus.sentence(labeled[n]), bool(answers[labeled[n]] == IN), cosine)
        for n in highest(likeness, count)
        if (cosine := float(likeness[n])) >= ALIKE
    ]
