"""The answers that a sentence can have, and whose they can be."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.core.documents import Sentence
from semisum.core.errors import SemisumError

# An answer array has one of these for each sentence.
IN = 1
OUT = 0
UNLABELED = -1
SKIPPED = -2
HELD_OUT = -3  # an experiment's test sentence: it is scored, and no C- or M-step sees it
LABELS = (IN, OUT)  # the only answers that a model learns from

# In the project's file, in exports, and in the browser's events.
ANSWER_NAMES = {IN: "in", OUT: "out", SKIPPED: "skip", UNLABELED: "clear"}
ANSWERS_BY_NAME = {name: answer for answer, name in ANSWER_NAMES.items()}


class Kind(StrEnum):
    """Of an action in the log."""

    LABEL = "label"
    PICK = "pick"  # in a check that is not finished
    CHECK = "check"
    SPOT = "spot"  # a spot check
    SETTLEMENT = "settlement"
    SPLIT = "split"
    JOIN = "join"
    RENAME = "rename"


TO_MEASURE = (Kind.CHECK, Kind.SPOT)  # answers of these kinds never train


class Voter(NamedTuple):
    """Whose answer, and of what kind. A voter's later answer replaces their earlier one."""

    kind: Kind
    annotator: str


SETTLED = Voter(Kind.SETTLEMENT, "")  # a sentence has one settlement, whoever made it


class Label(NamedTuple):
    """A voter's current label for a sentence."""

    sentence: Sentence
    answer: int
    voter: Voter
    time: str


def is_label(answers: Array) -> Array:
    """A mask of the answers that are in or out."""
    return answers >= OUT


def no_answers(count: int) -> Array:
    return np.full(count, UNLABELED, dtype=np.int8)


def answer_of(value: bool | None) -> int:
    if value not in (True, False, None):
        raise SemisumError(f"A label is True, False or None, not {value!r}.")
    if value is None:
        return UNLABELED
    return IN if value else OUT
