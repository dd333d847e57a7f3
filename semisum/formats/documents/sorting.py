"""Which documents are new. An id keeps its first text, and so its labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from semisum.core.documents import Document
from semisum.formats.documents.items import Completion, Item
from semisum.formats.import_report import Skipped
from semisum.formats.labels.marks import Marked

ALREADY_THERE = "it was added before"
ID_TAKEN = "a different text has this id; rename this one"
_UNKNOWN = "table"
_FIRST_NUMBERS = ("0", "1")


def distinct(items: Iterable[Item]) -> Iterator[Document | Skipped]:
    """For a stream, of which no text is kept. A second table's row 1 gets its table's name."""
    seen: dict[str, tuple[bytes, str | None]] = {}
    for item in map(_unmarked, items):
        if isinstance(item, Document):
            text = item.fingerprint
            first_text, first_source = seen.get(item.id, (text, item.source))
            if item.id.isdecimal() and first_source != item.source and first_text != text:
                item = replace(item, id=f"{item.source}:{item.id}")
            if item.id in seen:
                yield Skipped(item.id, ALREADY_THERE if seen[item.id][0] == text else ID_TAKEN)
            else:
                seen[item.id] = text, item.source
                yield item
        elif isinstance(item, Skipped):
            yield item


def sort_out(
    items: Iterable[Item], known: Iterable[Document] = ()
) -> tuple[list[Document], list[Skipped]]:
    """Separate new documents from the rest."""
    register = _Register(known)
    sorted_out: list[Document | Skipped] = []
    for group in _by_source(map(_unmarked, items)):
        sorted_out += [group] if isinstance(group, Skipped) else register.admit(group)
    documents = [item for item in sorted_out if isinstance(item, Document)]
    return documents, [item for item in sorted_out if isinstance(item, Skipped)]


def completed(
    items: Iterable[Item], known: list[Document], recorded: frozenset[str]
) -> list[Document]:
    """The known documents to which these items bring a first recording, or further summaries."""
    stored = {document.id: document for document in known}
    changed = {}
    for item in map(_unmarked, items):
        if isinstance(item, Document) and item.id in stored:
            item = _completion(item, stored[item.id])
        if isinstance(item, Completion) and item.id in stored:
            document = stored[item.id]
            had = document.summaries or []
            if new := [summary for summary in item.summaries or [] if summary not in had]:
                document = replace(document, summaries=had + new)
            if item.recording and item.id not in recorded:
                document = replace(document, acoustics=item.acoustics, recording=item.recording)
            if document is not stored[item.id]:
                stored[item.id] = document
                changed[item.id] = document
    return list(changed.values())


def _completion(again: Document, first: Document) -> Completion:
    if again.fingerprint != first.fingerprint:
        return Completion(first.id)
    acoustics = again.acoustics if np.array_equal(again.spans, first.spans) else None
    return Completion(first.id, again.summaries, acoustics, again.recording)


def _unmarked(item: Item) -> Item | None:
    return item.document if isinstance(item, Marked) else item


def _by_source(items: Iterable[Item | None]) -> list[list[Document] | Skipped]:
    """The rows of a table together, where its first one stands."""
    groups: list[list[Document] | Skipped] = []
    tables: dict[str | None, list[Document]] = {}
    for item in items:
        if isinstance(item, Skipped):
            groups.append(item)
        elif isinstance(item, Document):
            if item.source not in tables or item.source in (None, item.id):
                tables[item.source] = []
                groups.append(tables[item.source])
            tables[item.source].append(item)
    return groups


class _Register:
    def __init__(self, documents: Iterable[Document]) -> None:
        self._texts: dict[str, bytes] = {}  # by id
        self._first_with: dict[bytes, str] = {}
        self._tables: dict[str, dict[str, int]] = defaultdict(dict)  # each row's id and length
        self._holders: dict[bytes, set[str]] = defaultdict(set)  # the tables that have a text
        for document in documents:
            self._keep(document)

    def admit(self, documents: list[Document]) -> list[Document | Skipped]:
        """Of one file or sheet."""
        if not _are_numbered(documents):
            return list(map(self._by_id, documents))
        return list(self._by_text(documents))

    def _by_id(self, document: Document) -> Document | Skipped:
        text = document.fingerprint
        if document.id in self._texts:
            return Skipped(
                document.id, ALREADY_THERE if self._texts[document.id] == text else ID_TAKEN
            )
        if document.id == document.source and text in self._first_with:
            return Skipped(document.id, f"{ALREADY_THERE}, as {self._first_with[text]}")
        return self._keep(document)

    def _by_text(self, rows: list[Document]) -> Iterator[Document | Skipped]:
        """Rows whose ids only count them, and may have shifted since the table was last added."""
        texts = [row.fingerprint for row in rows]
        version = self._earlier_version(rows, texts)
        table = version or str(rows[0].source)
        earlier = set(self._tables[version]) if version else set()
        unmatched = Counter(self._texts[id] for id in earlier)
        present = set(texts)
        is_apart = any(row.id in self._texts and row.id not in earlier for row in rows)
        spare_ids = (id for n in count(1) if (id := f"{table}:{n}") not in self._texts)
        for row, text in zip(rows, texts, strict=True):
            id = f"{table}:{row.id.rpartition(':')[2]}"
            if row.id.isdecimal() and not is_apart:
                id = row.id
            is_edited = row.id.isdecimal() and id in earlier and self._texts[id] not in present
            if unmatched[text]:
                unmatched[text] -= 1
                yield Skipped(row.id, ALREADY_THERE)
            elif is_edited:
                yield Skipped(row.id, ID_TAKEN)
            else:
                yield self._keep(
                    replace(row, id=next(spare_ids) if id in self._texts else id, source=table)
                )

    def _earlier_version(self, rows: list[Document], texts: list[bytes]) -> str | None:
        """The table of its name if they share much, or another of which it has most."""
        source = str(rows[0].source)
        lengths = {text: len(row.text) for row, text in zip(rows, texts, strict=True)}
        shared = Counter[str]()
        for text, length in lengths.items():
            shared.update(dict.fromkeys(self._holders.get(text, ()), length))
        for table, length in shared.most_common():
            size = sum({self._texts[id]: n for id, n in self._tables[table].items()}.values())
            if table in (source, _UNKNOWN):
                size = min(size, sum(lengths.values()))
            is_other_sheet = table != source and _file_of(table) == _file_of(source)
            if 2 * length > size and not is_other_sheet:
                return table
        return None

    def _keep(self, document: Document) -> Document:
        text = document.fingerprint
        self._texts[document.id] = text
        self._first_with.setdefault(text, document.id)
        if document.id != document.source:
            # Format 3 kept no source. A row's id has it, unless it was the table's own.
            table = document.source or document.id.rpartition(":")[0]
            table = table or (_UNKNOWN if document.id.isdecimal() else "")
            if table:
                self._tables[table][document.id] = len(document.text)
                self._holders[text].add(table)
        return document


def _are_numbered(rows: list[Document]) -> bool:
    """Whether they are the rows of a table that has no ids, or only numbers from 1."""
    source = rows[0].source
    if source in (None, rows[0].id):
        return False
    if all(row.id.removeprefix(f"{source}:").isdecimal() and ":" in row.id for row in rows):
        return True
    ids = {row.id for row in rows}
    return (
        len(ids) == len(rows)
        and all(map(str.isdecimal, ids))
        and not ids.isdisjoint(_FIRST_NUMBERS)
    )


def _file_of(table: str) -> str:
    return table.partition("#")[0]
