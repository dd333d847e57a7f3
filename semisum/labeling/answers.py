"""What the standing actions add up to for one question, sentence by sentence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.core.corpus import Corpus
from semisum.core.documents import Sentence
from semisum.core.labels import (
    IN,
    LABELS,
    OUT,
    SETTLED,
    SKIPPED,
    UNLABELED,
    Kind,
    Voter,
    is_label,
    no_answers,
)
from semisum.labeling.actions import FIRST_QUESTION, Action, Entry


class Vote(NamedTuple):
    action: Action
    entry: Entry

    @property
    def answer(self) -> int:
        return self.entry.answer


class Answers:
    """An answer holds for every sentence that its characters are in, also after a split or join."""

    def __init__(self, corpus: Corpus, question: str = FIRST_QUESTION) -> None:
        self.corpus = corpus
        self.question = question  # its key
        self.version = object()  # it stands for these very answers, and keeps nothing in memory
        self.votes: dict[int, dict[Voter, Vote]] = {}  # by row: each voter's current answer
        self.picked: set[int] = set()  # the rows that are picked in a check
        self.clashes: set[int] = set()  # the rows that one voter has both in and out
        # These have a value for each row.
        self.training = no_answers(corpus.bounds.total)
        self.checks = no_answers(corpus.bounds.total)
        self.spots = no_answers(corpus.bounds.total)
        self.annotators = np.zeros(corpus.bounds.total, dtype=np.int16)  # how many have answered
        self._given: dict[int, tuple[Vote, ...]] = {}
        self._own: dict[Voter, Array] = {}

    def updated(
        self, corpus: Corpus, given: list[Action], withdrawn: Iterable[Action] = ()
    ) -> "Answers":
        """New answers, for this corpus or a longer one. These stay as they are."""
        given = [action for action in given if action.question == self.question]
        withdrawn = [action for action in withdrawn if action.question == self.question]
        if corpus is self.corpus and not given and not withdrawn:
            return self
        answers = self._copy(corpus)
        changed = set()
        for action in withdrawn:
            for row, _ in _rows(action, corpus):
                votes = answers._given[row]
                answers._given[row] = tuple(vote for vote in votes if vote.action is not action)
                changed.add(row)
        for action in given:
            for row, entry in _rows(action, corpus):
                answers._given[row] = (*answers._given.get(row, ()), Vote(action, entry))
                changed.add(row)
        for row in changed:
            answers._count(row)
        for column in (answers.training, answers.checks, answers.spots, answers.annotators):
            column.flags.writeable = False
        return answers

    def _copy(self, corpus: Corpus) -> "Answers":
        copy = Answers(corpus, self.question)
        copy.votes = self.votes.copy()
        copy.picked = self.picked.copy()
        copy.clashes = self.clashes.copy()
        copy._given = self._given.copy()
        known = slice(self.corpus.bounds.total)
        copy.training[known] = self.training
        copy.checks[known] = self.checks
        copy.spots[known] = self.spots
        copy.annotators[known] = self.annotators
        if corpus is self.corpus:
            # The inner copy is made at once, while another thread may be adding a voter.
            copy._own = {voter: column.copy() for voter, column in self._own.copy().items()}
        return copy

    def own(self, voter: Voter) -> Array:
        """One voter's answers."""
        if voter not in self._own:
            column = no_answers(len(self.training))
            for row, votes in self.votes.items():
                if voter in votes:
                    column[row] = votes[voter].answer
            self._own[voter] = column
        read_only = self._own[voter].view()
        read_only.flags.writeable = False
        return read_only

    def labels(self, *kinds: Kind) -> Iterator[tuple[int, Vote]]:
        """The current labels of these kinds, with their rows."""
        for row, votes in self.votes.items():
            for voter, vote in votes.items():
                if voter.kind in kinds and vote.answer in LABELS:
                    yield row, vote

    def final_labels(self) -> Iterator[tuple[int, Vote]]:
        """For each row that trains, its settlement, or else the latest vote of its majority."""
        for row in np.flatnonzero(is_label(self.training)).tolist():
            votes = self.votes[row]
            agreeing = (vote for vote in votes.values() if vote.answer == self.training[row])
            labels = (vote for vote in agreeing if vote.action.kind is Kind.LABEL)
            yield row, votes[SETTLED] if SETTLED in votes else next(labels)

    def is_news(self, voter: Voter, entry: Entry) -> bool:
        """Whether this answer would change anything."""
        for row in self.corpus.rows_under(entry.document, entry.start, entry.end):
            sentence = self.corpus.sentence(row)
            own = [vote for vote in self._given.get(row, ()) if vote.action.voter == voter]
            current = list(_not_replaced(own, sentence))
            if any(vote.answer != entry.answer for vote in current):
                return True
            is_said = _covers([vote.entry for vote in current], entry, sentence)
            if entry.answer != UNLABELED and not is_said:
                return True
        return False

    def _count(self, row: int) -> None:
        in_force = _in_force(list(self._given[row]), self.corpus, row)
        votes: dict[Voter, Vote] = {}
        self.votes[row] = votes
        self.clashes.discard(row)
        for vote in in_force:
            later = votes.setdefault(vote.action.voter, vote)
            if later.answer == SKIPPED and vote.answer != SKIPPED:
                votes[vote.action.voter] = vote
            elif {later.answer, vote.answer} == {IN, OUT}:
                self.clashes.add(row)

        people = [vote.answer for voter, vote in votes.items() if voter.kind is Kind.LABEL]
        checks = [vote.answer for voter, vote in votes.items() if voter.kind is Kind.CHECK]
        spots = [vote.answer for voter, vote in votes.items() if voter.kind is Kind.SPOT]
        self.annotators[row] = len(people)
        self.spots[row] = _majority(spots)
        self.checks[row] = _majority(checks)
        if checks:  # its text stays unlabeled text, so that a check changes no score
            self.training[row] = SKIPPED
        elif SETTLED in votes:
            self.training[row] = votes[SETTLED].answer
        elif spots and not people:  # it teaches nothing, and is not asked again
            self.training[row] = SKIPPED
        else:
            self.training[row] = _majority(people)
        if any(voter.kind is Kind.PICK for voter in votes):
            self.picked.add(row)
        else:
            self.picked.discard(row)
        for voter, column in self._own.items():
            column[row] = votes[voter].answer if voter in votes else UNLABELED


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
    later: dict[Voter, list[Entry]] = defaultdict(list)
    for vote in reversed(given):
        if not _covers(later[vote.action.voter], vote.entry, sentence):
            yield vote
            later[vote.action.voter].append(vote.entry)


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
