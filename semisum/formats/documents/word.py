"""Word documents, with tracked changes accepted."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from semisum.core.documents import Document
from semisum.formats.documents.blocks import CELL_BREAK, Block, Form as BlockKind, from_blocks
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Options, parsing

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_COPY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # of a text box
_SIGNS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_BODY_LEVEL = "9"  # the outline level of what is no heading
_HEADING_LENGTH = 80  # characters at most, in one that is only bold
# Word stores these names in English, whatever language it shows them in.
_STYLES: dict[BlockKind, str] = {
    "title": "title",
    "heading": r"heading \d|subtitle|toc heading",
    "code": r".*\b(?:code|preformatted|verbatim)\b.*|toc \d",
}


def read(file: File, _: Options) -> Iterator[Document]:
    import docx

    with parsing("a Word document"):
        document = docx.Document(file.office())
        blocks = list(_Body(document).blocks())
    yield from_blocks(file.name, blocks)


class _Body:
    """Walks the XML, because python-docx's paragraphs leave out tables and tracked insertions."""

    def __init__(self, document: Any) -> None:
        self._body = document.element.body
        self._styles = {style.get(f"{_W}styleId"): style for style in document.styles.element}
        parts = (r.target_part for r in document.part.rels.values() if "/numbering" in r.reltype)
        self._formats = {key: name for part in parts for key, name in _formats(part.element)}
        self._counts: dict[str, Counter[int]] = {}

    def blocks(self) -> Iterator[Block]:
        for unseen in list(self._body.iter(_COPY, f"{_W}del", f"{_W}moveFrom")):
            unseen.clear()
        done = set()
        for element in self._body.iter(f"{_W}p", f"{_W}tr"):
            if element.tag == f"{_W}p":
                if element not in done:
                    yield self._block(element)
                continue
            paragraphs = list(element.iter(f"{_W}p"))
            if len(paragraphs) == len(element.findall(f"{_W}tc")) > 1:
                done.update(paragraphs)
                yield Block("paragraph", CELL_BREAK.join(filter(None, map(_text, paragraphs))))

    def _block(self, paragraph: Any) -> Block:
        text = _text(paragraph)
        style = self._styles.get(_value(paragraph, "pPr/pStyle"))
        name = _value(style, "name").lower()
        for kind, pattern in _STYLES.items():
            if re.fullmatch(pattern, name):
                return Block(kind, text)
        outlined = _value(paragraph, "pPr/outlineLvl") or _value(style, "pPr/outlineLvl")
        if outlined not in ("", _BODY_LEVEL) or _is_bold_line(paragraph, text):
            return Block("heading", text)
        return Block("paragraph", self._marker(paragraph, style) + text if text.strip() else "")

    def _marker(self, paragraph: Any, style: Any) -> str:
        list_id = _value(paragraph, "pPr/numPr/numId") or _value(style, "pPr/numPr/numId")
        level = int(_value(paragraph, "pPr/numPr/ilvl") or 0)
        format = self._formats.get((list_id, level), "none")
        if format == "none":
            return ""
        if format == "bullet":
            return f"• "
        counts = self._counts.setdefault(list_id, Counter())
        counts[level] += 1
        for deeper in [other for other in counts if other > level]:
            del counts[deeper]
        return f"{counts[level]}. "


def _formats(numbering: Any) -> Iterator[tuple[tuple[str, int], str]]:
    """The kind of marker for each list and level."""
    designs = {d.get(f"{_W}abstractNumId"): d for d in numbering.findall(f"{_W}abstractNum")}
    for entry in numbering.findall(f"{_W}num"):
        for level in designs.get(_value(entry, "abstractNumId"), ()):
            if format := _value(level, "numFmt"):
                yield (entry.get(f"{_W}numId"), int(level.get(f"{_W}ilvl"))), format


def _runs(paragraph: Any) -> list[Any]:
    """Without those of a text box inside it, whose paragraphs come on their own."""
    return [r for r in paragraph.iter(f"{_W}r") if next(r.iterancestors(f"{_W}p")) is paragraph]


def _text(paragraph: Any) -> str:
    parts = (part for run in _runs(paragraph) for part in run)
    return "".join(map(_characters, parts))


def _characters(part: Any) -> str:
    if part.tag == f"{_W}t":
        return str(part.text or "")
    return _SIGNS.get(part.tag, "")


def _is_bold_line(paragraph: Any, text: str) -> bool:
    """Many people make a heading with the Bold button."""
    runs = (run for run in _runs(paragraph) if run.findtext(f"{_W}t", "").strip())
    bold = (run.find(f"{_W}rPr/{_W}b") for run in runs)
    is_line = 0 < len(text) <= _HEADING_LENGTH and not text.rstrip().endswith(tuple(".!?。"))
    return is_line and all(b is not None and b.get(f"{_W}val") not in ("0", "false") for b in bold)


def _value(element: Any, path: str) -> str:
    found = None if element is None else element.find(_W + path.replace("/", f"/{_W}"))
    return "" if found is None else str(found.get(f"{_W}val", ""))
