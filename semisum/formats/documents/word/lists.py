"""The numbers that Word shows before list items. It stores none, and counts as it goes."""

import re
from collections import defaultdict

from semisum.formats.documents.blocks import bullet
from semisum.formats.documents.numerals import numeral
from semisum.formats.documents.packages import Element
from semisum.formats.documents.word.styles import Styles, W, find, is_on, style_of, value


class Lists:
    """Lists of one design count on together, unless one of them sets a new start."""

    def __init__(self, parts: list[Element], styles: Styles) -> None:
        self._styles = styles
        self._designs = {
            design.get(f"{W}abstractNumId"): design
            for part in parts
            for design in part.iter(f"{W}abstractNum")
        }
        self._lists = {n.get(f"{W}numId"): n for part in parts for n in part.iter(f"{W}num")}
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)  # by design and level
        self._begun: set[tuple[str, int]] = set()

    def marker(self, paragraph: Element) -> str:
        """Of the next paragraph, with a space after it."""
        id = value(self._styles.of_paragraph(paragraph, "pPr/numPr/numId"))
        design = self._design(id)
        if design is None:
            return ""
        levels = _by_depth(design, "lvl") | _by_depth(self._lists[id], f"lvlOverride/{W}lvl")
        depth = self._depth(paragraph, levels)
        if value(find(levels.get(depth), "numFmt")) == "bullet":
            return bullet(depth)
        counts = self._count(id, design, depth, levels)

        def number(place: re.Match[str]) -> str:
            level = int(place[1]) - 1
            style = value(find(levels.get(level), "numFmt"))
            if style == "none":
                return ""
            in_digits = is_on(find(levels[depth], "isLgl"))
            return numeral(counts.get(level, _start(levels.get(level))), "" if in_digits else style)

        marker = re.sub(r"%(\d)", number, value(find(levels.get(depth), "lvlText")))
        return f"{marker} " if marker else ""

    def _design(self, id: str) -> Element | None:
        """A list style's design stands apart, and others point to it."""
        design = self._designs.get(value(find(self._lists.get(id), "abstractNumId")))
        if style := value(find(design, "numStyleLink")):
            linked = (d for d in self._designs.values() if value(find(d, "styleLink")) == style)
            return next(linked, design)
        return design

    def _depth(self, paragraph: Element, levels: dict[int, Element]) -> int:
        if stated := value(self._styles.of_paragraph(paragraph, "pPr/numPr/ilvl")):
            return int(stated)
        style = style_of(paragraph)
        return next((n for n in levels if style and value(find(levels[n], "pStyle")) == style), 0)

    def _count(
        self, id: str, design: Element, depth: int, levels: dict[int, Element]
    ) -> dict[int, int]:
        counts = self._counts[design]
        restart = value(find(_by_depth(self._lists[id], "lvlOverride").get(depth), "startOverride"))
        if restart and (id, depth) not in self._begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else _start(levels.get(depth))
        self._begun.add((id, depth))
        for level in list(counts):
            if level > depth and value(find(levels.get(level), "lvlRestart")) != "0":
                del counts[level]
        for level in range(depth):  # one that was passed over has shown its first number
            counts.setdefault(level, _start(levels.get(level)))
        return counts


def _by_depth(parent: Element, path: str) -> dict[int, Element]:
    return {int(level.get(f"{W}ilvl")): level for level in parent.findall(W + path)}


def _start(level: Element | None) -> int:
    return int(value(find(level, "start")) or 0)
