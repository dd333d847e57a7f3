"""What comes before the body: the title, a cover, the authors, a table of contents."""

import re
from itertools import takewhile

from semisum.core.kinds import BODY
from semisum.formats.documents import headings
from semisum.formats.documents.pdf.paragraphs import Paragraph
from semisum.formats.documents.pdf.typeface import Body
from semisum.formats.documents.pdf.wording import ITEM, ends_sentence

_ABSTRACT = re.compile(r"abstract(?:$|[.:—–-])", re.IGNORECASE)
_PAGE_AT_END = re.compile(r" \d{1,3}$")
_PAGES = 2  # on which an abstract may be, after a cover
_TITLE_LENGTH = 150
_TITLE_SPACING = 2.6  # times the size, between its lines
_NAMES = 0.5  # the share of capitalized words from which a line is a notice, and no sentence


def mark_contents(paragraphs: list[Paragraph]) -> None:
    """A table of contents goes on until the first real sentence."""
    for number, heading in enumerate(paragraphs):
        if heading.form == "heading" and headings.is_of_contents(heading.text):
            entries = list(takewhile(_could_be_entry, paragraphs[number + 1 :]))
            while entries and entries[-1].form == "heading" and not _has_page(entries[-1]):
                entries.pop()
            if 2 * sum(map(_has_page, entries)) > len(entries) or _are_near(heading, entries):
                for entry in entries:
                    entry.set_aside("front")


def _could_be_entry(paragraph: Paragraph) -> bool:
    return _has_page(paragraph) or not paragraph.is_solid


def _has_page(paragraph: Paragraph) -> bool:
    return _PAGE_AT_END.search(paragraph.text) is not None


def _are_near(heading: Paragraph, entries: list[Paragraph]) -> bool:
    return all(entry.page.number <= heading.page.number + _PAGES for entry in entries)


def mark_opening(paragraphs: list[Paragraph], body: Body) -> None:
    """All that comes before an abstract; or else the scraps before the first real sentence."""
    first_page = paragraphs[0].page.number if paragraphs else 0
    early = list(takewhile(lambda p: p.page.number < first_page + _PAGES, paragraphs))
    opening = list(takewhile(lambda p: not _ABSTRACT.match(p.text), early))
    has_abstract = len(opening) < len(early)
    if not has_abstract:
        opening = list(takewhile(lambda p: p.page.number == first_page and not _is_text(p), early))
    title = _title(opening, body)
    for part in title:
        part.form = "title"
    for paragraph in opening:
        heads_the_body = paragraph is opening[-1] and paragraph.form == "heading"
        is_kept = heads_the_body or _could_be_text(paragraph) or paragraph.kind != BODY
        if (
            paragraph not in title
            and paragraph.kind != "furniture"
            and (has_abstract or not is_kept)
        ):
            paragraph.set_aside("front")


def _is_text(paragraph: Paragraph) -> bool:
    words = paragraph.text.split()
    is_notice = sum(word[0].isupper() for word in words) > _NAMES * len(words)
    is_sentence = ends_sentence(paragraph.text) or paragraph.text.endswith(":")
    return paragraph.is_solid and (is_sentence or len(paragraph.lines) > 1) and not is_notice


def _could_be_text(paragraph: Paragraph) -> bool:
    text = paragraph.text
    is_phrase = text[0].islower() or text.lower().startswith("dated")
    is_long = paragraph.is_prose and paragraph.form == "paragraph" and not is_phrase
    return is_long or ITEM.match(text) is not None


def _could_be_title(text: str) -> bool:
    return headings.can_be_title(text) and text[0] not in "*[" and len(text) <= _TITLE_LENGTH


def _title(opening: list[Paragraph], body: Body) -> list[Paragraph]:
    """The first heading in the largest type, with the lines that go on from it."""
    candidates = [p for p in opening if p.form == "heading" and _could_be_title(p.text)]
    if not candidates:
        return []
    title = [max(candidates, key=lambda paragraph: paragraph.first.size)]
    for part in opening[opening.index(title[0]) + 1 :]:
        last = title[-1].lines[-1]
        is_near = 0 < last.baseline - part.first.baseline < _TITLE_SPACING * last.size
        is_alike = part in candidates and part.first.size == last.size and not body.is_large(last)
        length = sum(len(each.text) for each in (*title, part))
        heads_the_body = part is opening[-1] and " " not in part.text and " " in title[0].text
        if not is_near or not is_alike or heads_the_body or length > _TITLE_LENGTH:
            break
        title.append(part)
    return title
