"""A document from blocks, for every format that has more structure than plain text."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents import limits, plain
from semisum.text.run_ons import Span
from semisum.text.sentences import has_words, split_sentences

# A list item is a paragraph that starts with its marker. A "sentence" is never split, and
# "another sentence" follows one in the same paragraph.
BlockKind = Literal["paragraph", "title", "heading", "code", "sentence", "another sentence"]
BULLET = "•"
CELL_BREAK = " | "  # a table's row is a paragraph


class Block(NamedTuple):
    kind: BlockKind
    text: str
    pages: Sequence[tuple[int, int]] = ()  # (offset, page) wherever it starts a page


def tidy(text: str) -> str:
    return " ".join(text.replace("\xad", "").split())


def from_blocks(id: str, blocks: Iterable[Block], title: str = "") -> Document:
    """Headings and code stay in the text, and are no sentences."""
    tidied = (b if b.kind == "code" else b._replace(text=tidy(b.text)) for b in blocks)
    kept = [block for block in tidied if has_words(block.text)]
    gaps = [" " if block.kind == "another sentence" else "\n\n" for block in kept[1:]] + [""]
    pieces = [block.text + gap for block, gap in zip(kept, gaps, strict=False)]
    text = "".join(pieces)
    plain.check(text)
    starts = np.cumsum([0, *map(len, pieces[:-1])])
    placed = list(zip(starts.tolist(), kept, strict=True))

    given = _spans_of(placed, "sentence", "another sentence")
    spans = np.array(sorted(_split_paragraphs(kept, pieces) + given))
    if not len(spans):
        raise SemisumError("it has no sentences, only headings or code")
    limits.check_sentences(len(spans))

    sentence_starts = spans[:, 0]
    openings = starts[[block.kind != "another sentence" for block in kept]]
    _, paragraphs = np.unique(openings.searchsorted(sentence_starts, "right"), return_inverse=True)
    return Document(
        id,
        text,
        spans,
        paragraphs,
        title=_title(kept, title),
        headings=[list(span) for span in _spans_of(placed, "title", "heading")] or None,
        pages=_pages(placed, sentence_starts),
    )


def _spans_of(placed: list[tuple[int, Block]], *kinds: BlockKind) -> list[Span]:
    return [(start, start + len(block.text)) for start, block in placed if block.kind in kinds]


def _split_paragraphs(blocks: list[Block], pieces: list[str]) -> list[Span]:
    """The splitter sees all the prose at once, from which it tells the language."""
    prose = "".join(
        piece if block.kind == "paragraph" else "\n" * len(piece)
        for block, piece in zip(blocks, pieces, strict=True)
    )
    spans, _ = split_sentences(prose, start=len(prose) - len(prose.lstrip()))
    return spans


def _title(blocks: list[Block], given: str) -> str:
    """The first title block, or else the one given, or else a heading that opens the text."""
    for block in blocks:
        if block.kind == "title":
            return block.text
    opening = blocks[0].text if blocks[0].kind == "heading" else ""
    return tidy(given) or opening


def _pages(placed: list[tuple[int, Block]], sentence_starts: Array) -> list[int | None] | None:
    turns = [(start + offset, page) for start, block in placed for offset, page in block.pages]
    if not turns:
        return None
    offsets, pages = np.array(turns).T
    latest_turn = offsets.searchsorted(sentence_starts, "right") - 1
    return list(pages[latest_turn].tolist())
