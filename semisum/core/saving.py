"""Write a file whole or not at all, and never over an input or a project."""

import os
import shutil
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from semisum.core.errors import SemisumError

StrPath = str | os.PathLike[str]

APPLICATION_ID = b"smsm"  # in the header of a project's file
_APPLICATION_ID_AT = 68  # bytes from its start, as SQLite has it


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A file beside this one, which takes its place only when it is complete."""
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    with _write_errors(path):
        try:
            yield draft
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def check_target(path: Path | None, sources: Iterable[Path] = ()) -> None:
    """Refuse to replace one of the sources, by whatever link or name, or a project."""
    if path is None:
        return
    path = path.expanduser()
    if not path.is_file():
        return
    if any(source.exists() and source.samefile(path) for source in sources):
        raise SemisumError(f"{path} is being read. Write to another file.")
    if path.suffix.lower() == ".semisum" or _is_project(path):
        raise SemisumError(f"{path} is a project. Write to another file.")


def _is_project(path: Path) -> bool:
    with _write_errors(path), path.open("rb") as file:
        file.seek(_APPLICATION_ID_AT)
        return file.read(len(APPLICATION_ID)) == APPLICATION_ID


@contextmanager
def _write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SemisumError(f"{path} cannot be written: {error.strerror or error}.") from error


@contextmanager
def output(path: Path | None, binary: bool = False) -> Iterator[IO[bytes]]:
    """Standard output, or a file that is no project."""
    if path is None:
        if binary and sys.stdout.isatty():
            raise SemisumError("That cannot be shown here. Add --output FILE.")
        yield sys.stdout.buffer  # as bytes, so that it is UTF-8 whatever the terminal's encoding
        sys.stdout.flush()
        return
    check_target(path)
    path = path.expanduser()
    if path.exists() and not (path.is_file() or path.is_dir()):  # a pipe or a device
        with path.open("wb") as file:
            yield file
        return
    with draft_of(path.resolve()) as draft, draft.open("wb") as file:
        yield file
