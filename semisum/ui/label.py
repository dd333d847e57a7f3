"""The Label page: does this sentence belong in the summary?"""

import streamlit as st

from semisum.core.documents import Document
from semisum.core.labels import is_label
from semisum.evaluation.quality import ENOUGH_CHECKS
from semisum.project.demos import DEMOS
from semisum.project.settings import GUIDELINES
from semisum.ui import charts, controls, frame, labeler, quality, questions
from semisum.ui.messages import plain_errors
from semisum.ui.page import Page

LISTED = 2000  # documents in a menu; a longer one would slow the page
LABELS_A_CHECK = 30


@plain_errors()
def show() -> None:
    page = frame.begin_with_documents("Label")
    name = page.name
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _go_to(page)
        questions.choose(page)
        controls.description(page)
        controls.method(page, live=True)
        controls.own_length(page)
        questions.menu(page)
    question = page.snapshot.question
    document, beside = st.columns([7, 2])
    with document, st.container():
        _labeler(name, question)
    with beside:
        if guidelines := page.snapshot.setting(GUIDELINES):
            with st.expander("Guidelines", expanded=True):
                st.text(guidelines)
        _progress(name, question)
    if name in DEMOS:
        st.caption(DEMOS[name].about)


def _go_to(page: Page) -> None:
    file = page.project.file

    def go() -> None:
        corpus = file.snapshot().corpus
        typed = st.session_state["go_to"] or ""
        st.session_state["go_to"] = None
        found = [typed] if typed in corpus else [d.id for d in corpus.search(typed)]
        if typed and not found:
            st.toast("No title or id has those words.")
        controls.used(found[0] if typed and found else None)

    documents = page.snapshot.corpus.documents
    if len(documents) > LISTED:
        st.text_input("Go to document", key="go_to", on_change=go, placeholder="Words of its title")
        return
    names = {document.id: _name(document) for document in documents}
    st.selectbox(
        "Go to document",
        names,
        index=None,
        format_func=names.__getitem__,
        key="go_to",
        on_change=go,
        placeholder="Search titles",
    )


def _name(document: Document) -> str:
    return f"{document.title} ({document.id})" if document.title else document.id


@st.fragment
@plain_errors()
def _labeler(name: str, question: str) -> None:
    labeler.show(frame.open_project(name), name, question, controls.last_used())


@st.fragment(run_every=1)
@plain_errors()
def _progress(name: str, question: str) -> None:
    opened = frame.open_project(name)
    snapshot = opened.snapshot(question)
    measured = quality.latest(opened, snapshot).value
    if not measured:
        return
    curves = measured.curves
    figures = measured.quality
    if figures.advice.stop:
        st.success("You could stop here. The Quality page says why.")
    # The offer stands until it is taken, and comes again with more labels.
    labels = int(is_label(snapshot.answers.training).sum())
    if figures.documents < min(ENOUGH_CHECKS, labels // LABELS_A_CHECK):
        about = "Read one random document in full, to measure the summaries without bias."
        if st.button("Time for a check", help=about, type="primary", width="stretch"):
            quality.open_check(Page(name, opened.project, snapshot))
    if curves:
        st.caption(f"Measured against {curves.against}, on {curves.documents:,} documents")
        charts.show(charts.learning, curves, height=260)
        charts.show(charts.precision_recall, curves, height=170, legend=False)
    else:
        quality.too_few()
