"""The project file: one SQLite database. docs/formats.md describes it."""

import json
from contextlib import AbstractContextManager
from itertools import groupby
from pathlib import Path
from typing import Any

from semisum.actions import Action, Boundary, Entry, Kind, new_key
from semisum.arrays import IN, OUT, SKIPPED, UNLABELED
from semisum.documents import Document
from semisum.store.connection import Connection
from semisum.store.format import to_columns, to_document

_NAMES = {IN: "in", OUT: "out", SKIPPED: "skip", UNLABELED: "clear"}
_ANSWERS = {name: answer for answer, name in _NAMES.items()}


class Store:
    """Readers ask for the rows after the last that they have, until the revision changes."""

    def __init__(self, path: Path, create: bool = True) -> None:
        self._db = Connection(path, create)
        self.project = self._db.project

    def close(self) -> None:
        self._db.close()

    def is_replaced(self) -> bool:
        return self._db.is_replaced()

    def transaction(self, write: bool = True) -> AbstractContextManager[None]:
        return self._db.transaction(write)

    def copy_to(self, path: Path) -> None:
        self._db.copy_to(path)

    def setting(self, name: str, default: Any) -> Any:
        with self.transaction(write=False):
            found = self._db.read("SELECT value FROM settings WHERE name = ?", name)
            return json.loads(found[0][0]) if found else default

    def set(self, name: str, value: Any) -> None:
        self._db.write("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def revision(self) -> str:
        return str(self.setting("revision", ""))

    def revise(self) -> None:
        """Make every reader start again. A count could come to the same in two copies."""
        self.set("revision", new_key())

    def holds(self, document: str | None, action: str | None) -> bool:
        """Whether a reader's last rows are still there. They are not in an older copy."""
        query = """SELECT (?1 IS NULL OR ?1 IN (SELECT id FROM documents))
            AND (?2 IS NULL OR ?2 IN (SELECT key FROM actions))"""
        return bool(self._db.read(query, document, action)[0][0])

    def documents(self, after: str | None) -> list[Document]:
        """As they were added, without the splits and joins in the log."""
        query = """SELECT id, text, sentences, details FROM documents
            WHERE number > coalesce((SELECT number FROM documents WHERE id = ?), 0)
            ORDER BY number"""
        with self.transaction(write=False):
            return [to_document(*row) for row in self._db.read(query, after)]

    def document(self, id: str) -> Document:
        query = "SELECT id, text, sentences, details FROM documents WHERE id = ?"
        with self.transaction(write=False):
            return to_document(*self._db.read(query, id)[0])

    def add_documents(self, documents: list[Document]) -> None:
        rows = ((document.id, document.text, *to_columns(document)) for document in documents)
        recordings = ((d.id, d.recording) for d in documents if d.recording)
        with self.transaction():
            self._db.write_many("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)", rows)
            self._db.write_many("INSERT INTO recordings VALUES (?, ?)", recordings)

    def remove(self, ids: list[str]) -> None:
        """Delete documents, and all that belongs to them."""
        with self.transaction():
            self._db.write("PRAGMA defer_foreign_keys = ON")
            self._db.write_many("DELETE FROM documents WHERE id = ?", zip(ids))
            for table in ("labels", "boundaries", "recordings"):
                self._db.write_many(f"DELETE FROM {table} WHERE document = ?", zip(ids))
            self.revise()

    def recording(self, document: str) -> bytes | None:
        found = self._db.read("SELECT audio FROM recordings WHERE document = ?", document)
        return found[0][0] if found else None

    def recorded(self) -> frozenset[str]:
        return frozenset(id for (id,) in self._db.read("SELECT document FROM recordings"))

    def actions(self, after: int) -> list[Action]:
        query = """SELECT key, annotator, time, kind, former, undoes, imported,
                boundaries.document, character, labels.document, start, end, answer
            FROM actions
            LEFT JOIN boundaries ON boundaries.action = number
            LEFT JOIN labels ON labels.action = number
            WHERE number > ? ORDER BY number"""
        actions = []
        for head, rows in groupby(self._db.read(query, after), lambda row: row[:-4]):
            key, annotator, time, kind, former, undoes, imported, edited, character = head
            entries = [
                Entry(document, start, end, _ANSWERS[answer])
                for *_, document, start, end, answer in rows
                if answer
            ]
            boundary = None if edited is None else Boundary(edited, character)
            actions.append(
                Action(
                    key,
                    annotator,
                    time,
                    entries,
                    Kind(kind),
                    boundary,
                    former,
                    undoes,
                    imported > 0,
                )
            )
        return actions

    def append(self, action: Action) -> None:
        with self.transaction():
            number = self._db.write(
                "INSERT INTO actions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                action.key,
                action.annotator,
                action.time,
                action.undoes,
                action.kind,
                action.former,
                action.imported,
            ).lastrowid
            labels = [
                (number, e.document, e.start, e.end, _NAMES[e.answer]) for e in action.entries
            ]
            self._db.write_many("INSERT INTO labels VALUES (?, ?, ?, ?, ?)", labels)
            if action.boundary:
                self._db.write("INSERT INTO boundaries VALUES (?, ?, ?)", number, *action.boundary)
