"""A column's lines as paragraphs. Distances are in multiples of the type's size."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from semisum.core.kinds import BODY, TextKind
from semisum.formats.documents.blocks import Form
from semisum.formats.documents.headings import CAPTION
from semisum.formats.documents.pdf import wording
from semisum.formats.documents.pdf.lines import Line, Page
from semisum.formats.documents.pdf.typeface import Body
from semisum.formats.documents.pdf.wording import BULLET, FIELD, ITEM, LEADER, ends_sentence
from semisum.text.raised import RAISED

_SIZE_TOLERANCE = 0.07
_PARAGRAPH_GAP = 1.2  # times the body's spacing
_INDENT = 0.8
_SPARE_ROOM = 3  # at a line's end, beyond what the next word needs
_LINES_AROUND = 3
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

    def fills_its_last_line(self) -> bool:
        left, right = self.column or (0, 0)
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
    is_clause = len(cells) == 2 and len(cells[1]) > _LONG_CELL and wording.is_prose(cells[1])
    return len(cells) > 1 and not is_clause


def _goes_on(paragraph: list[Line], line: Line, column: Column, body: Body) -> bool:
    last = paragraph[-1]
    size = max(last.size, line.size)
    if not 0 < last.baseline - line.baseline < _PARAGRAPH_GAP * body.spacing * size:
        return False
    if BULLET.match(line.text) or LEADER.search(last.text) or FIELD.match(line.text):
        return False
    is_ended = ends_sentence(last.text)
    is_same_size = abs(line.size - last.size) <= _SIZE_TOLERANCE * size
    if line.text[0].islower() and is_same_size and not is_ended and not last.cells + line.cells:
        return not (ITEM.match(line.text) and last.text[-1] in ";:,") and not _is_set_off(paragraph, line, body)
    if line.cells or is_row(last):
        return False
    is_short = _is_short(paragraph, line, column)
    if not is_same_size or _look(paragraph[0], body) != _look(line, body):
        # A sentence may run into a line that is all bold or all code, or out of one.
        is_plain = not body.is_large(line) and not body.is_large(last)
        is_long = last.width > _NARROW * (column.right - column.left)
        return is_plain and is_same_size and is_long and not (is_ended or is_short)
    if body.is_code(line):
        return True
    if body.stands_out(line):
        return not (wording.is_numbered(line.text) or (is_short and ITEM.match(paragraph[0].text)))
    if ITEM.match(line.text) or CAPTION.match(line.text) or line.text[0] in RAISED:
        is_listed = last.text.endswith((":", ";", "; and", "; or"))
        return not (is_ended or is_short or is_listed)
    if is_ended:
        is_indented = line.left > last.left + _INDENT * size and len(paragraph) > 1
        return not (is_short or is_indented)
    return not is_short


def _look(line: Line, body: Body) -> tuple[bool, bool]:
    return body.stands_out(line), body.is_code(line)


def _is_set_off(paragraph: list[Line], line: Line, body: Body) -> bool:
    """Whether code starts or ends here, after a line that is not full."""
    last = paragraph[-1]
    is_change = body.is_code(paragraph[0]) != body.is_code(line)
    return is_change and (last.text.endswith(":") or last.right < line.right - _SPARE_ROOM * last.size)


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
