"""PDF files, which hold only characters and their places. Each module finds a larger unit.

runs → lines → margins → columns → paragraphs → roles → flow
"""

import gc
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents.blocks import Block, from_blocks
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Options, parsing
from semisum.formats.documents.pdf import columns, flow, lines, margins, paragraphs, roles
from semisum.formats.documents.pdf.lines import Page
from semisum.formats.documents.pdf.typeface import Body
from semisum.formats.import_report import LeftOut
from semisum.text.sentences import has_words

_PDFIUM = threading.Lock()  # it is not thread-safe
_HEAD = 1024  # bytes in which a PDF file says that it is one
_TAIL = 2048  # and in which it says that it ends


def read(file: File, _: Options) -> Iterator[Document | LeftOut]:
    data = file.data()
    if b"%PDF" not in data[:_HEAD]:
        raise SemisumError("it is not a PDF file")
    if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_TAIL:]:
        raise SemisumError("it is cut off: the end of the PDF file is missing")
    with _PDFIUM, _no_garbage_collection():
        document, scanned = _document(file.name, data)
    yield document
    if scanned:
        noun = "page" if len(scanned) == 1 else "pages"
        where = f"{noun} {', '.join(map(str, scanned))}"
        yield LeftOut(f"{file.name}, {where}", "it is scanned or a picture, and has no text")


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """A file's many small tuples would prompt it again and again, for a tenth of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _document(name: str, data: bytes) -> tuple[Document, list[int]]:
    with parsing("a PDF file"):
        pages, scanned = _pages(data)
    if not pages:
        raise SemisumError("it has no text, and is probably scanned; run OCR on it first")
    return from_blocks(name, _blocks(pages)), scanned


def _pages(data: bytes) -> tuple[list[Page], list[int]]:
    """The pages that have text, and the numbers of those that have only pictures and signs."""
    import pypdfium2 as pdfium  # slow to import

    from semisum.formats.documents.pdf import annotations, runs

    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise SemisumError("it is locked with a password") from None
        raise
    pages = []
    scanned = []
    with closing(document):
        for number in range(1, len(document) + 1):
            page, covers = annotations.page_with_additions(document, number - 1)
            with closing(page):
                drawn, foot, top = runs.read(page, covers)
                found = lines.page_of(number, drawn, foot, top)
                if any(has_words(line.text) for line in found.lines + found.turned):
                    pages.append(found)
                elif drawn or any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])):
                    scanned.append(number)
    return pages, scanned


def _blocks(pages: list[Page]) -> Iterator[Block]:
    body = Body.of([line for page in pages for line in page.lines])
    found = []
    for page, (top, inner, foot) in zip(pages, margins.apart(pages, body), strict=True):
        found += paragraphs.of_furniture(top, page)
        for column in columns.in_reading_order(inner):
            found += paragraphs.of_column(column, page, body)
        found += paragraphs.of_furniture(foot, page)
    roles.assign(found, body)
    return flow.blocks(found)
