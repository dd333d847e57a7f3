"""Takes out of HTML the text that its styles hide. What might be visible stays."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import inf

from semisum.formats.documents.css import Element, Sheet, declared

_UNSEEN = """//title | //script | //style | //noscript | //template | //svg | //iframe | //select
    | //textarea | //rt | //rp | //dialog[not(@open)] | //*[@hidden]
    | //a[.='¶' or .='#' or starts-with(., '↩')]"""
_HIDING = re.compile(r"(?i)(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)")
_NO_SIZE = re.compile(r"(?i)(?<![\w-])font-size\s*:\s*0(?:px|pt|r?em)?\s*(?:[;!}]|$)")
_SIZE = re.compile(r"(?<![\w-])font(?:-size)?(?![\w-])")
_COLOUR = re.compile(r"color|background|position|shadow|stroke|filter")
# These put something behind or around the letters, or put the letters over something.
_GROUND = re.compile(r"background|position|shadow|stroke|filter|fill|transform|grid|scheme")
_WHITE = re.compile(r"white|#?fff(?:fff)?|rgba?\(255,255,255(?:,1)?\)")
_NO_GROUND = ("transparent", "none", "initial", "static")
_MAYBE_WHITE = "//*[@color or contains(@style, 'color') or contains(@style, 'COLOR')]"
_WORD = re.compile(r"\S+")
_NEARLY_ALL = 0.9  # of a page's text

Test = Callable[[Element], bool]


def remove(page: Element, is_mail: bool) -> None:
    sheet = Sheet(page)
    hidden = _hidden(page, sheet, is_mail)
    has_script = page.find(".//script") is not None
    for element in page.xpath(_UNSEEN):
        _empty(element)
    # Some pages hide all that they have until a script has run.
    nearly_all = _NEARLY_ALL * len(page.text_content()) if has_script else inf
    for element, shows in hidden:
        if element.tag not in ("html", "body") and not _holds(element, nearly_all):
            _hide(element, shows)


def _hidden(page: Element, sheet: Sheet, is_mail: bool) -> list[tuple[Element, Test | None]]:
    """Each with the test for a part of it that shows all the same, if there can be one."""

    @cache
    def has_size(element: Element) -> bool:
        """Layouts set no size to close the gaps between their parts, which then set their own."""
        is_own = element.tag in ("button", "table") or any(map(_SIZE.match, declared(element)))
        return is_own or sheet.may_set(element, _SIZE)

    @cache
    def has_colour(element: Element) -> bool:
        is_own = element.tag in ("a", "button", "mark") or any(
            map(_COLOUR.search, declared(element))
        )
        return is_own or sheet.may_set(element, _COLOUR)

    gone = list(sheet.styled(_HIDING, ("display", "visibility")))
    if is_mail and not sheet.mentions("opacity"):  # a web page's script would fade it in
        gone += filter(_is_clear, page.xpath("//*[@style]"))
    return [
        *((element, None) for element in gone),
        *((element, has_size) for element in sheet.styled(_NO_SIZE, ("font",))),
        *((element, has_colour) for element in _white_on_white(page, sheet)),
    ]


def _is_clear(element: Element) -> bool:
    return declared(element).get("opacity") in ("0", "0.0", "0%")


def _white_on_white(page: Element, sheet: Sheet) -> Iterator[Element]:
    is_paper_white = sheet.is_empty and page.find(".//meta[@name='color-scheme']") is None
    for element in page.xpath(_MAYBE_WHITE):
        is_white = _WHITE.fullmatch(declared(element).get("color", ""))
        if is_white and _is_on_white([element, *element.iterancestors()], sheet, is_paper_white):
            yield element


def _is_on_white(layers: Iterable[Element], sheet: Sheet, is_paper_white: bool) -> bool:
    for layer in layers:
        own = declared(layer)
        grounds = [own[name] for name in filter(_GROUND.search, own) if own[name] not in _NO_GROUND]
        if grounds:
            is_overruled = "bgcolor" in layer.attrib and sheet.may_set(layer, _GROUND)
            return all(map(_WHITE.fullmatch, grounds)) and not is_overruled
        is_pulled = any(name.startswith("margin") and "-" in own[name] for name in own)
        if is_pulled or sheet.is_linked or sheet.may_set(layer, _GROUND):
            return False
    return is_paper_white


def _holds(element: Element, characters: float) -> bool:
    return element.find(".//p") is not None and len(element.text_content()) > characters


def _hide(root: Element, shows: Test | None) -> None:
    if shows is None or not any(map(shows, root.iterdescendants())):
        _empty(root)
        return
    heirs = [root]
    while heirs:
        element = heirs.pop()
        element.text = _WORD.sub("", element.text or "")  # the spaces keep what shows apart
        for child in element:
            child.tail = _WORD.sub("", child.tail or "")
        heirs += (child for child in element if not shows(child))


def _empty(element: Element) -> None:
    element.clear(keep_tail=True)
    element.tag = "span"
