"""What a new project asks first."""

import streamlit as st

from semisum.learning.summarizer import MAX_DESCRIPTION
from semisum.project.demos import DEMOS
from semisum.project.settings import DESCRIPTION
from semisum.ui import controls, frame, meaning
from semisum.ui.page import Page


def is_due(page: Page) -> bool:
    """Unless a link leads to a document."""
    snapshot = page.snapshot
    has_said = DESCRIPTION.name in snapshot.questions[snapshot.question]
    has_begun = has_said or len(snapshot.questions) > 1 or bool(snapshot.answers.votes)
    return not (has_begun or page.name in DEMOS or "document" in st.query_params)


def show(page: Page) -> None:
    file = page.project.file
    question = page.snapshot.question

    def start(is_described: bool) -> None:
        # An empty description is saved too, and so the question is asked only once.
        description = st.session_state["opening"].strip() if is_described else ""
        controls.save(file, DESCRIPTION, description, question)

    st.space("large")
    _, middle, _ = st.columns([1, 2, 1])
    with middle, st.form("first question", border=False):
        st.header("What are you looking for?", anchor=False)
        st.text_input(
            "What are you looking for?",
            key="opening",
            max_chars=MAX_DESCRIPTION,
            placeholder="what went wrong, and what it cost",
            label_visibility="collapsed",
        )
        with st.container(horizontal=True):
            st.form_submit_button("Start", on_click=start, args=[True], type="primary")
            st.form_submit_button("Just a summary", on_click=start, args=[False], shortcut="Esc")
        st.caption("Say it in your own words, or paste an example. You can change it later.")
        meaning.status(page)
    frame.save_waiting_answers(page.name)
