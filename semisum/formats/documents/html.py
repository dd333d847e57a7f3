"""Web pages. trafilatura tells the article, and all else that is seen is kept as furniture."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import deepcopy
from itertools import chain, compress

from semisum.core.documents import Document
from semisum.core.kinds import BODY
from semisum.formats.documents import markup
from semisum.formats.documents.blocks import Block, from_blocks
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Options, parsing
from semisum.formats.documents.markup import Element, Found
from semisum.text.run_ons import ends_in_stop

_AROUND = ("nav", "aside", "footer", "dialog", "button")  # tags that say they are no content
_SECTIONS = ("section", "article")
_USUAL = 0.2  # the share of an article that is built in its usual way, at least
_MOSTLY = 2 / 3  # an article with more in tables has those as its body
_FEW_LINKS = 3  # a page with fewer is a document, and no part of a site
_NEAR = 8  # blocks from a title to its article, at most
_PIECE = 24  # letters; a block is looked for in the article in pieces of this length
_NO_LETTER = re.compile(r"^\w{1,4}\. |\W+")  # and a list's number


def read(file: File, _: Options) -> Iterator[Document]:
    page, title = markup.parse(file.text())
    is_of_a_site = len(page.xpath("//a[@href]")) >= _FEW_LINKS or page.xpath("//nav")
    article = _article(page) if is_of_a_site else []
    found = list(markup.walk(page))
    is_content = _in_article(found, article) if article else _in_document(found, page)
    yield from_blocks(file.name, _marked(found, is_content, title), title)


def _article(page: Element) -> list[str]:
    """Its lines, as letters alone."""
    with warnings.catch_warnings(action="ignore"):  # about a kind of proxy; nothing is fetched
        import trafilatura  # slow to import

    with parsing("HTML"):
        text = trafilatura.extract(deepcopy(page), include_comments=False)
    return list(map(_letters, (text or "").splitlines()))


def _letters(text: str) -> str:
    return _NO_LETTER.sub("", text)


def _in_document(found: list[Found], page: Element) -> list[bool]:
    mains = page.xpath("//main | //*[@role='main']")
    around = {inner for element in page.iter(*_AROUND) for inner in element.iter()}
    inside = {inner for element in mains or [page] for inner in element.iter()}
    return [each.element in inside and each.element not in around for each in found]


def _in_article(found: list[Found], lines: list[str]) -> list[bool]:
    """A few words could be anywhere, so they count only among the article's longer blocks."""
    texts = [_letters(each.block.text) for each in found]
    is_content = _are_within(texts, "".join(lines))
    short = set(lines)
    long = list(compress(range(len(found)), is_content)) or [0, len(found)]
    last = long[-1]
    for number, text in enumerate(texts):
        reach = 0 if _is_link(found[number]) else 2
        if len(text) < _PIECE and long[0] - reach <= number <= last + reach and text in short:
            is_content[number] = True
            last = max(last, number)
    return _without_gaps(found, _with_the_like(found, is_content))


def _are_within(texts: list[str], whole: str) -> list[bool]:
    """Whether most of each one's pieces are."""
    cut = [list(_pieces(text, step=_PIECE)) for text in texts]
    present = set(chain.from_iterable(cut)).intersection(_pieces(whole, step=1))
    return [2 * sum(piece in present for piece in own) > len(own) for own in cut]


def _pieces(text: str, step: int) -> Iterator[str]:
    return (text[start : start + _PIECE] for start in range(0, len(text) - _PIECE + 1, step))


def _with_the_like(found: list[Found], is_content: list[bool]) -> list[bool]:
    """Prose that is built into the page just as the article's is.

    The extractor may stop at an advert, or drop a report's section because it is called "social".
    """
    paths = {each.element: _path(each.element) for each in found if _is_prose(each)}
    lengths = Counter[tuple[str, ...]]()
    for each, is_in in zip(found, is_content, strict=True):
        if is_in and each.element in paths:
            lengths[paths[each.element]] += len(each.block.text)
    usual = {path for path, length in lengths.items() if length > _USUAL * lengths.total()}
    return [
        is_in or (_is_prose(each) and paths[each.element] in usual)
        for each, is_in in zip(found, is_content, strict=True)
    ]


def _without_gaps(found: list[Found], is_content: list[bool]) -> list[bool]:
    """What stands between two parts of the article, in their element, and is not just a link."""
    places = defaultdict(list)
    for number in compress(range(len(found)), is_content):
        places[found[number].element.getparent()].append(number)
    filled = list(is_content)
    for number, each in enumerate(found):
        parent = each.element.getparent()
        container = parent.getparent() if each.element.tag == "li" else parent
        around = places.get(container, [number])
        filled[number] |= around[0] < number < around[-1] and not _is_link(each)
    return filled


def _is_prose(found: Found) -> bool:
    return ends_in_stop(found.block.text) and not _is_link(found)


def _is_link(found: Found) -> bool:
    return 2 * found.linked > len(found.block.text)


def _path(element: Element) -> tuple[str, ...]:
    """Its tags from the inside out. A section's name does not count, since each has its own."""
    steps = (element, *element.iterancestors())
    return tuple(e.tag if e.tag in _SECTIONS else f"{e.tag}.{e.get('class', '')}" for e in steps)


def _marked(found: list[Found], is_content: list[bool], title: str) -> Iterator[Block]:
    lengths = Counter[str]()
    for each in compress(found, is_content):
        lengths[each.block.kind] += len(each.block.text)
    is_all_table = lengths["table"] > _MOSTLY * lengths.total()
    for number, (block, _, _) in enumerate(found):
        ahead = is_content[number + 1 : number + _NEAR]
        heads_content = block.form == "heading" and any(ahead[:1])
        is_title = block.form == "title" and _is_title(block.text, title, any(ahead))
        if is_content[number] and is_all_table and block.kind == "table":
            yield block._replace(form="sentence", kind=BODY)
        elif is_content[number] or heads_content or is_title:
            yield block
        elif block.kind in (BODY, "table"):
            yield Block("paragraph", block.text, kind="furniture")
        else:
            yield block._replace(form="paragraph")


def _is_title(heading: str, title: str, is_near_content: bool) -> bool:
    """A site's name may be the first heading too. It is the title's lesser part, at its end."""
    if _letters(heading) in _letters(title) and 2 * len(heading) > len(title):
        return True
    return is_near_content and not _letters(title).endswith(_letters(heading))
