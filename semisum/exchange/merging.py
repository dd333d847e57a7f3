"""What an import adds to a project: new documents, and the labels that are news to it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from semisum import readers
from semisum.actions import SETTLED, Action, Entry, Kind, Voice, answer_of, new_key, now
from semisum.arrays import IN, OUT, UNLABELED
from semisum.documents import Document, Report, Skipped, Table
from semisum.exchange import placing
from semisum.exchange.history import Given, History
from semisum.exchange.placing import Placed
from semisum.exchange.spans import Place
from semisum.readers.items import Item, Mark, Marked, Reading
from semisum.readers.plain import squeezed

Answer = tuple[int, str | None]  # and when it was given


def merge(
    items: list[Item],
    known: list[Document],
    history: Callable[[], History],
    read_in_full: bool,
    names: Mapping[str, str],
) -> tuple[list[Document], list[Action], Report]:
    """`names` renames annotators, and "" in it stands for those whom a file does not name."""
    marked = [item for item in items if isinstance(item, Marked)]
    documents, skipped = readers.sort_out((i for i in items if not isinstance(i, Marked)), known)
    tables = [item for item in items if isinstance(item, Table)]
    if not marked:
        return documents, [], Report([d.id for d in documents], skipped, tables)

    shelf = _Shelf(known + documents)
    records = []
    for item in marked:
        if document := shelf.find(item):
            records.append(placing.place(item, document))
        elif item.id not in shelf.documents and item.document:
            documents.append(shelf.add(item.document, by_text=not item.named))
            records.append(placing.place(item, item.document))
        else:
            missing = "only some of its sentences are here unchanged; add the document first"
            reason = readers.ID_TAKEN if item.document else missing
            skipped.append(Skipped(f"{item.file} ({item.id})", reason))

    records, doubtful = placing.without_other_tasks(records)
    labels = _Labels(history(), read_in_full, names)
    still_marked = _marked_in_tools(records)
    for record in records:
        deleted = record.offered - still_marked.get(record.document.id, record.offered)
        doubtful += map(record.doubt, labels.add(record, deleted))
    actions = labels.actions()
    count = sum(entry.answer >= 0 for action in actions for entry in action.entries)
    doubtful = list(dict.fromkeys(doubtful))
    return documents, actions, Report([d.id for d in documents], skipped, tables, count, doubtful)


class _Shelf:
    """Finds the document that labels belong to, though another tool may have changed its id."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents: dict[str, Document] = {}
        self._by_text: dict[str, list[Document]] = defaultdict(list)
        for document in documents:
            self.add(document, by_text=True)

    def add(self, document: Document, by_text: bool) -> Document:
        self.documents[document.id] = document
        if by_text:
            self._by_text[squeezed(document.text)].append(document)
        return document

    def find(self, item: Marked) -> Document | None:
        namesake = self.documents.get(item.id)
        if item.document is None:  # each of its labels is checked against the words it quotes
            return namesake
        text = squeezed(item.document.text)
        if namesake and squeezed(namesake.text) == text:
            return namesake
        twins = self._by_text.get(text, [])
        return twins[0] if len(twins) == 1 else None


def _marked_in_tools(records: list[Placed]) -> dict[str, set[int]]:
    """The sentences that anyone's span touches, in each document that has been through a tool.

    A tool may give semisum's spans to only one of its users, so one of them lacking a span is not
    yet a deletion.
    """
    marked = defaultdict[str, set[int]](set)
    for record in records:
        for reading, marks in record.readings:
            if not reading.is_exported:
                marked[record.document.id].update(i for _, place in marks for i in place.touched)
    return marked


