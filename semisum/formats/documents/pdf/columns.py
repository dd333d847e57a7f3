"""A page's columns in reading order, whatever order they were drawn in."""

from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from semisum.formats.documents.pdf.lines import Line, joined
from semisum.formats.documents.pdf.wording import ITEM, ends_sentence, is_prose

_TEXT_LINES = 3  # at least, on each side of a gutter
_GUTTER = 0.6  # times the size, at least
_CANDIDATES = 4  # of the edges at which most lines start
_FEW = 0.15
_STACKED = 1.5  # times the size, at most, between two lines of one cell or paragraph


class _Cut(NamedTuple):
    weight: int  # the lines of text on its weaker side
    above: list[Line]
    left: list[Line]
    right: list[Line]
    below: list[Line]


def in_reading_order(lines: list[Line]) -> Iterator[list[Line]]:
    """What reaches across the columns, such as a title or a wide table, is a column of its own."""
    edges = Counter(round(line.left) for line in lines if line.is_wide)
    leftmost = min((line.left for line in lines), default=0)
    gutters = [x for x, count in edges.most_common(_CANDIDATES) if count > 1 and x > leftmost + 1]
    cuts = (cut for x in gutters for cut in _cuts(lines, x))
    best = max(cuts, key=lambda cut: cut.weight, default=None)
    if best:
        for part in (best.above, best.left, best.right, best.below):
            yield from in_reading_order(part)
    elif lines:
        yield _downwards(lines)


def _cuts(lines: list[Line], edge: float) -> Iterator[_Cut]:
    """Each stretch of the page in which nothing crosses a gutter that ends at this edge."""
    before = [line for line in lines if line.right < edge - _GUTTER * line.size]
    if _wide_lines(before) < _TEXT_LINES:
        return
    # The middle of the gutter, so that a hanging number or an overfull line stays on its side.
    ends = sorted(line.right for line in before if line.is_wide)
    x = (ends[3 * len(ends) // 4] + edge) / 2
    crossing = [line for line in lines if line.left < x < line.right]
    crossing.sort(key=lambda line: -line.baseline)
    tops = [inf, *map(_lower_edge, crossing)]
    feet = [*(line.baseline + line.size / 2 for line in crossing), -inf]
    for top, foot in zip(tops, feet, strict=True):
        if top <= foot:
            continue
        inside = [line for line in lines if foot < line.baseline < top]
        left = [line for line in inside if line.right <= x]
        right = [line for line in inside if line.right > x]
        counts = sorted(_wide_lines(side) for side in (left, right))
        if counts[0] >= 2 and counts[1] >= _TEXT_LINES and not _is_table(left, right):
            above = [line for line in lines if line.baseline >= top]
            below = [line for line in lines if line.baseline <= foot]
            yield _Cut(counts[0], above, left, right, below)


def _is_table(left: list[Line], right: list[Line]) -> bool:
    """In a table, few lines go on from the one above, and most have a neighbour."""
    lines = left + right
    going_on = sum(line.text[0].isalpha() and not line.text[0].isupper() for line in lines)
    if going_on > _FEW * len(lines):
        return False
    paired = sum(any(map(line.is_beside, right)) for line in left)
    return paired > (1 - _FEW) * max(len(left), len(right))


def _lower_edge(line: Line) -> float:
    """The short last line of a wide paragraph belongs to it, though it crosses no gutter."""
    goes_on = not ends_sentence(line.text) and is_prose(line.text)
    return line.baseline - line.size * (_STACKED if goes_on else 1 / 2)


def _wide_lines(lines: list[Line]) -> int:
    return sum(line.is_wide for line in lines)


def _downwards(lines: list[Line]) -> list[Line]:
    """Lines that were drawn one under the other stay together, as in a cell beside another."""
    stacks: list[list[Line]] = []
    for line in lines:
        if stacks and _is_under(stacks[-1][-1], line):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    levels: list[list[list[Line]]] = []
    for stack in sorted(stacks, key=lambda stack: -stack[0].baseline):
        if levels and stack[0].is_beside(levels[-1][0][0]):
            levels[-1].append(stack)
        elif levels and stack[0].baseline > levels[-1][0][-1].baseline and _is_marker(stack):
            levels[-1].append([stack[0]._replace(baseline=levels[-1][0][0].baseline)])
        else:
            levels.append([stack])
    rows: list[list[Line]] = []
    for level in levels:
        for stack in sorted(level, key=lambda stack: stack[0].left):
            for line in stack:
                if rows and line.is_beside(rows[-1][-1]) and line.left > rows[-1][-1].left:
                    rows[-1].append(line)
                else:
                    rows.append([line])
    return list(map(joined, rows))


def _is_marker(stack: list[Line]) -> bool:
    """A list's, which may stand halfway down its item."""
    return len(stack) == 1 and ITEM.fullmatch(stack[0].text) is not None


def _is_under(above: Line, line: Line) -> bool:
    is_next = line.size / 2 < above.baseline - line.baseline < _STACKED * line.size
    return is_next and abs(line.left - above.left) < line.size and line.text[0].islower()
