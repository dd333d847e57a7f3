"""Every answer that a project has ever had, so that an import can tell what is news."""

from collections import defaultdict
from typing import NamedTuple

from semisum.actions import Voice, identity
from semisum.answers import Answers
from semisum.arrays import UNLABELED
from semisum.corpus import Corpus
from semisum.log import Log


class Given(NamedTuple):
    answer: int
    time: str
    voice: Voice  # the one that it has now, which a rename may have changed


class History:
    """A clear or an undo is an answer too, so that an older file does not bring a label back."""

    def __init__(self, corpus: Corpus, log: Log, answers: Answers) -> None:
        self._corpus = corpus
        self._answers = answers
        self._given: dict[tuple[Voice, str, int], list[Given]] = defaultdict(list)
        for action in log.stored.values():
            subject = log.stored.get(action.undoes or "", action)
            voice = log.standing.get(subject.key, subject).voice
            for id, start, end, answer in subject.entries:
                given = Given(UNLABELED if action.undoes else answer, action.time, voice)
                for index in corpus[id].indices_under(start, end):
                    # A file from before a rename has the old name, and one from after it the new.
                    for each in {_plain(subject.voice), _plain(voice)}:
                        self._given[each, id, index].append(given)

    def of(self, voice: Voice, document: str, index: int) -> list[Given]:
        """Oldest first. The list is the history's own, and can be added to."""
        return self._given[_plain(voice), document, index]

    def standing(self, voice: Voice, document: str, index: int, time: str | None) -> Voice | None:
        """The voice that the label given at this time has now, or None if it has been changed."""
        if document not in self._corpus:
            return None
        votes = self._answers.votes.get(self._corpus.row(document, index), {})
        for given in self.of(voice, document, index):
            vote = votes.get(given.voice)
            if vote and given.time == vote.action.time == time:
                return given.voice
        return None


def _plain(voice: Voice) -> Voice:
    return Voice(voice.kind, identity(voice.annotator))
