"""Choosing, adding, renaming and deleting a question."""

import textwrap
from functools import partial

import streamlit as st

from semisum.learning.summarizer import MAX_DESCRIPTION
from semisum.project import exporting, questions
from semisum.project.file import ProjectFile
from semisum.project.settings import DESCRIPTION
from semisum.ui import controls, open_question
from semisum.ui.messages import literal, plain_errors, toasted_errors
from semisum.ui.page import Page

SHORT_NAME = 32  # characters, where the name is made from the description


def choose(page: Page) -> None:
    """With one question there is nothing to choose."""
    names = {each.question: each.name for each in page.snapshot.of_each()}
    if len(names) > 1:
        switch = partial(open_question.switch, page.snapshot.id)
        shown = controls.showing(f"question of {names}", page.snapshot.question, switch)
        st.selectbox("Question", names, format_func=names.__getitem__, width=170, **shown)


def _box_key() -> str:
    """A new box for each line: a click that is on its way still carries the old box's text."""
    return f"new question {st.session_state.setdefault('questions added', 0)}"


def _typed_line() -> str:
    line: str = st.session_state.get(_box_key(), "").strip()
    return "" if st.session_state.get("refused question") == (_box_key(), line) else line


def _adding_box(page: Page) -> None:
    """No callback adds it: a further run can cut one off half done, and would not repeat it."""
    file = page.project.file
    st.text_input(
        "Add a question",
        key=_box_key(),
        on_change=controls.used,
        max_chars=MAX_DESCRIPTION,
        placeholder="Law: which state's law governs the contract",
        help="Say what you are after, and press Enter. What stands before a colon is its name.",
    )
    line = _typed_line()
    if not line:
        return
    with toasted_errors():
        open_question.switch(file.id, _add(file, line))
        st.session_state["questions added"] += 1
        st.rerun()
    st.session_state["refused question"] = _box_key(), line


def menu(page: Page) -> None:
    # Its key changes with the questions, which closes it.
    key = f"questions {[each.name for each in page.snapshot.of_each()]}"
    with st.popover("Questions", key=key), st.container(width=420):
        _adding_box(page)
        with st.container(horizontal=True):
            if st.button("Rename this question…", type="tertiary"):
                _rename(page.project.file, page.snapshot.question)
            is_last = len(page.snapshot.questions) == 1
            if st.button("Delete this question…", type="tertiary", disabled=is_last):
                _delete(page.project.file, page.snapshot.question)


def _add(file: ProjectFile, line: str) -> str:
    name, colon, description = map(str.strip, line.replace("：", ":").partition(":"))
    if not (colon and name) or len(name) > SHORT_NAME:
        name = textwrap.wrap(line, SHORT_NAME)[0]
        name += "" if name == line else "…"
        description = line
    description = description or name
    snapshot = file.snapshot()
    key = questions.key_of(snapshot.questions, name)
    if key and snapshot.of(key).setting(DESCRIPTION) == description:  # the same line again
        return key
    questions.require_unused(snapshot.questions, name)
    key = file.question(name, instead_of_untouched=True)
    file.set(DESCRIPTION, description, key)
    return key


@st.dialog("Rename the question")
@plain_errors()
def _rename(file: ProjectFile, key: str) -> None:
    name = st.text_input("New name", file.snapshot(key).name, max_chars=questions.MAX_NAME)
    if st.button("Rename", type="primary"):
        file.rename_question(key, name)
        controls.used()
        st.rerun()


@st.dialog("Delete the question?")
@plain_errors()
def _delete(file: ProjectFile, key: str) -> None:
    snapshot = file.snapshot(key)
    labels = len(exporting.label_table(snapshot, checks=True))
    st.write(f"{literal(snapshot.name)} has {labels:,} labels. This cannot be undone.")
    if st.button("Delete", type="primary"):
        file.delete_question(key)
        controls.used()
        st.rerun()
