"""Equations as one line of plain text, such as "(a+b)/2" and "x²"."""

from semisum.formats.documents.packages import Element
from semisum.text.raised import raised

_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
EQUATION = f"{_M}oMath"


def text(element: Element | None) -> str:
    """Of one from Office."""
    if element is None or element.find("{*}rPr/{*}vanish") is not None:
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


def of_mathml(element: Element) -> str:
    parts = list(map(of_mathml, element))
    match element.tag.rpartition(":")[2], parts:
        case "annotation" | "annotation-xml", _:
            return ""
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msup", [base, above]:
            return base + raised(above, after="x")
        case "msub", [base, below]:
            return f"{base}_{_grouped(below)}"
        case "msubsup", [base, below, above]:
            return f"{base}_{_grouped(below)}{raised(above, after='x')}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
    return str(element.text or "").strip() + "".join(parts)


def _grouped(term: str) -> str:
    return term if term.isalnum() else f"({term})"
