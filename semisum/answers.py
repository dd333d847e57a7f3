"""What the standing actions add up to, sentence by sentence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from semisum.actions import SETTLED, Action, Entry, Kind, Voice
from semisum.arrays import IN, OUT, SKIPPED, UNLABELED, Array
from semisum.corpus import Corpus
from semisum.documents import Sentence


class Vote(NamedTuple):
    action: Action
    entry: Entry

    @property
    def answer(self) -> int:
        return self.entry.answer


class Answers:
    """An answer holds for every sentence that its characters are in, also after a split or join."""

    def __init__(self) -> None:
        self.votes: dict[int, dict[Voice, Vote]] = {}  # by row: the current answer in each voice
        # With a row for each sentence: what trains, what checks say, and how many have answered.
        self.training = np.zeros(0, dtype=np.int8)
        self.checks = np.zeros(0, dtype=np.int8)
        self.voters = np.zeros(0, dtype=np.int16)
        self.picked: set[int] = set()  # the rows that are picked in a check
        self.clashes: set[int] = set()  # the rows that one voice has both in and out
        self._given: dict[int, list[Vote]] = defaultdict(list)
        self._own: dict[Voice, Array] = {}

    def update(self, corpus: Corpus, given: list[Action], withdrawn: Iterable[Action] = ()) -> None:
        if new := corpus.bounds.total - len(self.voters):
            self.training = np.pad(self.training, (0, new), constant_values=UNLABELED)
            self.checks = np.pad(self.checks, (0, new), constant_values=UNLABELED)
            self.voters = np.pad(self.voters, (0, new))
            self._own = {}
        changed = set()
        for action in withdrawn:
            for row, _ in _rows(action, corpus):
                self._given[row] = [vote for vote in self._given[row] if vote.action is not action]
                changed.add(row)
        for action in given:
            for row, entry in _rows(action, corpus):
                self._given[row].append(Vote(action, entry))
                changed.add(row)
        for row in changed:
            self._count(row, corpus)

    def own(self, voice: Voice) -> Array:
        """The answers in one voice."""
        if voice not in self._own:
            self._own[voice] = column = np.full_like(self.training, UNLABELED)
            for row, votes in self.votes.items():
                if voice in votes:
                    column[row] = votes[voice].answer
        return self._own[voice]

    def labels(self, *kinds: Kind) -> Iterator[tuple[int, Vote]]:
        """The current labels of these kinds, with their rows."""
        for row, votes in self.votes.items():
            for voice, vote in votes.items():
                if voice.kind in kinds and vote.answer >= 0:
                    yield row, vote

    def final_labels(self) -> Iterator[tuple[int, Vote]]:
        """For each row that trains, its settlement, or else the latest vote of its majority."""
        for row in np.flatnonzero(self.training >= 0).tolist():
            votes = self.votes[row]
            agreeing = (vote for vote in votes.values() if vote.answer == self.training[row])
            labels = (vote for vote in agreeing if vote.action.kind is Kind.LABEL)
            yield row, votes[SETTLED] if SETTLED in votes else next(labels)

    def is_news(self, voice: Voice, entry: Entry, corpus: Corpus) -> bool:
        """Whether this answer would change anything."""
        for row in corpus.rows_under(entry.document, entry.start, entry.end):
            sentence = corpus.sentence(row)
            own = [vote for vote in self._given.get(row, []) if vote.action.voice == voice]
            current = list(_not_replaced(own, sentence))
            if any(vote.answer != entry.answer for vote in current):
                return True
            is_said = _covers([vote.entry for vote in current], entry, sentence)
            if entry.answer != UNLABELED and not is_said:
                return True
        return False

    def _count(self, row: int, corpus: Corpus) -> None:
        in_force = _in_force(self._given[row], corpus, row)
        votes: dict[Voice, Vote] = {}
        self.votes[row] = votes
        self.clashes.discard(row)
        for vote in in_force:
            later = votes.setdefault(vote.action.voice, vote)
            if later.answer == SKIPPED and vote.answer != SKIPPED:
                votes[vote.action.voice] = vote
            elif {later.answer, vote.answer} == {IN, OUT}:
                self.clashes.add(row)

        people = [vote.answer for voice, vote in votes.items() if voice.kind is Kind.LABEL]
        checks = [vote.answer for voice, vote in votes.items() if voice.kind is Kind.CHECK]
        self.voters[row] = len(people)
        self.checks[row] = _majority(checks)
        if checks:  # its text stays unlabeled text, so that a check changes no score
            self.training[row] = SKIPPED
        else:
            self.training[row] = votes[SETTLED].answer if SETTLED in votes else _majority(people)
        if any(voice.kind is Kind.PICK for voice in votes):
            self.picked.add(row)
        else:
            self.picked.discard(row)
        for voice, column in self._own.items():
            column[row] = votes[voice].answer if voice in votes else UNLABELED


def _rows(action: Action, corpus: Corpus) -> Iterator[tuple[int, Entry]]:
    for entry in action.entries:
        for row in corpus.rows_under(entry.document, entry.start, entry.end):
            yield row, entry


def _in_force(given: list[Vote], corpus: Corpus, row: int) -> list[Vote]:
    """Latest first. Clearing one half of a joined sentence has left the other half's answer."""
    if len(given) > 1:
        given = list(_not_replaced(given, corpus.sentence(row)))
    return [vote for vote in given if vote.answer != UNLABELED]


def _not_replaced(given: list[Vote], sentence: Sentence) -> Iterator[Vote]:
    later: dict[Voice, list[Entry]] = defaultdict(list)
    for vote in reversed(given):
        if not _covers(later[vote.action.voice], vote.entry, sentence):
            yield vote
            later[vote.action.voice].append(vote.entry)


def _covers(entries: list[Entry], other: Entry, sentence: Sentence) -> bool:
    """Whether the entries leave nothing but white space of the other's part of this sentence."""

    def inside(offset: int) -> int:
        return max(0, offset - sentence.start)

    reached = inside(other.start)
    for entry in sorted(entries):
        if not sentence.text[reached : inside(entry.start)].strip():
            reached = max(reached, inside(entry.end))
    return bool(entries) and not sentence.text[reached : inside(other.end)].strip()


def _majority(answers: list[int]) -> int:
    """A tie is no label, and like a skip it is not asked again."""
    if not answers:
        return UNLABELED
    lead = answers.count(IN) - answers.count(OUT)
    if lead == 0:
        return SKIPPED
    return IN if lead > 0 else OUT
