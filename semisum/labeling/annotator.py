"""One person's work on one question, at one moment."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from semisum.core.arrays import Array
from semisum.core.corpus import Corpus
from semisum.core.errors import SemisumError
from semisum.core.labels import IN, UNLABELED, Kind, Voter
from semisum.formats.labels.names import is_reserved
from semisum.labeling.actions import Action
from semisum.labeling.answers import Answers
from semisum.labeling.log import Log

DEFAULT_ANNOTATOR = "me"


@dataclass(frozen=True)
class Annotator:
    name: str  # as it was first written
    log: Log
    answers: Answers

    @property
    def corpus(self) -> Corpus:
        return self.answers.corpus

    @property
    def has_worked(self) -> bool:
        """On any question."""
        return any(action.annotator == self.name for action in self.log.standing.values())

    def own(self, kind: Kind = Kind.LABEL) -> Array:
        """Their answers of this kind."""
        return self.answers.own(Voter(kind, self.name))

    def recent_actions(self, count: int) -> list[Action]:
        """What undo would take back, latest first."""
        return list(islice(self.log.undoable(self.name, self.answers.question), count))

    def has_checked(self, document: str) -> bool:
        first_row = self.corpus.rows(document).start
        return bool(self.own(Kind.CHECK)[first_row] != UNLABELED)

    def checks(self) -> dict[str, list[int]]:
        """Their picks in each document that they have checked."""
        first_answers = self.own(Kind.CHECK)[self.corpus.bounds.starts]
        checked = (self.corpus.documents[n] for n in np.flatnonzero(first_answers != UNLABELED))
        return {document.id: self.picks(document.id) for document in checked}

    def picks(self, document: str) -> list[int]:
        """In a check, finished or not."""
        kind = Kind.CHECK if self.has_checked(document) else Kind.PICK
        answers = self.own(kind)[self.corpus.rows(document)]
        return list(np.flatnonzero(answers == IN).tolist())


def check_name(name: str) -> None:
    if not isinstance(name, str) or is_reserved(name):
        raise SemisumError(f"{name!r} cannot be an annotator's name.")