class _Labels:
    """Collects the answers that are news. Its methods yield what is in doubt."""

    def __init__(self, history: History, read_in_full: bool, names: Mapping[str, str]) -> None:
        self._history = history
        self._read_in_full = read_in_full
        self._names = names
        self._now = now()
        self._new: dict[tuple[str, Voice, str], dict[int, Entry]] = defaultdict(dict)

    def add(self, record: Placed, deleted: set[int]) -> Iterator[str]:
        """`deleted` holds the sentences whose spans were removed in another tool."""
        yield from record.item.doubts
        document = record.document
        for reading, marks in record.readings:
            answers, doubts = _answers(reading, marks)
            yield from doubts
            if reading.prefilled:
                answers = {i: answer for i, answer in answers.items() if i not in record.offered}
            if self._read_in_full and reading.finished:
                touched = {index for _, place in marks for index in place.touched}
                untouched = set(range(len(document))) - touched
                answers |= dict.fromkeys(untouched, (OUT, reading.time))

            written = Voice.named(reading.annotator)
            voice = self._renamed(written, record.item.file)
            is_offered = reading.is_exported and voice.kind is not Kind.CHECK
            for index, (answer, time) in sorted(answers.items()):
                if answer == UNLABELED or (is_offered and answer == IN and index in deleted):
                    for each in dict.fromkeys([written, voice]):
                        yield from self._withdraw(each, document, index, time)
                # A copy of this project repeats its labels, and they are not the newcomer's.
                elif not _holds(self._history.of(written, document.id, index), answer, time):
                    yield from self._give(voice, document, index, answer, time)

    def actions(self) -> list[Action]:
        oldest_first = sorted(self._new.items(), key=lambda new: new[0][0])
        return [
            Action(new_key(), annotator, time, list(entries.values()), kind, imported=True)
            for (time, (kind, annotator), _), entries in oldest_first
        ]

    def _renamed(self, voice: Voice, file: str) -> Voice:
        if voice == SETTLED:
            return voice
        name = self._names.get(voice.annotator, voice.annotator)
        return Voice(voice.kind, name or PurePosixPath(file.removesuffix(".gz")).stem)

    def _give(
        self, voice: Voice, document: Document, index: int, answer: int, time: str | None
    ) -> Iterator[str]:
        earlier = self._history.of(voice, document.id, index)
        is_newer = time is not None and all(time >= given.time for given in earlier)
        if not earlier or (is_newer and not _holds(earlier, answer, time)):
            self._store(Given(answer, time or self._now, voice), document, index)
        elif earlier[-1].answer != answer:
            yield f"{voice.name} has another answer for sentence {index}, which is kept"

    def _withdraw(
        self, voice: Voice, document: Document, index: int, time: str | None
    ) -> Iterator[str]:
        """Clear the label that was exported with this time, unless it has been changed since."""
        if owner := self._history.standing(voice, document.id, index, time):
            self._store(Given(UNLABELED, self._now, owner), document, index)
            yield f"{owner.name}'s label of sentence {index} is cleared: it was deleted in the file"

    def _store(self, given: Given, document: Document, index: int) -> None:
        self._history.of(given.voice, document.id, index).append(given)
        start, end = document.spans[index].tolist()
        entries = self._new[given.time, given.voice, document.id]
        entries[index] = Entry(document.id, start, end, given.answer)


def _holds(history: list[Given], answer: int, time: str | None) -> bool:
    return any(given.answer == answer and given.time == time for given in history)


def _answers(
    reading: Reading, marks: list[tuple[Mark, Place]]
) -> tuple[dict[int, Answer], list[str]]:
    """The answer for each sentence that the marks label, and what is in doubt."""
    answers: dict[int, Answer] = {}
    doubts = []
    for mark, place in marks:
        if place.doubt:
            doubts.append(f"span {mark.start}-{mark.end} {place.doubt}")
        answer = answer_of(mark.label)
        for index in place.labeled:
            other = answers[index][0] if index in answers else UNLABELED
            if {answer, other} == {IN, OUT}:
                doubts.append(f'sentence {index} is marked both ways, and is "in"')
            if answer >= other:
                answers[index] = answer, mark.time or reading.time
    return answers, doubts
