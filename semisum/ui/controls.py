"""Controls for the settings that a project saves."""

from typing import Any

import streamlit as st

from semisum.errors import SemisumError
from semisum.methods import METHODS, find
from semisum.project import Project
from semisum.project.base import MAX_GUIDELINES
from semisum.summarizer import MAX_DESCRIPTION
from semisum.ui.messages import literal

_NOTES = {
    "sentences": "",
    "none": " (ignores labels)",
    "whole documents": " (needs whole documents)",
}


def method(project: Project, live: bool = False) -> None:
    """A live session offers only the methods that learn from single answers."""
    st.session_state["method"] = current = project.method
    offered = [name for name, m in METHODS.items() if not live or m.learns_from == "sentences"]
    st.selectbox(
        "Method",
        list(dict.fromkeys([*offered, current])),
        key="method",
        format_func=lambda name: find(name).title + _NOTES[find(name).learns_from],
        on_change=_save,
        args=[project, "method"],
        width=190 if live and current in offered else 280,
    )


def description(project: Project) -> None:
    st.session_state["description"] = project.description
    st.text_input(
        "What are you after? (optional)",
        key="description",
        max_chars=MAX_DESCRIPTION,
        placeholder="costs, delays, risks",
        help="Sentences with these words rank higher, until your labels say otherwise.",
        on_change=_save,
        args=[project, "description"],
    )


def summary_length(project: Project) -> None:
    st.session_state["summary_sentences"] = project.summary_sentences
    st.number_input(
        "Summary sentences",
        min_value=1,
        key="summary_sentences",
        on_change=_save,
        args=[project, "summary_sentences"],
        width=150,
    )


def guidelines(project: Project) -> None:
    st.session_state["guidelines"] = project.guidelines
    st.text_area(
        "Guidelines",
        key="guidelines",
        max_chars=MAX_GUIDELINES,
        placeholder="What belongs in a summary? Every annotator sees this beside the text.",
        on_change=_save,
        args=[project, "guidelines"],
    )


def overlap(project: Project) -> None:
    st.session_state["overlap"] = project.overlap
    st.slider(
        "Documents that every annotator labels, to measure agreement",
        0.0,
        1.0,
        step=0.05,
        format="percent",
        key="overlap",
        help="They get the same sentences, and see nothing of each other's answers.",
        on_change=_save,
        args=[project, "overlap"],
    )


def used(document: str | None = None) -> None:
    """Tell the labeling component to take the keyboard back, and maybe to open a document."""
    st.session_state["controls"] = {"changes": last_used()["changes"] + 1, "document": document}


def last_used() -> dict[str, Any]:
    return dict(st.session_state.get("controls", {"changes": 0, "document": None}))


def _save(project: Project, setting: str) -> None:
    used()
    try:
        setattr(project, setting, st.session_state[setting])
    except SemisumError as error:
        st.toast(literal(str(error)), icon=":material/error:")
