"""The one download button, and the choice of what it gives."""

import io
from collections.abc import Callable
from functools import partial
from typing import IO, NamedTuple

import streamlit as st

from semisum.core.documents import Document
from semisum.formats.summaries import FULL_REPORT, SUMMARY_FORMATS, SummaryFormat
from semisum.formats.summaries.tables import TABLE_FORMATS, TableFormat
from semisum.project import tabulating
from semisum.project.tabulating import Answerer
from semisum.text.timing import has_times
from semisum.ui import downloads
from semisum.ui.page import Page


class _File(NamedTuple):
    name: str
    write: Callable[[IO[bytes]], None]


def offer(
    page: Page, answerers: list[Answerer], chosen: Answerer, documents: list[Document]
) -> None:
    """A table has every question, and the other files have the chosen one."""
    files = {}
    for table in TABLE_FORMATS.values():
        write = partial(_write_table, table, answerers, documents)
        files[f"Table: {table.title}"] = _File(f"{page.name}-table{table.suffix}", write)
    is_recording = len(documents) == 1 and has_times(documents[0])
    full = FULL_REPORT._replace(title="HTML with whole documents")
    for format in (*SUMMARY_FORMATS.values(), full):
        if is_recording or not format.timed:
            write = partial(_write_summaries, format, chosen, documents)
            name = f"{page.name}-summaries{format.suffix}"
            files[f"Summaries: {format.title}"] = _File(name, write)
    about = "It holds every document that is kept, on all pages. Summaries are of one question."
    file = files[st.selectbox("File", files, width=250, key="file", help=about)]
    downloads.button("Download", partial(_made, file), file.name, disabled=not documents)


def _made(file: _File) -> bytes:
    data = io.BytesIO()
    file.write(data)
    return data.getvalue()


def _write_table(
    format: TableFormat, answerers: list[Answerer], documents: list[Document], file: IO[bytes]
) -> None:
    format.write(tabulating.table(answerers, documents), file)


def _write_summaries(
    format: SummaryFormat, answerer: Answerer, documents: list[Document], file: IO[bytes]
) -> None:
    rows = tabulating.table([answerer], documents).rows
    format.write(((document, cell) for document, (cell,) in rows), file)
