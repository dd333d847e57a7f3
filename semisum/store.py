"""The project file: one SQLite database. docs/formats.md describes it."""

import json
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from semisum.arrays import IN, OUT, SKIPPED, UNLABELED
from semisum.documents import PER_SENTENCE, Action, Document, Entry
from semisum.errors import StorageError

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"smsm")

_SCHEMA = [
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE documents (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, text TEXT NOT NULL,
        sentences BLOB NOT NULL, details TEXT NOT NULL)""",
    """CREATE TABLE actions (
        number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, annotator TEXT NOT NULL,
        time TEXT NOT NULL, undoes TEXT REFERENCES actions (key))""",
    """CREATE TABLE labels (
        action INTEGER NOT NULL REFERENCES actions,
        document TEXT NOT NULL REFERENCES documents (id),
        start INTEGER NOT NULL, end INTEGER NOT NULL,
        answer TEXT NOT NULL CHECK (answer IN ('in', 'out', 'skip', 'clear')))""",
    "CREATE INDEX labels_by_action ON labels (action)",
    *(
        f"""CREATE TRIGGER no_{change}_on_{table} BEFORE {change} ON {table}
            BEGIN SELECT RAISE(ABORT, 'the label log is append-only'); END"""
        for table in ("actions", "labels")
        for change in ("update", "delete")
    ),
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
]
_DETAILS = ("title", "group", "summaries", "headings", *PER_SENTENCE)
_NAMES = {IN: "in", OUT: "out", SKIPPED: "skip", UNLABELED: "clear"}
_ANSWERS = {name: answer for answer, name in _NAMES.items()}


class Store:
    """Documents and actions are only ever appended, so readers ask for those after a count."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, 30, isolation_level=None, check_same_thread=False)
            try:
                self._file = path.stat()
                self._open()
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def settings(self) -> dict[str, Any]:
        return {name: json.loads(value) for name, value in self._read("SELECT * FROM settings")}

    def set(self, name: str, value: Any) -> None:
        with self.transaction():
            self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def documents(self, after: int) -> list[Document]:
        documents = []
        query = (
            "SELECT id, text, sentences, details FROM documents WHERE number > ? ORDER BY number"
        )
        for id, text, sentences, details in self._read(query, after):
            table = np.frombuffer(sentences, dtype="<i4").reshape(-1, 3)
            documents.append(Document(id, text, table[:, :2], table[:, 2], **json.loads(details)))
        return documents

    def add_documents(self, documents: list[Document]) -> None:
        rows = (
            (
                document.id,
                document.text,
                np.column_stack([document.spans, document.paragraphs]).astype("<i4").tobytes(),
                json.dumps({name: getattr(document, name) for name in _DETAILS}),
            )
            for document in documents
        )
        with self.transaction():
            self._db.executemany("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)", rows)

    def actions(self, after: int) -> list[Action]:
        query = """SELECT key, annotator, time, undoes, document, start, end, answer
            FROM actions LEFT JOIN labels ON action = number WHERE number > ? ORDER BY number"""
        actions = []
        for head, rows in groupby(self._read(query, after), lambda row: row[:4]):
            key, annotator, time, undoes = head
            entries = [Entry(r[4], r[5], r[6], _ANSWERS[r[7]]) for r in rows if r[7]]
            actions.append(Action(key, annotator, time, entries, undoes))
        return actions

    def append(self, action: Action) -> None:
        """Store an action, unless its key is there already."""
        with self.transaction():
            inserted = self._db.execute(
                "INSERT INTO actions VALUES (NULL, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING",
                (action.key, action.annotator, action.time, action.undoes),
            )
            if inserted.rowcount:
                rows = [(inserted.lastrowid, *e[:3], _NAMES[e.answer]) for e in action.entries]
                self._db.executemany("INSERT INTO labels VALUES (?, ?, ?, ?, ?)", rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep other writers out, and commit on leaving the outermost block."""
        with self._errors():
            if self._db.in_transaction:
                yield
                return
            # SQLite would go on writing to a deleted file without complaint.
            if not self._path.exists() or self._path.stat().st_ino != self._file.st_ino:
                raise StorageError(f"{self._path.name} was moved or deleted while it was open.")
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield

    def _open(self) -> None:
        if self._is_blank():
            with self.transaction():
                if self._is_blank():  # another process may have been first
                    for statement in _SCHEMA:
                        self._db.execute(statement)
                    self.set("id", uuid.uuid4().hex)
        if self._read("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise StorageError(f"{self._path.name} is not a semisum project.")
        if self._read("PRAGMA user_version")[0][0] > FORMAT_VERSION:
            raise StorageError(
                f"{self._path.name} was saved by a newer semisum. Upgrade to open it."
            )
        # The write-ahead log lets readers work beside a writer. Emptying it after each commit
        # keeps the one file complete, even when the app is killed.
        for pragma in ("journal_mode=WAL", "wal_autocheckpoint=1", "synchronous=FULL"):
            self._db.execute(f"PRAGMA {pragma}")
        self._db.execute("PRAGMA foreign_keys=ON")

    def _is_blank(self) -> bool:
        return not self._read("SELECT 1 FROM sqlite_master LIMIT 1")

    def _read(self, query: str, *parameters: Any) -> list[Any]:
        with self._errors():
            return self._db.execute(query, parameters).fetchall()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                raise StorageError(f"{self._path.name} is not a semisum project.") from error
            raise StorageError(f"{self._path.name} cannot be used: {error}.") from error
