"""Summaries as files. Each writer takes one document at a time, and writes to a binary file."""

import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, NamedTuple

from semisum.errors import SemisumError
from semisum.exports import lines, report, subtitles, tables
from semisum.exports.parts import Pairs


class Format(NamedTuple):
    title: str
    suffix: str
    write: Callable[[Pairs, IO[bytes]], None]
    timed: bool = False  # it holds one document, which must have times


FORMATS = {
    "text": Format("Text", ".txt", lines.write_text),
    "markdown": Format("Markdown", ".md", lines.write_markdown),
    "jsonl": Format("JSON Lines", ".jsonl", lines.write_jsonl),
    "csv": Format("CSV", ".csv", tables.write_csv),
    "xlsx": Format("Excel", ".xlsx", tables.write_xlsx),
    "html": Format("HTML report", ".html", report.write_html),
    "vtt": Format("WebVTT", ".vtt", subtitles.write_vtt, timed=True),
    "srt": Format("SRT", ".srt", subtitles.write_srt, timed=True),
}


def save(pairs: Pairs, path: Path, format: str | None = None, sources: Iterable[Path] = ()) -> None:
    """Write a file, but never over a source. A failed summary leaves an older file intact."""
    path = path.expanduser()
    by_ending = (name for name, known in FORMATS.items() if known.suffix == path.suffix.lower())
    format = format or next(by_ending, None)
    if format not in FORMATS:
        problem = f"There is no format {format!r}" if format else f"{path.name!r} needs a format"
        raise SemisumError(f"{problem}. Use {', '.join(FORMATS)}.")
    try:
        if path.exists() and any(source.exists() and source.samefile(path) for source in sources):
            raise SemisumError(f"{path} is being summarized. Write to another file.")
        with tempfile.TemporaryFile() as draft:
            FORMATS[format].write(pairs, draft)
            draft.seek(0)
            with path.open("wb") as file:
                shutil.copyfileobj(draft, file)
    except OSError as error:
        raise SemisumError(f"{path} cannot be written: {error.strerror or error}.") from error
