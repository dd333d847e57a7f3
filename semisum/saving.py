"""Write a file whole or not at all."""

import shutil
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from semisum.errors import SemisumError


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A file beside this one, which takes its place only when it is complete."""
    draft = path.with_name(f".{uuid.uuid4().hex[:12]}.part")
    try:
        try:
            yield draft
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SemisumError(f"{path} cannot be written: {error.strerror or error}.") from error


@contextmanager
def output(
    path: Path | None, sources: Iterable[Path] = (), binary: bool = False
) -> Iterator[IO[bytes]]:
    """Standard output, or a file that is neither one of the sources nor a project."""
    if path is None:
        if binary and sys.stdout.isatty():
            raise SemisumError("That cannot be shown here. Add --output FILE.")
        yield sys.stdout.buffer  # as bytes, so that it is UTF-8 whatever the terminal's encoding
        sys.stdout.flush()
        return
    path = path.expanduser()
    if path.exists() and any(source.exists() and source.samefile(path) for source in sources):
        raise SemisumError(f"{path} is being read. Write to another file.")
    if path.is_file() and path.suffix.lower() == ".semisum":
        raise SemisumError(f"{path} is a project. Write to another file.")
    if path.exists() and not (path.is_file() or path.is_dir()):  # a pipe or a device
        with path.open("wb") as file:
            yield file
        return
    with draft_of(path.resolve()) as draft, draft.open("wb") as file:
        yield file
