"""The main text of a web page."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents.blocks import CELL_BREAK, Block, Form as BlockKind, from_blocks, tidy
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Options, parsing

_KINDS: dict[str, BlockKind] = {"h1": "title", "pre": "code"}
_KINDS |= dict.fromkeys(("h2", "h3", "h4", "h5", "h6", "dt", "caption", "summary"), "heading")
_BREAKS = {
    *_KINDS,
    *("p", "div", "li", "ul", "ol", "dl", "dd", "table", "tr", "blockquote", "hr", "address"),
    *("section", "article", "main", "header", "footer", "figure", "figcaption", "center", "form"),
}
_UNSEEN = """//head | //title | //script | //style | //noscript | //template | //svg | //iframe
    | //button | //select | //textarea | //rt | //*[@hidden or @aria-hidden='true']
    | //*[contains(translate(@style, ' ', ''), 'display:none')] | //a[.='¶' or .='#']"""
_FURNITURE = re.compile(
    r"\b(?:nav(?:bar|igation|header|footer)?|menu|(?:sphinx)?sidebar|aside|footer|breadcrumbs?|toc"
    r"|banner|masthead|cookies?|consent|share|social|related|comments|ads?|advert\w*|promo"
    r"|newsletter|subscribe|dialog|complementary|contentinfo|form)\b"
)
_MENU_LINKS = 0.7  # the share of a menu's text that is in links
_LONGEST_NUMBER = 9  # digits of a list's start
# Where a page says that its content is, and the share of its text that this must have.
_CONTENT = {".//main | .//*[@role='main']": 0, ".//article": 0.5}


def read(file: File, _: Options) -> Iterator[Document]:
    page = parse(file.text())
    title = page.findtext(".//title", "")
    yield from_blocks(file.name, blocks(_main(page), without_links=True), title)


def parse(markup: str) -> Any:
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    with parsing("HTML"):
        page = html.document_fromstring(markup.encode() + b"<p>", parser)
    if parser.error_log.filter_from_fatals():  # it would lose the rest in silence
        raise SemisumError("its tags are nested too deeply")
    return page


def blocks(root: Any, without_links: bool = False) -> Iterator[Block]:
    """`without_links` leaves out menus: blocks that are little but links, and end in no stop."""
    from lxml import etree

    _drop(root, root.xpath(_UNSEEN))
    kinds: list[BlockKind] = ["paragraph"]
    markers: list[Iterator[str]] = []
    pieces: list[str] = []
    marker = ""
    links = 0
    linked = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        tag = element.tag
        opens = event == "start"
        after_break = tag == "br" and opens and _follows_a_break(element)
        if tag in _BREAKS or after_break or element is root:
            text = "".join(pieces).strip("\n").rstrip()
            kind = kinds[-1]
            if kind != "code":
                text = tidy(text).strip(CELL_BREAK)
            is_menu = linked > _MENU_LINKS * len(text) and not text.endswith((".", "。"))
            if text and not (without_links and is_menu and kind == "paragraph"):
                yield Block(kind, marker + text if kind == "paragraph" else text)
            pieces = []
            linked = 0
            if text or tag == "li":
                marker = ""

        if kind_inside := _kind(element):
            kinds = [*kinds, kind_inside] if opens else kinds[:-1]
        elif tag in ("ul", "ol"):
            markers = [*markers, _markers(element)] if opens else markers[:-1]
        elif tag == "a" and "href" in element.attrib:
            links += 1 if opens else -1
        elif tag == "li" and opens:
            marker = next(markers[-1]) if markers else f"• "
        elif tag in ("td", "th", "br") and opens:
            pieces.append("\n" if tag == "br" else CELL_BREAK)
        pieces.append((element.text if opens else element.tail) or "")
        if links:
            linked += len(tidy(pieces[-1]))


def _kind(element: Any) -> BlockKind | None:
    if element.tag == "tr" and all(cell.tag == "th" for cell in element):
        return "heading"
    return _KINDS.get(element.tag)


def _follows_a_break(element: Any) -> bool:
    before = element.getprevious()
    return before is not None and before.tag == "br" and not (before.tail or "").strip()


def _markers(element: Any) -> Iterator[str]:
    start = element.get("start", "")
    numbers = count(int(start) if start.isdecimal() and len(start) <= _LONGEST_NUMBER else 1)
    return (f"{number}. " if element.tag == "ol" else f"• " for number in numbers)


def _main(page: Any) -> Any:
    """The part that the page calls its content, without what surrounds an article."""
    _drop(page, page.xpath(_UNSEEN))
    for path, share in _CONTENT.items():
        largest = max(page.xpath(path), key=_size, default=None)
        if largest is not None and _size(largest) > share * _size(page):
            page = largest
    # A wrapper around the whole article may have a class such as "has-sidebar".
    half = _size(page) / 2
    _drop(page, [e for e in page.iter("*") if _is_furniture(e) and _size(e) < half])
    _drop(page, page.xpath(".//nav | .//header[not(.//h1 or ancestor::article or ancestor::main)]"))
    return page


def _is_furniture(element: Any) -> bool:
    if element.tag in _KINDS or element.tag not in (*_BREAKS, "aside", "dialog", "td"):
        return False
    # A section's id is often its heading, which may be "Related work" or "Cookies".
    is_section = len(element) and element[0].tag in (*_KINDS, "span") and element.tag != "td"
    id = "" if is_section else element.get("id", "")
    names = f"{element.tag} {element.get('class', '')} {element.get('role', '')} {id}"
    return "footnote" not in names and bool(_FURNITURE.search(names.lower().replace("_", " ")))


def _size(element: Any) -> int:
    return len(tidy(element.text_content()))


def _drop(root: Any, elements: list[Any]) -> None:
    for element in elements:
        if element is not root:
            element.clear(keep_tail=True)
