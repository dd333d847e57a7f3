"""The Summaries page: what did I get?"""

import streamlit as st

from semisum.core.arrays import Array
from semisum.core.documents import Document
from semisum.learning.selection import Length
from semisum.project import browsing
from semisum.project.tabulating import Answerer
from semisum.text.timing import has_times
from semisum.ui import blindness, controls, frame, meaning, questions
from semisum.ui.messages import plain_errors
from semisum.ui.page import Page
from semisum.ui.summaries import across, cells, files, lengths

TABLE = "Table"
ACROSS = "Across documents"


@plain_errors()
def show() -> None:
    page = frame.begin_with_documents("Summaries")
    st.html(cells.STYLE)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        views = [TABLE, ACROSS]
        view = st.selectbox("View", views, width=180, **controls.in_address("view"))
        questions.choose(page)
        length = lengths.choose(page)
        controls.method(page)
        st.space("stretch")
        questions.menu(page)
    meaning.status(page, redraw=True)

    allowed = _allowed(page, length)
    if view == ACROSS:
        across.show(page, allowed)
    else:
        _table(page, allowed, length)


def _table(page: Page, allowed: Array, length: Length | None) -> None:
    snapshot = page.snapshot
    is_automatic = length is None and snapshot.is_automatic
    # Leaving a box reruns the page in the middle of a click, and must not move the buttons.
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    with bar:
        kept = controls.in_address
        search = st.text_input("Search", placeholder="Cells, titles and ids", **kept("search"))
        filters = ["All documents", *(browsing.FILTERS if is_automatic else ())]
        show = st.selectbox("Show", filters, width=180, disabled=not is_automatic, **kept("show"))
        order = st.selectbox("Order", ["As added", *browsing.ORDERS], width=140, **kept("order"))
    words = search.casefold().split()

    with st.container(key="working"), st.spinner("Summarizing…"):
        answerers = [Answerer(each, length) for each in snapshot.of_each()]
        chosen = Answerer(snapshot, length)

        def find() -> list[Document]:
            numbers = browsing.arranged(chosen, allowed, show, order)
            documents = [snapshot.corpus.documents[number] for number in numbers]
            return browsing.with_words(documents, answerers, words)

        settings = [(each.snapshot.fit_settings, each.length) for each in answerers]
        asked = snapshot.question, words, show, order, allowed.tobytes(), settings
        documents = frame.steady(page, "rows", find, of=asked)
    with bar:
        with st.container(width=130):  # always, so that the buttons keep their place
            shown = controls.one_page(documents, **kept("page"))
        files.offer(page, answerers, chosen, documents)
    if not documents:
        has_none = length and length.seconds and not allowed.any()
        st.info("No document has times." if has_none else "No document matches.")
        return
    st.caption(
        f"Documents: {len(documents):,} of {len(snapshot.corpus.documents):,}"
        f"{', with times' if length and length.seconds else ''}. Click a sentence to see it in its "
        "document, or answer it here. ✓ marks a person's yes, and ? what is unsure."
    )
    st.html(cells.table(page, answerers, shown, words, is_alone=len(documents) == 1))


def _allowed(page: Page, length: Length | None) -> Array:
    """The one document that the address names or all of them, if they can have this length."""
    corpus = page.snapshot.corpus
    allowed = corpus.everything()
    only = st.query_params.get("only")
    if only in corpus:
        allowed = corpus.mask([str(only)])
        st.button("← All documents", on_click=_show_all, type="tertiary")
    allowed &= ~blindness.withheld(page, page.snapshot.of_each())
    if length and length.seconds:
        allowed &= list(map(has_times, corpus.documents))
    return allowed


def _show_all() -> None:
    st.query_params.pop("only", None)
