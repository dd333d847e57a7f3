"""The labels of an import that are news to one question."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from semisum.core.documents import Document
from semisum.core.labels import IN, OUT, SETTLED, TO_MEASURE, UNLABELED, Kind, Voter, answer_of
from semisum.formats.import_report import Skipped
from semisum.formats.labels.marks import Annotation
from semisum.formats.labels.names import name_of
from semisum.formats.labels.placing import Placed, PlacedMarks
from semisum.labeling.actions import Action, Entry, new_key, now
from semisum.labeling.history import Given, History

Answer = tuple[int, str | None]  # and when it was given
_PRECEDENCE = (UNLABELED, OUT, IN)  # where marks disagree, the later of these wins


def merge(
    records: list[Placed], history: History, read_in_full: bool, names: Mapping[str, str]
) -> tuple[list[Action], list[Skipped]]:
    """The new actions, and what is in doubt.

    `names` renames annotators, and "" in it stands for those whom a file does not name.
    """
    labels = _Labels(history, read_in_full, names)
    still_marked = _marked_in_tools(records)
    doubts: list[Skipped] = []
    for record in records:
        deleted = set()
        if record.is_from_tool:
            deleted = record.offered_sentences() - still_marked[record.document.id]
        doubts += map(record.doubt, labels.add(record, deleted))
    return labels.actions(), doubts


def _marked_in_tools(records: list[Placed]) -> dict[str, set[int]]:
    """The sentences that anyone's span touches, in each document.

    A tool may give semisum's spans to only one of its users, so one of them lacking a span is not
    yet a deletion.
    """
    marked = defaultdict[str, set[int]](set)
    for record in records:
        for _, place in record.placed_spans():
            marked[record.document.id].update(place.touched)
    return marked


class _Labels:
    """Collects the answers that are news. Its methods yield what is in doubt."""

    def __init__(self, history: History, read_in_full: bool, names: Mapping[str, str]) -> None:
        self._history = history
        self._read_in_full = read_in_full
        self._names = names
        self._now = now()
        self._new: dict[tuple[str, Voter, str], dict[int, Entry]] = defaultdict(dict)
        self._cleared: set[tuple[Voter, str, int]] = set()

    def add(self, record: Placed, deleted: set[int]) -> Iterator[str]:
        """`deleted` holds the sentences whose spans were removed in another tool."""
        document = record.document
        offered = record.offered_sentences()
        for annotation, marks in record.annotations:
            answers, doubts = _answers(annotation, marks)
            yield from doubts
            if annotation.prefilled:
                answers = {i: answer for i, answer in answers.items() if i not in offered}
            is_reader = annotation.voter.kind is Kind.LABEL  # reading settles and checks nothing
            if self._read_in_full and annotation.finished and is_reader:
                touched = {index for _, place in marks for index in place.touched}
                untouched = set(range(len(document))) - touched
                answers |= dict.fromkeys(untouched, (OUT, annotation.time))

            written = annotation.voter
            voter = self._renamed(written, record.item.file)
            is_offered = annotation.is_exported and voter.kind not in TO_MEASURE
            for index, (answer, time) in sorted(answers.items()):
                if answer == UNLABELED or (is_offered and answer == IN and index in deleted):
                    for each in dict.fromkeys([written, voter]):
                        yield from self._withdraw(each, document, index, time)
                # A copy of this project repeats its labels, and they are not the newcomer's.
                elif not _holds(self._history.of(written, document.id, index), answer, time):
                    yield from self._give(voter, document, index, answer, time)

    def actions(self) -> list[Action]:
        return [
            Action(new_key(), annotator, time, list(entries.values()), kind, imported=True)
            for (time, (kind, annotator), _), entries in self._new.items()
        ]

    def _renamed(self, voter: Voter, file: str) -> Voter:
        if voter == SETTLED:
            return voter
        name = self._names.get(voter.annotator, voter.annotator)
        return Voter(voter.kind, name or PurePosixPath(file.removesuffix(".gz")).stem)

    def _give(
        self, voter: Voter, document: Document, index: int, answer: int, time: str | None
    ) -> Iterator[str]:
        earlier = self._history.of(voter, document.id, index)
        is_newer = time is not None and all(time >= given.time for given in earlier)
        if not earlier or (is_newer and not _holds(earlier, answer, time)):
            self._store(Given(answer, time or self._now, voter), document, index)
        elif earlier[-1].answer != answer:
            yield f"{name_of(voter)} has another answer for sentence {index}, which is kept"

    def _withdraw(
        self, voter: Voter, document: Document, index: int, time: str | None
    ) -> Iterator[str]:
        """Clear the label that was exported with this time, unless it has been changed since."""
        owner = self._history.standing(voter, document.id, index, time)
        # Each user's record of the document shows the same deletion.
        if owner and (owner, document.id, index) not in self._cleared:
            self._cleared.add((owner, document.id, index))
            self._store(Given(UNLABELED, self._now, owner), document, index)
            name = name_of(owner)
            yield f"{name}'s label of sentence {index} is cleared: it was deleted in the file"

    def _store(self, given: Given, document: Document, index: int) -> None:
        self._history.of(given.voter, document.id, index).append(given)
        start, end = document.spans[index].tolist()
        entries = self._new[given.time, given.voter, document.id]
        entries[index] = Entry(document.id, start, end, given.answer)


def _holds(history: list[Given], answer: int, time: str | None) -> bool:
    return any(given.answer == answer and given.time == time for given in history)


def _answers(annotation: Annotation, marks: PlacedMarks) -> tuple[dict[int, Answer], list[str]]:
    """The answer for each sentence that the marks label, and what is in doubt."""
    answers: dict[int, Answer] = {}
    doubts = []
    for mark, place in marks:
        if place.doubt:
            doubts.append(f"span {mark.start}-{mark.end} {place.doubt}")
        answer = answer_of(mark.label)
        for index in place.labeled:
            other, _ = answers.get(index, (UNLABELED, None))
            if {answer, other} == {IN, OUT}:
                doubts.append(f'sentence {index} is marked both ways, and is "in"')
            if _PRECEDENCE.index(answer) >= _PRECEDENCE.index(other):
                answers[index] = answer, mark.time or annotation.time
    return answers, doubts
