"""What each paragraph is: body, a heading, a caption, part of a table, a note or front matter."""

import re
from itertools import groupby, pairwise, takewhile

from semisum.core.kinds import BODY
from semisum.formats.documents import headings
from semisum.formats.documents.headings import CAPTION
from semisum.formats.documents.pdf import front, wording
from semisum.formats.documents.pdf.paragraphs import Paragraph, is_row
from semisum.formats.documents.pdf.typeface import Body
from semisum.formats.documents.pdf.wording import FIELD, ITEM, LEADER, ends_sentence
from semisum.text.raised import RAISED

_NOTE_MARK = re.compile(rf"[{RAISED}*∗†‡§¶©]|\d{{1,3}}[.)]? ?[A-Z“\"h]")
_ENTRY = re.compile(r"\[\w{1,8}\] [A-Z].*\b(?:19|20)\d\d")
_LETTER = re.compile(r"^\(?[a-zA-Z][.)] ?(?=.*[^:.]$)")
_WORD = re.compile(r"[^\W\d_]{3}")
_SMALL_WORD = re.compile(r"(?:^| )[^\W\dA-Z_]{2,}\b(?![.@]\w)")  # and no address
_IMPRINT = re.compile(
    r"(?:key ?words|index terms|ccs concepts|general terms|categories and subject descriptors)\b"
    r"(?:[:.—–-]|$)|acm reference format|permission to make digital|(?:copyright )?©",
    re.IGNORECASE,
)

_RULE = "-" * 12  # of a table that is typed

_HEADING_LENGTH = 200  # characters at most
_HEADING_WORDS = 3  # at most, in one that ends in a stop and is no name
_FIELD_LENGTH = 80
_FOOT = 0.3  # of a page's height, in which a note without a mark starts


def assign(everything: list[Paragraph], body: Body) -> None:
    paragraphs = [paragraph for paragraph in everything if paragraph.kind == BODY]
    for paragraph in paragraphs:
        _by_itself(paragraph, body)
    front.mark_contents(paragraphs)
    for _, on_page in groupby(paragraphs, lambda paragraph: paragraph.page.number):
        _floats(list(on_page), body)
    _notes(paragraphs, body)
    front.mark_opening(paragraphs, body)
    _fragments([p for p in paragraphs if p.kind not in ("note", "furniture")], body)
    _bibliography(paragraphs)


def _by_itself(paragraph: Paragraph, body: Body) -> None:
    text = paragraph.text
    if CAPTION.match(text):
        paragraph.kind = "caption"
    elif LEADER.search(text) or _IMPRINT.match(text):
        paragraph.kind = "front"
    elif wording.is_page_number(text):
        paragraph.kind = "furniture"
    elif text[0] in RAISED and paragraph.is_prose:
        paragraph.kind = "note"
    elif _ENTRY.match(text):
        paragraph.kind = "reference"
    elif is_row(paragraph.first) or _is_typed_form(paragraph):
        paragraph.kind = "table"
    elif all(map(body.is_code, paragraph.lines)):
        paragraph.form = "code"
    elif _is_heading(paragraph, body):
        paragraph.form = "heading"


def _is_typed_form(paragraph: Paragraph) -> bool:
    """Typists underline words in prose with dashes too."""
    text = paragraph.text
    if _RULE in text:
        return not wording.is_prose(text.replace("-", " "))
    return len(text) < _FIELD_LENGTH and FIELD.match(text) is not None


def _is_heading(paragraph: Paragraph, body: Body) -> bool:
    text = paragraph.text
    if len(text) > _HEADING_LENGTH or text[0].islower() or not re.search(r"[^\W\d_]{2}", text):
        return False
    if headings.is_of_references(text) or headings.is_of_contents(text):
        return True
    if wording.is_name(text) and wording.is_numbered(text):
        return True
    if all(map(body.stands_out, paragraph.lines)):
        is_long = len(text.split()) > _HEADING_WORDS and not wording.is_name(text)
        is_sentence = is_long and text.endswith((".", ":", ";", ","))
        return not is_sentence and (not body.is_small(paragraph.first) or text.isupper())
    return text.isupper() and not paragraph.is_prose and not ITEM.match(text) and text[-1] != ","


