"""The table as one HTML file that needs nothing else."""

from tempfile import TemporaryFile
from typing import IO

from semisum.core.table import Row, Table
from semisum.formats.summaries.markup import copy, escape, head, name_of, sentence_list
from semisum.formats.summaries.parts import put
from semisum.formats.summaries.tables.about import HEADINGS, About

_MOST_ON_PAPER = 4  # questions that can be read side by side


def write_html(table: Table, file: IO[bytes]) -> None:
    about = About(table)
    questions = [column.question for column in table.columns]
    # The rows wait on disk, because what stands above them counts them.
    with TemporaryFile() as rows:
        for row in about.rows():
            put(rows, _row(row, questions))
        put(file, head(table.title, about.introduction(), "table.css"))
        put(file, _asked(about))
        kind = "results many" if len(questions) > _MOST_ON_PAPER else "results"
        opening = f'<table class="{kind}" style="--questions: {len(questions)}">'
        copy(file, opening + _header("Document", *questions), rows, "</table></html>")


def _asked(about: About) -> str:
    rows = []
    for question, *facts in about.questions():
        cells = "".join(f'<td dir="auto">{escape(fact)}</td>' for fact in facts)
        rows.append(f'<tr><th scope="row" dir="auto">{escape(question)}</th>{cells}</tr>\n')
    return f'<div class="asked"><table>{_header(*HEADINGS)}{"".join(rows)}</table></div>\n'


def _header(*headings: str) -> str:
    cells = "".join(f'<th scope="col" dir="auto">{escape(heading)}</th>' for heading in headings)
    return f"<thead><tr>{cells}</tr></thead>\n"


def _row(row: Row, questions: list[str]) -> str:
    document = row.document
    id = f'<p class="about">{escape(document.id)}</p>' if document.title else ""
    cells = "".join(
        f'<td data-question="{escape(question)}">{sentence_list(summary.sentences)}</td>'
        for question, summary in zip(questions, row.cells, strict=True)
    )
    name = f'<div class="name" dir="auto">{name_of(document)}{id}</div>'
    return f'<tr><th scope="row">{name}</th>{cells}</tr>\n'
