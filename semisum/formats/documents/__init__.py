"""Files and folders in, documents out. One bad file never stops the others."""

import io
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import IO

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.saving import StrPath
from semisum.formats.documents import (
    html,
    jsonl,
    limits,
    markdown,
    papers,
    pdf,
    tables,
    transcripts,
    word,
)
from semisum.formats.documents.files import File
from semisum.formats.documents.items import ROLES, Item, Options
from semisum.formats.documents.listing import files_under, from_paths, from_uploads
from semisum.formats.documents.references import attach
from semisum.formats.import_report import Skipped, Table
from semisum.formats.labels.marks import Marked

__all__ = [
    "ROLES",
    "File",
    "Item",
    "Options",
    "files_under",
    "from_paths",
    "from_uploads",
]

Reader = Callable[[File, Options], Iterator[Item]]
Progress = Callable[[int, int], object]  # is told the files done, and the files in all

_TABLES: dict[str, Reader] = {
    ".csv": tables.read_csv,
    ".tsv": tables.read_csv,
    ".xlsx": tables.read_xlsx,
    ".json": jsonl.read_json,
    ".jsonl": jsonl.read_lines,
    ".ndjson": jsonl.read_lines,
}
READERS: dict[str, Reader] = {
    ".txt": transcripts.read_text,
    ".srt": transcripts.read_srt,
    ".vtt": transcripts.read_vtt,
    ".md": markdown.read,
    ".markdown": markdown.read,
    ".html": html.read,
    ".htm": html.read,
    ".xhtml": html.read,
    ".pdf": pdf.read,
    ".docx": word.read,
    ".xml": papers.read,
    **_TABLES,
}
ALREADY_THERE = "it was added before"
ID_TAKEN = "a different text has this id; rename this one"
_DEFAULTS = Options()


def read_paths(
    paths: Iterable[StrPath],
    options: Options = _DEFAULTS,
    references: StrPath | None = None,
    progress: Progress | None = None,
) -> Iterator[Item]:
    """Read files, folders and zip files. `references` is a folder of summaries."""
    summaries = [] if references is None else from_paths([references])
    return read_files(from_paths(paths, without=references), options, summaries, progress)


def read_files(
    files: Sequence[File],
    options: Options = _DEFAULTS,
    references: Sequence[File] = (),
    progress: Progress | None = None,
) -> Iterator[Item]:
    """Each file is opened only when its first item is asked for."""

    def items() -> Iterator[Item]:
        recordings = transcripts.Recordings(files, options.audio)
        for done, file in enumerate(recordings.others, 1):
            yield from recordings.attach(file, read_file(file, options))
            if progress:
                progress(done, len(recordings.others))
        yield from recordings.unused()

    return attach(items(), read_files(references)) if references else items()


def read_stream(name: str, stream: IO[bytes], kind: str | None = None) -> Iterator[Item]:
    data = stream.read(limits.file_bytes() + 1)  # a pipe can be read only once
    return read_file(File(name, partial(io.BytesIO, data), len(data)), kind=kind)


def read_file(file: File, options: Options = _DEFAULTS, kind: str | None = None) -> Iterator[Item]:
    """Read a file as the kind given, or else as the kind that its name ends in."""
    try:
        kind = kind or _kind(file)
        if kind == ".zip":
            file.open()  # one that is still packed could not be listed, and this says why
        if kind not in READERS:
            raise SemisumError(f"only {', '.join(READERS)} and .zip files are read")
        yield from READERS[kind](file, options)
    except SemisumError as error:
        yield Skipped(file.name, str(error))
    except (OSError, EOFError, zlib.error) as error:
        cause = error.strerror if isinstance(error, OSError) else None
        yield Skipped(file.name, f"it cannot be read ({cause or error})")


def find_tables(files: Iterable[File]) -> Iterator[Table]:
    """The columns that reading these files would use."""
    for file in files:
        if _kind(file) in _TABLES:
            items = read_file(file, Options(columns_only=True))
            yield from (item for item in items if isinstance(item, Table))


def sort_out(
    items: Iterable[Item], known: Iterable[Document] = ()
) -> tuple[list[Document], list[Skipped]]:
    """Separate new documents from the rest."""
    found = list(distinct(items, known))
    documents = [item for item in found if isinstance(item, Document)]
    skipped = [item for item in found if isinstance(item, Skipped)]
    return documents, skipped


def distinct(items: Iterable[Item], known: Iterable[Document] = ()) -> Iterator[Document | Skipped]:
    """An id keeps its first text, and so its labels."""
    stored = {document.id: document for document in known}
    seen = dict[str, int]()
    for given in items:
        item = given.document if isinstance(given, Marked) else given
        if isinstance(item, Document):
            if item.id not in stored and item.id not in seen:
                seen[item.id] = _fingerprint(item)
                yield item
                continue
            first = _fingerprint(stored[item.id]) if item.id in stored else seen[item.id]
            yield Skipped(item.id, ALREADY_THERE if first == _fingerprint(item) else ID_TAKEN)
        elif isinstance(item, Skipped):
            yield item


def _fingerprint(document: Document) -> int:
    """Of the text without its white space. Keeping the texts would fill the memory in a stream."""
    return zlib.crc32(document.text.encode(errors="replace").translate(None, b" \t\n\r"))


def _kind(file: File) -> str:
    _, _, ending = file.name.lower().removesuffix(".gz").rpartition(".")
    return f".{ending}"
