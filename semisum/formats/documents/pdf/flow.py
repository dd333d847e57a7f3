"""Paragraphs as blocks. A sentence stays whole across pages, columns, tables and notes."""

import re
from collections.abc import Iterator
from itertools import pairwise

from semisum.core.kinds import BODY
from semisum.core.outline import CAPITALIZED_WORDS
from semisum.formats.documents.blocks import BULLETS, CELL_BREAK, Block
from semisum.formats.documents.headings import CAPTION
from semisum.formats.documents.pdf.hyphens import LineEnds
from semisum.formats.documents.pdf.paragraphs import Paragraph, is_row
from semisum.formats.documents.pdf.wording import BULLET, ITEM, are_in_capitals, ends_sentence

_LABEL = re.compile(rf"{CAPITALIZED_WORDS}\. [A-Z(“]")
_TIGHT_MARKER = re.compile(r"^\(\w{1,4}\)(?=[\w“])")
_FORMULA = re.compile(r"[=≤≥≈∑∈→←]")


def blocks(paragraphs: list[Paragraph]) -> Iterator[Block]:
    passages = _passages(paragraphs)
    line_ends = LineEnds([[line.text for p in passage for line in p.lines] for passage in passages])
    return (_block(passage, line_ends) for passage in passages)


def _passages(paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
    """What interrupts a paragraph comes after it."""
    passages: list[list[Paragraph]] = []
    latest: dict[int, list[Paragraph]] = {}  # of the body, in each size of type
    closed: list[list[Paragraph]] = []  # by a heading, which may be a figure's
    for before, paragraph in zip([None, *paragraphs], paragraphs, strict=False):
        size = round(paragraph.first.size)
        passage = latest.get(size)
        if passage and passage in closed and not _is_on_after_a_heading(passage[-1], paragraph):
            passage = None
        if passage and before and _goes_on(passage[-1], paragraph, before):
            passage.append(paragraph)
        elif before and _are_parts(before, paragraph):
            passages[-1].append(paragraph)
        else:
            passages.append([paragraph])
            if paragraph.kind == BODY and paragraph.form == "paragraph":
                latest[size] = passages[-1]
            elif paragraph.form in ("heading", "code") and paragraph.kind == BODY:
                closed = list(latest.values())
    return passages


def _is_on_after_a_heading(last: Paragraph, paragraph: Paragraph) -> bool:
    is_elsewhere = last.page is not paragraph.page or last.column != paragraph.column
    return is_elsewhere and paragraph.text[0].islower() and not ends_sentence(last.text)


def _are_parts(before: Paragraph, paragraph: Paragraph) -> bool:
    is_title = before.form == paragraph.form == "title"
    return is_title or (_is_label(before) and _is_label(paragraph))


def _is_label(paragraph: Paragraph) -> bool:
    """Within a figure. One by one, they would be a crowd of tiny sentences."""
    is_in_figure = paragraph.kind == "caption" and not CAPTION.match(paragraph.text)
    return is_in_figure and not paragraph.is_prose


def _goes_on(last: Paragraph, paragraph: Paragraph, before: Paragraph) -> bool:
    """`before` stands right before it, and is the last one unless something interrupts."""
    text = paragraph.text
    if paragraph.form != "paragraph" or last.text.endswith((":", ";", "; and", "; or")):
        return False
    is_same_column = last.page is paragraph.page and last.column == paragraph.column
    is_ended = ends_sentence(last.text)
    is_cut_off = not is_ended and last.is_prose and last.fills_its_last_line()
    if item := ITEM.match(text):  # or a number that is cited
        return is_cut_off and item[0][-1].isdigit() and text[item.end() :].lstrip()[:1].islower()
    if paragraph.kind != BODY:
        # What a sentence ends in, or a formula that is set off within it.
        is_rest = is_cut_off and not is_same_column and ends_sentence(text)
        is_formula = before is last and is_same_column and _FORMULA.search(text) is not None
        return paragraph.kind == "table" and not is_ended and (is_rest or is_formula)
    if text[0].islower():
        return not is_ended or (not is_same_column and last.fills_its_last_line())
    # In one column, no row is passed over, since it might be the sentence's own middle.
    if is_same_column and before.kind not in ("caption", "note", "furniture"):
        return False
    if is_ended or len(last.lines) == 1:
        return is_cut_off
    return is_cut_off or last.text.rpartition(" ")[2].islower() or are_in_capitals(last.text, text)


def _block(passage: list[Paragraph], line_ends: LineEnds) -> Block:
    first = passage[0]
    lines = [line for paragraph in passage for line in paragraph.lines]
    texts = [line.text for line in lines]
    if first.kind == "table" and is_row(first.first):
        texts[0] = CELL_BREAK.join(first.first.cells)
    if bullet := BULLET.match(texts[0]):
        sign = texts[0][0] if texts[0][0] in BULLETS else BULLETS[0]
        texts[0] = f"{sign} {texts[0][bullet.end() :]}".rstrip()
    texts[0] = _TIGHT_MARKER.sub(r"\g<0> ", texts[0])
    is_code = first.form == "code"
    pieces = [a + "\n" if is_code else line_ends.mended(a, b) for a, b in pairwise(texts)]
    pieces.append(texts[-1])
    pages = (paragraph.page.number for paragraph in passage for _ in paragraph.lines)
    starts: dict[int, int] = {}
    offset = 0
    for page, piece in zip(pages, pieces, strict=True):
        starts.setdefault(page, offset)
        offset += len(piece)
    turns = [(offset, page) for page, offset in starts.items()]
    has_label = first.first.has_label or _LABEL.match(first.text) is not None
    form = "sentence" if first.kind == "furniture" else first.form
    return Block(form, "".join(pieces), turns, first.kind, has_label)
