"""What an import adds to a project: new documents, and the labels that are news to it."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import PurePosixPath

from semisum import readers
from semisum.arrays import IN, OUT, UNLABELED
from semisum.documents import Action, Document, Entry, Report, Skipped, Table
from semisum.exchange.spans import Placer
from semisum.readers.items import Item, Marked, Reading
from semisum.readers.plain import squeezed

Answer = tuple[int, str | None]  # and when it was given


def merge(
    items: list[Item],
    known: list[Document],
    log: Callable[[], list[Action]],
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
    labels = _Labels(log(), shelf.documents, read_in_full, names)
    for item in marked:
        if document := shelf.find(item):
            labels.add(item, document, item.document.text if item.document else document.text)
        elif item.id not in shelf.documents and item.document:
            documents.append(shelf.add(item.document, by_text=not item.named))
            labels.add(item, item.document, item.document.text)
        else:
            missing = "only some of its sentences are here unchanged; add the document first"
            reason = readers.ID_TAKEN if item.document else missing
            skipped.append(Skipped(f"{item.file} ({item.id})", reason))
    actions = labels.actions()
    count, doubtful = sum(len(a.entries) for a in actions), list(dict.fromkeys(labels.doubtful))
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


class _Labels:
    def __init__(
        self,
        log: list[Action],
        documents: Mapping[str, Document],
        read_in_full: bool,
        names: Mapping[str, str],
    ) -> None:
        self.doubtful: list[Skipped] = []
        self._read_in_full, self._names = read_in_full, names
        self._now = datetime.now(UTC).isoformat(timespec="milliseconds")
        self._new: dict[tuple[str, str, str], dict[int, Entry]] = defaultdict(dict)
        # Every answer of each annotator on each sentence. A clear or an undo is an answer too.
        self._history: dict[tuple[str, str, int], list[tuple[int, str]]] = defaultdict(list)
        entries = {action.key: action.entries for action in log}
        for action in log:
            undone = [e._replace(answer=UNLABELED) for e in entries.get(action.undoes or "", [])]
            for id, start, end, answer in action.entries + undone:
                if id in documents:
                    starts, ends = documents[id].spans.T
                    for index in range(ends.searchsorted(start, "right"), starts.searchsorted(end)):
                        self._history[action.annotator, id, index].append((answer, action.time))

    def add(self, item: Marked, document: Document, text: str) -> None:
        doubts = list(item.doubts)
        exported: set[int] = set()  # the sentences that semisum's own labels put in
        placer = Placer(text, document) if any(r.marks for r in item.readings) else None
        for reading in item.readings:
            answers, touched = _answers(reading, placer, doubts) if placer else ({}, set())
            if reading.prefilled:
                answers = {i: answer for i, answer in answers.items() if i not in exported}
            elif any(mark.time for mark in reading.marks):  # only semisum dates each mark
                exported.update(index for index, (answer, _) in answers.items() if answer == IN)
            if self._read_in_full and reading.finished:
                answers |= {
                    i: (OUT, reading.time) for i in range(len(document)) if i not in touched
                }
            name = self._names.get(reading.annotator, reading.annotator)
            name = name or PurePosixPath(item.file.removesuffix(".gz")).stem
            for index, answer in sorted(answers.items()):
                # A copy of this project repeats its labels, and they are not the newcomer's.
                if answer not in self._history.get((reading.annotator, document.id, index), []):
                    doubts += self._give(name, document, index, *answer)
        self.doubtful += [Skipped(f"{item.file} ({document.id})", doubt) for doubt in doubts]

    def actions(self) -> list[Action]:
        return [
            Action(uuid.uuid4().hex, annotator, time, list(entries.values()))
            for (time, annotator, _), entries in sorted(self._new.items(), key=lambda n: n[0][0])
        ]

    def _give(
        self, annotator: str, document: Document, index: int, answer: int, time: str | None
    ) -> Iterator[str]:
        earlier = self._history[annotator, document.id, index]
        is_news = time and (answer, time) not in earlier and all(time >= t for _, t in earlier)
        if is_news or not earlier:
            earlier.append((answer, time or self._now))
            start, end = document.spans[index].tolist()
            entries = self._new[time or self._now, annotator, document.id]
            entries[index] = Entry(document.id, start, end, answer)
        elif earlier[-1][0] != answer:
            yield f"{annotator} has another answer for sentence {index}, which is kept"


def _answers(
    reading: Reading, placer: Placer, doubts: list[str]
) -> tuple[dict[int, Answer], set[int]]:
    """The answer for each sentence that the marks label, and all the sentences that they touch."""
    answers: dict[int, Answer] = {}
    touched: set[int] = set()
    for mark in sorted(reading.marks, key=lambda mark: mark.label):  # so that "in" prevails
        labeled, near, doubt = placer.place(mark, reading.utf16)
        touched.update(near)
        if doubt:
            doubts.append(f"span {mark.start}-{mark.end} {doubt}")
        for index in labeled:
            if mark.label and answers.get(index, (IN,))[0] == OUT:
                doubts.append(f'sentence {index} is marked both ways, and is "in"')
            answers[index] = IN if mark.label else OUT, mark.time or reading.time
    return answers, touched
