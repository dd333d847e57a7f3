"""The HTML that the reports and the Summaries page have in common."""

import html
import shutil
from collections.abc import Callable
from importlib import resources
from typing import IO

from semisum.core.documents import Document, Sentence
from semisum.formats.summaries.extracts import Extract, extracts
from semisum.formats.summaries.parts import NOTHING, PICKED, SUGGESTED, mark, one_line, put

Link = Callable[[Sentence], str]  # gives the address that a sentence leads to
Show = Callable[[str], str]  # turns a sentence's text into markup

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<header>
<h1 dir="auto">{title}</h1>
<p>{introduction}</p>
<p class="key"><mark class="picked">{picked} Picked by a person</mark>
<mark>{suggested} Chosen by the model</mark>
<span class="context">Context from the document</span></p>
</header>
"""


def escape(text: str) -> str:
    return html.escape(one_line(text))


def extract_html(extract: Extract, link: Link | None = None, show: Show = escape) -> str:
    """Its parts have the classes `context`, `sign` (with `picked`) and `where`."""
    sentence = extract.sentence
    kind = "sign picked" if sentence.picked else "sign"
    words = f'<span class="{kind}">{mark(sentence)}</span> {show(sentence.text)}'
    if link:
        words = f'<a href="{html.escape(link(sentence))}">{words}</a>'
    return f"{aside(extract.context, 'context')}{words}{aside(extract.place, 'where')}"


def sentence_list(sentences: list[Sentence], link: Link | None = None, show: Show = escape) -> str:
    """A whole summary."""
    if not sentences:
        return f'<p class="nothing">{NOTHING}</p>'
    items = (extract_html(extract, link, show) for extract in extracts(sentences))
    return '<ul class="summary">' + "".join(f'<li dir="auto">{i}</li>' for i in items) + "</ul>"


def aside(text: str, kind: str) -> str:
    return f' <bdi class="{kind}">{html.escape(text)}</bdi> ' if text else ""


def name_of(document: Document) -> str:
    return escape(document.title or document.id)


def head(title: str, introduction: str, stylesheet: str) -> str:
    """The start of a file that needs nothing else."""
    folder = resources.files(__package__)
    sheets = [folder.joinpath(name).read_text("utf-8") for name in ("shared.css", stylesheet)]
    return _HEAD.format(
        title=escape(title),
        introduction=escape(introduction),
        style="".join(sheets),
        picked=PICKED,
        suggested=SUGGESTED,
    )


def copy(file: IO[bytes], before: str, part: IO[bytes], after: str) -> None:
    """Write a part that has waited on disk."""
    put(file, f"{before}\n")
    part.seek(0)
    shutil.copyfileobj(part, file)
    put(file, f"{after}\n")
