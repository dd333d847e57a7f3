"""The Summaries page: what did I get?"""

import io
from functools import partial
from typing import Any

import streamlit as st

from semisum.core.documents import Document
from semisum.formats.summaries import FULL_REPORT, SUMMARY_FORMATS, SummaryFormat
from semisum.learning.selection import Length
from semisum.text.timing import has_times
from semisum.ui import blindness, controls, downloads, frame, meaning, summary_cards
from semisum.ui.messages import plain_errors
from semisum.ui.page import Page

SHOWN = 30  # sentences of a summary that stands among others
_AMOUNTS: dict[str, dict[str, Any]] = {
    "words": {"label": "Words, at most", "min_value": 1, "value": 100, "step": 10},
    "ratio": {"label": "Percent of sentences", "min_value": 1, "max_value": 100, "value": 20},
    "duration": {"label": "Seconds, at most", "min_value": 1, "value": 300, "step": 30},
}


@plain_errors()
def show() -> None:
    page = frame.begin_with_documents("Summaries")
    st.html(summary_cards.STYLE)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header("Summaries", anchor=False, width="content")
        search = st.text_input("Search", placeholder="Summaries, titles and ids", **_kept("search"))
        length = _length(page)
        controls.method(page)
    meaning.status(page, redraw=True)

    words = search.casefold().split()
    documents = _scope(page, length)
    # Leaving a box reruns the page in the middle of a click, and must not move the buttons.
    bar = st.container()
    if words:
        with st.spinner("Searching…"):
            documents = _search(page, documents, length, words)
    if not documents:
        st.info("No summary matches." if words or not length.seconds else "No document has times.")
        return
    with bar:
        _downloads(page, documents, length)
    about = st.container(horizontal=True, vertical_alignment="bottom")
    about.caption(
        f"Documents: {len(documents):,} of {len(page.snapshot.corpus.documents):,}"
        f"{', with times' if length.seconds else ''}. ✓ marks what a person put in, which a "
        "summary always holds. The rest are the model's. Click a sentence to see it in its "
        "document."
    )
    with about:
        shown = controls.one_page(documents)

    with st.spinner("Summarizing…"):
        ranking = page.snapshot.ranking()
    for document in shown:
        summary = ranking.summary(document.id, length)
        summary_cards.show(
            page.name, document, summary, words, SHOWN if len(documents) > 1 else None
        )


def _kept(key: str) -> dict[str, Any]:
    """The address holds a control's value, so that Back returns to the same view."""
    return {"key": key, "bind": "query-params"}


def _length(page: Page) -> Length:
    units = ["sentences", *_AMOUNTS]
    unit = st.selectbox("Length by", units, width=150, **_kept("by"))
    if unit == "sentences":
        controls.summary_length(page)
        return page.snapshot.length()
    amount = st.number_input(**_AMOUNTS[unit], width=150, **_kept(unit))
    if unit == "ratio":
        return Length(ratio=amount / 100)
    return Length(words=int(amount)) if unit == "words" else Length(seconds=amount)


def _scope(page: Page, length: Length) -> list[Document]:
    """The one document that the address names or all of them, if they can have this length."""
    corpus = page.snapshot.corpus
    documents = corpus.documents
    only = st.query_params.get("only")
    if only in corpus:
        documents = [corpus[str(only)]]
        st.button("← All documents", on_click=_show_all, type="tertiary")
    hidden = blindness.withheld(page)
    if hidden.any():
        documents = [d for d in documents if not hidden[corpus.number(d.id)]]
    return list(filter(has_times, documents)) if length.seconds else documents


def _show_all() -> None:
    st.query_params.pop("only", None)


def _search(
    page: Page, documents: list[Document], length: Length, words: list[str]
) -> list[Document]:
    def matches(document: Document, text: str) -> bool:
        searched = f"{document.id} {document.title} {text}".casefold()
        return all(word in searched for word in words)

    ranking = page.snapshot.ranking()
    likely = (d for d in documents if matches(d, d.text))  # far cheaper than a summary
    return [d for d in likely if matches(d, ranking.summary(d.id, length).text)]


def _downloads(page: Page, documents: list[Document], length: Length) -> None:
    is_recording = len(documents) == 1 and has_times(documents[0])
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Download as", width="content")
        formats = dict(SUMMARY_FORMATS)
        buttons = st.container(horizontal=True, width="content")
        about = "Whoever gets the report can then read every document in it."
        if st.checkbox("Whole documents in the report", help=about):
            formats["html"] = FULL_REPORT
        for format in formats.values():
            unfit = format.timed and not is_recording
            with buttons:
                downloads.button(
                    format.title,
                    partial(_export, page, format, documents, length),
                    f"{page.name}-summaries{format.suffix}",
                    help="Subtitles are for one document that has times." if unfit else None,
                    disabled=unfit,
                )


def _export(page: Page, format: SummaryFormat, documents: list[Document], length: Length) -> bytes:
    ranking = page.snapshot.ranking()
    file = io.BytesIO()
    format.write(((d, ranking.summary(d.id, length)) for d in documents), file)
    return file.getvalue()
