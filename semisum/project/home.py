"""Where projects and the app's own files are."""

import contextlib
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from semisum.core.errors import SemisumError
from semisum.learning.summarizer import Caches

SUFFIX = ".semisum"
OPENED = "SEMISUM_PROJECT"  # the file that `semisum app PROJECT` was given, which may be anywhere
KEY = "SEMISUM_KEY"
KEY_BYTES = 15
_CACHE_ENDINGS = ("-cache", "-vectors")


def folder() -> Path:
    chosen = os.environ.get("SEMISUM_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("semisum", False)


def named(name: str) -> Path:
    """The file of the project with this name. No name can reach outside the folder."""
    if not re.fullmatch(r"\w[\w .-]{0,79}", name):
        raise SemisumError(
            "A project's name has 1 to 80 letters, digits, spaces, dots or hyphens, "
            "and starts with a letter or digit."
        )
    return folder() / f"{name}{SUFFIX}"


def locate(project: str) -> Path:
    """The file that a command's PROJECT means: a path if it looks like one, or else a name."""
    is_path = project.lower().endswith(SUFFIX) or Path(project).name != project
    return Path(project).expanduser() if is_path else named(project)


def projects() -> dict[str, Path]:
    found = {path.stem: path for path in sorted(folder().glob(f"*{SUFFIX}"))}
    if (opened := os.environ.get(OPENED)) and Path(opened).exists():
        found[Path(opened).stem] = Path(opened)
    return found


def file_of(name: str) -> Path:
    return projects().get(name) or named(name)


def unused(name: str) -> Path:
    if named(name).exists() or name in projects():
        raise SemisumError(f"There is already a project {name!r}. Choose another name.")
    return named(name)


def rename(path: Path, name: str) -> None:
    """The project must be closed."""
    target = path.with_name(unused(name).name)
    if target.exists():
        raise SemisumError(f"{target} exists already. Choose another name.")
    with _file_errors(path):
        for old, new in zip(_files(path), _files(target), strict=True):
            if old.exists():
                old.rename(new)
    if os.environ.get(OPENED) == str(path):
        os.environ[OPENED] = str(target)


def delete(path: Path) -> None:
    """The project must be closed."""
    with _file_errors(path):
        for file in _files(path):
            if file.is_dir():
                shutil.rmtree(file)
            else:
                file.unlink(missing_ok=True)


def new_key() -> str:
    key = secrets.token_urlsafe(KEY_BYTES)
    print(f"\n  Access key: {key}\n", file=sys.stderr, flush=True)
    return key


def last_opened() -> str | None:
    if opened := os.environ.get(OPENED):
        return Path(opened).stem
    with contextlib.suppress(OSError):
        return (folder() / "last-opened").read_text(encoding="utf-8")
    return None


def remember(name: str) -> None:
    with contextlib.suppress(OSError):  # a convenience, which must not stop anyone labeling
        (folder() / "last-opened").write_text(name, encoding="utf-8")


def bundled(name: str) -> Path:
    """One of the checkout's top-level files, which a wheel carries inside the package."""
    package = Path(__file__).parents[1]
    return package / "bundled" / name if (package / "bundled").is_dir() else package.parent / name


def caches_of(project: Path) -> Caches:
    return Caches(*(_beside(project, ending) for ending in _CACHE_ENDINGS))


def _beside(project: Path, ending: str) -> Path:
    return project.with_name(project.name + ending)


def _files(path: Path) -> list[Path]:
    """A project's file, and what SQLite and the caches keep beside it."""
    endings = ("", "-journal", "-wal", "-shm")  # the last two, up to format 2
    return [_beside(path, ending) for ending in (*endings, *_CACHE_ENDINGS)]


@contextlib.contextmanager
def _file_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SemisumError(f"{path.name} cannot be changed: {error.strerror}.") from error
