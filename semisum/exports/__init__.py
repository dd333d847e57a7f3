"""Summaries as files. Each writer takes one document at a time, and writes to a binary file."""

from collections.abc import Callable
from functools import partial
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
FULL_REPORT = FORMATS["html"]._replace(write=partial(report.write_html, full_text=True))


def find(format: str | None, path: Path | None, full_text: bool = False) -> Format:
    """The format named, or else the one that a file's name ends in."""
    ending = path.suffix.lower() if path else None
    name = format or next((n for n, known in FORMATS.items() if known.suffix == ending), "")
    if name not in FORMATS:
        problem = f"There is no format {name!r}" if name else f"{str(path)!r} needs a format"
        raise SemisumError(f"{problem}. Use {', '.join(FORMATS)}.")
    if full_text and name != "html":
        raise SemisumError("Only the HTML report can hold the documents in full.")
    return FULL_REPORT if full_text else FORMATS[name]
