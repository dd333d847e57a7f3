"""PowerPoint files. A slide is a page, its title a heading, and the speaker's notes are notes."""

from collections.abc import Iterable, Iterator
from typing import Any

from semisum.core.documents import Document
from semisum.core.kinds import BODY, TextKind
from semisum.formats.documents import equations, packages
from semisum.formats.documents.blocks import Block, bullet, from_blocks, paragraphs, row_of
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Options, parsing
from semisum.text.raised import raised

# By the names of placeholders.
_KINDS: dict[str, TextKind] = dict.fromkeys(
    ("FOOTER", "HEADER", "DATE", "SLIDE_NUMBER"), "furniture"
)
_KINDS["SUBTITLE"] = "front"
_LISTS = ("BODY", "OBJECT")
_YES = ("1", "true")


def read(file: File, _: Options) -> Iterator[Document]:
    import pptx  # slow to import

    blocks = []
    with parsing("a PowerPoint file"):
        deck: Any = pptx.Presentation(file.package())
        for number, slide in enumerate(deck.slides, 1):
            if slide.element.get("show", "1") in _YES:
                _unwrap(slide.element)
                on_slide = [shape for shape in slide.shapes if _is_on(shape, deck)]
                own = [*_shapes(on_slide), *_diagrams(slide), *_notes(slide)]
                blocks += [block._replace(pages=[(0, number)]) for block in own]
    yield from_blocks(file.name, blocks)


def _unwrap(slide: Any) -> None:
    """A shape that holds an equation is one of two alternatives, which python-pptx passes over."""
    for alternatives in slide.findall(".//{*}spTree//{*}AlternateContent"):
        for shape in alternatives.findall("{*}Choice/{*}sp"):
            alternatives.addprevious(shape)


def _is_on(shape: Any, deck: Any) -> bool:
    """People park things beside a slide, where no audience sees them."""
    if None in (shape.left, shape.top, shape.width, shape.height, deck.slide_width):
        return True
    is_across = -shape.width <= shape.left < deck.slide_width
    return bool(is_across and -shape.height <= shape.top < deck.slide_height)


def _shapes(shapes: Iterable[Any]) -> Iterator[Block]:
    """The title, and then from the top left."""
    for shape in sorted(shapes, key=lambda s: ("TITLE" not in _role(s), s.top or 0, s.left or 0)):
        if shape.element.find(".//{*}cNvPr").get("hidden") in _YES:
            continue
        if hasattr(shape, "shapes"):
            yield from _shapes(shape.shapes)
        elif shape.has_text_frame:
            yield from _text(shape)
        elif getattr(shape, "has_table", False):
            yield from (row_of(cell.text for cell in row.cells) for row in shape.table.rows)
        elif getattr(shape, "has_chart", False):
            words = shape.chart.part._element.xpath(".//a:t/text() | .//c:v/text()")
            yield Block("sentence", " ".join(words), kind="caption")


def _role(shape: Any) -> str:
    return str(shape.placeholder_format.type.name) if shape.is_placeholder else ""


def _text(shape: Any) -> Iterator[Block]:
    role = _role(shape)
    if role.endswith("TITLE") and role not in _KINDS:
        yield Block("heading", shape.text_frame.text)
        return
    for paragraph in shape.text_frame.paragraphs:
        element = paragraph._p
        is_item = role in _LISTS and element.find("{*}pPr/{*}buNone") is None
        marker = bullet(paragraph.level) if is_item else ""
        yield Block("paragraph", marker + _words(element), kind=_KINDS.get(role, BODY))


def _words(paragraph: Any) -> str:
    text = ""
    for run in paragraph.iterchildren("{*}r", "{*}fld", "{*}br", "{*}m"):
        if run.tag.endswith("}m"):
            text += equations.text(run)
            continue
        own = run.findtext("{*}t", " ")
        shift = next((style.get("baseline", "0") for style in run.iter("{*}rPr")), "0")
        text += own if shift.startswith(("0", "-")) else raised(own, text)
    return text


def _diagrams(slide: Any) -> Iterator[Block]:
    """SmartArt, whose text is in a part of its own."""
    for link in slide.part.rels.values():
        if link.reltype.endswith("/diagramData"):
            data = packages.parse(link.target_part.blob)
            yield from (Block("paragraph", _words(paragraph)) for paragraph in data.iter("{*}p"))


def _notes(slide: Any) -> list[Block]:
    frame = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
    return [] if frame is None else paragraphs(frame.text.replace("\n", "\n\n"), "note")
