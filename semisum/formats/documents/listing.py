"""Paths, folders, zip files and uploads, as one list of named files. Nothing is written to disk."""

import contextlib
import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, NoReturn

from semisum.core.errors import SemisumError
from semisum.core.saving import StrPath
from semisum.formats.documents import limits
from semisum.formats.documents.files import File
from semisum.formats.documents.items import parsing
from semisum.formats.documents.speech import TRANSCRIPT_SUFFIXES
from semisum.formats.documents.speech.audio import AUDIO_SUFFIXES
from semisum.text.cleaning import well_formed

Source = Path | io.BytesIO

_JUNK = re.compile(r"(?:^|/)(?:\.(?!\./)|~\$|__MACOSX/|(?:thumbs\.db|desktop\.ini)$)", re.I)
_ENCRYPTED = 0x1  # among a zip entry's flags


def from_paths(paths: Iterable[StrPath]) -> list[File]:
    """A file's name is its own, or its path below the folder or zip file given."""
    found = {path: name for root in paths for path, name in _walk(Path(root).expanduser())}
    return _list((name, path.as_posix(), path) for path, name in found.items())


def files_under(paths: Iterable[StrPath]) -> Iterator[Path]:
    """The files on disk that `from_paths` reads."""
    return (path for root in paths for path, _ in _walk(Path(root).expanduser()))


def from_uploads(uploads: Iterable[io.BytesIO]) -> list[File]:
    """Uploads have a `name`, which is a path if they came as a folder."""
    kept = [upload for upload in uploads if not _JUNK.search(upload.name)]
    names = _below_top([upload.name for upload in kept])
    return _list((name, upload.name, upload) for name, upload in zip(names, kept, strict=True))


def _walk(root: Path) -> list[tuple[Path, str]]:
    if not os.path.exists(root):  # noqa: PTH110 - Path.exists raises at a name that is too long
        raise SemisumError(f"There is no file or folder {str(root)!r}.")
    if not root.is_dir():
        is_transcript = root.suffix.lower() in TRANSCRIPT_SUFFIXES
        endings = [*AUDIO_SUFFIXES, *map(str.upper, AUDIO_SUFFIXES)] if is_transcript else []
        recording = next(filter(Path.is_file, map(root.with_suffix, endings)), None)
        return [(path, path.name) for path in (root, recording) if path]
    found = ((path, path.relative_to(root).as_posix()) for path in sorted(root.rglob("*")))
    return [(path, name) for path, name in found if not _JUNK.search(name) and path.is_file()]


def _list(sources: Iterable[tuple[str, str, Source]]) -> list[File]:
    archive = lru_cache(1)(zipfile.ZipFile)  # a folder may have more than can be open at once
    files = []
    for name, origin, source in sources:
        try:
            if name.lower().endswith(".zip"):
                files += _entries(name, origin, partial(archive, source))
            elif isinstance(source, Path):
                files.append(File(name, partial(_open, source), source.stat().st_size, origin))
            else:
                data = source.getvalue()
                files.append(File(name, partial(io.BytesIO, data), len(data), origin))
        except (OSError, SemisumError) as error:
            files.append(File(name, partial(_fail, error), 0, origin))
    uses = Counter(file.name for file in files)
    named = []
    for file in files:
        unique = file.name if uses[file.name] == 1 else file.origin
        named.append(file._replace(name=well_formed(unique)))
    return named


def _entries(name: str, origin: str, archive: Callable[[], zipfile.ZipFile]) -> list[File]:
    with parsing("a zip file"):
        entries = [(_entry_name(entry), entry) for entry in archive().infolist()]
    entries = [(n, entry) for n, entry in entries if not n.endswith("/") and not _JUNK.search(n)]
    if not entries:
        raise SemisumError("it is empty")
    limits.check_zip(sum(entry.file_size for _, entry in entries))
    entries.sort(key=lambda pair: pair[0].split("/"))
    folder = _folder_of(name)
    return [
        File(folder + short, partial(_unpack, archive, entry), entry.file_size, f"{origin}/{full}")
        for short, (full, entry) in zip(_below_top([n for n, _ in entries]), entries, strict=True)
    ]


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    with contextlib.suppress(UnicodeError):  # macOS writes UTF-8 without saying so
        name = name.encode("cp437").decode()
    return name.replace("\\", "/").removeprefix("./")


def _unpack(archive: Callable[[], zipfile.ZipFile], entry: zipfile.ZipInfo) -> IO[bytes]:
    if re.search(r"^/|^\w:/|(?:^|/)\.\./", _entry_name(entry)):
        raise SemisumError("its path leads outside the zip file")
    if entry.flag_bits & _ENCRYPTED:
        raise SemisumError("it is locked with a password")
    if entry.filename.lower().endswith(".zip"):
        raise SemisumError("it is a zip file inside a zip file; unpack the outer one")
    with parsing("packed in a usual way"), archive().open(entry) as stream:
        return io.BytesIO(stream.read(entry.file_size + 1))


def _below_top(names: list[str]) -> Iterator[str]:
    """Without the one folder that holds them all, so that they are named as that folder's are."""
    tops = set(map(_top_folder, names))
    top = tops.pop() if len(tops) == 1 else ""
    return (name.removeprefix(top) for name in names)


def _top_folder(name: str) -> str:
    top, slash, _ = name.partition("/")
    return top + slash if slash else ""


def _folder_of(name: str) -> str:
    folder, slash, _ = name.rpartition("/")
    return folder + slash


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _fail(error: Exception) -> NoReturn:
    raise error
