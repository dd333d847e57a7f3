"""PDF files: their lines of text, with the place and type of each."""

import ctypes
import math
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from statistics import median
from typing import Any

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents import layout
from semisum.formats.documents.blocks import from_blocks, tidy
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Options, parsing
from semisum.formats.documents.layout import Line
from semisum.formats.import_report import Skipped

_PDFIUM = threading.Lock()  # it is not thread-safe
_HEAD = 1024  # bytes in which a PDF file says that it is one
_TAIL = 2048  # and in which it says that it ends
_FONT_NAME = 128  # bytes
_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")  # U+FFFE is a hyphen that ends a line
_LIGATURE = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_BOLD = re.compile(r"bold|black|medi|bx", re.IGNORECASE)
_FIXED_WIDTH = re.compile(r"mono(?!type)|courier|consol|nimbusmon|(?:cm|sf|tx|t1x)\w?\w?tt", re.I)


def read(file: File, _: Options) -> Iterator[Document | Skipped]:
    data = file.data()
    if b"%PDF" not in data[:_HEAD]:
        raise SemisumError("it is not a PDF file")
    if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_TAIL:]:
        raise SemisumError("it is cut off: the end of the PDF file is missing")
    with _PDFIUM, parsing("a PDF file"):
        pages, scanned = _pages(data)
    if not any(pages):
        raise SemisumError("it has no text, and is probably scanned; run OCR on it first")
    yield from_blocks(file.name, layout.blocks(pages))
    if scanned:
        noun = "page" if len(scanned) == 1 else "pages"
        where = f"{noun} {', '.join(map(str, scanned))}"
        yield Skipped(f"{file.name}, {where}", "it is scanned or a picture, and has no text")


def _pages(data: bytes) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the numbers of the pages that have only pictures."""
    import pypdfium2 as pdfium

    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise SemisumError("it is locked with a password") from None
        raise
    pages = []
    scanned = []
    with closing(document):
        for number, page in enumerate(document, 1):
            with closing(page):
                pages.append(list(_lines(page.get_textpage(), number, pdfium.raw)))
                if not pages[-1] and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])):
                    scanned.append(number)
    return pages, scanned


def _lines(page: Any, number: int, raw: Any) -> Iterator[Line]:
    text = page.get_text_range()
    # PDFium counts UTF-16 units.
    units = 0
    position = 0
    for match in _LINE.finditer(text):
        line = match[0].rstrip()
        units += _units(text[position : match.start()])
        position = match.start()
        first_half = line[: len(line) // 2 + 1].rstrip()
        middle = len(first_half) - 1
        offsets = (units + _units(line[:at]) for at in (0, middle, len(line) - 1))
        places = [raw.FPDFText_GetCharIndexFromTextIndex(page, offset) for offset in offsets]
        lefts, baselines, sizes, fonts = zip(*(_glyph(page, at, raw) for at in places), strict=True)
        line = _LIGATURE.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), line)
        line = tidy(_CONTROL.sub("", re.sub("[\ufffe\xad]$", "-", line)))
        if line:
            bold = all(map(_BOLD.search, fonts))
            fixed = all(map(_FIXED_WIDTH.search, fonts))
            size = round(median(sizes), 1)
            yield Line(line, number, min(lefts), max(lefts), median(baselines), size, bold, fixed)


def _glyph(page: Any, index: int, raw: Any) -> tuple[float, float, float, str]:
    """A character's left edge, baseline, size and font."""
    x = ctypes.c_double()
    y = ctypes.c_double()
    matrix = raw.FS_MATRIX()
    font = ctypes.create_string_buffer(_FONT_NAME)
    raw.FPDFText_GetCharOrigin(page, index, x, y)
    raw.FPDFText_GetMatrix(page, index, matrix)
    raw.FPDFText_GetFontInfo(page, index, font, len(font), None)
    size = abs(raw.FPDFText_GetFontSize(page, index)) * math.hypot(matrix.c, matrix.d)
    return x.value, y.value, size, font.value.decode("latin-1")


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
