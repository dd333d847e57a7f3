"""What people hand on: a row for each document, and a column for each question."""

from collections.abc import Iterable
from typing import NamedTuple

from semisum.core.documents import Document, Summary


class Column(NamedTuple):
    question: str
    description: str
    length: str  # in words, such as "every sentence that is probably wanted" or "3 sentences"
    labels: int | None  # older model files do not say
    quality: str | None  # a whole sentence, if it has been measured


class Row(NamedTuple):
    document: Document
    cells: list[Summary]


class Table(NamedTuple):
    title: str
    columns: list[Column]
    rows: Iterable[Row]  # read once
    asked_of: int = 0  # documents, if there can be more of them than rows
