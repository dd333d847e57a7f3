"""The table on the page. It is one element, whose buttons the labeling component listens to."""

import html
import re
from collections.abc import Sequence
from functools import partial
from importlib import resources
from urllib.parse import urlencode

import streamlit as st

from semisum.core.documents import Document, Sentence
from semisum.core.labels import IN, OUT, is_label
from semisum.formats.summaries.extracts import Extract, extracts
from semisum.formats.summaries.markup import escape, extract_html, name_of
from semisum.formats.summaries.parts import NOTHING, counted, one_line
from semisum.project import browsing
from semisum.project.settings import DESCRIPTION
from semisum.project.snapshot import Snapshot
from semisum.project.tabulating import Answerer
from semisum.ui import access, frame, labeler
from semisum.ui.page import Page

STYLE = f"<style>{resources.files(__package__).joinpath('cells.css').read_text('utf-8')}</style>"
SHOWN = 12  # sentences of a cell that stands among others
MAYBE = 1  # sentences just outside a cell, which are offered below it
_ANSWERS = ((IN, "in", "Yes"), (OUT, "out", "No"))


def table(
    page: Page,
    answerers: list[Answerer],
    documents: Sequence[Document],
    words: list[str],
    is_alone: bool,
) -> str:
    columns = [_Column(page, answerer, words) for answerer in answerers]
    headings = "".join(column.heading() for column in columns)
    rows = [f'<thead><tr><th scope="col">Document</th>{headings}</tr></thead>']
    for document in documents:
        cells = "".join(column.cell(document, None if is_alone else SHOWN) for column in columns)
        rows.append(f"<tr>{_document(page, document, is_alone)}{cells}</tr>")
    opening = f'<table class="answers" style="--questions: {len(columns)}">'
    return f'<div class="answers">{opening}{"".join(rows)}</table></div>'


def _document(page: Page, document: Document, is_alone: bool) -> str:
    id = f'<span class="where">{escape(document.id)}</span>' if document.title else ""
    links = _anchor("./?" + urlencode(page.place | {"document": document.id}), "Open")
    if not is_alone:
        links += " · " + _anchor(_alone(page, document), "Only this")
    return f'<th scope="row" dir="auto">{name_of(document)}{id}<p class="links">{links}</p></th>'


def _alone(page: Page, document: Document) -> str:
    return "./Summaries?" + urlencode(
        st.query_params.to_dict() | page.place | {"only": document.id}
    )


def _anchor(address: str, text: str) -> str:
    return f'<a href="{html.escape(address)}">{text}</a>'


class Items:
    """One question's sentences as list items, each with a link and the buttons that label it."""

    def __init__(self, page: Page, snapshot: Snapshot, words: Sequence[str] = ()) -> None:
        self._page = page._replace(snapshot=snapshot)
        self._words = words
        self.assignment = snapshot.assignment(access.annotator())

    def item(self, extract: Extract, kind: str = "") -> str:
        markup = extract_html(extract, self._link, partial(_marked, self._words))
        return f'<li dir="auto" class="{kind}">{markup}{self._buttons(extract.sentence)}</li>'

    def _link(self, sentence: Sentence) -> str:
        place = {"document": sentence.document, "sentence": str(sentence.index)}
        return "./?" + urlencode(self._page.place | place)

    def _buttons(self, sentence: Sentence) -> str:
        """A label would void a check, so check documents have none."""
        snapshot = self._page.snapshot
        if self.assignment.beside_checks[snapshot.corpus.number(sentence.document)]:
            return ""
        given = self.assignment.own[snapshot.corpus.row(sentence.document, sentence.index)]
        buttons = []
        for answer, value, title in _ANSWERS:
            is_given = given == answer
            event = labeler.event_attribute(snapshot, sentence, "clear" if is_given else value)
            state = 'aria-pressed="true" title="Take this label back"' if is_given else ""
            buttons.append(f"<button {event} {state}>{title}</button>")
        return f' <span class="answer">{"".join(buttons)}</span>'


class _Column:
    def __init__(self, page: Page, answerer: Answerer, words: list[str]) -> None:
        self._page = page
        self._answerer = answerer
        self._snapshot = answerer.snapshot
        self._items = Items(page, self._snapshot, words)
        own = self._items.assignment.own
        name = f"answers to {self._snapshot.question}"
        before = frame.steady(page, name, own.copy, of=access.annotator())
        self._just_out = (own == OUT) & (before != OUT)

    def heading(self) -> str:
        snapshot = self._snapshot
        labels = counted(int(is_label(snapshot.answers.training).sum()), "label")
        about = " · ".join(filter(None, (snapshot.setting(DESCRIPTION), labels)))
        kind = "chosen" if snapshot.question == self._page.snapshot.question else ""
        text = f'{escape(snapshot.name)}<span class="where">{escape(about)}</span>'
        return f'<th scope="col" dir="auto" class="{kind}">{text}</th>'

    def cell(self, document: Document, most: int | None) -> str:
        sentences = self._answerer.summary(document).sentences
        unsure, maybe = browsing.doubts(self._answerer, document, sentences)
        shown = [(s, "unsure" if s.index in unsure else "") for s in sentences[:most]]
        # What was left out a moment ago stays in view, so that it can be taken back.
        just_out = self._just_out[self._snapshot.corpus.rows(document.id)].nonzero()[0].tolist()
        taken = {sentence.index for sentence in sentences}
        shown += [(document.sentence(i), "out") for i in just_out if i not in taken]
        shown.sort(key=lambda pair: pair[0].index)

        markup = self._list(shown)
        if not sentences:
            markup = f'<p class="nothing">{NOTHING}</p>{markup}'
        if more := len(sentences) - len(sentences[:most]):
            link = _anchor(_alone(self._page, document), f"And {more:,} more")
            markup += f'<p class="links">{link}</p>'
        offered = [(s, "unsure") for s in maybe if s.index not in just_out][:MAYBE]
        if offered:
            markup += f"<details><summary>Perhaps also</summary>{self._list(offered)}</details>"
        return f"<td>{markup}</td>"

    def _list(self, shown: list[tuple[Sentence, str]]) -> str:
        kinds = [kind for _, kind in shown]
        items = map(self._items.item, extracts(sentence for sentence, _ in shown), kinds)
        return f'<ul class="summary">{"".join(items)}</ul>' if shown else ""


def _marked(words: Sequence[str], text: str) -> str:
    """The text as markup, with the searched words highlighted."""
    text = one_line(text)
    pattern = "|".join(map(re.escape, words))
    markup = ""
    position = 0
    for match in re.finditer(pattern, text, re.IGNORECASE) if words else ():
        markup += html.escape(text[position : match.start()])
        markup += f"<mark>{html.escape(match[0])}</mark>"
        position = match.end()
    return markup + html.escape(text[position:])
