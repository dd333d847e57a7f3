"""How a document's ordinary text is set, against which all else is judged."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple, Self

from semisum.core.arrays import thinning
from semisum.formats.documents.pdf.lines import Line

_LARGE = 1.12  # times the body's size
_SMALL = 0.93
# From line to line, in multiples of the size.
_USUAL_SPACING = 1.2
_MIN_SPACING = 0.8
_MAX_SPACING = 2.6
_NEARLY_ALL = 0.8  # of the ordinary lines
_SAMPLE = 300  # lines
_LONG = 30  # characters; shorter lines count less, or tables would set the size


class Body(NamedTuple):
    size: float
    spacing: float
    bold: bool
    fixed_width: bool

    @classmethod
    def of(cls, lines: list[Line]) -> Self:
        sizes: Counter[float] = Counter()
        for line in lines[thinning(len(lines), _SAMPLE)]:
            sizes[line.size] += len(line.text) * min(len(line.text), _LONG)
        size = max(sizes, key=sizes.__getitem__, default=1)
        ordinary = [line for line in lines if line.size == size][:_SAMPLE]
        spacings: Counter[float] = Counter()
        for line, following in pairwise(ordinary):
            spacing = (line.baseline - following.baseline) / size
            if _MIN_SPACING < spacing < _MAX_SPACING and line.text[-1] not in ".!?:;。":
                spacings[round(spacing, 1)] += 1
        nearly_all = _NEARLY_ALL * len(ordinary)
        return cls(
            size,
            spacing=max(spacings, key=spacings.__getitem__, default=_USUAL_SPACING),
            bold=sum(line.bold for line in ordinary) > nearly_all,
            fixed_width=sum(line.fixed_width for line in ordinary) > nearly_all,
        )

    def is_large(self, line: Line) -> bool:
        return line.size > _LARGE * self.size

    def is_small(self, line: Line) -> bool:
        return line.size < _SMALL * self.size

    def stands_out(self, line: Line) -> bool:
        return self.is_large(line) or (line.bold and not self.bold)

    def is_code(self, line: Line) -> bool:
        return line.fixed_width and not self.fixed_width
