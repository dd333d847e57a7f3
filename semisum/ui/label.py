"""The Label page: does this sentence belong in the summary?"""

import streamlit as st

from semisum.demos import DEMOS, FIRST_DEMO
from semisum.documents import Document
from semisum.evaluation.quality import ENOUGH_CHECKS
from semisum.project import Project
from semisum.ui import charts, controls, frame, labeler, quality
from semisum.ui.messages import plain_errors

LISTED = 2000  # documents in a menu; a longer one would slow the page
LABELS_A_CHECK = 30


@plain_errors()
def show() -> None:
    name, project = frame.begin_with_documents("Label")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _go_to(project)
        controls.description(project)
        controls.method(project, live=True)
        controls.summary_length(project)
        if name in DEMOS and name != FIRST_DEMO:
            _aspects(name)
    document, beside = st.columns([7, 2])
    with document, st.container():
        _labeler(name)
    with beside:
        if guidelines := project.guidelines:
            with st.expander("Guidelines", expanded=True):
                st.text(guidelines)
        _progress(name)
    if name in DEMOS:
        st.caption(DEMOS[name].about)


def _go_to(project: Project) -> None:
    def go() -> None:
        typed, st.session_state["go_to"] = st.session_state["go_to"] or "", None
        found = [typed] if typed in project.corpus else [d.id for d in project.corpus.search(typed)]
        if typed and not found:
            st.toast("No title or id has those words.")
        controls.used(found[0] if typed and found else None)

    documents = project.corpus.documents
    if len(documents) > LISTED:
        st.text_input("Go to document", key="go_to", on_change=go, placeholder="Words of its title")
        return
    st.selectbox(
        "Go to document",
        names := {document.id: _name(document) for document in documents},
        index=None,
        format_func=names.__getitem__,
        key="go_to",
        on_change=go,
        placeholder="Search titles",
    )


def _name(document: Document) -> str:
    return f"{document.title} ({document.id})" if document.title else document.id


def _aspects(name: str) -> None:
    """Each aspect is a project of its own, because its labels answer another question."""
    st.segmented_control(
        "Aspect",
        [demo for demo in DEMOS if demo != FIRST_DEMO],
        format_func=lambda demo: demo.removeprefix("aclsum-").capitalize(),
        required=True,
        **controls.showing("aspect", name, frame.switch_to),
    )


@st.fragment
@plain_errors()
def _labeler(name: str) -> None:
    labeler.show(frame.open_project(name), name, controls.last_used())


@st.fragment(run_every=1)
@plain_errors()
def _progress(name: str) -> None:
    if not (measured := quality.latest(name).value):
        return
    project = frame.open_project(name).project
    curves, figures = measured.curves, measured.quality
    if figures.advice.stop:
        st.success("You could stop here. The Quality page says why.")
    # The offer stands until it is taken, and comes again with more labels.
    labels = int((project.state().answers >= 0).sum())
    if figures.documents < min(ENOUGH_CHECKS, labels // LABELS_A_CHECK):
        about = "Read one random document in full, to measure the summaries without bias."
        if st.button("Time for a check", help=about, type="primary", width="stretch"):
            quality.open_check(project, name)
    if curves:
        st.caption(f"Measured against {curves.against}, on {curves.documents:,} documents")
        charts.show(charts.learning, curves, height=260)
        charts.show(charts.precision_recall, curves, height=170, legend=False)
    else:
        quality.too_few()
