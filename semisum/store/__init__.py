"""The project file: one SQLite database. docs/formats.md describes it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from semisum.arrays import IN, OUT, SKIPPED, UNLABELED
from semisum.documents import Action, Document, Entry
from semisum.errors import StorageError
from semisum.store.format import (
    APPLICATION_ID,
    FORMAT_VERSION,
    MIGRATIONS,
    Damage,
    to_columns,
    to_document,
)

_PRAGMAS = (
    # The write-ahead log lets readers work beside a writer. Emptying it after each commit keeps
    # the one file complete, even when the app is killed.
    "journal_mode = WAL",
    "wal_autocheckpoint = 1",
    "journal_size_limit = 1000000",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",  # a removed document's text does not linger in the file
)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full, or has failed",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened, and its folder may be read-only",
    sqlite3.SQLITE_BUSY: "another program is keeping it locked",
}
_NAMES = {IN: "in", OUT: "out", SKIPPED: "skip", UNLABELED: "clear"}
_ANSWERS = {name: answer for answer, name in _NAMES.items()}


class Store:
    """Readers ask for the rows after the last that they have, until the revision changes."""

    def __init__(self, path: Path, create: bool = True) -> None:
        self._path = path
        with self._errors():
            if not create and not path.is_file():
                raise StorageError(f"{path.name} was moved or deleted.")
            path.parent.mkdir(parents=True, exist_ok=True)
            address = f"{path.as_uri()}?mode={'rwc' if create else 'rw'}"
            self._db = sqlite3.connect(
                address, timeout=30, isolation_level=None, check_same_thread=False, uri=True
            )
            try:
                self._file = path.stat()
                self._open()
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def is_in_place(self) -> bool:
        """SQLite would go on writing to a deleted file without complaint."""
        try:
            return self._path.stat().st_ino == self._file.st_ino
        except OSError:
            return False

    def settings(self) -> dict[str, Any]:
        with self._errors():
            return {name: json.loads(value) for name, value in self._read("SELECT * FROM settings")}

    def set(self, name: str, value: Any) -> None:
        with self.transaction():
            self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def documents(self, after: str | None) -> list[Document]:
        query = """SELECT id, text, sentences, details FROM documents
            WHERE number > coalesce((SELECT number FROM documents WHERE id = ?), 0)
            ORDER BY number"""
        with self._errors():
            return [to_document(*row) for row in self._db.execute(query, [after])]

    def add_documents(self, documents: list[Document]) -> None:
        rows = ((document.id, document.text, *to_columns(document)) for document in documents)
        recordings = ((d.id, d.recording) for d in documents if d.recording)
        with self.transaction():
            self._db.executemany("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)", rows)
            self._db.executemany("INSERT INTO recordings VALUES (?, ?)", recordings)

    def resplit(self, document: Document) -> None:
        """Store new sentence boundaries. The text stays, and so the labels do."""
        query = "UPDATE documents SET sentences = ?, details = ? WHERE id = ?"
        with self.transaction():
            self._db.execute(query, (*to_columns(document), document.id))
            self._revise()

    def remove(self, ids: list[str]) -> None:
        """Delete documents, and with them their labels and recordings."""
        with self.transaction():
            self._db.execute("PRAGMA defer_foreign_keys = ON")
            for rows in (
                "documents WHERE id",
                "labels WHERE document",
                "recordings WHERE document",
            ):
                self._db.executemany(f"DELETE FROM {rows} = ?", zip(ids))
            self._revise()

    def recording(self, document: str) -> bytes | None:
        found = self._read("SELECT audio FROM recordings WHERE document = ?", document)
        return found[0][0] if found else None

    def recorded(self) -> frozenset[str]:
        return frozenset(id for (id,) in self._read("SELECT document FROM recordings"))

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

    def copy_to(self, path: Path) -> None:
        with self._errors(), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        """See one state of the file, keep other writers out, and commit at the outermost end."""
        with self._errors():
            if self._db.in_transaction:
                yield
                return
            if write and not self.is_in_place():
                raise StorageError(f"{self._path.name} was moved or deleted while it was open.")
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self._db:
                yield

    def _revise(self) -> None:
        self.set("revision", self.settings().get("revision", 0) + 1)

    def _open(self) -> None:
        self._db.execute("PRAGMA trusted_schema = OFF")  # the file may be a stranger's
        if self._version() < FORMAT_VERSION:
            with self.transaction():
                for statements in MIGRATIONS[self._version() :]:  # another may have been first
                    for statement in statements:
                        self._db.execute(statement)
                self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        for pragma in _PRAGMAS:
            self._db.execute(f"PRAGMA {pragma}")

    def _version(self) -> int:
        """0 for a blank file. Nothing is written to one that is refused here."""
        name = self._path.name
        with self.transaction(write=False):
            if not self._read("SELECT 1 FROM sqlite_master LIMIT 1"):
                return 0
            if self._read("PRAGMA application_id") != [(APPLICATION_ID,)]:
                raise StorageError(f"{name} is not a semisum project.")
            if (version := self._read("PRAGMA user_version")[0][0]) > FORMAT_VERSION:
                raise StorageError(f"{name} was saved by a newer semisum. Upgrade to open it.")
            if self._read("PRAGMA quick_check(1)") != [("ok",)] or "id" not in self.settings():
                raise StorageError(f"{name} is damaged. Use a backup.")
        return int(version)

    def _read(self, query: str, *parameters: Any) -> list[Any]:
        with self._errors():
            return self._db.execute(query, parameters).fetchall()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, Damage, json.JSONDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                problem = "is not a semisum project"
            elif code == sqlite3.SQLITE_CORRUPT or isinstance(error, ValueError):
                problem = "is damaged. Use a backup"
            else:
                problem = f"cannot be used: {_CAUSES.get(code, error)}"
            raise StorageError(f"{self._path.name} {problem}.") from error
