"""HTML as blocks, for web pages, Markdown, e-books and mail. What it hides is not read."""

import re
from collections.abc import Iterator
from itertools import count
from math import inf
from typing import Any, NamedTuple

import regex

from semisum.core.errors import SemisumError
from semisum.core.kinds import BODY, TextKind
from semisum.formats.documents import equations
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
_UNSEEN = """//title | //script | //style | //noscript | //template | //svg | //iframe | //select
    | //textarea | //rt | //rp | //dialog[not(@open)] | //*[@hidden]
    | //a[.='¶' or .='#' or starts-with(., '↩')]"""
_HIDING = re.compile(r"(?i)(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)")
_NO_SIZE = re.compile(r"(?i)(?<![\w-])font-size\s*:\s*0(?:px|pt|r?em)?\s*(?:[;!}]|$)")
_END = re.compile(r"(?i)</(?:body|html)\s*>")  # browsers show what follows, and lxml drops it
_AT_RULE = regex.compile(r"/\*.*?\*/|@[^{};]*+(\{(?:[^{}]++|(?1))*+\})", regex.DOTALL)
_RULE = re.compile(r"(?<![^{}])([^{}]++)\{([^{}]*+)\}")
_SELECTED = re.compile(r"[.#][\w-]+")
_LIST_STYLES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_NEARLY_ALL = 0.9  # of a page's text
_LONGEST_NUMBER = 9  # digits of a list's start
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


def parse(markup: str) -> Page:
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    with parsing("HTML"):
        data = _END.sub("", markup).encode(errors="replace")
        page = html.document_fromstring(data + b"<p>", parser)
    if parser.error_log.filter_from_fatals():  # it would lose the rest in silence
        raise SemisumError("its tags are nested too deeply")
    title = page.findtext(".//title", "")
    hidden = [element for element in _hidden(page) if element.tag not in ("html", "body")]
    has_script = page.find(".//script") is not None
    _empty(page.xpath(_UNSEEN))
    # Some pages hide all that they have until a script has run.
    nearly_all = _NEARLY_ALL * len(page.text_content()) if has_script else inf
    _empty([element for element in hidden if not _holds(element, nearly_all)])
    return Page(page, title)


def _holds(element: Element, characters: float) -> bool:
    return element.find(".//p") is not None and len(element.text_content()) > characters


def _hidden(page: Element) -> Iterator[Element]:
    sheet = "\n".join(page.xpath("//style[not(@media) or @media='all' or @media='screen']/text()"))
    yield from _styled(page, sheet, _HIDING, ("display", "visibility"))
    # Layouts set no size to close the gaps between their parts, which then set their own.
    for element in _styled(page, sheet, _NO_SIZE, ("font",)):
        if not element.xpath(".//*[@class or contains(@style, 'font')]"):
            yield element


def _styled(
    page: Element, sheet: str, style: re.Pattern[str], properties: tuple[str, ...]
) -> Iterator[Element]:
    """By its own style, or by a plain rule of the page's that no other rule could overturn."""

    def overturns(rule: str) -> bool:
        return any(name in rule for name in properties) and not style.search(rule)

    names = set()
    for selectors, rule in _RULE.findall(_AT_RULE.sub("", sheet)) if style.search(sheet) else ():
        if style.search(rule):
            names |= set(filter(_SELECTED.fullmatch, map(str.strip, selectors.split(","))))
    for selectors, rule in _RULE.findall(sheet) if names else ():
        if overturns(rule):
            names -= set(_SELECTED.findall(selectors))
    for element in page.xpath("//*[@style or @class or @id]" if names else "//*[@style]"):
        own = [f".{name}" for name in element.get("class", "").split()] + [f"#{element.get('id')}"]
        rule = element.get("style", "")
        if style.search(rule) or (not names.isdisjoint(own) and not overturns(rule)):
            yield element


def _empty(elements: list[Element]) -> None:
    for element in elements:
        element.clear(keep_tail=True)
        element.tag = "span"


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


class _Reader:
    """Collects text until an element breaks the line."""

    def __init__(self, root: Element) -> None:
        self._open = [_Open(root, "paragraph", BODY)]
        self._lists: list[Iterator[str]] = []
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
            self._lists.append(_markers(element, depth=len(self._lists)))
        elif tag == "li":
            self._marker = next(self._lists[-1]) if self._lists else bullet(0)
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


def _markers(element: Element, depth: int) -> Iterator[str]:
    start = element.get("start", "")
    style = _LIST_STYLES.get(element.get("type", ""), "decimal")
    for number in count(int(start) if start.isdecimal() and len(start) <= _LONGEST_NUMBER else 1):
        yield f"{numeral(number, style)}. " if element.tag == "ol" else bullet(depth)
