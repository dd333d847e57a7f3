"""One HTML file that needs nothing else: the summaries, and if asked the documents in full."""

import html
import shutil
from collections.abc import Callable, Iterator
from importlib import resources
from itertools import pairwise
from tempfile import TemporaryFile
from typing import IO

from semisum.core.documents import Document, Pairs, Sentence, Summary
from semisum.core.kinds import BODY
from semisum.formats.summaries.parts import (
    NOTHING,
    PICKED,
    SUGGESTED,
    mark,
    one_line,
    put,
    whereabouts,
)

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Summaries</title>
<style>{style}</style>
<header>
<h1>Summaries</h1>
<p>{counts} Every sentence is quoted as it stands{linked}.</p>
<p class="key"><mark class="picked">{picked} Picked by a person</mark>
<mark>{suggested} Chosen by the model</mark></p>
</header>
"""


def write_html(pairs: Pairs, file: IO[bytes], full_text: bool = False) -> None:
    # The parts wait on disk, because each document adds to all three.
    with TemporaryFile() as contents, TemporaryFile() as summaries, TemporaryFile() as texts:
        count = 0
        kept = 0
        total = 0
        for count, (document, summary) in enumerate(pairs, 1):
            kept += len(summary.sentences)
            total += len(document)
            put(contents, f'<li><a href="#s{count}" dir="auto">{_name(document)}</a></li>\n')
            put(summaries, _summary(count, document, summary, full_text))
            if full_text:
                put(texts, _document(count, document, summary))
        style = resources.files(__package__).joinpath("report.css").read_text(encoding="utf-8")
        counts = f"{kept:,} of {_counted(total, 'sentence')}, from {_counted(count, 'document')}."
        linked = ", and links to its place in the document" if full_text else ""
        signs = {"picked": PICKED, "suggested": SUGGESTED}
        put(file, _HEAD.format(style=style, counts=counts, linked=linked, **signs))
        if count > 1:
            _copy(file, "<details><summary>Contents</summary><ol>", contents, "</ol></details>")
        _copy(file, "<main><section>", summaries, "</section>")
        if full_text:
            _copy(file, '<section id="texts"><h1>In full</h1>', texts, "</section>")
        put(file, "</main></html>\n")


def sentence_list(
    sentences: list[Sentence], link: Callable[[Sentence], str] | None, show: Callable[[str], str]
) -> str:
    """A summary, whose sentences may be links. `show` turns their text into markup."""
    items = []
    for sentence in sentences:
        kind = "sign picked" if sentence.picked else "sign"
        words = f'<span class="{kind}">{mark(sentence)}</span> {show(sentence.text)}'
        if link:
            words = f'<a href="{html.escape(link(sentence))}">{words}</a>'
        items.append(f'<li dir="auto">{words}{_aside(whereabouts(sentence))}</li>')
    return f'<ul class="summary">{"".join(items)}</ul>' if items else f"<p>{NOTHING}</p>"


def escape(text: str) -> str:
    return html.escape(one_line(text))


def _summary(number: int, document: Document, summary: Summary, linked: bool) -> str:
    def link(sentence: Sentence) -> str:
        return f"#d{number}-{sentence.index}"

    about = f"{len(summary.sentences):,} of {_counted(len(document), 'sentence')}"
    if linked:
        about += f' · <a href="#d{number}">Read in full</a>'
    sentences = sentence_list(summary.sentences, link if linked else None, escape)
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
            parts.append(_aside(whereabouts(first), "lead"))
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
    return f'<h2 dir="auto">{_name(document)}</h2><p class="about">{id}{about}</p>'


def _name(document: Document) -> str:
    return escape(document.title or document.id)


def _aside(text: str, kind: str = "where") -> str:
    return f' <bdi class="{kind}">{html.escape(text)}</bdi> ' if text else ""


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _copy(file: IO[bytes], before: str, part: IO[bytes], after: str) -> None:
    put(file, f"{before}\n")
    part.seek(0)
    shutil.copyfileobj(part, file)
    put(file, f"{after}\n")
