"""Every answer that a project has ever had, so that an import can tell what is news."""

from collections import defaultdict
from typing import NamedTuple

from semisum.core.labels import UNLABELED, Voter
from semisum.labeling.actions import identity
from semisum.labeling.answers import Answers
from semisum.labeling.log import Log


class Given(NamedTuple):
    answer: int
    time: str
    voter: Voter  # the one that it has now, which a rename may have changed


class History:
    """A clear or an undo is an answer too, so that an older file does not bring a label back."""

    def __init__(self, log: Log, answers: Answers) -> None:
        self._corpus = answers.corpus
        self._answers = answers
        self._given: dict[tuple[Voter, str, int], list[Given]] = defaultdict(list)
        for action in log.stored.values():
            subject = log.subject_of(action)
            if not subject.concerns(answers.question):
                continue
            voter = log.standing.get(subject.key, subject).voter
            for id, start, end, answer in subject.entries:
                given = Given(UNLABELED if action.undoes else answer, action.time, voter)
                for index in self._corpus[id].indices_under(start, end):
                    # A file from before a rename has the old name, and one from after it the new.
                    for each in {_plain(subject.voter), _plain(voter)}:
                        self._given[each, id, index].append(given)

    def of(self, voter: Voter, document: str, index: int) -> list[Given]:
        """Oldest first. The list is the history's own, and can be added to."""
        return self._given[_plain(voter), document, index]

    def standing(self, voter: Voter, document: str, index: int, time: str | None) -> Voter | None:
        """The voter that the label given at this time has now, or None if it has been changed."""
        if document not in self._corpus:
            return None
        votes = self._answers.votes.get(self._corpus.row(document, index), {})
        for given in self.of(voter, document, index):
            vote = votes.get(given.voter)
            if vote and given.time == vote.action.time == time:
                return given.voter
        return None


def _plain(voter: Voter) -> Voter:
    return Voter(voter.kind, identity(voter.annotator))
