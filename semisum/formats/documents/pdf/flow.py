"""Paragraphs as blocks. A sentence stays whole across pages, columns, tables and notes."""

import re
from collections.abc import Iterator
from itertools import pairwise

from semisum.core.kinds import BODY
from semisum.formats.documents.blocks import BULLETS, CELL_BREAK, Block
from semisum.formats.documents.pdf.hyphens import LineEnds
from semisum.formats.documents.pdf.paragraphs import Paragraph, is_row
from semisum.formats.documents.pdf.wording import BULLET, ITEM, ends_sentence

_FORMULA = re.compile(r"[=≤≥≈∑∈→←]")


def blocks(paragraphs: list[Paragraph]) -> Iterator[Block]:
    passages = _passages(paragraphs)
    line_ends = LineEnds([[line.text for p in passage for line in p.lines] for passage in passages])
    return (_block(passage, line_ends) for passage in passages)


def _passages(paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
    """What interrupts a paragraph comes after it."""
    passages: list[list[Paragraph]] = []
    latest: list[Paragraph] = []  # of the body
    for before, paragraph in zip([None, *paragraphs], paragraphs, strict=False):
        is_next = bool(latest) and before is latest[-1]
        if latest and _goes_on(latest[-1], paragraph, is_next):
            latest.append(paragraph)
            continue
        passages.append([paragraph])
        if paragraph.kind == BODY:
            latest = passages[-1] if paragraph.form == "paragraph" else []
    return passages


def _goes_on(last: Paragraph, paragraph: Paragraph, is_next: bool) -> bool:
    text = paragraph.text
    is_same_column = last.page is paragraph.page and last.column == paragraph.column
    is_ended = ends_sentence(last.text)
    if paragraph.form != "paragraph" or ITEM.match(text):
        return False
    if paragraph.kind != BODY:
        # What a sentence ends in, or a formula that is set off within it.
        is_rest = last.fills_its_last_line() and not is_same_column and ends_sentence(text)
        is_formula = is_next and is_same_column and _FORMULA.search(text) is not None
        is_alike = paragraph.first.size == last.first.size
        return paragraph.kind == "table" and is_alike and not is_ended and (is_rest or is_formula)
    if last.text.endswith((":", ";")) or (is_ended and is_same_column):
        return False
    if text[0].islower():
        return not is_ended or last.fills_its_last_line()
    is_interrupted = not is_same_column or not is_next
    return is_interrupted and not is_ended and last.is_prose and last.fills_its_last_line()


def _block(passage: list[Paragraph], line_ends: LineEnds) -> Block:
    first = passage[0]
    lines = [line for paragraph in passage for line in paragraph.lines]
    texts = [line.text for line in lines]
    if first.kind == "table" and is_row(first.first):
        texts[0] = CELL_BREAK.join(first.first.cells)
    if bullet := BULLET.match(texts[0]):
        sign = texts[0][0] if texts[0][0] in BULLETS else BULLETS[0]
        texts[0] = f"{sign} {texts[0][bullet.end() :]}".rstrip()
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
    return Block(first.form, "".join(pieces), turns, first.kind)
