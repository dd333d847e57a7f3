"""A column's lines as paragraphs. Distances are in multiples of the type's size."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from semisum.core.kinds import BODY, TextKind
from semisum.formats.documents.blocks import Form
from semisum.formats.documents.headings import CAPTION, is_stamp
from semisum.formats.documents.pdf import wording
from semisum.formats.documents.pdf.lines import Line, Page
from semisum.formats.documents.pdf.typeface import Body
from semisum.formats.documents.pdf.wording import BULLET, FIELD, ITEM, LEADER, ends_sentence
from semisum.text.raised import RAISED

_SMALL_WORD = re.compile(r"[a-z]+ ")
_INLINE_ITEM = re.compile(r"[:;,] (?:and |or )?\(\w{1,4}\) ")
_LINKING_WORDS = (" a", " an", " the", " of", " to", " by", " for", " from", " in", " with")
_SIZE_TOLERANCE = 0.07
_PARAGRAPH_GAP = 1.2  # times the body's spacing
_WIDE_SPACING = 1.7  # that a sentence goes on across
_LONG_LINE = 30  # characters
_INDENT = 0.8
_SPARE_ROOM = 3  # at a line's end, beyond what the next word needs
_LINES_AROUND = 3
_PHRASE = 80  # characters
_FEW_WORDS = 5
_NARROW = 0.6  # of the column
_LONG_CELL = 40  # characters; a row that ends in one is a clause with a label


class Column(NamedTuple):
    left: float
    right: float


@dataclass(eq=False)
class Paragraph:
    """`roles` decides its form and kind."""

    lines: list[Line]
    page: Page
    column: Column | None
    form: Form = "paragraph"
    kind: TextKind = BODY

    @property
    def first(self) -> Line:
        return self.lines[0]

    @cached_property
    def text(self) -> str:
        """Good enough to judge it by: hyphens are not mended yet."""
        return " ".join(line.text for line in self.lines)

    @cached_property
    def is_prose(self) -> bool:
        return not is_row(self.first) and wording.is_prose(self.text)

    @property
    def is_solid(self) -> bool:
        """Prose that nothing has taken out of the body, and that is more than a phrase."""
        is_long = len(self.text) > _PHRASE or ends_sentence(self.text)
        return self.kind == BODY and self.form == "paragraph" and is_long and self.is_prose

    def set_aside(self, kind: TextKind) -> None:
        self.kind = kind
        self.form = "paragraph"

    def fills_its_last_line(self) -> bool:
        left, right = self.column or (0, 0)
        if len(self.lines) > 1:
            right = max(line.right for line in self.lines)
        return self.lines[-1].right - left > _NARROW * (right - left)


def of_furniture(lines: list[Line], page: Page) -> list[Paragraph]:
    return [Paragraph([line], page, None, kind="furniture") for line in lines]


def of_column(lines: list[Line], page: Page, body: Body) -> list[Paragraph]:
    column = Column(min(line.left for line in lines), max(line.right for line in lines))
    groups = [lines[:1]]
    for line in lines[1:]:
        if _goes_on(groups[-1], line, column, body):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Paragraph(group, page, column) for group in groups]


def is_row(line: Line) -> bool:
    """Of a table. A list's marker may stand apart too, and so may a term before its meaning."""
    if not line.cells:
        return False
    cells = line.cells[1:] if ITEM.fullmatch(line.cells[0]) else line.cells
    if len(cells) != 2:
        return len(cells) > 2
    return not (len(cells[1]) > _LONG_CELL and wording.is_prose(cells[1]))


def _goes_on(paragraph: list[Line], line: Line, column: Column, body: Body) -> bool:
    last = paragraph[-1]
    size = max(last.size, line.size)
    is_ended = ends_sentence(last.text)
    is_cut_off = not is_ended and len(last.text) > _LONG_LINE and last.text[-1] not in ":;"
    widest_step = max(_PARAGRAPH_GAP * body.spacing, _WIDE_SPACING if is_cut_off else 0)
    if not 0 < last.baseline - line.baseline < widest_step * size:
        return False
    if line.cells or is_row(last) or _opens_anyway(last, line):
        return False
    is_same_size = abs(line.size - last.size) <= _SIZE_TOLERANCE * size
    first = paragraph[0]
    is_same_type = (first.size, first.bold, first.fixed_width) == (
        line.size,
        line.bold,
        line.fixed_width,
    )
    if is_same_type and is_cut_off and _SMALL_WORD.match(line.text):
        return True  # as most lines do
    is_short = _is_short(paragraph, line, column)
    if not is_same_size or _look(first, body) != _look(line, body):
        # A sentence may run into a line that is all bold or all code, or out of one.
        if wording.is_numbered(last.text) and wording.is_name(last.text) and line.text[0].isupper():
            return False
        return is_cut_off and not is_short and (is_same_size or line.text[0].islower())
    if body.is_code(line):
        return True
    if body.stands_out(line) and not is_cut_off:
        return not (wording.is_numbered(line.text) or (is_short and ITEM.match(paragraph[0].text)))
    if ITEM.match(line.text) or CAPTION.match(line.text) or line.text[0] in RAISED:
        is_in_sentence = is_cut_off and not last.text.endswith(("; and", "; or"))
        is_inline_list = not is_ended and any(
            _INLINE_ITEM.search(above.text) for above in paragraph
        )
        return not is_short and (is_in_sentence or (is_inline_list and line.left <= last.left))
    if is_ended:
        is_indented = line.left > last.left + _INDENT * size and len(paragraph) > 1
        return not (is_short or is_indented)
    if not is_short or line.text[0].islower():
        return True
    is_shouted = len(paragraph) > 1 and wording.are_in_capitals(last.text, line.text)
    return is_cut_off and (is_shouted or last.text.endswith(_LINKING_WORDS))


def _opens_anyway(last: Line, line: Line) -> bool:
    if BULLET.match(line.text) or FIELD.match(line.text):
        return True
    return last.text[-1] != "." and bool(LEADER.search(last.text) or is_stamp(last.text))


def _look(line: Line, body: Body) -> tuple[bool, bool]:
    return body.stands_out(line), body.is_code(line)


def _is_short(paragraph: list[Line], line: Line, column: Column) -> bool:
    """Whether its last line was ended on purpose: the next word would have had room."""
    last = paragraph[-1]
    is_narrow = last.width < _NARROW * (column.right - column.left)
    if is_narrow and last.text.count(" ") < _FEW_WORDS and last.text.isascii():
        return True
    margin = max(other.right for other in (*paragraph[-_LINES_AROUND:], line))
    next_word, _, _ = line.text.partition(" ")
    needed = min(len(next_word), 20) * line.width / len(line.text)
    return margin - last.right > needed + _SPARE_ROOM * last.size
