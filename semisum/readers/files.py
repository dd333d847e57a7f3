"""Paths, folders, zip files and uploads, as one list of named files. Nothing is written to disk."""

import contextlib
import gzip
import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, Any, NamedTuple, NoReturn

import chardet

from semisum.errors import SemisumError
from semisum.readers import limits
from semisum.readers.items import parsing
from semisum.readers.speech import AUDIO_SUFFIXES, TRANSCRIPT_SUFFIXES

StrPath = str | os.PathLike[str]
Source = Path | io.BytesIO

_JUNK = re.compile(r"(?:^|/)(?:\.(?!\./)|~\$|__MACOSX/|(?:thumbs\.db|desktop\.ini)$)", re.I)
_PIECE = 2**20
_OLE = b"\xd0\xcf\x11\xe0"


class File(NamedTuple):
    name: str
    open: Callable[[], IO[bytes]]
    size: int = 0  # 0 if it is not known
    origin: str = ""  # a longer name, for when two files have the same one

    def data(self) -> bytes:
        limits.check_file(self.size)
        with self._unpacked() as stream:
            data: bytes = stream.read(limits.FILE_MEGABYTES * 10**6 + 1)
        limits.check_file(len(data))
        if not data:
            raise SemisumError("it is empty")
        return data

    def text(self) -> str:
        data = self.data()
        with _decoding(data) as encoding:
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")

    def lines(self, any_size: bool = False) -> Iterator[str]:
        """The text, a line at a time. Its first part that is not ASCII tells the encoding."""
        limits.check_file(0 if any_size else self.size)
        sample, size = b"", 0
        with self._unpacked() as stream:
            while piece := stream.read(_PIECE) + stream.readline(_PIECE):
                size += len(piece)
                limits.check_file(0 if any_size else size)
                if not sample or (sample.isascii() and not piece.isascii()):
                    sample += piece
        with _decoding(sample) as encoding, self._unpacked() as stream:
            text = io.TextIOWrapper(stream, encoding)
            while line := text.readline(limits.FILE_MEGABYTES * 10**6):
                yield line

    def office(self) -> io.BytesIO:
        """A Word or Excel file, which is a zip file inside."""
        stream = io.BytesIO(self.data())
        if stream.read(len(_OLE)) == _OLE:
            raise SemisumError("it is locked with a password, or is in the format from before 2007")
        with zipfile.ZipFile(stream) as archive:
            limits.check_file(sum(entry.file_size for entry in archive.infolist()))
        return stream

    @contextlib.contextmanager
    def _unpacked(self) -> Iterator[Any]:
        with self.open() as stream:
            yield gzip.GzipFile(fileobj=stream) if self.name.lower().endswith(".gz") else stream


@contextlib.contextmanager
def _decoding(data: bytes) -> Iterator[str]:
    if not data:
        raise SemisumError("it is empty")
    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise SemisumError("it is not a text file")
    try:
        yield encoding
    except UnicodeError:
        raise SemisumError(f"it is damaged: part of it is not valid {encoding} text") from None


def from_paths(paths: Iterable[StrPath], without: StrPath | None = None) -> list[File]:
    """A file's name is its own, or its path below the folder or zip file given."""
    found = {path: name for root in paths for path, name in _walk(Path(root).expanduser())}
    if without is not None:
        folder = Path(without).expanduser().resolve()
        found = {p: name for p, name in found.items() if not p.resolve().is_relative_to(folder)}
    return _list((name, path.as_posix(), path) for path, name in found.items())


def files_under(paths: Iterable[StrPath]) -> Iterator[Path]:
    """The files on disk that `from_paths` reads."""
    return (path for root in paths for path, _ in _walk(Path(root).expanduser()))


def from_uploads(uploads: Iterable[io.BytesIO]) -> list[File]:
    """Uploads have a `name`, which is a path if they came as a folder."""
    kept = [upload for upload in uploads if not _JUNK.search(upload.name)]
    names = _below_top([upload.name for upload in kept])
    return _list((name, upload.name, upload) for name, upload in zip(names, kept, strict=True))


def well_formed(text: str) -> str:
    """Replace halves of surrogate pairs, which JSON and file names allow and UTF-8 does not."""
    return text.encode(errors="replace").decode()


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
    return [f._replace(name=well_formed(f.name if uses[f.name] == 1 else f.origin)) for f in files]


def _entries(name: str, origin: str, archive: Callable[[], zipfile.ZipFile]) -> list[File]:
    with parsing("a zip file"):
        entries = [(_entry_name(entry), entry) for entry in archive().infolist()]
    entries = [(n, entry) for n, entry in entries if not n.endswith("/") and not _JUNK.search(n)]
    if not entries:
        raise SemisumError("it is empty")
    limits.check_zip(sum(entry.file_size for _, entry in entries))
    entries.sort(key=lambda pair: pair[0].split("/"))
    folder = name[: name.rfind("/") + 1]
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
    if entry.flag_bits & 1:
        raise SemisumError("it is locked with a password")
    if entry.filename.lower().endswith(".zip"):
        raise SemisumError("it is a zip file inside a zip file; unpack the outer one")
    with parsing("packed in a usual way"), archive().open(entry) as stream:
        return io.BytesIO(stream.read(entry.file_size + 1))


def _below_top(names: list[str]) -> Iterator[str]:
    """Without the one folder that holds them all, so that they are named as that folder's are."""
    tops = {name[: name.find("/") + 1] for name in names}
    top = tops.pop() if len(tops) == 1 else ""
    return (name.removeprefix(top) for name in names)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _fail(error: Exception) -> NoReturn:
    raise error
