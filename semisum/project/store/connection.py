"""A connection to whatever project file is at a path now, and SQLite's errors in plain words."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from semisum.core.errors import StorageError
from semisum.project.store.format import APPLICATION_ID, FORMAT_VERSION, MIGRATIONS, Damage

LOCK_SECONDS = 30
_PRAGMAS = (
    # A rollback journal, and no write-ahead log: that does not work on network drives, and before
    # SQLite 3.51.3 it can lose a commit when two writers checkpoint at once (sqlite.org/wal.html).
    "journal_mode = DELETE",
    "synchronous = EXTRA",  # deleting the journal is the commit, so that must reach the disk too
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


class Replaced(StorageError):
    """Another project has taken the place of an open one."""


def address(path: PurePath, mode: str) -> str:
    """With its slashes quoted, or SQLite would take a network path's server for a host."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"


class Connection:
    def __init__(self, path: Path, create: bool) -> None:
        self._path = path
        with self.errors():
            if not create and not path.is_file():
                raise StorageError(f"{path.name} was moved or deleted.")
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = self._connect("rwc" if create else "rw", project=None)
            self.project: str = _project_id(self._db)
            self._seen = self._signature()

    def close(self) -> None:
        self._db.close()

    def is_replaced(self) -> bool:
        try:
            with self.errors():
                self._follow()
        except StorageError as error:
            return isinstance(error, Replaced)
        return False

    def read(self, query: str, *parameters: Any) -> list[Any]:
        with self.errors():
            self._follow()
            return self._db.execute(query, parameters).fetchall()

    def write(self, statement: str, *parameters: Any) -> sqlite3.Cursor:
        with self.transaction():
            return self._db.execute(statement, parameters)

    def write_many(self, statement: str, rows: Iterable[Any]) -> None:
        with self.transaction():
            self._db.executemany(statement, rows)

    def copy_to(self, path: Path) -> None:
        with self.errors(), closing(sqlite3.connect(path)) as copy:
            self._follow()
            self._db.backup(copy)

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        """See one state of the file, keep other writers out, and commit at the outermost end."""
        with self.errors():
            if self._db.in_transaction:
                yield
                return
            self._follow()
            if write and not self._path.exists():
                raise StorageError(f"{self._path.name} was moved or deleted while it was open.")
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self._db:
                yield
            if write:
                self._seen = self._signature()

    def _follow(self) -> None:
        """Connect again if anyone else has written the file.

        That may have been a backup copied over it, which SQLite would mix with its cached pages.
        """
        if self._db.in_transaction:
            return
        signature = self._signature()
        if signature and signature != self._seen:
            fresh = self._connect("rw", self.project)
            self._db.close()
            self._db = fresh
            self._seen = signature

    def _signature(self) -> tuple[int, ...] | None:
        try:
            status = self._path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _connect(self, mode: str, project: str | None) -> sqlite3.Connection:
        """`project` is the id that the file must have, or None when it is first opened."""
        db = sqlite3.connect(
            address(self._path, mode),
            timeout=LOCK_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        try:
            db.execute("PRAGMA trusted_schema = OFF")  # the file may be a stranger's
            with db:
                db.execute("BEGIN")
                version = self._inspect(db, project)
            for pragma in _PRAGMAS:
                db.execute(f"PRAGMA {pragma}")
            if version < FORMAT_VERSION:
                _upgrade(db)
        except BaseException:
            db.close()
            raise
        return db

    def _inspect(self, db: sqlite3.Connection, project: str | None) -> int:
        """The format version, or 0 for a new file. Nothing is written to one that is refused."""
        name = self._path.name
        if project is None and not _value(db, "SELECT count(*) FROM sqlite_master"):
            return 0
        if _value(db, "PRAGMA application_id") != APPLICATION_ID:
            raise StorageError(f"{name} is not a semisum project.")
        version: int = _value(db, "PRAGMA user_version")
        if version > FORMAT_VERSION:
            raise StorageError(f"{name} was saved by a newer semisum. Upgrade to open it.")
        if project is None and _value(db, "PRAGMA quick_check(1)") != "ok":
            raise Damage
        if project not in (None, _project_id(db)):
            raise Replaced(f"{name} was replaced by another project while it was open.")
        return version

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, Damage, json.JSONDecodeError) as error:
            code = _primary_code(error)
            if code == sqlite3.SQLITE_NOTADB:
                problem = "is not a semisum project"
            elif code == sqlite3.SQLITE_CORRUPT or isinstance(error, ValueError):
                problem = "is damaged. Use a backup"
            else:
                problem = f"cannot be used: {_CAUSES.get(code, error)}"
            raise StorageError(f"{self._path.name} {problem}.") from error


def _primary_code(error: Exception) -> int:
    """Only an error from SQLite itself has one. Its extended code is in the higher bits."""
    if hasattr(error, "sqlite_errorcode"):
        return int(error.sqlite_errorcode) & 0xFF
    return sqlite3.SQLITE_OK


def _upgrade(db: sqlite3.Connection) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        version = _value(db, "PRAGMA user_version")  # another program may have been first
        for statements in MIGRATIONS[version:]:
            for statement in statements:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _project_id(db: sqlite3.Connection) -> str:
    found = db.execute("SELECT value FROM settings WHERE name = 'id'").fetchall()
    if not found:
        raise Damage
    ((text,),) = found
    return str(json.loads(text))


def _value(db: sqlite3.Connection, query: str) -> Any:
    (value,), *_ = db.execute(query).fetchall()
    return value
