"""A paragraph's visible text, with its symbols, superscripts and equations."""

from collections.abc import Iterator
from itertools import groupby

from semisum.formats.documents import equations
from semisum.formats.documents.numerals import numeral
from semisum.formats.documents.packages import Element
from semisum.formats.documents.word.styles import Styles, W, find, is_on, style_of, value
from semisum.text.raised import raised

_SIGNS = {
    f"{W}tab": "\t",
    f"{W}ptab": "\t",
    f"{W}br": "\n",
    f"{W}cr": "\n",
    f"{W}noBreakHyphen": "-",
}
_NOTE_STYLES = {"footnote": "decimal", "endnote": "lowerRoman"}
_FONT_SIZE = 0x100  # codes
_PRIVATE = 0xF000  # symbol fonts' codes may have this added
# Adobe's Symbol font, from its codes 0x20 and 0xA1 on.
_SYMBOL = dict(
    enumerate(
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
        "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0x20,
    )
) | dict(enumerate("ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xA1))
_WINGDINGS = {
    0x6F: "☐",
    0xA8: "☐",
    0x78: "☒",
    0xFB: "✗",
    0xFC: "✓",
    0xFD: "☒",
    0xFE: "☑",
    0xE0: "→",
}
_FONTS = {"Symbol": _SYMBOL, "Wingdings": _WINGDINGS}
_UNKNOWN_SIGN = "▫"


class Runs:
    def __init__(self, styles: Styles, notes: list[Element], has_background: bool) -> None:
        self._styles = styles
        self._notes = {(note.tag, note.get(f"{W}id")): note for part in notes for note in part}
        self._has_background = has_background
        self._counts = dict.fromkeys(_NOTE_STYLES, 0)
        self._cited: list[tuple[str, Element]] = []

    def text(self, paragraph: Element) -> str:
        style = style_of(paragraph)
        shown = self.shown(paragraph)
        text = ""
        for is_raised, runs in groupby(shown, lambda run: self._is_raised(run, style)):
            stretch = "".join(map(self._characters, runs))
            text += raised(stretch, text) if is_raised else stretch
        return text

    def shown(self, paragraph: Element) -> list[Element]:
        style = style_of(paragraph)
        return [run for run in own_runs(paragraph) if not self._is_hidden(run, style)]

    def shows_its_end(self, paragraph: Element) -> bool:
        """One that is hidden or deleted whole takes no number."""
        end = find(paragraph, "pPr")
        is_hidden = is_on(self._styles.of_run(end, style_of(paragraph), "rPr/vanish"))
        return not is_hidden and find(end, "rPr/del") is None

    def take_notes(self) -> list[tuple[str, Element]]:
        """Those that the text has referred to since the last call, with their marks."""
        cited = self._cited
        self._cited = []
        return cited

    def _is_hidden(self, run: Element, style: str) -> bool:
        if is_on(self._styles.of_run(run, style, "rPr/vanish")):
            return True
        is_white = value(find(run, "rPr/color")).upper() == "FFFFFF"
        return is_white and not self._has_background and not self._is_on_colour(run, style)

    def _is_on_colour(self, run: Element, style: str) -> bool:
        paragraph = next(run.iterancestors(f"{W}p"))
        if list(run.iterancestors(f"{W}txbxContent", f"{W}hdr", f"{W}ftr")):
            return True
        if any(map(self._may_have_colour, run.iterancestors(f"{W}tc"))):
            return True
        shadings = (
            self._styles.of_paragraph(paragraph, "pPr/shd"),
            self._styles.of_run(run, style, "rPr/shd"),
        )
        is_highlighted = value(find(run, "rPr/highlight")) not in ("", "none", "white")
        return is_highlighted or any(map(_has_colour, shadings))

    def _may_have_colour(self, cell: Element) -> bool:
        row = next(cell.iterancestors(f"{W}tr"), cell)
        table = next(row.iterancestors(f"{W}tbl"), row)
        own = (find(cell, "tcPr/shd"), find(row, "tblPrEx/shd"), find(table, "tblPr/shd"))
        floats = find(table, "tblPr/tblpPr") is not None  # as over a cover's picture
        return floats or any(map(_has_colour, [*own, *self._styles.shadings_of(table)]))

    def _is_raised(self, run: Element, style: str) -> bool:
        return value(self._styles.of_run(run, style, "rPr/vertAlign")) == "superscript"

    def _characters(self, run: Element) -> str:
        if run.tag == equations.EQUATION:
            return equations.text(run)
        fonts = find(run, "rPr/rFonts")
        font = "" if fonts is None else fonts.get(f"{W}ascii", "")
        return "".join(self._part(part, font) for part in run)

    def _part(self, part: Element, font: str) -> str:
        if part.tag == f"{W}t":
            text = part.text or ""
            return "".join(_sign(font, ord(c)) for c in text) if font in _FONTS else text
        if part.tag == f"{W}sym":
            return _sign(part.get(f"{W}font"), int(part.get(f"{W}char"), 16))
        note = self._notes.get((part.tag.removesuffix("Reference"), part.get(f"{W}id")))
        return _SIGNS.get(part.tag, "") if note is None else self._cite(note)

    def _cite(self, note: Element) -> str:
        kind = note.tag.removeprefix(W)
        if kind not in _NOTE_STYLES:
            self._cited.append(("Comment:", note))
            return ""
        self._counts[kind] += 1
        number = numeral(self._counts[kind], _NOTE_STYLES[kind])
        mark = raised(number, "") if number.isdecimal() else f"[{number}]"
        self._cited.append((mark, note))
        return mark


def own_runs(paragraph: Element) -> Iterator[Element]:
    """And equations. Those of a text box inside it come with their own paragraphs."""
    for run in paragraph.iter(f"{W}r", equations.EQUATION):
        if next(run.iterancestors(f"{W}p", equations.EQUATION)) is paragraph:
            yield run


def _has_colour(shading: Element | None) -> bool:
    """Text that was pasted from the web is shaded in white."""
    if shading is None:
        return False
    has_pattern = value(shading) not in ("", "clear", "nil")
    has_fill = shading.get(f"{W}fill", "auto").lower() not in ("auto", "ffffff")
    has_theme = shading.get(f"{W}themeFill", "background1") != "background1"
    return has_pattern or has_fill or has_theme


def _sign(font: str, code: int) -> str:
    is_in_font = font in _FONTS or code >= _PRIVATE
    if not is_in_font or _FONT_SIZE <= code < _PRIVATE or chr(code).isspace():
        return chr(code)
    return _FONTS.get(font, {}).get(code % _FONT_SIZE, _UNKNOWN_SIGN)
