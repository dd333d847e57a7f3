"""Word's equations as one line of plain text, such as "(a+b)/2" and "x²"."""

from semisum.formats.documents.packages import Element
from semisum.formats.documents.word.styles import W, is_on
from semisum.text.raised import raised

_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
EQUATION = f"{_M}oMath"


def text(element: Element | None) -> str:
    if element is None or is_on(element.find(f"{W}rPr/{W}vanish")):
        return ""

    def part(name: str) -> str:
        return text(element.find(_M + name))

    def sign(name: str, default: str) -> str:
        given = element.find(f"*/{_M}{name}")
        return default if given is None else str(given.get(f"{_M}val", ""))

    def scripts() -> str:
        below = part("sub")
        above = part("sup")
        return (f"_{_grouped(below)}" if below else "") + raised(above, after="x")

    match element.tag.rpartition("}")[2]:
        case "t":
            return str(element.text or "")
        case "f":
            return f"{_grouped(part('num'))}/{_grouped(part('den'))}"
        case "sSup" | "sSub" | "sSubSup":
            return part("e") + scripts()
        case "rad":
            return f"{raised(part('deg'), after='')}√{_grouped(part('e'))}"
        case "nary":
            return f"{sign('chr', '∫')}{scripts()} {part('e')}"
        case "d":
            inside = sign("sepChr", "|").join(map(text, element.findall(f"{_M}e")))
            return sign("begChr", "(") + inside + sign("endChr", ")")
        case "func" | "mr" | "m" | "eqArr" | "limLow" | "limUpp":
            return " ".join(filter(None, map(text, element)))
    return "".join(map(text, element))


def _grouped(term: str) -> str:
    return term if term.isalnum() else f"({term})"
