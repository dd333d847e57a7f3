"""Summaries as files. Each writer takes one document at a time, and writes to a binary file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from semisum.core import saving
from semisum.core.documents import Pairs
from semisum.core.errors import SemisumError
from semisum.formats.summaries import lines, report, spreadsheets, subtitles
from semisum.formats.summaries.parts import format_name


class SummaryFormat(NamedTuple):
    title: str
    suffix: str
    write: Callable[[Pairs, IO[bytes]], None]
    timed: bool = False  # it holds one document, which must have times
    binary: bool = False

    def save(self, pairs: Pairs, path: Path | None) -> None:
        """To a file, or with no path to standard output."""
        with saving.output(path, self.binary) as file:
            self.write(pairs, file)


SUMMARY_FORMATS = {
    "text": SummaryFormat("Text", ".txt", lines.write_text),
    "markdown": SummaryFormat("Markdown", ".md", lines.write_markdown),
    "jsonl": SummaryFormat("JSON Lines", ".jsonl", lines.write_jsonl),
    "csv": SummaryFormat("CSV", ".csv", spreadsheets.write_csv),
    "xlsx": SummaryFormat("Excel", ".xlsx", spreadsheets.write_xlsx, binary=True),
    "html": SummaryFormat("HTML report", ".html", report.write_html),
    "vtt": SummaryFormat("WebVTT", ".vtt", subtitles.write_vtt, timed=True),
    "srt": SummaryFormat("SRT", ".srt", subtitles.write_srt, timed=True),
}
FULL_REPORT = SUMMARY_FORMATS["html"]._replace(write=partial(report.write_html, full_text=True))


def find_summary_format(
    format: str | None, path: Path | None, full_text: bool = False
) -> SummaryFormat:
    """The format named, or else the one that a file's name ends in."""
    suffixes = {name: known.suffix for name, known in SUMMARY_FORMATS.items()}
    name = format_name(format, path, suffixes)
    if full_text and name != "html":
        raise SemisumError("Only the HTML report can hold the documents in full.")
    return FULL_REPORT if full_text else SUMMARY_FORMATS[name]
