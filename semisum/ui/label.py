"""The Label page: does this sentence belong in the summary?"""

import streamlit as st

from semisum.demos import DEMOS, FIRST_DEMO
from semisum.project import Project
from semisum.ui import charts, controls, frame, labeler, quality


def show() -> None:
    name = frame.begin("Label")
    frame.require_documents(name)
    project = frame.open_project(name).project
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _go_to(project)
        controls.description(project)
        controls.method(project, live=True)
        controls.summary_length(project)
        if name in DEMOS and name != FIRST_DEMO:
            _aspects(name)
    document, curves = st.columns([7, 2])
    with document, st.container():
        _labeler(name)
    with curves:
        _curves(name)
    if name in DEMOS:
        st.caption(DEMOS[name].about)


def _go_to(project: Project) -> None:
    def go() -> None:
        controls.used(st.session_state["go_to"])
        st.session_state["go_to"] = None

    names = {d.id: f"{d.title} ({d.id})" if d.title else d.id for d in project.corpus.documents}
    st.selectbox(
        "Go to document",
        names,
        index=None,
        format_func=names.__getitem__,
        key="go_to",
        on_change=go,
        placeholder="Search titles",
    )


def _aspects(name: str) -> None:
    """Each aspect is a project of its own, because its labels answer another question."""
    st.session_state["aspect"] = name
    st.segmented_control(
        "Aspect",
        [demo for demo in DEMOS if demo != FIRST_DEMO],
        format_func=lambda demo: demo.removeprefix("aclsum-").capitalize(),
        key="aspect",
        on_change=lambda: frame.switch_to(st.session_state["aspect"] or name),
    )


@st.fragment
def _labeler(name: str) -> None:
    labeler.show(frame.open_project(name), name, controls.last_used())


@st.fragment(run_every=1)
def _curves(name: str) -> None:
    if curves := quality.latest_curves(name):
        st.caption(f"Measured against {curves.against}, on {curves.documents:,} documents")
        charts.show(charts.learning, curves, height=260)
        charts.show(charts.precision_recall, curves, height=170, legend=False)
