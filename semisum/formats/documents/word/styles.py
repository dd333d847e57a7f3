"""A property of a paragraph or a run, which may be its own or come from a chain of styles."""

from collections.abc import Iterator
from functools import cache

from semisum.formats.documents.packages import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_OFF = ("0", "false", "off")


class Styles:
    def __init__(self, parts: list[Element]) -> None:
        styles = (style for part in parts for style in part.iter(f"{W}style"))
        self._by_id = {style.get(f"{W}styleId"): style for style in styles}
        self.of_style = cache(self._of_style)
        defaults = (
            id
            for id, style in self._by_id.items()
            if style.get(f"{W}type") == "table" and style.get(f"{W}default", "0") not in _OFF
        )
        self._of_plain_tables = next(defaults, "")

    def name_of(self, paragraph: Element) -> str:
        return value(self.of_style(style_of(paragraph), "name")).lower()

    def of_paragraph(self, paragraph: Element, path: str) -> Element | None:
        own = find(paragraph, path)
        return self.of_style(style_of(paragraph), path) if own is None else own

    def of_run(self, run: Element, paragraph_style: str, path: str) -> Element | None:
        own = find(run, path)
        if own is None:
            own = self.of_style(value(find(run, "rPr/rStyle")), path)
        return self.of_style(paragraph_style, path) if own is None else own

    def shadings_of(self, table: Element) -> Iterator[Element]:
        """All that its style has, for whichever rows and columns."""
        id = value(find(table, "tblPr/tblStyle")) or self._of_plain_tables
        return (shading for style in self._lineage(id) for shading in style.iter(f"{W}shd"))

    def _of_style(self, id: str, path: str) -> Element | None:
        found = (find(style, path) for style in self._lineage(id))
        return next((element for element in found if element is not None), None)

    def _lineage(self, id: str) -> Iterator[Element]:
        seen = set()
        while id in self._by_id and id not in seen:
            seen.add(id)
            yield self._by_id[id]
            id = value(find(self._by_id[id], "basedOn"))


def style_of(paragraph: Element) -> str:
    return value(find(paragraph, "pPr/pStyle"))


def find(element: Element | None, path: str) -> Element | None:
    return None if element is None else element.find(W + path.replace("/", f"/{W}"))


def value(element: Element | None) -> str:
    return "" if element is None else str(element.get(f"{W}val", ""))


def is_on(flag: Element | None) -> bool:
    return flag is not None and value(flag) not in _OFF
