"""The table as CSV, and as a workbook that also lists its sentences and what was asked."""

import math
from typing import IO, Any
from unicodedata import east_asian_width

from semisum.core.documents import Summary
from semisum.core.table import Table
from semisum.formats.summaries.extracts import Run, cell_runs, cell_text
from semisum.formats.summaries.grids import Sheet, workbook, write_csv_rows
from semisum.formats.summaries.parts import NOTHING, counted, one_line
from semisum.formats.summaries.spreadsheets import SENTENCE_COLUMNS, sentence_rows
from semisum.formats.summaries.tables.about import HEADINGS, About

# Widths are in characters. The questions share a screen, until they would get too narrow.
_NAME_WIDTH = 28
_SCREEN_WIDTH = 130
_LEAST_WIDTH = 60
_ABOUT_WIDTHS = (28, 50, 28, 24, 14, 60)
_MOST_LINES = 26  # Excel makes no row higher than 409 points, and hides the rest of its text
_KEY = (
    "In the table, grey words in [brackets] are context from the document. "
    "The sheet Sentences says which sentences a person picked."
)


def write_csv(table: Table, file: IO[bytes]) -> None:
    rows = ([one_line(row.document.id), *map(cell_text, row.cells)] for row in table.rows)
    questions = _questions(table)
    write_csv_rows([_own_heading("document", questions), *questions], rows, file)


def write_xlsx(table: Table, file: IO[bytes]) -> None:
    about = About(table)
    questions = _questions(table)
    width = max(_LEAST_WIDTH, _SCREEN_WIDTH // max(len(questions), 1))
    columns = [
        (_own_heading("document", questions), _NAME_WIDTH),
        *((question, width) for question in questions),
        (_own_heading("title", questions), _LEAST_WIDTH),
    ]
    with workbook(file) as book:
        results = Sheet(book, "Table", columns, frozen_columns=1)
        sentences = Sheet(book, "Sentences", [("question", _NAME_WIDTH), *SENTENCE_COLUMNS])
        for document, summaries in about.rows():
            answers = [_cell(summary, width) for summary in summaries]
            results.add([one_line(document.id), *answers, one_line(document.title)])
            for question, summary in zip(questions, summaries, strict=True):
                for cells in sentence_rows(document, summary):
                    sentences.add([question, *cells])
        results.add_filter()
        sentences.add_filter()
        _add_about(book, table.title, about)


def _questions(table: Table) -> list[str]:
    return [one_line(column.question) for column in table.columns]


def _own_heading(heading: str, questions: list[str]) -> str:
    """A question keeps its name, so any other column gives way to one named like it."""
    while heading in map(str.casefold, questions):
        heading += "_"
    return heading


def _cell(summary: Summary, width: int) -> list[Run]:
    runs = list(cell_runs(summary))
    if not runs:
        return [Run(NOTHING, is_faint=True)]
    paragraphs = "".join(run.text for run in runs).split("\n")
    lines = sum(_lines(paragraph, width) for paragraph in paragraphs)
    if lines <= _MOST_LINES:
        return runs
    count = counted(len(summary.sentences), "sentence")
    return [
        Run(f"{count}, more than fits here. See the sheet Sentences.\n\n", is_faint=True),
        *runs,
    ]


def _lines(paragraph: str, width: int) -> int:
    """An estimate. The characters of Chinese and the like are twice as wide."""
    length = len(paragraph) + list(map(east_asian_width, paragraph)).count("W")
    return max(1, math.ceil(length / width))


def _add_about(book: Any, title: str, about: About) -> None:
    sheet = Sheet(book, "What was asked", list(zip(HEADINGS, _ABOUT_WIDTHS, strict=True)))
    for cells in about.questions():
        sheet.add(cells)
    sheet.add([])
    sheet.add([one_line(title), about.introduction()])
    sheet.add([None, _KEY])
