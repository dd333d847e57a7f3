"""The Label page: does this sentence belong in the summary?"""

import streamlit as st

from semisum.core.documents import Document
from semisum.project.demos import DEMOS
from semisum.ui import controls, frame, labeler, open_question, opening, questions
from semisum.ui.messages import plain_errors
from semisum.ui.page import Page
from semisum.ui.quality import progress

LISTED = 2000  # documents in a menu; a longer one would slow the page


@plain_errors()
def show() -> None:
    page = frame.begin_with_documents("Label")
    if opening.is_due(page):
        opening.show(page)
    else:
        _label(page)


def _label(page: Page) -> None:
    name = page.name
    with st.container(horizontal=True, vertical_alignment="bottom"):
        questions.choose(page)
        controls.description(page)
        questions.menu(page)
        _options(page)
    question = page.snapshot.question
    document, beside = st.columns([3, 1])
    with document, st.container():
        _labeler(name, question)
    with beside:
        controls.show_guidelines(page)
        progress.show(name, question)
    if name in DEMOS:
        st.caption(DEMOS[name].about)


def _options(page: Page) -> None:
    # Its key changes with each jump to a document, which closes it.
    key = f"options {st.session_state.setdefault('jumps', 0)}"
    with st.popover("Options", key=key), st.container(width=420):
        _go_to(page)
        controls.own_length(page)
        controls.method(page, live=True)


def _go_to(page: Page) -> None:
    file = page.project.file

    def go() -> None:
        corpus = file.snapshot().corpus
        typed = st.session_state["go_to"] or ""
        st.session_state["go_to"] = None
        st.session_state["jumps"] += 1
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


@controls.fragment
@plain_errors()
def _labeler(name: str, question: str) -> None:
    opened = frame.open_project(name)
    if labeler.show(opened, name, question, controls.last_used()):
        open_question.switch_to_next(opened.file.snapshot())
        st.rerun()