def _floats(page: list[Paragraph], body: Body) -> None:
    """What lies between a caption and the body's prose belongs to its figure or table."""

    def is_inside(paragraph: Paragraph) -> bool:
        if paragraph.kind in ("caption", "reference", "note"):
            return False
        if paragraph.form == "heading":
            is_section = wording.is_numbered(paragraph.text) and not body.is_small(paragraph.first)
            return not is_section and not headings.is_of_references(paragraph.text)
        is_ordinary = not body.is_small(paragraph.first) and not body.is_large(paragraph.first)
        is_wide = len(paragraph.lines) > 1 and paragraph.first.is_wide
        is_whole = ends_sentence(paragraph.text) or paragraph.fills_its_last_line()
        return not (is_ordinary and paragraph.is_prose and (is_wide or is_whole))

    for number, caption in enumerate(page):
        if caption.kind == "caption" and (match := CAPTION.match(caption.text)):
            above = list(takewhile(is_inside, reversed(page[:number])))
            below = list(takewhile(is_inside, page[number + 1 :]))
            for side in (above, below):
                while side and _could_be_body(side[-1], body):
                    side.pop()
            for paragraph in above if above and match["figure"] else above + below:
                if not _is_footnote(paragraph, body):
                    paragraph.set_aside("caption" if match["figure"] else "table")


def _could_be_body(paragraph: Paragraph, body: Body) -> bool:
    """At the far end of a figure or a table, as a list or a heading is."""
    return paragraph.kind == BODY and not body.is_small(paragraph.first)


def _is_footnote(paragraph: Paragraph, body: Body) -> bool:
    is_low = paragraph.page.height_of(paragraph.lines[-1]) < _FOOT
    return is_low and body.is_small(paragraph.first) and paragraph.is_solid


def _notes(paragraphs: list[Paragraph], body: Body) -> None:
    """Small type at the foot of a column, under the body."""
    for _, group in groupby(paragraphs, lambda p: (p.page.number, p.column)):
        column = list(group)
        small = list(takewhile(lambda p: body.is_small(p.first), reversed(column)))[::-1]
        is_noted = False
        for paragraph in small:
            if paragraph.kind != "caption":
                is_marked = _NOTE_MARK.match(paragraph.text) and not ITEM.match(paragraph.text)
                is_low = paragraph.page.height_of(paragraph.first) < _FOOT
                is_under_body = len(small) < len(column) and paragraph is small[0]
                is_noted |= bool(is_marked or (is_low and is_under_body))
            if is_noted and paragraph.kind == BODY:
                paragraph.set_aside("note")


def _fragments(paragraphs: list[Paragraph], body: Body) -> None:
    """A few words are a heading above prose, and among their like a form or a table."""
    following = [*paragraphs[1:], None]
    for paragraph, after in reversed(list(zip(paragraphs, following, strict=False))):
        leads_on = after is not None and after.kind == BODY
        if paragraph.kind != BODY:
            continue
        if paragraph.form == "heading":
            text = paragraph.text
            is_known = headings.is_of_references(text) or headings.is_of_contents(text)
            is_sure = is_known or wording.is_numbered(text) or body.is_large(paragraph.first)
            if leads_on and after and after.text[0].islower() and text.endswith(("”", '"')):
                paragraph.form = "paragraph"  # a term, above its definition
            elif not leads_on and not is_sure:
                paragraph.set_aside("table")
        elif paragraph.form == "paragraph" and after and after.is_solid and _is_name(paragraph):
            paragraph.form = "heading"
        elif paragraph.form == "paragraph" and not paragraph.is_prose:
            _fragment(paragraph, leads_on, body)


def _is_name(paragraph: Paragraph) -> bool:
    """Of a clause. With a letter before it and a stop after it, it may be a list's item."""
    text = paragraph.text
    is_sentence = paragraph.is_prose and text[-1] in ".:"
    return len(paragraph.lines) == 1 and not is_sentence and wording.is_name(_LETTER.sub("", text))


def _fragment(paragraph: Paragraph, is_before_body: bool, body: Body) -> None:
    text = paragraph.text
    item = ITEM.match(text)
    has_words = _WORD.search(text, item.end() if item else 0)
    is_in_context = is_before_body or text[-1] in ".!?:;" or ":" in text
    is_phrase = item or (_SMALL_WORD.search(text) and is_in_context)
    if body.is_small(paragraph.first) or not has_words or not is_phrase:
        paragraph.kind = "table"


def _bibliography(paragraphs: list[Paragraph]) -> None:
    """Entries look like notes and rows. They are left to the rule for all formats."""
    is_inside = False
    for before, paragraph in pairwise(paragraphs):
        if before.form == "heading":
            is_inside = headings.is_of_references(before.text)
        is_inside &= before.kind != "caption" or not is_row(paragraph.first)
        if (
            is_inside
            and paragraph.form != "heading"
            and paragraph.kind in ("note", "table", "front")
        ):
            paragraph.kind = BODY
