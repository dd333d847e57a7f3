"""One HTML file that needs nothing else: the summaries, and if asked the documents in full."""

import html
from collections.abc import Iterator
from itertools import pairwise
from tempfile import TemporaryFile
from typing import IO

from semisum.core.documents import Document, Pairs, Sentence, Summary
from semisum.core.kinds import BODY
from semisum.formats.summaries.markup import aside, copy, escape, head, name_of, sentence_list
from semisum.formats.summaries.parts import counted, mark, put, whereabouts


def write_html(pairs: Pairs, file: IO[bytes], full_text: bool = False) -> None:
    # The parts wait on disk, because each document adds to all three.
    with TemporaryFile() as contents, TemporaryFile() as summaries, TemporaryFile() as texts:
        count = 0
        kept = 0
        total = 0
        for count, (document, summary) in enumerate(pairs, 1):
            kept += len(summary.sentences)
            total += len(document)
            put(contents, f'<li><a href="#s{count}" dir="auto">{name_of(document)}</a></li>\n')
            put(summaries, _summary(count, document, summary, full_text))
            if full_text:
                put(texts, _document(count, document, summary))
        counts = f"{kept:,} of {counted(total, 'sentence')}, from {counted(count, 'document')}."
        linked = ", and links to its place in the document" if full_text else ""
        introduction = f"{counts} Every sentence is quoted as it stands{linked}."
        put(file, head("Summaries", introduction, "report.css"))
        if count > 1:
            copy(file, "<details><summary>Contents</summary><ol>", contents, "</ol></details>")
        copy(file, "<main><section>", summaries, "</section>")
        if full_text:
            copy(file, '<section id="texts"><h1>In full</h1>', texts, "</section>")
        put(file, "</main></html>\n")


def _summary(number: int, document: Document, summary: Summary, linked: bool) -> str:
    def link(sentence: Sentence) -> str:
        return f"#d{number}-{sentence.index}"

    about = f"{len(summary.sentences):,} of {counted(len(document), 'sentence')}"
    if linked:
        about += f' · <a href="#d{number}">Read in full</a>'
    sentences = sentence_list(summary.sentences, link if linked else None)
    return f'<article id="s{number}">{_top(document, about)}{sentences}</article>\n'


def _document(number: int, document: Document, summary: Summary) -> str:
    chosen = {sentence.index: sentence for sentence in summary.sentences}
    parts = []
    page = None
    for block in _blocks(document):
        if isinstance(block, str):
            parts.append(block)
            continue
        first = document.sentence(block[0])
        parts.append('<p dir="auto">' if first.kind == BODY else '<p dir="auto" class="apart">')
        if first.speaker or first.time is not None or first.page != page:
            parts.append(aside(whereabouts(first), "lead"))
        page = first.page
        for index, (start, end) in zip(block, document.spans[block].tolist(), strict=True):
            if index != block[0] and not _is_joined(document, index):
                parts.append(" ")
            text = escape(document.text[start:end])
            parts.append(_highlight(number, chosen[index], text) if index in chosen else text)
        parts.append("</p>\n")
    top = _top(document, f'<a href="#s{number}">Back to the summary</a>')
    return f'<article id="d{number}">{top}{"".join(parts)}</article>\n'


def _blocks(document: Document) -> Iterator[str | list[int]]:
    """Each paragraph's sentences, and the markup of what lies between paragraphs."""
    asides = document.asides()
    none = [None] * len(document)
    columns = document.paragraphs.tolist(), document.speakers or none, document.pages or none
    keys = list(zip(*columns, strict=True))
    starts = [i for i, key in enumerate(keys) if i == 0 or key != keys[i - 1] or i in asides]
    for first, following in pairwise([*starts, len(keys), len(keys)]):
        for text, is_heading in asides.get(first, []):
            tag = "h3" if is_heading else "pre"
            yield f'<{tag} dir="auto">{html.escape(text)}</{tag}>\n'
        if first < following:
            yield list(range(first, following))


def _is_joined(document: Document, index: int) -> bool:
    """Chinese and Japanese have no space between sentences."""
    return bool(document.spans[index, 0] == document.spans[index - 1, 1])


def _highlight(number: int, sentence: Sentence, text: str) -> str:
    kind = ' class="picked"' if sentence.picked else ""
    back = f'<a href="#s{number}" title="Back to the summary">{mark(sentence)}</a>'
    return f'<mark id="d{number}-{sentence.index}"{kind}>{back} {text}</mark>'


def _top(document: Document, about: str) -> str:
    id = f"<bdi>{escape(document.id)}</bdi> · " if document.title else ""
    return f'<h2 dir="auto">{name_of(document)}</h2><p class="about">{id}{about}</p>'
