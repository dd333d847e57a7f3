"""What stands around the text: running headers and footers, page numbers and line numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from semisum.formats.documents.pdf.lines import Line, Page, joined
from semisum.formats.documents.pdf.typeface import Body
from semisum.formats.documents.pdf.wording import ends_sentence, is_page_number, is_prose

_EDGE_ROWS = 7  # at a page's top or foot, among which its header or footer is
_MARGIN = 0.12  # of a page's height
_SET_APART = 1.3  # times the body's spacing
_HEIGHT_TOLERANCE = 3  # points
_MANY_PAGES = 3
_MANY = 0.3  # of the pages
_NEARLY_ALL = 0.8
_LINE_NUMBERS = 5  # at least, on a page
_STEPS = (1, 5)
_LINE_NUMBER = re.compile(r"[0-9]{1,5}")
_DIGITS = re.compile(r"\d+")


class _Row(NamedTuple):
    parts: list[Line]
    line: Line  # all of them
    wording: str  # what stays the same from page to page
    is_in_margin: bool
    is_set_apart: bool  # from the next row inwards

    @property
    def place(self) -> tuple[int, float]:
        return round(self.line.baseline / _HEIGHT_TOLERANCE), self.line.size


def apart(pages: list[Page], body: Body) -> Iterator[tuple[list[Line], list[Line], list[Line]]]:
    """For each page: the furniture before its text, the text, and the furniture after it."""
    numbers = [_line_numbers(page.lines) for page in pages]
    inner = [_without(page.lines, own) for page, own in zip(pages, numbers, strict=True)]
    tops, feet = (
        _running([_edge(*pair, body, sign) for pair in zip(inner, pages, strict=True)], body)
        for sign in (-1, 1)
    )
    for page, lines, top, foot, own in zip(pages, inner, tops, feet, numbers, strict=True):
        foot = [row for row in reversed(foot) if row.parts[0] not in _parts(top)]
        after = [row.line for row in foot] + page.turned
        if own:
            after.append(own[0]._replace(text=" ".join(line.text for line in own)))
        yield [row.line for row in top], _without(lines, _parts(top + foot)), after


def _parts(rows: list[_Row]) -> list[Line]:
    return [part for row in rows for part in row.parts]


def _without(lines: list[Line], others: list[Line]) -> list[Line]:
    unwanted = set(map(id, others))
    return [line for line in lines if id(line) not in unwanted]


def _line_numbers(lines: list[Line]) -> list[Line]:
    """Numbers that count the lines, or every fifth, beside the text of a page."""
    numbers = [line for line in lines if _LINE_NUMBER.fullmatch(line.text)]
    if len(numbers) < _LINE_NUMBERS:
        return []
    text = [line for line in lines if line.is_wide]
    left = median(line.left for line in text) if text else -inf
    right = median(line.right for line in text) if text else inf
    found = []
    for side in ([n for n in numbers if n.right < left], [n for n in numbers if n.left > right]):
        side.sort(key=lambda line: -line.baseline)
        steps = Counter(int(b.text) - int(a.text) for a, b in pairwise(side))
        step = max(_STEPS, key=steps.__getitem__)
        is_counting = steps[step] >= max(_LINE_NUMBERS - 1, _NEARLY_ALL * steps.total())
        if is_counting and len(side) * step > _MANY * len(text):
            found += side
    return found


def _edge(lines: list[Line], page: Page, body: Body, sign: int) -> list[_Row]:
    """The outermost rows, from the foot inwards, or with a negative sign from the top."""
    groups: list[list[Line]] = []
    for line in sorted(lines, key=attrgetter("baseline"), reverse=sign < 0):
        if groups and line.is_beside(groups[-1][0]):
            groups[-1].append(line)
        elif len(groups) > _EDGE_ROWS:
            break
        else:
            groups.append([line])
    gap = _SET_APART * body.spacing * body.size
    rows = []
    for parts, following in zip(groups[:_EDGE_ROWS], [*groups[1:], None], strict=False):
        line = joined(sorted(parts, key=lambda part: part.left))
        # Numbers may differ from page to page, except in a sentence or a heading.
        is_fixed = ends_sentence(line.text.rstrip("0123456789")) or body.is_large(line)
        wording = line.text if is_fixed else _DIGITS.sub("", line.text)
        is_in_margin = not _MARGIN < page.height_of(line) < 1 - _MARGIN
        is_set_apart = not following or abs(following[0].baseline - line.baseline) > gap
        rows.append(_Row(parts, line, wording.replace(" ", ""), is_in_margin, is_set_apart))
    return rows


def _running(edges: list[list[_Row]], body: Body) -> list[list[_Row]]:
    """Of each page's edge, the outer rows that are page numbers or that other pages repeat."""
    repeats = Counter(wording for rows in edges for wording in {row.wording for row in rows})
    at_place = defaultdict(list)
    for row in (row for rows in edges for row in rows[:1] if row.is_in_margin):
        at_place[row.place].append(repeats[row.wording] > 1)

    def is_repeated(row: _Row) -> bool:
        is_ordinary = row.line.size == body.size and not body.stands_out(row.line)
        could_be_body = is_ordinary and not row.line.cells and is_prose(row.line.text)
        if row.is_in_margin and not could_be_body:
            # The header of a chapter of one page stands where the others' do.
            others = at_place[row.place]
            is_usual = sum(others) > len(others) / 2 and not ends_sentence(row.line.text)
            return repeats[row.wording] > 1 or (is_usual and row not in edges[0])
        share = _NEARLY_ALL if is_ordinary and not row.is_in_margin else _MANY
        return repeats[row.wording] >= max(_MANY_PAGES, share * len(edges))

    running = []
    for rows in edges:
        count = 0
        for number, row in enumerate(rows, 1):
            is_number = is_page_number(row.line.text)
            if not is_number and not is_repeated(row):
                break
            is_on_most = repeats[row.wording] >= max(_MANY_PAGES, len(edges) / 2)
            if is_number or row.is_set_apart or (is_on_most and row.line.size != body.size):
                count = number
        running.append(rows[:count])
    return running
