"""Plain text."""

import numpy as np

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents import limits
from semisum.text.cleaning import well_formed
from semisum.text.sentences import find_title, has_words, split_sentences


def from_text(id: str, text: str, title: str = "") -> Document:
    """Split a text. Where no title is given, a first line that looks like one becomes it."""
    check(text)
    body = 0
    if not title and (span := find_title(text)):
        title_start, body = span
        title = text[title_start:body]
    spans, paragraphs = split_sentences(well_formed(text), body)
    limits.check_sentences(len(spans))
    return Document(id, text, np.array(spans), np.array(paragraphs), title)


def check(text: str) -> None:
    limits.check_text(text)
    if not has_words(text):
        raise SemisumError("it has no words" if text.strip() else "it is empty")
