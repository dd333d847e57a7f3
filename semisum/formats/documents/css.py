"""What a page's styles say of an element, as far as can be told without a browser."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import regex

Element = Any

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_AT_RULE = regex.compile(r"/\*.*?\*/|@[^{};]*+(\{(?:[^{}]++|(?1))*+\})", regex.DOTALL)
_RULE = re.compile(r"(?<![^{}])([^{}]++)\{([^{}]*+)\}")
_SELECTED = re.compile(r"[.#][\w-]+")
_CONDITION = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")
_STEP = re.compile(r"[\s>+~]")
_TAG = re.compile(r"[\w-]+")
_ANY = "*"
_ON_SCREEN = "//style[not(@media) or @media='all' or @media='screen']/text()"
# Older pages, and mail, say it with attributes.
_ATTRIBUTES = {
    "color": "color",
    "bgcolor": "background-color",
    "background": "background-image",
    "size": "font-size",
}


class Sheet:
    """All the rules of a page."""

    def __init__(self, page: Element) -> None:
        self._page = page
        self._on_screen = "\n".join(page.xpath(_ON_SCREEN))
        self._text = "\n".join(page.xpath("//style/text()"))
        links = " ".join(page.xpath("//link/@rel"))
        self.is_linked = "stylesheet" in links.lower() or "@import" in self._text
        self.is_empty = not self.is_linked and not self._text.strip()
        self._subjects = cache(self._subjects_of)

    def mentions(self, word: str) -> bool:
        return word in self._text

    def may_set(self, element: Element, property: re.Pattern[str]) -> bool:
        """Whether some rule could give it this. Those of a linked sheet are not known."""
        if self.is_linked and element.get("class"):
            return True
        own = [_ANY, element.tag, *_names(element)]
        return not self._subjects(property).isdisjoint(map(str.lower, own))

    def styled(self, style: re.Pattern[str], properties: tuple[str, ...]) -> Iterator[Element]:
        """By its own style, or by a plain rule of the page's that no other rule could overturn."""

        def overturns(rule: str) -> bool:
            return any(name in rule for name in properties) and not style.search(rule)

        sheet = self._on_screen
        names = set()
        for selectors, rule in _RULE.findall(
            _AT_RULE.sub("", sheet) if style.search(sheet) else ""
        ):
            if style.search(rule):
                names |= set(filter(_SELECTED.fullmatch, map(str.strip, selectors.split(","))))
        for selectors, rule in _RULE.findall(sheet) if names else ():
            if overturns(rule):
                names -= set(_SELECTED.findall(selectors))
        for element in self._page.xpath("//*[@style or @class or @id]" if names else "//*[@style]"):
            rule = element.get("style", "")
            if style.search(rule) or not (names.isdisjoint(_names(element)) or overturns(rule)):
                yield element

    def _subjects_of(self, property: re.Pattern[str]) -> set[str]:
        rules = _RULE.findall(_COMMENT.sub("", self._text).lower())
        lists = (
            _CONDITION.sub(":", selectors) for selectors, rule in rules if property.search(rule)
        )
        return {_subject(selector) for each in lists for selector in each.split(",")}


def declared(element: Element) -> dict[str, str]:
    """Its own properties, with their values in lower case and without spaces."""
    own = {name: element.get(key) for key, name in _ATTRIBUTES.items() if element.get(key)}
    for declaration in element.get("style", "").lower().split(";"):
        name, _, value = declaration.partition(":")
        own[name.strip()] = value.partition("!")[0]
    return {name: "".join(value.lower().split()) for name, value in own.items() if value}


def _names(element: Element) -> list[str]:
    return [f".{name}" for name in element.get("class", "").split()] + [f"#{element.get('id')}"]


def _subject(selector: str) -> str:
    """A class, id or tag that all have which the selector picks."""
    last = _STEP.split(selector.strip())[-1].partition(":")[0]
    name = _SELECTED.search(last) or _TAG.match(last)
    return name[0] if name and "\\" not in selector else _ANY
