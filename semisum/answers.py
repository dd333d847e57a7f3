"""What the label log adds up to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from semisum.arrays import IN, OUT, SKIPPED, UNLABELED, Array
from semisum.corpus import Corpus
from semisum.documents import Action, Entry

# Two kinds of answer are logged under names of their own, so that exports carry them too.
SETTLED = "(settled)"
CHECK = "(check) "  # before the annotator's name


def is_person(annotator: str) -> bool:
    return annotator != SETTLED and not annotator.startswith(CHECK)


class Vote(NamedTuple):
    answer: int
    action: Action


class Answers:
    """Replays actions in order. An undo removes its action, as if it had never happened.

    An answer holds for every sentence that its characters are in, also after a split or a join.
    """

    def __init__(self) -> None:
        self.replayed = 0
        self.standing: dict[str, Action] = {}  # the actions not undone, oldest first
        self.votes: dict[int, dict[str, Vote]] = {}  # by row: each annotator's current answer
        # With a row for each sentence: what trains, what checks say, and how many have answered.
        self.training, self.checks = np.zeros((2, 0), dtype=np.int8)
        self.voters = np.zeros(0, dtype=np.int16)
        self._given: dict[int, list[tuple[Action, Entry]]] = defaultdict(list)
        self._own: dict[str, Array] = {}

    def replay(self, actions: list[Action], corpus: Corpus) -> None:
        if new := corpus.bounds.total - len(self.voters):
            self.training = np.pad(self.training, (0, new), constant_values=UNLABELED)
            self.checks = np.pad(self.checks, (0, new), constant_values=UNLABELED)
            self.voters, self._own = np.pad(self.voters, (0, new)), {}
        changed = set()
        for action in actions:
            if action.undoes is None and action.entries:
                self.standing[action.key] = action
                for row, entry in _rows(action, corpus):
                    self._given[row].append((action, entry))
                    changed.add(row)
            elif undone := self.standing.pop(action.undoes or "", None):
                for row, _ in _rows(undone, corpus):
                    self._given[row] = [pair for pair in self._given[row] if pair[0] is not undone]
                    changed.add(row)
        for row in changed:
            self._count(row, corpus)
        self.replayed += len(actions)

    def own(self, annotator: str) -> Array:
        """One annotator's answers."""
        if annotator not in self._own:
            self._own[annotator] = column = np.full_like(self.training, UNLABELED)
            for row, votes in self.votes.items():
                if annotator in votes:
                    column[row] = votes[annotator].answer
        return self._own[annotator]

    def labels(self, checks: bool = False) -> list[tuple[int, bool, Action]]:
        """Each annotator's current labels with their rows, in the order they were given."""
        age = {key: n for n, key in enumerate(self.standing)}
        labels = [
            (row, answer == IN, action)
            for row, votes in self.votes.items()
            for annotator, (answer, action) in votes.items()
            if answer >= 0 and (checks or not annotator.startswith(CHECK))
        ]
        return sorted(labels, key=lambda label: (age[label[2].key], label[0]))

    def _count(self, row: int, corpus: Corpus) -> None:
        self.votes[row] = votes = _current(self._given[row], corpus, row)
        people = [vote.answer for name, vote in votes.items() if is_person(name)]
        checks = [vote.answer for name, vote in votes.items() if name.startswith(CHECK)]
        self.voters[row], self.checks[row] = len(people), _majority(checks)
        if checks:  # its text stays unlabeled text, so that a check changes no score
            self.training[row] = SKIPPED
        else:
            self.training[row] = votes[SETTLED].answer if SETTLED in votes else _majority(people)
        for annotator, column in self._own.items():
            column[row] = votes[annotator].answer if annotator in votes else UNLABELED


def _rows(action: Action, corpus: Corpus) -> Iterator[tuple[int, Entry]]:
    return ((row, entry) for entry in action.entries for row in corpus.rows_under(*entry[:3]))


def _current(given: list[tuple[Action, Entry]], corpus: Corpus, row: int) -> dict[str, Vote]:
    """The latest answer counts. But clearing one half of a joined sentence left the other's."""
    if len(given) == 1:
        ((action, entry),) = given
        return {} if entry.answer == UNLABELED else {action.annotator: Vote(entry.answer, action)}
    sentence, votes = corpus.sentence(row), dict[str, Vote]()
    covered: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for action, entry in reversed(given):
        name, start, end = action.annotator, *_clip(entry, sentence.start, sentence.end)
        is_current = not _covers(covered[name], start, end, sentence.text, sentence.start)
        covered[name].append((start, end))
        outranks = name not in votes or votes[name].answer < 0 <= entry.answer
        if is_current and outranks and entry.answer != UNLABELED:
            votes[name] = Vote(entry.answer, action)
    return votes


def _clip(entry: Entry, start: int, end: int) -> tuple[int, int]:
    return max(entry.start, start), min(entry.end, end)


def _covers(spans: list[tuple[int, int]], start: int, end: int, text: str, offset: int) -> bool:
    """Whether the spans leave nothing but white space of the stretch from start to end."""
    for first, last in sorted(spans):
        if not text[start - offset : max(start, first) - offset].strip():
            start = max(start, last)
    return bool(spans) and not text[start - offset : end - offset].strip()


def _majority(answers: Iterable[int]) -> int:
    """A tie is no label, and like a skip it is not asked again."""
    given = list(answers)
    lead = given.count(IN) - given.count(OUT)
    return IN if lead > 0 else OUT if lead else SKIPPED if given else UNLABELED
