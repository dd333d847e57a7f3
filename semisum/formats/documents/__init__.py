"""Files and folders in, documents out. One bad file never stops the others."""

import io
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import IO

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.saving import StrPath
from semisum.core.workers import Workers
from semisum.formats.documents import (
    cores,
    ebooks,
    html,
    jsonl,
    limits,
    mail,
    markdown,
    papers,
    pdf,
    ris,
    slides,
    tables,
    transcripts,
    word,
)
from semisum.formats.documents.files import File
from semisum.formats.documents.items import ROLES, Item, Options
from semisum.formats.documents.listing import files_under, from_paths, from_uploads
from semisum.formats.documents.recordings import Recordings
from semisum.formats.documents.references import attach, without_references
from semisum.formats.documents.sorting import distinct, sort_out
from semisum.formats.import_report import Doubt, Skipped, Table

__all__ = [
    "ROLES",
    "File",
    "Item",
    "Options",
    "distinct",
    "files_under",
    "from_paths",
    "from_uploads",
    "sort_out",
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
    ".pptx": slides.read,
    ".epub": ebooks.read,
    ".eml": mail.read_message,
    ".mbox": mail.read_mailbox,
    ".ris": ris.read,
    ".xml": papers.read,
    **_TABLES,
}
# These hold any number of documents, and stream through. Other processes can read the rest.
_COLLECTIONS = (".mbox", ".ris", *_TABLES)
_WHOLE = tuple(ending for ending in READERS if ending not in _COLLECTIONS)
_GUESSED = "its encoding was guessed as {}; if letters look wrong, remove it and choose another"
_DEFAULTS = Options()


def read_paths(
    paths: Iterable[StrPath],
    options: Options = _DEFAULTS,
    references: StrPath | None = None,
    progress: Progress | None = None,
    known: Sequence[Document] = (),
    workers: Workers | None = None,
) -> Iterator[Item]:
    """Read files, folders and zip files. `references` is a folder of summaries."""
    summaries = [] if references is None else from_paths([references])
    return read_files(from_paths(paths), options, summaries, progress, known, workers)


def read_files(
    files: Sequence[File],
    options: Options = _DEFAULTS,
    references: Sequence[File] = (),
    progress: Progress | None = None,
    known: Sequence[Document] = (),
    workers: Workers | None = None,
) -> Iterator[Item]:
    """A recording or a summary that fits none of the files may join a `known` document."""

    def items() -> Iterator[Item]:
        recordings = Recordings(without_references(files, references), options.audio)
        others = recordings.others
        each = cores.read_each(others, partial(read_file, options=options), _WHOLE, workers)
        for done, (file, own) in enumerate(zip(others, each, strict=True), 1):
            yield from recordings.attach(file, own)
            if progress:
                progress(done, len(others))
        yield from recordings.rest(known)

    if not references:
        return items()
    return attach(items(), read_files(references, Options(encoding=options.encoding)), known)


def read_stream(
    name: str, stream: IO[bytes], kind: str | None = None, options: Options = _DEFAULTS
) -> Iterator[Item]:
    data = stream.read(limits.file_bytes() + 1)  # a pipe can be read only once
    return read_file(File(name, partial(io.BytesIO, data), len(data)), options, kind)


def read_file(file: File, options: Options = _DEFAULTS, kind: str | None = None) -> Iterator[Item]:
    """Read a file as the kind given, or else as the kind that its name ends in."""
    guesses: list[str] = []
    file = file._replace(encoding=options.encoding, on_guess=guesses.append)
    try:
        kind = kind or _kind(file)
        if kind == ".zip":
            file.open()  # one that is still packed could not be listed, and this says why
        if kind not in READERS:
            raise SemisumError(f"only {', '.join(READERS)} and .zip files are read")
        for item in READERS[kind](file, options):
            if isinstance(item, Document) and not item.source:
                item = replace(item, source=file.name)
            yield item
    except SemisumError as error:
        yield Skipped(file.name, str(error))
    except (OSError, EOFError, zlib.error) as error:
        cause = error.strerror if isinstance(error, OSError) else None
        yield Skipped(file.name, f"it cannot be read ({cause or error})")
    else:
        if guesses:
            yield Doubt(file.name, _GUESSED.format(guesses[0]))


def find_tables(files: Iterable[File]) -> Iterator[Table]:
    """The columns that reading these files would use."""
    for file in files:
        if _kind(file) in _TABLES:
            items = read_file(file, Options(columns_only=True))
            yield from (item for item in items if isinstance(item, Table))


def _kind(file: File) -> str:
    _, _, ending = file.name.lower().removesuffix(".gz").rpartition(".")
    return f".{ending}"
