"""The name box, and the offer to take along what was done before a name was typed."""

import streamlit as st

from semisum.core.names import identity
from semisum.labeling.annotator import DEFAULT_ANNOTATOR
from semisum.project import Project
from semisum.project.snapshot import Snapshot
from semisum.ui import access, controls
from semisum.ui.messages import literal, plain_errors


def choose() -> None:
    def rename() -> None:
        before = access.annotator()
        access.rename(st.session_state["name"])
        if access.is_unnamed(before):
            st.session_state["unnamed as"] = before
        controls.used()

    st.session_state["name"] = access.annotator()
    st.text_input(
        "Your name",
        key="name",
        on_change=rename,
        label_visibility="collapsed",
        icon=":material/person:",
        width=130,
    )


def offer_earlier_work(project: Project, snapshot: Snapshot) -> None:
    name = access.annotator()
    former = _former_name(snapshot, name)
    declined = st.session_state.setdefault("work declined", set())
    offer = snapshot.id, former, identity(name)
    if former is None or offer in declined:
        return

    @plain_errors()
    def take() -> None:
        project.rename_annotator(former, name)
        controls.used()

    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.markdown(f"This project has work under the name {literal(former)}. Is it yours?")
        st.button("Yes, take it along", on_click=take, type="primary")
        st.button("No, leave it", on_click=declined.add, args=[offer])


def _former_name(snapshot: Snapshot, name: str) -> str | None:
    """The name that this person may have worked under before they gave their own."""
    if access.is_unnamed(name):
        return None
    former: str | None = st.session_state.get("unnamed as")
    if former and snapshot.annotator(former).has_worked:
        return former
    is_new_here = not snapshot.annotator(name).has_worked
    if is_new_here and snapshot.annotator(DEFAULT_ANNOTATOR).has_worked:
        return DEFAULT_ANNOTATOR
    return None
