"""Paragraphs and headings from lines on pages, which is all that a PDF file holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from semisum.readers.blocks import BULLET, Block, Kind

_ENDS = re.compile(r"[.!?:。！？؟।][\"”’')\]»]*\d{0,2}$")
_BULLET = re.compile(r"[•◦▪■●‣∙\uf0b7\uf0a7] ?")
_ITEM = re.compile(r"(?:[-–*]|\(?(?:\d{1,2}|[a-z])[.)]) ")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:/|of) ?\d+)?\W*", re.I)
_LEADER = re.compile(r"(?:\. ?){5}")  # in a table of contents
_WORD = re.compile(r"\w+(?:-\w+)*")
_UNSPACED = re.compile("[\u3000-\u9fff\uff00-\uffef]{2}")


class Line(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    baseline: float  # from the foot of the page
    size: float
    bold: bool
    fixed_width: bool


class _Body(NamedTuple):
    """How the ordinary text is set."""

    size: float
    spacing: float  # from line to line, in multiples of the size
    bold: bool
    fixed_width: bool


def blocks(pages: list[list[Line]]) -> Iterator[Block]:
    body = _body([line for page in pages for line in page])
    running = _running_lines(pages, body)
    lines = [line for page in pages for line in page if line not in running]
    words = _words(lines)
    paragraphs = _paragraphs(lines, body)
    first_page = [p for p in paragraphs if p[0].page == 1 and p[0].size > 1.12 * body.size]
    title = max(first_page, key=lambda paragraph: paragraph[0].size, default=None)
    for paragraph in paragraphs:
        kind = _kind(paragraph[0], body)
        text, turns = _join(paragraph, words, kind == "code")
        is_prose = len(text) > 200 or (text.endswith(".") and len(text.split()) > 3)
        if text.isdecimal():  # a footnote's mark
            kind = "code"
        elif kind == "heading":
            kind = "paragraph" if is_prose else "title" if paragraph is title else kind
        yield Block(kind, text, turns)


def _body(lines: list[Line]) -> _Body:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    size = sizes.most_common(1)[0][0] or 1
    ordinary = [line for line in lines if line.size == size]
    steps = ((a, (a.baseline - b.baseline) / size) for a, b in pairwise(ordinary))
    inside = Counter(round(s, 1) for a, s in steps if 0.8 < s < 2.6 and not _ENDS.search(a.text))
    bold, fixed = sum(line.bold for line in ordinary), sum(line.fixed_width for line in ordinary)
    spacing = inside.most_common(1)[0][0] if inside else 1.2
    return _Body(size, spacing, bold > 0.8 * len(ordinary), fixed > 0.8 * len(ordinary))


def _running_lines(pages: list[list[Line]], body: _Body) -> set[Line]:
    """Headers, footers and page numbers: set apart at the edge, where other pages repeat them."""
    heights = defaultdict(list)
    for page in pages:
        for line in _edges(page, body):
            heights[round(line.baseline / 3), line.size].append(line)
    running: set[Line] = set()
    for lines in heights.values():
        # Numbers may differ, except in a sentence or a heading.
        exact = [bool(_ENDS.search(e.text)) or e.size > 1.12 * body.size for e in lines]
        keys = [
            e.text if x else re.sub(r"\d+", "", e.text) for e, x in zip(lines, exact, strict=True)
        ]
        uses = Counter(key for key, _ in {(k, e.page) for k, e in zip(keys, lines, strict=True)})
        repeated = [line for line, key in zip(lines, keys, strict=True) if uses[key] > 1]
        if 2 * len(repeated) > len(lines):  # then so is the header of a chapter of one page
            running.update(repeated, (line for line in lines if not _ENDS.search(line.text)))
        running.update(line for line in lines if _PAGE_NUMBER.fullmatch(line.text))
    return running


def _edges(page: list[Line], body: _Body) -> Iterator[Line]:
    downwards = sorted(page, key=lambda line: -line.baseline)
    gap = 1.3 * body.spacing * body.size
    for lines in (downwards[:4], downwards[:-5:-1]):
        apart = [abs(a.baseline - b.baseline) > gap for a, b in pairwise(lines)]
        if any(apart):
            yield from lines[: apart.index(True) + 1]


def _kind(line: Line, body: _Body) -> Kind:
    if _LEADER.search(line.text):
        return "code"
    if line.size > 1.12 * body.size or (line.bold and not body.bold):
        return "heading"
    return "code" if line.fixed_width and not body.fixed_width else "paragraph"


def _paragraphs(lines: list[Line], body: _Body) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    current: list[Line] = []
    main: list[Line] = []  # the latest in ordinary type, which footnotes may have interrupted
    for line in lines:
        if not current or not _goes_on(current, line, body):
            resumes = main and current[-1].size < 0.95 * body.size and line.text[0].islower()
            if resumes and line.page != main[-1].page and _goes_on(main, line, body):
                current = main
            else:
                paragraphs.append(current := [])
        current.append(line)
        if line.size == body.size:
            main = current
    return paragraphs


def _goes_on(paragraph: list[Line], line: Line, body: _Body) -> bool:
    last, kind = paragraph[-1], _kind(paragraph[0], body)
    ended, step = _ENDS.search(last.text), last.baseline - line.baseline
    is_new_column = line.page != last.page or step < -2 * body.size
    is_near = is_new_column or step < 1.2 * body.spacing * max(last.size, line.size)
    width = max(other.right - other.left for other in (*paragraph[-3:], line))
    is_short = last.right - last.left < 0.7 * width
    if not is_near or _BULLET.match(line.text):
        return False
    if kind != _kind(line, body) or abs(line.size - last.size) > 0.08 * last.size:
        # A sentence may run into a line that is all bold or all code.
        runs_on = kind == "paragraph" and not (ended or is_short or is_new_column)
        return runs_on and line.size <= 1.12 * body.size and not _LEADER.search(line.text)
    if kind != "paragraph":
        return not is_new_column
    if _ITEM.match(line.text) and (ended or is_short or _ITEM.match(paragraph[0].text)):
        return False
    if is_new_column:
        return not ended and not (is_short and line.text[0].isupper())
    if ended:
        is_indented = line.left > last.left + 0.8 * body.size and len(paragraph) > 1
        return not (is_short or is_indented)
    return last.right - last.left > 0.5 * width or not line.text[0].isupper()


def _words(lines: list[Line]) -> Counter[str]:
    """The words that no line end cuts."""
    text = "\n".join(line.text for line in lines).lower()
    return Counter(_WORD.findall(re.sub(r"\b\w++-\n\w+", " ", text)))


def _join(lines: list[Line], words: Counter[str], code: bool) -> tuple[str, list[tuple[int, int]]]:
    texts = [line.text for line in lines]
    if bullet := _BULLET.match(texts[0]):
        texts[0] = f"{BULLET} {texts[0][bullet.end() :]}".rstrip()
    pieces = [a + "\n" if code else _line_end(a, b, words) for a, b in pairwise(texts)] + texts[-1:]
    starts: dict[int, int] = {}
    offset = 0
    for line, piece in zip(lines, pieces, strict=True):
        starts.setdefault(line.page, offset)
        offset += len(piece)
    return "".join(pieces), [(offset, page) for page, offset in starts.items()]


def _line_end(line: str, following: str, words: Counter[str]) -> str:
    """The line, ready for the next. The document's other words tell if a hyphen belongs."""
    head, tail = re.search(r"(\w+)-$", line[-40:]), re.match(r"\w+", following)
    if not head or not tail:
        return line if _UNSPACED.match(line[-1] + following[0]) else line + " "
    first, second = head[1].lower(), tail[0].lower()
    closed, hyphenated = words[first + second], words[f"{first}-{second}"]
    if closed or hyphenated:
        return line if hyphenated > closed else line[:-1]
    are_words = all(len(part) > 3 and words[part] for part in (first, second))
    return line if are_words or not (first.isalpha() and tail[0][0].islower()) else line[:-1]
