"""Word documents, with tracked changes accepted.

They are read from their XML. The libraries miss Strict files, list numbers, or what is hidden.
"""

import re
from collections.abc import Iterator

from semisum.core.documents import Document
from semisum.core.kinds import BODY, TextKind
from semisum.formats.documents import limits, speech
from semisum.formats.documents.blocks import Block, Form, from_blocks, holds_data, row_of
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Options, parsing
from semisum.formats.documents.packages import Element, Package
from semisum.formats.documents.speech.cues import Cue
from semisum.formats.documents.word.lists import Lists
from semisum.formats.documents.word.runs import Runs, own_runs
from semisum.formats.documents.word.styles import Styles, W, is_on, value
from semisum.formats.import_report import LeftOut

_COPY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # of a text box
_DIAGRAM_IDS = ".//*[local-name()='relIds']/@*[local-name()='dm']"
_EMBEDDED = "text that is embedded in another format is not read; save the file in Word first"
_BODY_LEVEL = "9"  # the outline level of what is no heading
_HEADING_LENGTH = 80  # characters at most, in one that is only bold
# Word stores these names in English, whatever language it shows them in.
_FORMS: dict[Form, str] = {
    "title": "title",
    "heading": r"heading \d|toc heading",
    "code": r".*\b(?:code|preformatted|verbatim)\b.*",
}
_KINDS: dict[TextKind, str] = {
    "front": r"toc \d|table of figures|subtitle|author|date",
    "caption": r"(?:table |image )?caption",
    "reference": r"(?:endnote )?bibliography",
}


def read(file: File, _: Options) -> Iterator[Document | LeftOut]:
    with parsing("a Word document"):
        document = _Document(Package(file))
        blocks = list(document.blocks())
    if document.embeds_text():
        yield LeftOut(file.name, _EMBEDDED)
    talk = "\n".join(block.text for block in blocks if block.kind == BODY)
    limits.check_text(talk)
    if speech.is_dialogue(talk):
        others = [Cue(b.text, new_turn=True, kind=b.kind) for b in blocks if b.kind != BODY]
        yield speech.read_dialogue(file.name, talk, others)
    else:
        yield from_blocks(file.name, blocks)


class _Document:
    def __init__(self, package: Package) -> None:
        self._package = package
        (self._name,) = package.related("", "officeDocument")
        self._main = _as_shown(package.xml(self._name))
        self._styles = Styles(self._parts("styles"))
        self._lists = Lists(self._parts("numbering"), self._styles)
        notes = [*self._parts("footnotes"), *self._parts("endnotes"), *self._parts("comments")]
        self._runs = Runs(self._styles, notes, self._main.find(f"{W}background") is not None)
        self._diagram_parts = dict(package.links(self._name, "diagramData"))

    def embeds_text(self) -> bool:
        """Programs put HTML, RTF or another document in, for Word to convert when it opens."""
        return self._main.find(f".//{W}altChunk") is not None

    def blocks(self) -> Iterator[Block]:
        yield from self._within(self._main.find(f"{W}body"))
        margins = [*self._parts("header"), *self._parts("footer")]
        texts = [self._runs.text(p) for part in margins for p in part.iter(f"{W}p")]
        yield from (Block("paragraph", text, kind="furniture") for text in dict.fromkeys(texts))

    def _parts(self, kind: str) -> list[Element]:
        return [_as_shown(self._package.xml(n)) for n in self._package.related(self._name, kind)]

    def _within(self, container: Element) -> Iterator[Block]:
        for element in container:
            if element.tag == f"{W}tbl":
                yield from self._table(element)
                continue
            if element.tag == f"{W}p":
                yield self._paragraph(element)
                yield from self._diagrams(element)
                yield from self._notes()
            if element.tag != f"{W}p" or element.find(f".//{W}p") is not None:  # in a text box
                yield from self._within(element)

    def _table(self, table: Element) -> Iterator[Block]:
        rows = [list(row.iter(f"{W}tc")) for row in table.iter(f"{W}tr")]
        texts = [["".join(cell.itertext(f"{W}t")) for cell in row] for row in rows]
        if table.find(f".//{W}tbl") is not None or not holds_data(texts):
            yield from self._within(table)
            return
        for row in rows:
            cells = [" ".join(self._paragraph(p).text for p in cell.iter(f"{W}p")) for cell in row]
            yield row_of(cells)
            for cell in row:
                yield from self._diagrams(cell)
            yield from self._notes()

    def _diagrams(self, container: Element) -> Iterator[Block]:
        """SmartArt, whose text is in a part of its own."""
        if not self._diagram_parts:  # as in most
            return
        runs = (run for p in container.iter(f"{W}p") for run in self._runs.shown(p))
        for id in (id for run in runs for id in run.xpath(_DIAGRAM_IDS)):
            name = self._diagram_parts.pop(id, None)  # one in a text box is met twice
            for paragraph in self._package.xml(name).iter("{*}p") if name else ():
                words = (part.text or " " for part in paragraph.iter("{*}t", "{*}br"))
                yield Block("paragraph", "".join(words), kind="caption")

    def _notes(self) -> Iterator[Block]:
        """Each comes after the paragraph that refers to it."""
        for mark, note in self._runs.take_notes():
            text = " ".join(map(self._runs.text, note.iter(f"{W}p")))
            yield Block("paragraph", f"{mark} {text}", kind="note")

    def _paragraph(self, paragraph: Element) -> Block:
        text = self._runs.text(paragraph)
        is_gone = not text.strip() and not self._runs.shows_its_end(paragraph)
        marker = "" if is_gone else self._lists.marker(paragraph)
        marked = marker + text if text.strip() else ""
        name = self._styles.name_of(paragraph)
        for form, pattern in _FORMS.items():
            if re.fullmatch(pattern, name) and not (form == "heading" and _is_clause(text)):
                return Block(form, marked)
        for kind, pattern in _KINDS.items():
            if re.fullmatch(pattern, name):
                return Block("paragraph", marked, kind=kind)
        level = value(self._styles.of_paragraph(paragraph, "pPr/outlineLvl"))
        is_heading = level not in ("", _BODY_LEVEL) or _is_bold_line(paragraph, text)
        return Block("heading" if is_heading and not _is_clause(text) else "paragraph", marked)


def _as_shown(part: Element) -> Element:
    """Without deleted text, second copies, and the prompts of fields that nobody has filled in."""
    prompts = [
        flag.getparent().getparent() for flag in part.iter(f"{W}showingPlcHdr") if is_on(flag)
    ]
    rows = [mark.getparent().getparent() for mark in part.iterfind(f".//{W}trPr/{W}del")]
    for unseen in [*part.iter(_COPY, f"{W}del", f"{W}moveFrom"), *prompts, *rows]:
        unseen.clear()
    return part


def _is_clause(text: str) -> bool:
    """Contracts give whole clauses a heading's style, to have them numbered."""
    return len(text) > _HEADING_LENGTH and text.rstrip().endswith(tuple(".;:"))


def _is_bold_line(paragraph: Element, text: str) -> bool:
    """Many people make a heading with the Bold button."""
    is_line = 0 < len(text) <= _HEADING_LENGTH and not text.rstrip().endswith(tuple(".!?。"))
    runs = (run for run in own_runs(paragraph) if run.findtext(f"{W}t", "").strip())
    return is_line and all(is_on(run.find(f"{W}rPr/{W}b")) for run in runs)
