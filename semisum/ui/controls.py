"""Controls for the settings that a project saves."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from semisum.errors import SemisumError
from semisum.methods import METHODS, find
from semisum.project import Project
from semisum.project.base import MAX_GUIDELINES
from semisum.summarizer import MAX_DESCRIPTION
from semisum.ui.messages import literal

T = TypeVar("T")

_NOTES = {
    "sentences": "",
    "none": " (ignores labels)",
    "whole documents": " (needs whole documents)",
}


def method(project: Project, live: bool = False) -> None:
    """A live session offers only the methods that learn from single answers."""
    current = project.method
    offered = [name for name, m in METHODS.items() if not live or m.learns_from == "sentences"]
    st.selectbox(
        "Method",
        list(dict.fromkeys([*offered, current])),
        format_func=lambda name: find(name).title + _NOTES[find(name).learns_from],
        width=190 if live and current in offered else 280,
        **_saved(project, "method"),
    )


def description(project: Project) -> None:
    st.text_input(
        "What are you after? (optional)",
        max_chars=MAX_DESCRIPTION,
        placeholder="costs, delays, risks",
        help="Sentences with these words rank higher, until your labels say otherwise.",
        **_saved(project, "description"),
    )


def summary_length(project: Project) -> None:
    st.number_input(
        "Summary sentences",
        min_value=1,
        width=150,
        **_saved(project, "summary_sentences"),
    )


def guidelines(project: Project) -> None:
    st.text_area(
        "Guidelines",
        max_chars=MAX_GUIDELINES,
        placeholder="What belongs in a summary? Every annotator sees this beside the text.",
        **_saved(project, "guidelines"),
    )


def used(document: str | None = None) -> None:
    """Tell the labeling component to take the keyboard back, and maybe to open a document."""
    st.session_state["controls"] = {"changes": last_used()["changes"] + 1, "document": document}


def last_used() -> dict[str, Any]:
    return dict(st.session_state.get("controls", {"changes": 0, "document": None}))


def save(project: Project, setting: str, value: object) -> None:
    used()
    try:
        setattr(project, setting, value)
    except SemisumError as error:
        st.toast(literal(str(error)), icon=":material/error:")


def _saved(project: Project, setting: str) -> dict[str, Any]:
    """The arguments that make a widget show this setting, and save it."""
    key = f"{setting} {project.id}"
    st.session_state[key] = getattr(project, setting)
    return {"key": key, "on_change": lambda: save(project, setting, st.session_state[key])}


def showing(name: str, value: T, choose: Callable[[T], object]) -> dict[str, Any]:
    """The arguments that make a widget show a value that other things can change too.

    Each value has a widget of its own. A click that is on its way carries every widget's value,
    and in the same widget an older one would count as a choice.
    """
    key = f"{name} {value!r}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: choose(st.session_state[key])}
