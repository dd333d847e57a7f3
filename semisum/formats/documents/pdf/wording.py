"""What a few words look like: prose, a label, a page number."""

import re

import regex

from semisum.core.outline import CAPITALIZED_WORDS, CLAUSE_NUMBER, LIST_MARKER
from semisum.text.raised import RAISED
from semisum.text.scripts import UNSPACED

BULLET = re.compile(r"[•◦▪■●○‣∙·\uf0b7\uf0a7\uf0d8\uf0fc] ?")
ITEM = re.compile(rf"{BULLET.pattern}|\[\w{{1,6}}\] |{LIST_MARKER}|{CLAUSE_NUMBER}(?= ?[A-Z]|$)")
LEADER = re.compile(r"\. ?\. ?\. ?\. ?\.[. ]*+\w{1,4}$")  # in a table of contents
# Of a form or a signature.
FIELD = re.compile(
    r"(?i:by|name|title|its|date|signature|attn|attention|fax|facsimile|tel|(?:tele)?phone|e-?mail"
    r"|address)\.? ?:|/s/|_{5}"
)

_STOP = re.compile(rf"[.!?。！？؟।][\"”’')\]»{RAISED}*∗†]*$")
_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?:(?i:page|seite|p\.) ?)?(?:[A-Z]-)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:/|of|von) ?\d+)?"
    r"[-–—)\] ]*"
)
_NAME = re.compile(
    rf"(?:{CLAUSE_NUMBER}|\d\d?|(?i:article|section|part|chapter) \w+\.?)?[ :–—-]*+"
    rf"{CAPITALIZED_WORDS}[.:]?"
)
_NUMBERED = re.compile(rf"(?:{CLAUSE_NUMBER}|\d\d? |(?i:article|section|part|chapter) )")
_UNSPACED = regex.compile(rf"[{UNSPACED}]{{4}}")

_SAMPLE = 160  # characters
_NEAR = 10  # characters on each side of a line end
_SMALL_WORDS = 0.3  # the share that prose has at least
_CAPITALS = 0.8  # the share of words in capitals, in a text that is set in them
_MANY_WORDS = 12  # which are prose in capitals too


def ends_sentence(text: str) -> bool:
    return _STOP.search(text[-12:]) is not None


def are_in_capitals(before: str, after: str) -> bool:
    """Where they meet, so that no small letter could tell that a sentence goes on."""
    return before[-_NEAR:].isupper() and after[:_NEAR].isupper()


def is_page_number(text: str) -> bool:
    return _PAGE_NUMBER.fullmatch(text) is not None


def is_name(text: str) -> bool:
    """A few capitalized words, as in a heading."""
    return _NAME.fullmatch(text) is not None


def is_numbered(text: str) -> bool:
    return _NUMBERED.match(text) is not None


def is_prose(text: str) -> bool:
    """Mostly words, of which many have no capital. Names, numbers and signs are not."""
    sample = text[:_SAMPLE]
    if not sample.isascii() and _UNSPACED.search(sample):
        return ends_sentence(text) or len(text) > _MANY_WORDS
    tokens = sample.split()
    initials = "".join([token[0] for token in tokens if len(token) > 1])
    words = sum(map(str.isalpha, initials))
    if 2 * words < len(tokens):
        return False
    small = words - sum(map(str.isupper, initials))
    if small >= max(2, _SMALL_WORDS * len(tokens)):
        return True
    if words < _MANY_WORDS:
        return False
    is_in_capitals = sum(map(str.isupper, tokens)) > _CAPITALS * words
    return is_in_capitals or text[-1] in ";:" or ends_sentence(text)
