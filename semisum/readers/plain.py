"""Plain text."""

import numpy as np

from semisum.documents import Document
from semisum.errors import SemisumError
from semisum.readers import limits
from semisum.readers.files import well_formed
from semisum.text.sentences import find_title, has_words, split_sentences


def from_text(id: str, text: str, title: str = "") -> Document:
    """Split a text. Where no title is given, a first line that looks like one becomes it."""
    check(text)
    body = 0
    if not title and (span := find_title(text)):
        title, body = text[span[0] : span[1]], span[1]
    spans, paragraphs = split_sentences(well_formed(text), body)
    limits.check_sentences(len(spans))
    return Document(id, text, np.array(spans), np.array(paragraphs), title)


def check(text: str) -> None:
    limits.check_text(text)
    if not has_words(text):
        raise SemisumError("it has no words" if text.strip() else "it is empty")


def squeezed(text: str) -> str:
    """What stays the same in a text when a tool changes its line ends or spacing."""
    return "".join(text.split())
