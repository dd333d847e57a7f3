"""Markdown, as it reads when it is rendered."""

import re
from collections.abc import Iterator

from semisum.core.documents import Document
from semisum.formats.documents import html, limits
from semisum.formats.documents.blocks import Block, from_blocks
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Options

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+) *\n(?=\s*+(?:#|[\w -]+[:=]))(.*?)\n(?:\1|\.\.\.) *(?:\n|\Z)", re.DOTALL
)
_TITLE = re.compile(r"""^title *[:=] *+(["']?)(?![>|])(.+)\1""", re.MULTILINE | re.IGNORECASE)


def read(file: File, _: Options) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    text = file.text().replace("\xa0", " ")
    opening = []
    limits.check_text(text)
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        if title := _TITLE.search(front[2]):
            opening = [Block("title", title[2])]
    markup = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    yield from_blocks(file.name, [*opening, *html.blocks(html.parse(markup))])
