"""A document from blocks, for every format that has more structure than plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.kinds import BODY, TextKind
from semisum.formats.documents import limits, plain
from semisum.formats.documents.headings import can_be_title, is_caption, is_of_references
from semisum.text.run_ons import Span
from semisum.text.sentences import has_words, paragraphs_of, split_sentences

# A list item is a paragraph that starts with its marker. A "sentence" is never split, and
# "another sentence" follows one in the same paragraph.
Form = Literal["paragraph", "title", "heading", "code", "sentence", "another sentence"]
BULLETS = "•◦▪"  # by the depth of a list
CELL_BREAK = " | "  # a table's row is a paragraph

_LONGEST_ENTRY = 600  # characters of a row or a reference, whose stops end no sentence
_LONGEST_LABEL = 60
_ONLY_LAYOUT = BULLETS + "| \n_-\u200b"
_YEAR_OR_LINK = re.compile(r"\b(?:1[5-9]|20)\d\d|https?:|www\.|^\[\w+\]")


class Block(NamedTuple):
    form: Form
    text: str
    pages: Sequence[tuple[int, int]] = ()  # (offset, page) wherever it starts a page
    kind: TextKind = BODY
    has_label: bool = False  # a heading on its first line, which stays with the sentence after it


def tidy(text: str) -> str:
    if text.isprintable() and "  " not in text:  # as most is
        return text.strip()
    return " ".join(text.replace("\xad", "").split())


def bullet(depth: int) -> str:
    """The marker of an item, from depth 0."""
    return f"{BULLETS[depth % len(BULLETS)]} "


def paragraphs(text: str, kind: TextKind = BODY) -> list[Block]:
    """Of plain text."""
    return [Block("paragraph", paragraph, kind=kind) for paragraph in paragraphs_of(text)]


def holds_data(rows: Sequence[Sequence[str]]) -> bool:
    """A table of one column, or with long passages, only lays prose out."""
    has_columns = any(len(cells) > 1 for cells in rows)
    return has_columns and all(sum(map(len, cells)) <= _LONGEST_ENTRY for cells in rows)


def row_of(cells: Iterable[str]) -> Block:
    """An empty cell keeps its place, so that the others stay in their columns."""
    return Block("paragraph", CELL_BREAK.join(map(tidy, cells)), kind="table")


def from_blocks(id: str, blocks: Iterable[Block], title: str = "") -> Document:
    """Headings and code stay in the text, and are no sentences."""
    tidied = (b if b.form == "code" else b._replace(text=tidy(b.text)) for b in blocks)
    visible = [block for block in tidied if block.text.strip(_ONLY_LAYOUT)]
    kept = list(map(_in_final_form, _with_bibliographies(visible)))
    gaps = [" " if block.form == "another sentence" else "\n\n" for block in kept[1:]] + [""]
    pieces = [block.text + gap for block, gap in zip(kept, gaps, strict=False)]
    text = "".join(pieces)
    plain.check(text)
    starts = np.cumsum([0, *map(len, pieces[:-1])])
    placed = list(zip(starts.tolist(), kept, strict=True))

    given = _spans_of(placed, "sentence", "another sentence")
    labels = {start for start, block in placed if block.has_label}
    spans = np.array(sorted(_with_labels(_split_paragraphs(kept, pieces), labels, text) + given))
    if not len(spans):
        raise SemisumError("it has no sentences, only headings or code")
    limits.check_sentences(len(spans))

    sentence_starts = spans[:, 0]
    openings = starts[[block.form != "another sentence" for block in kept]]
    _, numbers = np.unique(openings.searchsorted(sentence_starts, "right"), return_inverse=True)
    kinds = [kept[number - 1].kind for number in starts.searchsorted(sentence_starts, "right")]
    return Document(
        id,
        text,
        spans,
        numbers,
        title=_title(kept, title),
        headings=[list(span) for span in _spans_of(placed, "title", "heading")] or None,
        kinds=None if set(kinds) == {BODY} else kinds,
        pages=_pages(placed, sentence_starts),
    )


def _with_bibliographies(blocks: list[Block]) -> Iterator[Block]:
    """What stands under "References" is one, if it cites: in a job advert, it may not."""
    starts = [n for n, block in enumerate(blocks) if block.form in ("heading", "title")]
    for start, end in pairwise([0, *starts, len(blocks)]):
        section = blocks[start:end]
        if section and is_of_references(section[0].text):
            entries = [block.text for block in section[1:] if block.kind == BODY]
            citing = [text for text in entries if _YEAR_OR_LINK.search(text)]
            if sum(map(len, citing)) > sum(map(len, entries)) / 2:
                section = [b._replace(kind="reference") if b.kind == BODY else b for b in section]
        yield from section


def _in_final_form(block: Block) -> Block:
    """Signs alone, such as "[***]", are kept as code is."""
    if not has_words(block.text):
        return block._replace(form="code")
    if block.kind == BODY and block.form == "paragraph" and is_caption(block.text):
        return block._replace(kind="caption")
    is_entry = block.kind in ("table", "reference") and len(block.text) <= _LONGEST_ENTRY
    return block._replace(form="sentence") if is_entry and block.form == "paragraph" else block


def _spans_of(placed: list[tuple[int, Block]], *forms: Form) -> list[Span]:
    return [(start, start + len(block.text)) for start, block in placed if block.form in forms]


def _split_paragraphs(blocks: list[Block], pieces: list[str]) -> list[Span]:
    """The splitter sees all the prose at once, from which it tells the language."""
    prose = "".join(
        piece if block.form == "paragraph" else "\n" * len(piece)
        for block, piece in zip(blocks, pieces, strict=True)
    )
    spans, _ = split_sentences(prose, start=len(prose) - len(prose.lstrip()))
    return spans


def _with_labels(spans: list[Span], labels: set[int], text: str) -> list[Span]:
    """`labels` holds the places where one starts."""
    joined: list[Span] = []
    for start, end in spans:
        first, last = joined[-1] if joined else (-1, 0)
        if first in labels and last - first <= _LONGEST_LABEL and text[last:start] == " ":
            joined[-1] = first, end
        else:
            joined.append((start, end))
    return joined


def _title(blocks: list[Block], given: str) -> str:
    """The first title block, or else the one given, or else a heading that opens the text."""
    for block in blocks:
        if block.form == "title":
            return block.text
    opens_with_one = blocks[0].form == "heading" and can_be_title(blocks[0].text)
    return tidy(given) or (blocks[0].text if opens_with_one else "")


def _pages(placed: list[tuple[int, Block]], sentence_starts: Array) -> list[int | None] | None:
    turns = [(start + offset, page) for start, block in placed for offset, page in block.pages]
    if not turns:
        return None
    offsets, pages = np.array(turns).T
    latest_turn = offsets.searchsorted(sentence_starts, "right") - 1
    return list(pages[latest_turn].tolist())
