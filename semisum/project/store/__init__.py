"""The project file: one SQLite database. docs/formats.md describes it."""

import json
from collections import defaultdict
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple, Self

from semisum.core.documents import Document
from semisum.core.labels import ANSWER_NAMES, ANSWERS_BY_NAME, Kind
from semisum.labeling.actions import Action, Boundary, Entry, new_key
from semisum.project.store.connection import Connection
from semisum.project.store.format import to_columns, to_document

_REVISION = "revision"
QUESTIONS = "questions"


class Head(NamedTuple):
    """The settings and the last rows. While these stay the same, so does the whole project."""

    settings: Mapping[str, Any]
    last_document: str | None = None  # its id
    last_action: str | None = None  # its key

    @property
    def revision(self) -> str:
        return str(self.settings.get(_REVISION, ""))

    def with_revision(self, revision: str) -> Self:
        return self._replace(settings={**self.settings, _REVISION: revision})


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

    def head(self) -> Head:
        query = """SELECT (SELECT json_group_object(name, value) FROM settings),
            (SELECT id FROM documents ORDER BY number DESC LIMIT 1),
            (SELECT key FROM actions ORDER BY number DESC LIMIT 1)"""
        with self._db.errors():
            ((texts, last_document, last_action),) = self._db.read(query)
            settings = {name: json.loads(text) for name, text in json.loads(texts).items()}
        return Head(settings, last_document, last_action)

    def set(self, name: str, value: Any) -> None:
        self._db.write("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def revise(self) -> str:
        """Make every reader start again. A count could come to the same in two copies."""
        revision = new_key()
        self.set(_REVISION, revision)
        return revision

    def holds(self, head: Head) -> bool:
        """Whether a reader's last rows are still there. They are not in an older copy."""
        query = """SELECT (?1 IS NULL OR ?1 IN (SELECT id FROM documents))
            AND (?2 IS NULL OR ?2 IN (SELECT key FROM actions))"""
        ((holds,),) = self._db.read(query, head.last_document, head.last_action)
        return bool(holds)

    def documents(self, after: str | None) -> list[Document]:
        """As they were added, without the splits and joins in the log."""
        query = """SELECT id, text, sentences, details FROM documents
            WHERE number > coalesce((SELECT number FROM documents WHERE id = ?), 0)
            ORDER BY number"""
        with self._db.errors():
            return [to_document(*row) for row in self._db.read(query, after)]

    def add_documents(self, documents: list[Document]) -> None:
        rows = ((document.id, document.text, *to_columns(document)) for document in documents)
        with self.transaction():
            self._db.write_many("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)", rows)
            self._add_recordings(documents)

    def complete(self, documents: list[Document]) -> None:
        """Give stored documents their new details and recordings. Their sentences stay."""
        if documents:
            rows = ((to_columns(document)[1], document.id) for document in documents)
            with self.transaction():
                self._db.write_many("UPDATE documents SET details = ? WHERE id = ?", rows)
                self._add_recordings(documents)
                self.revise()

    def _add_recordings(self, documents: list[Document]) -> None:
        recordings = ((d.id, d.recording) for d in documents if d.recording)
        self._db.write_many("INSERT INTO recordings VALUES (?, ?)", recordings)

    def remove(self, ids: list[str]) -> None:
        """Delete documents, and all that belongs to them."""
        with self.transaction():
            self._db.write("PRAGMA defer_foreign_keys = ON")
            self._db.write_many("DELETE FROM documents WHERE id = ?", zip(ids))
            for table in ("labels", "boundaries", "recordings"):
                self._db.write_many(f"DELETE FROM {table} WHERE document = ?", zip(ids))
            self.revise()

    def erase_labels(self, question: str) -> None:
        """Of a question that is no longer among the settings."""
        query = "DELETE FROM labels WHERE action IN (SELECT number FROM actions WHERE question = ?)"
        with self.transaction():
            self._db.write(query, question)
            self.revise()

    def recording(self, document: str) -> bytes | None:
        found = self._db.read("SELECT audio FROM recordings WHERE document = ?", document)
        return next((audio for (audio,) in found), None)

    def recorded(self) -> frozenset[str]:
        return frozenset(id for (id,) in self._db.read("SELECT document FROM recordings"))

    def actions(self, after: int) -> list[Action]:
        """Within a transaction."""
        entries = defaultdict(list)
        query = """SELECT action, document, start, end, answer FROM labels
            WHERE action > ? ORDER BY action, rowid"""
        for number, document, start, end, answer in self._db.read(query, after):
            entries[number].append(Entry(document, start, end, ANSWERS_BY_NAME[answer]))
        query = """SELECT number, key, annotator, time, kind, document, character, former, undoes,
                imported, question
            FROM actions LEFT JOIN boundaries ON action = number WHERE number > ? ORDER BY number"""
        actions = []
        for number, key, annotator, time, kind, *more in self._db.read(query, after):
            document, character, former, undoes, imported, question = more
            action = Action(
                key,
                annotator,
                time,
                entries[number],
                Kind(kind),
                boundary=None if document is None else Boundary(document, character),
                former=former,
                undoes=undoes,
                imported=bool(imported),
                question=question,
            )
            actions.append(action)
        return actions

    def append(self, action: Action) -> None:
        with self.transaction():
            number = self._db.write(
                "INSERT INTO actions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                action.key,
                action.annotator,
                action.time,
                action.undoes,
                action.kind,
                action.former,
                action.imported,
                action.question,
            ).lastrowid
            labels = [
                (number, e.document, e.start, e.end, ANSWER_NAMES[e.answer]) for e in action.entries
            ]
            self._db.write_many("INSERT INTO labels VALUES (?, ?, ?, ?, ?)", labels)
            if action.boundary:
                self._db.write("INSERT INTO boundaries VALUES (?, ?, ?)", number, *action.boundary)
