"""What a sentence stands under: its section's heading, and its list's lead-in."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from semisum.core.kinds import BODY, TextKind

_DECIMAL = r"\d{1,3}(?:\.\d{1,3}){1,4}"
CLAUSE_NUMBER = (
    rf"(?:(?i:section|article|clause|§) ?)?(?:{_DECIMAL}\.?|\d{{1,3}} ?\.|[IVX]{{1,6}}\.)"
)
_COUNTER = r"(?:\d{1,3}|[ivxIVX]{2,5}|[a-zA-Z])"
LIST_MARKER = rf"[•◦▪*–-](?= )|{_DECIMAL}\.?(?= |$)|\(?{_COUNTER}(?:\)|\.(?= |$|[A-Z][a-z]))"
_CAPITALIZED = r"[A-ZÀ-Þ][\w’'/-]*+[,;]?"
_SMALL_WORD = r"(?:an?|and|as|at|by|for|from|in|of|on|or|the|to|upon|with|without|&)"
CAPITALIZED_WORDS = rf"{_CAPITALIZED}(?: (?:{_CAPITALIZED}|{_SMALL_WORD})){{0,9}}"
# A heading on the same line as its clause: "12.1 Governing Law. This Agreement..."
_RUN_IN = re.compile(rf"{CLAUSE_NUMBER} ?(?:{CAPITALIZED_WORDS}(?=[.:] ))?")
_ITEM = re.compile(rf"(?:and |or )?({LIST_MARKER})")
_CLOSED = re.compile(r"[.!?;,。][\"'”’»)]*$")
_FIRST_MARKER = re.compile(r"\W*(?:(?:[\d.]+\.)?0?1|[aAiI])?\W*")  # "(a)", "4.1", or a bullet


class Unit(NamedTuple):
    """A sentence, as far as the outline needs it."""

    text: str
    opens_paragraph: bool
    heading: str | None  # that stands right above it


class Place(NamedTuple):
    section: str | None = None
    lead_in: str | None = None


def places(units: Iterable[Unit], kinds: Iterable[TextKind]) -> Iterator[Place]:
    """Only the body opens and closes lists and clauses, so that a footer interrupts none."""
    lists = _Lists()
    heading = None
    section = None
    for unit, kind in zip(units, kinds, strict=True):
        if unit.heading:
            heading = unit.heading
            section = heading
            lists = _Lists()
        if kind != BODY:
            yield Place(section)
            continue
        if unit.opens_paragraph and (clause := _RUN_IN.match(unit.text)):
            section = heading
            if clause[0][-1].isalpha():  # its own heading, which ends lists as any other does
                section = clause[0]
                lists = _Lists()
        yield Place(section, lists.lead_in_of(unit))


class _Level(NamedTuple):
    style: str
    marker: str  # the latest
    lead_in: str | None


class _Lists:
    """The lists that are open, from the outermost. Only their markers tell them apart."""

    def __init__(self) -> None:
        self._open: list[_Level] = []
        self._before = ""

    def lead_in_of(self, unit: Unit) -> str | None:
        """Of the next sentence, if that opens an item. What follows it completes nothing."""
        lead_in = None
        if item := _ITEM.match(unit.text):
            self._enter(item[1])
            lead_in = self._open[-1].lead_in
        elif unit.opens_paragraph:
            self._open = []
        self._before = unit.text
        return lead_in

    def _enter(self, marker: str) -> None:
        style = self._style(marker)
        for depth, level in enumerate(self._open):
            if level.style == style:
                self._open[depth:] = [level._replace(marker=marker)]
                return
        is_open_ended = self._before and not _CLOSED.search(self._before)
        is_led_in = is_open_ended and _FIRST_MARKER.fullmatch(marker)
        self._open.append(_Level(style, marker, self._before if is_led_in else None))

    def _style(self, marker: str) -> str:
        """The same for all markers of one list. "(i)" is a letter only after "(h)"."""
        letter_before = re.sub("[ivxIVX]", lambda letter: chr(ord(letter[0]) - 1), marker)
        if all(level.marker != letter_before for level in self._open):
            marker = re.sub("[ivx]+|[IVX]+", "roman", marker)
        for pattern, style in ((r"\d+", "1"), (r"\b[a-z]\b", "a"), (r"\b[A-Z]\b", "A")):
            marker = re.sub(pattern, style, marker)
        return marker
