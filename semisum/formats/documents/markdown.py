"""Markdown, as it reads when it is rendered."""

import re
import sys
from collections.abc import Iterator

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents import limits, markup
from semisum.formats.documents.blocks import Block, from_blocks
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Options

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+) *\n(?=\s*+(?:#|[\w -]+[:=]))(.*?)\n(?:\1|\.\.\.) *(?:\n|\Z)", re.DOTALL
)
_TITLE = re.compile(r"""^title *[:=] *+(["']?)(?![>|])(.+)\1""", re.MULTILINE | re.IGNORECASE)


def read(file: File, _: Options) -> Iterator[Document]:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    text = file.text().replace("\xa0", " ")
    opening = []
    limits.check_text(text)
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        if title := _TITLE.search(front[2]):
            opening = [Block("title", title[2])]
    # Beyond its limit the parser drops text, so that is set where Python's own would stop it.
    parser = MarkdownIt("commonmark", {"maxNesting": sys.getrecursionlimit()}).use(footnote_plugin)
    try:
        html = parser.enable(["table", "strikethrough"]).render(text)
    except RecursionError:
        raise SemisumError("its lists, quotes or brackets are nested too deeply") from None
    page = markup.parse(html).seen
    yield from_blocks(file.name, [*opening, *markup.blocks(page)])
