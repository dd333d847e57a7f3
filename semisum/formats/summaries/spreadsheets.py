"""CSV and XLSX: a row for each sentence."""

from collections.abc import Iterator
from typing import IO

from semisum.core.documents import Document, Pairs, Summary
from semisum.formats.summaries.grids import NARROW, Sheet, workbook, write_csv_rows
from semisum.formats.summaries.parts import CONTEXT, WHERE, fields_of, one_line

_FIELDS = ("index", "text", "picked", "score", *WHERE, "start", "end", *CONTEXT)
_WIDTHS = {"text": 90, "speaker": 16, "section": 28, "lead_in": 60, "leans_on": 60}
_NAME_WIDTH = 28
SENTENCE_COLUMNS = [
    ("document", _NAME_WIDTH),
    ("title", _NAME_WIDTH),
    *((name, _WIDTHS.get(name, NARROW)) for name in _FIELDS),
]


def write_csv(pairs: Pairs, file: IO[bytes]) -> None:
    write_csv_rows([name for name, _ in SENTENCE_COLUMNS], _rows(pairs), file)


def write_xlsx(pairs: Pairs, file: IO[bytes]) -> None:
    with workbook(file) as book:
        sheet = Sheet(book, "Summaries", SENTENCE_COLUMNS)
        for cells in _rows(pairs):
            sheet.add(cells)


def sentence_rows(document: Document, summary: Summary) -> Iterator[list[object]]:
    for sentence in summary.sentences:
        yield _tidy(document.id, document.title, *fields_of(sentence, _FIELDS).values())


def _rows(pairs: Pairs) -> Iterator[list[object]]:
    for document, summary in pairs:
        yield from sentence_rows(document, summary)
        if not summary.sentences:  # or the document would seem to have been overlooked
            yield _tidy(document.id, document.title, *[None] * len(_FIELDS))


def _tidy(*cells: object) -> list[object]:
    return [one_line(cell) if isinstance(cell, str) else cell for cell in cells]
