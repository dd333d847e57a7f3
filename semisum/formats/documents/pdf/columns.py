"""A page's columns in reading order, whatever order they were drawn in."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from semisum.formats.documents.pdf.lines import Line, joined

_TEXT_WIDTH = 9  # times its size, at least, in a line of a column
_TEXT_LINES = 3  # at least, on each side of a gutter
_GUTTER = 0.6  # times the size, at least
_CANDIDATES = 4  # of the edges at which most lines start
_STACKED = 1.5  # times the size, at most, between two lines of one cell or paragraph


class _Cut(NamedTuple):
    weight: int  # the lines of text on its weaker side
    above: list[Line]
    left: list[Line]
    right: list[Line]
    below: list[Line]


def in_reading_order(lines: list[Line]) -> Iterator[list[Line]]:
    """What reaches across the columns, such as a title or a wide table, is a column of its own."""
    edges = Counter(round(line.left) for line in lines if _is_text(line))
    leftmost = min((line.left for line in lines), default=0)
    gutters = [x for x, count in edges.most_common(_CANDIDATES) if count > 1 and x > leftmost + 1]
    cuts = (cut for x in gutters for cut in _cuts(lines, x))
    best = max(cuts, key=lambda cut: cut.weight, default=None)
    if best:
        for part in (best.above, best.left, best.right, best.below):
            yield from in_reading_order(part)
    elif lines:
        yield _downwards(lines)


def _is_text(line: Line) -> bool:
    return line.right - line.left > _TEXT_WIDTH * line.size


def _cuts(lines: list[Line], edge: float) -> Iterator[_Cut]:
    """Each stretch of the page in which nothing crosses a gutter that ends at this edge."""
    before = [line for line in lines if line.right < edge - _GUTTER * line.size]
    if sum(map(_is_text, before)) < _TEXT_LINES:
        return
    # The middle of the gutter, so that a hanging number or an overfull line stays on its side.
    ends = sorted(line.right for line in before if _is_text(line))
    x = (ends[3 * len(ends) // 4] + edge) / 2
    crossing = [line for line in lines if line.left < x < line.right]
    tops = [float("inf")] + [line.baseline - line.size / 2 for line in _top_first(crossing)]
    feet = [line.baseline + line.size / 2 for line in _top_first(crossing)] + [float("-inf")]
    for top, foot in zip(tops, feet, strict=True):
        inside = [line for line in lines if foot < line.baseline < top]
        left = [line for line in inside if line.right <= x]
        right = [line for line in inside if line.right > x]
        counts = sorted(sum(map(_is_text, side)) for side in (left, right))
        if counts[0] >= 2 and counts[1] >= _TEXT_LINES and not _is_table(left, right):
            above = [line for line in lines if line.baseline >= top]
            below = [line for line in lines if line.baseline <= foot]
            yield _Cut(counts[0], above, left, right, below)


def _is_table(left: list[Line], right: list[Line]) -> bool:
    """In a table, few lines go on from the one above, and most have a neighbour."""
    lines = left + right
    going_on = sum(not line.text[0].isupper() and line.text[0].isalpha() for line in lines)
    paired = sum(any(map(line.is_beside, right)) for line in left) if 10 * going_on < len(lines) else 0
    return paired > 0.8 * max(len(left), len(right))


def _top_first(lines: list[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: -line.baseline)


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


def _is_under(above: Line, line: Line) -> bool:
    is_next = line.size / 2 < above.baseline - line.baseline < _STACKED * line.size
    return is_next and abs(line.left - above.left) < line.size and line.text[0].islower()
