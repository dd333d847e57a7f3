"""A document from one row of a table."""

from collections.abc import Mapping
from dataclasses import replace

from semisum.core.documents import Document
from semisum.formats.documents import plain
from semisum.formats.documents.blocks import Block, from_blocks, paragraphs
from semisum.formats.import_report import Columns, names_in
from semisum.text.cleaning import well_formed
from semisum.text.sentences import has_words


def from_row(id: str, cells: Mapping[str, str], columns: Columns) -> Document:
    """Where the text is in several columns, each is a section under its column's name."""
    title = cell(cells, columns, "title")
    names = names_in(columns["text"])
    if len(names) == 1:
        document = plain.from_text(id, cells[names[0]], title)
    else:
        plain.check("".join(cells[name] for name in names))
        blocks = []
        for name in names:
            if has_words(cells[name]):
                blocks += [Block("heading", name), *paragraphs(well_formed(cells[name]))]
        document = replace(from_blocks(id, blocks), title=title)
    summary = cell(cells, columns, "summary")
    return replace(document, summaries=[summary] if summary else None)


def cell(cells: Mapping[str, str], columns: Columns, role: str) -> str:
    """Empty if no column has this role."""
    return "".join(cells[name].strip() for name in names_in(columns.get(role, "")))
