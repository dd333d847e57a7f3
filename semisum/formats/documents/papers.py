"""Papers in the XML of the cmp-lg corpus, and of ScisummNet."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents.blocks import Block, from_blocks, tidy
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Options, parsing

_STAND_INS = {"EQN": "[formula]", "CREF": "[number]"}  # the corpus left these empty


def read(file: File, _: Options) -> Iterator[Document]:
    paper = _parse(file.text())
    if paper.tag != "PAPER":
        raise SemisumError("only papers in cmp-lg style XML are read, which start with <PAPER>")
    for element in paper.iter():
        element.text = element.text or _STAND_INS.get(element.tag)
    with parsing("a paper"):
        title = next((part for part in paper if part.tag in ("TITLE", "S")), None)
        blocks = [] if title is None else [Block("title", _text(title))]
        blocks += _blocks([part for part in paper if part.tag in ("BODY", "DIV", "SECTION", "P")])
        abstracts = [tidy(" ".join(map(_text, list(a) or [a]))) for a in paper.iter("ABSTRACT")]
    document = from_blocks(file.name, blocks)
    yield replace(document, summaries=list(filter(None, abstracts)) or None)


def _parse(text: str) -> Element:
    from defusedxml import DefusedXmlException, ElementTree

    try:
        paper: Element = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException:
        raise SemisumError("it declares XML entities, which are never expanded") from None
    except ParseError as error:
        raise SemisumError(f"it is not valid XML ({error})") from None
    return paper


def _blocks(elements: list[Element]) -> Iterator[Block]:
    goes_on = False
    for element in elements:
        if element.tag == "S":
            yield Block("another sentence" if goes_on else "sentence", _text(element))
            goes_on = True
        elif element.tag == "HEADER":
            yield Block("heading", _text(element))
            goes_on = False
        elif element.tag == "P" and element.find(".//S") is None:
            yield Block("paragraph", _text(element))
        elif len(element):
            yield Block("heading", element.get("title", ""))
            yield from _blocks(list(element))
            goes_on = False


def _text(element: Element) -> str:
    return "".join(element.itertext())
