"""A document from blocks, for every format that has more structure than plain text."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from semisum.documents import Document
from semisum.errors import SemisumError
from semisum.readers import limits, plain
from semisum.text.sentences import has_words, split_sentences

# A list item is a paragraph that starts with its marker. A "sentence" is never split, and
# "another sentence" follows one in the same paragraph.
Kind = Literal["paragraph", "title", "heading", "code", "sentence", "another sentence"]
BULLET = "•"
CELL_BREAK = " | "  # a table's row is a paragraph


class Block(NamedTuple):
    kind: Kind
    text: str
    pages: Sequence[tuple[int, int]] = ()  # (offset, page) wherever it starts a page


def tidy(text: str) -> str:
    return " ".join(text.replace("\xad", "").split())


def from_blocks(id: str, blocks: Iterable[Block], title: str = "") -> Document:
    """Headings and code stay in the text, and are no sentences.

    The title is the first title block, or else `title`, or else a heading that opens the text.
    """
    kept = [b if b.kind == "code" else b._replace(text=tidy(b.text)) for b in blocks]
    kept = [block for block in kept if has_words(block.text)]
    gaps = [" " if block.kind == "another sentence" else "\n\n" for block in kept[1:]] + [""]
    pieces = [block.text + gap for block, gap in zip(kept, gaps, strict=False)]
    text = "".join(pieces)
    plain.check(text)
    starts = np.cumsum([0, *map(len, pieces[:-1])])
    placed = list(zip(starts.tolist(), kept, strict=True))

    def spans_of(*kinds: Kind) -> list[tuple[int, int]]:
        return [(start, start + len(b.text)) for start, b in placed if b.kind in kinds]

    # The splitter sees all the prose at once, from which it tells the language.
    prose = "".join(
        piece if block.kind == "paragraph" else "\n" * len(piece)
        for block, piece in zip(kept, pieces, strict=True)
    )
    split, _ = split_sentences(prose, len(prose) - len(prose.lstrip()))
    spans = np.array(sorted(split + spans_of("sentence", "another sentence")))
    if not len(spans):
        raise SemisumError("it has no sentences, only headings or code")
    limits.check_sentences(len(spans))

    openings = starts[[block.kind != "another sentence" for block in kept]]
    _, paragraphs = np.unique(openings.searchsorted(spans[:, 0], "right"), return_inverse=True)
    turns = np.array([(start + at, page) for start, b in placed for at, page in b.pages])
    pages = turns[turns[:, 0].searchsorted(spans[:, 0], "right") - 1, 1] if len(turns) else None
    titles = [block.text for block in kept if block.kind == "title"] + [tidy(title)]
    return Document(
        id,
        text,
        spans,
        paragraphs,
        title=titles[0] or (kept[0].text if kept[0].kind == "heading" else ""),
        headings=[list(span) for span in spans_of("title", "heading")] or None,
        pages=None if pages is None else pages.tolist(),
    )
