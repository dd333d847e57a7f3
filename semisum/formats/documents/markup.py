"""HTML as blocks, for web pages, Markdown, e-books and mail. What it hides is not read."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from semisum.core.errors import SemisumError
from semisum.core.kinds import BODY, TextKind
from semisum.formats.documents import equations, hiding
from semisum.formats.documents.blocks import CELL_BREAK, Block, Form, bullet, holds_data, tidy
from semisum.formats.documents.items import parsing
from semisum.formats.documents.numerals import numeral
from semisum.text.raised import raised
from semisum.text.run_ons import ends_in_stop

Element = Any

_FORMS: dict[str, Form] = {"h1": "title", "pre": "code"}
_FORMS |= dict.fromkeys(("h2", "h3", "h4", "h5", "h6", "dt", "summary"), "heading")
_KINDS_BY_TAG: dict[str, TextKind] = {"caption": "caption", "figcaption": "caption"}
# As ARIA's roles for publishing and EPUB's types name them.
_KINDS_BY_ROLE: dict[str, TextKind] = {
    **dict.fromkeys(("footnote", "footnotes", "endnote", "endnotes", "rearnote"), "note"),
    **dict.fromkeys(("bibliography", "biblioentry"), "reference"),
    **dict.fromkeys(("toc", "cover", "titlepage", "copyright-page", "colophon"), "front"),
    **dict.fromkeys(("pagebreak", "landmarks", "page-list"), "furniture"),
}
_NOTES_CLASSES = {"footnote", "footnotes"}  # as Markdown's converters write them
_BREAKS = {
    *_FORMS,
    *_KINDS_BY_TAG,
    *("p", "div", "li", "ul", "ol", "dl", "dd", "table", "tr", "td", "th", "blockquote", "hr"),
    *("section", "article", "main", "header", "footer", "figure", "center", "form", "address"),
    *("nav", "aside", "dialog", "details", "fieldset", "button"),
}
_END = re.compile(r"(?i)</(?:body|html)\s*>")  # browsers show what follows, and lxml drops it
_LIST_STYLES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_LONGEST_NUMBER = 9  # digits of an item's number
_HEADING_LENGTH = 100  # characters at most
_HEADING_WORDS = 8  # at most, in one that ends in a stop


class Page(NamedTuple):
    seen: Element  # without what is hidden
    title: str


class Found(NamedTuple):
    block: Block
    element: Element  # the innermost one around it that starts a line
    linked: int  # characters


class _Open(NamedTuple):
    element: Element
    form: Form
    kind: TextKind


def parse(markup: str, is_mail: bool = False) -> Page:
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    with parsing("HTML"):
        data = _END.sub("", markup).encode(errors="replace")
        page = html.document_fromstring(data + b"<p>", parser)
    if parser.error_log.filter_from_fatals():  # it would lose the rest in silence
        raise SemisumError("its tags are nested too deeply")
    title = page.findtext(".//title", "")
    hiding.remove(page, is_mail)
    return Page(page, title)


def blocks(root: Element) -> Iterator[Block]:
    return (found.block for found in walk(root))


def walk(root: Element) -> Iterator[Found]:
    from lxml import etree

    for formula in root.xpath(".//math"):
        _replace(formula, equations.of_mathml(formula))
    for mark in reversed(root.xpath(".//sup")):
        _replace(mark, raised(mark.text_content(), after="x"))
    reader = _Reader(root)
    for event, element in etree.iterwalk(root, events=("start", "end")):
        yield from reader.enter(element) if event == "start" else reader.leave(element)
    yield from reader.flush()


def _replace(element: Element, text: str) -> None:
    element.clear(keep_tail=True)
    element.text = text


class _List:
    def __init__(self, element: Element, depth: int) -> None:
        self._bullet = "" if element.tag == "ol" else bullet(depth)
        self._style = _LIST_STYLES.get(element.get("type", ""), "decimal")
        self._next = _number(element.get("start", ""), default=1)

    def marker(self, item: Element) -> str:
        number = _number(item.get("value", ""), default=self._next)
        self._next = number + 1
        return self._bullet or f"{numeral(number, self._style)}. "


class _Reader:
    """Collects text until an element breaks the line."""

    def __init__(self, root: Element) -> None:
        self._open = [_Open(root, "paragraph", BODY)]
        self._lists: list[_List] = []
        self._row: Element | None = None  # of a table of data, within which nothing breaks
        self._holds_data: dict[Element, bool] = {}
        self._pieces: list[str] = []
        self._marker = ""
        self._links = 0
        self._linked = 0

    def enter(self, element: Element) -> Iterator[Found]:
        tag = element.tag
        if self._row is not None:
            is_next_cell = element.getparent() is self._row and element.getprevious() is not None
            self._pieces.append(
                CELL_BREAK if is_next_cell else " " * (tag in _BREAKS or tag == "br")
            )
        elif tag in _BREAKS:
            yield from self.flush()
            self._open_block(element)
        elif tag == "br" and _follows_a_break(element):
            yield from self.flush()
        elif tag == "br":
            self._pieces.append("\n")
        if tag == "a" and "href" in element.attrib:
            self._links += 1
        self._add(element.text)

    def leave(self, element: Element) -> Iterator[Found]:
        if element is self._open[-1].element and len(self._open) > 1:
            yield from self.flush()
            self._open.pop()
            self._row = None
            if element.tag in ("ul", "ol"):
                self._lists.pop()
            elif element.tag == "li":
                self._marker = ""
        if element.tag == "a" and "href" in element.attrib:
            self._links -= 1
        self._add(element.tail)

    def flush(self) -> Iterator[Found]:
        element, form, kind = self._open[-1]
        text = "".join(self._pieces)
        text = text.strip("\n").rstrip() if form == "code" else tidy(text)
        if form == "heading" and _is_sentence(text):
            form = "paragraph"
        if text:
            marked = self._marker + text if form == "paragraph" else text
            yield Found(Block(form, marked, kind=kind), element, self._linked)
            self._marker = ""
        self._pieces = []
        self._linked = 0

    def _open_block(self, element: Element) -> None:
        _, form, kind = self._open[-1]
        tag = element.tag
        roles = f"{element.get('role', '')} {element.get('epub:type', '')}".split()
        for role in [*roles, *_NOTES_CLASSES.intersection(element.classes)]:
            kind = _KINDS_BY_ROLE.get(role.removeprefix("doc-"), kind)
        if tag in ("ul", "ol"):
            self._lists.append(_List(element, depth=len(self._lists)))
        elif tag == "li":
            self._marker = self._lists[-1].marker(element) if self._lists else bullet(0)
        elif tag == "tr" and self._is_of_data(element):
            self._row = element
            kind = "table"
        self._open.append(_Open(element, _FORMS.get(tag, form), _KINDS_BY_TAG.get(tag, kind)))

    def _is_of_data(self, row: Element) -> bool:
        table = next(row.iterancestors("table"), row)
        if table not in self._holds_data:
            rows = [[tidy(cell.text_content()) for cell in each] for each in table.iter("tr")]
            is_layout = table.get("role") == "presentation" or table.find(".//table") is not None
            self._holds_data[table] = not is_layout and holds_data(rows)
        return self._holds_data[table]

    def _add(self, text: str | None) -> None:
        if text:
            self._pieces.append(text)
            if self._links:
                self._linked += len(text.strip())


def _is_sentence(heading: str) -> bool:
    """Pages use headings for any large text, such as a lead or an interview's questions."""
    if not ends_in_stop(heading):
        return len(heading) > _HEADING_LENGTH
    return heading.count(" ") >= _HEADING_WORDS or heading.startswith("Q:")


def _follows_a_break(element: Element) -> bool:
    before = element.getprevious()
    return before is not None and before.tag == "br" and not (before.tail or "").strip()


def _number(text: str, default: int) -> int:
    return int(text) if text.isdecimal() and len(text) <= _LONGEST_NUMBER else default
