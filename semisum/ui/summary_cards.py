"""One document's summary on the Summaries page. It is one element, however long it is."""

import html
import re
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from semisum.core.documents import Document, Sentence, Summary
from semisum.formats.summaries.markup import sentence_list
from semisum.formats.summaries.parts import one_line
from semisum.ui import frame

STYLE = """<style>
ul.summary { margin: 0; padding: 0; list-style: none; overflow-wrap: anywhere; }
ul.summary li { position: relative; margin: 0 0 0.35rem; padding: 0; padding-inline-start: 1.3rem; }
ul.summary a { color: inherit; text-decoration: none; }
ul.summary a:hover { text-decoration: underline; }
ul.summary .sign { position: absolute; inset-inline-start: 0; }
ul.summary .picked { font-weight: 700; }
ul.summary .where { display: inline-block; font-size: 0.8rem; opacity: 0.75; }
ul.summary .context { font-size: 0.85rem; font-style: italic; opacity: 0.75; }
ul.summary mark { padding: 0; background: #f5c40055; color: inherit; }
</style>"""


def show(
    project: str, document: Document, summary: Summary, words: list[str], most: int | None
) -> None:
    """With `most`, it stands among others: it is cut short, and can be chosen alone."""
    place = {"project": project, "document": document.id}

    def link(sentence: Sentence) -> str:
        return "./?" + urlencode(place | {"sentence": sentence.index})

    with st.container(border=True):
        about, body = st.columns([1, 3])
        about.text(document.title or document.id)
        with about.container(horizontal=True, vertical_alignment="center"):
            st.page_link(frame.PAGES["Label"], label="Open →", query_params=place)
            if most:
                choose = partial(st.query_params.update, only=document.id)
                st.button("Only this", f"only-{document.id}", on_click=choose, type="tertiary")
        body.html(sentence_list(summary.sentences[:most], link, partial(_marked, words)))
        if most and len(summary.sentences) > most:
            more = len(summary.sentences) - most
            body.caption(f"And {more:,} more. Choose “Only this” to see them.")


def _marked(words: list[str], text: str) -> str:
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
