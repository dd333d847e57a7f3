"""A named file, wherever it is, as bytes or as text."""

import contextlib
import gzip
import io
import zipfile
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

import chardet

from semisum.core.errors import SemisumError
from semisum.formats.documents import limits

_PIECE = 2**20  # bytes
_SAMPLE = 4 * _PIECE  # from which the encoding is told
_SURE = ("ascii", "utf")  # other encodings fit almost any bytes
_OLE = b"\xd0\xcf\x11\xe0"


class File(NamedTuple):
    name: str
    open: Callable[[], IO[bytes]]
    size: int = 0  # 0 if it is not known
    origin: str = ""  # a longer name, for when two files have the same one
    encoding: str | None = None  # the user's choice, which takes the place of a guess
    on_guess: Callable[[str], object] | None = None  # is told the encoding

    def data(self) -> bytes:
        limits.check_file(self.size)
        with self._unpacked() as stream:
            data: bytes = stream.read(limits.file_bytes() + 1)
        limits.check_file(len(data))
        if not data:
            raise SemisumError("it is empty")
        return data

    def text(self) -> str:
        with self._decoded(io.BytesIO(self.data())) as text:
            return text.read()

    def lines(self, any_size: bool = False) -> Iterator[str]:
        if not any_size:
            limits.check_file(self.size)
        with self._unpacked() as stream, self._decoded(stream, any_size) as text:
            while line := text.readline(limits.file_bytes()):
                yield line

    def package(self) -> io.BytesIO:
        """An Office file or an e-book, which is a zip file inside."""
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
    def _decoded(self, stream: IO[bytes], any_size: bool = False) -> Iterator[IO[str]]:
        encoding = _detected(_sample(stream, any_size))
        if not encoding.lower().startswith(_SURE):
            if self.on_guess and not self.encoding:
                self.on_guess(encoding)
            encoding = self.encoding or encoding
        stream.seek(0)
        try:
            yield io.TextIOWrapper(stream, encoding)
        except UnicodeError:
            raise SemisumError(f"it is damaged: part of it is not valid {encoding} text") from None


def _detected(sample: bytes) -> str:
    if not sample:
        raise SemisumError("it is empty")
    era = chardet.EncodingEra.MODERN_WEB
    result = chardet.detect(
        sample, max_bytes=len(sample) + 1, prefer_superset=True, encoding_era=era
    )
    if result["encoding"] is None:
        raise SemisumError("it is not a text file")
    return (
        "ascii" if sample.isascii() and result["encoding"] == "Windows-1252" else result["encoding"]
    )


def _sample(stream: IO[bytes], any_size: bool) -> bytes:
    """The first piece, and those that are not ASCII. The file may not fit in memory."""
    sample = b""
    while piece := stream.read(_PIECE):
        if not any_size:
            limits.check_file(stream.tell())
        if not sample or (len(sample) < _SAMPLE and not piece.isascii()):
            sample += piece
    return sample
