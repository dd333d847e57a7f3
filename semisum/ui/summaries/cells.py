"""The table on the page. It is one element, however many cells it has."""

import html
from collections.abc import Sequence
from importlib import resources
from urllib.parse import urlencode

import streamlit as st

from semisum.core.documents import Document, Sentence
from semisum.core.labels import OUT, is_label
from semisum.formats.summaries.extracts import extracts
from semisum.formats.summaries.markup import escape, name_of
from semisum.formats.summaries.parts import NOTHING, counted
from semisum.project import browsing
from semisum.project.settings import DESCRIPTION
from semisum.project.tabulating import Answerer
from semisum.ui import access, frame
from semisum.ui.page import Page
from semisum.ui.summaries.items import Items

STYLE = f"<style>{resources.files(__package__).joinpath('cells.css').read_text('utf-8')}</style>"
SHOWN = 12  # sentences of a cell that stands among others
MAYBE = 1  # sentences just outside a cell, which are offered below it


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
        shown += [(document.sentence(i), "") for i in just_out if i not in taken]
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
