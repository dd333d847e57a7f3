"""EPUB books: their chapters in reading order, as one document."""

import io
import re
from collections.abc import Iterator
from functools import partial

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents import markup
from semisum.formats.documents.blocks import Block, from_blocks
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Options, parsing
from semisum.formats.documents.packages import Package, beside

_ENCRYPTION = "META-INF/encryption.xml"
# In XHTML any element may close itself. An HTML parser would leave it open to the end.
_EMPTY_ELEMENT = re.compile(r"<(?!br|hr)(\w+)(\s[^<>]*)?/>")
_LINKED_STYLE = re.compile(r"<link\b[^<>]*?href=\"([^\"]+\.css)\"[^<>]*>")


def read(file: File, _: Options) -> Iterator[Document]:
    with parsing("an EPUB book"):
        book = Package(file)
        contents = book.xml("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        listing = book.xml(contents)
        addresses = {item.get("id"): item.get("href") for item in listing.iter("{*}item")}
        chapters = [beside(contents, addresses[i.get("idref")]) for i in listing.iter("{*}itemref")]
        if _ENCRYPTION in book:  # which may be of fonts alone
            locked = book.xml(_ENCRYPTION).iter("{*}CipherReference")
            if not {beside("", part.get("URI")) for part in locked}.isdisjoint(chapters):
                raise SemisumError("it is locked against copying")
        blocks = [Block("title", listing.findtext(".//{*}title", ""))]
        for name in chapters:
            blocks += _chapter(book, name)
    yield from_blocks(file.name, blocks)


def _chapter(book: Package, name: str) -> Iterator[Block]:
    def text_of(part: str) -> str:
        return File(part, partial(io.BytesIO, book.data(part) or b" ")).text()

    def style(link: re.Match[str]) -> str:
        sheet = beside(name, link[1])
        return f"<style>{text_of(sheet)}</style>" if sheet in book else ""

    text = _LINKED_STYLE.sub(style, text_of(name))
    page = markup.parse(_EMPTY_ELEMENT.sub(r"<\1\2></\1>", text)).seen
    for block in markup.blocks(page):
        yield block._replace(form="heading") if block.form == "title" else block
