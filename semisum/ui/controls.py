"""Controls for the settings that a project saves."""

import math
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import streamlit as st

from semisum.learning.methods import METHODS, find
from semisum.learning.selection import MAX_REACH
from semisum.learning.summarizer import MAX_DESCRIPTION
from semisum.meaning import names
from semisum.project.file import ProjectFile
from semisum.project.settings import (
    DESCRIPTION,
    ENCODER,
    GUIDELINES,
    MAX_GUIDELINES,
    METHOD,
    REACH,
    SUMMARY_SENTENCES,
    Setting,
)
from semisum.ui.messages import toasted_errors
from semisum.ui.page import Page

T = TypeVar("T")
P = ParamSpec("P")

PER_PAGE = 20
PROJECT = "chosen project"  # in the session: the name of the one that was last drawn or chosen
_ENCODERS = {
    names.AUTO: "By the documents' language",
    names.ENGLISH: "English (a download of 90 MB)",
    names.MULTILINGUAL: "Fifty languages (a download of 480 MB)",
    names.NONE: "None: words alone",
}
_NOTES = {
    "sentences": "",
    "none": " (ignores labels)",
    "whole documents": " (needs whole documents)",
}


def method(page: Page, live: bool = False) -> None:
    """A live session offers only the methods that learn from single answers."""
    current = page.snapshot.setting(METHOD)
    offered = [name for name, m in METHODS.items() if not live or m.learns_from == "sentences"]
    st.selectbox(
        "Method",
        list(dict.fromkeys([*offered, current])),
        format_func=lambda name: find(name).title + _NOTES[find(name).learns_from],
        width=280,
        **_saved(page, METHOD),
    )


def description(page: Page) -> None:
    st.text_input(
        "What are you looking for?",
        max_chars=MAX_DESCRIPTION,
        placeholder="Just a summary",
        help="Describe it, or paste an example. Sentences that mean this rank higher, until your "
        "labels say otherwise.",
        **_saved(page, DESCRIPTION),
    )


def encoder(page: Page) -> None:
    """Only these are offered: whoever can open the page must not make the server fetch others."""
    current = page.snapshot.setting(ENCODER)
    file = page.project.file
    st.selectbox(
        "Meaning",
        list(dict.fromkeys([*_ENCODERS, current or names.NONE])),
        format_func=lambda name: _ENCODERS.get(name, name),
        help="A small model finds sentences that say the same in other words. It is downloaded "
        "once, and runs on this machine.",
        **showing("encoder", current or names.NONE, lambda name: save(file, ENCODER, name)),
    )


def summary_length(page: Page) -> None:
    st.number_input(
        "Summary sentences",
        min_value=1,
        width=150,
        **_saved(page, SUMMARY_SENTENCES),
    )


def own_length(page: Page) -> None:
    """The slider of an automatic length, or else the number of sentences."""
    if not page.snapshot.is_automatic:
        summary_length(page)
        return
    st.select_slider(
        "Read less, or miss less",
        range(-MAX_REACH, MAX_REACH + 1),
        format_func=_reach_name,
        width=190,
        **_saved(page, REACH),
    )


def _reach_name(reach: int) -> str:
    if reach == 0:
        return "Balanced"
    return f"{'Miss' if reach > 0 else 'Read'} less {abs(reach)}"


def guidelines(page: Page) -> None:
    st.text_area(
        "Guidelines",
        max_chars=MAX_GUIDELINES,
        placeholder="What belongs in a summary? Every annotator sees this beside the text.",
        **_saved(page, GUIDELINES),
    )


def show_guidelines(page: Page) -> None:
    if text := page.snapshot.setting(GUIDELINES):
        with st.expander("Guidelines", expanded=True):
            st.text(text)


def one_page(items: Sequence[T], **box: Any) -> Sequence[T]:
    """Of a long list, with a box to choose another."""
    pages = math.ceil(len(items) / PER_PAGE)
    number = 1
    if pages > 1:
        number = st.number_input(f"Page, of {pages:,}", 1, pages, width=150, **box)
    first = (number - 1) * PER_PAGE
    return items[first : first + PER_PAGE]


def used(document: str | None = None) -> None:
    """The page is then drawn again. The labeler takes the keys back, and opens the document."""
    st.session_state["controls"] = {"changes": last_used()["changes"] + 1, "document": document}


def last_used() -> dict[str, Any]:
    return dict(st.session_state.get("controls", {"changes": 0, "document": None}))


def fragment(draw: Callable[P, None], run_every: float | None = None) -> Callable[P, None]:
    """A part of a page that is drawn again on its own, unless a control has been used.

    Streamlit can send a control's new value with a fragment's message, and then runs only that.
    """

    def start(*args: P.args, **kwargs: P.kwargs) -> None:
        changes = last_used()["changes"]

        @wraps(draw)  # Streamlit tells fragments apart by their names
        def run() -> None:
            if last_used()["changes"] != changes:
                _restore_project()
                st.rerun()
            draw(*args, **kwargs)

        st.fragment(run, run_every=run_every)()

    return start


def _restore_project() -> None:
    """A fragment's message can have the address from before a change of project."""
    chosen = st.session_state[PROJECT]
    if st.query_params.get("project", chosen) != chosen:
        st.query_params.from_dict({"project": chosen})


@toasted_errors()
def save(file: ProjectFile, setting: Setting[T], value: T, question: str | None = None) -> None:
    used()
    file.set(setting, value, question)


def _saved(page: Page, setting: Setting[Any]) -> dict[str, Any]:
    """The arguments that make a widget show this setting, and save it."""
    file = page.project.file
    question = page.snapshot.question
    key = f"{setting.name} {page.snapshot.id} {question}"
    st.session_state[key] = page.snapshot.setting(setting)
    return {"key": key, "on_change": lambda: save(file, setting, st.session_state[key], question)}


def in_address(key: str) -> dict[str, Any]:
    """The arguments that keep a widget's value in the address, so that Back returns to it."""
    return {"key": key, "bind": "query-params"}


def views(label: str, names: list[str], key: str) -> str:
    """A row of tabs. The first is the default, and the address keeps any other."""
    chosen: str = st.segmented_control(
        label,
        names,
        default=names[0],
        required=True,
        label_visibility="collapsed",
        **in_address(key),
    )
    return chosen


def showing(name: str, value: T, choose: Callable[[T], object]) -> dict[str, Any]:
    """The arguments that make a widget show a value that other things can change too.

    Each value has a widget of its own. A click that is on its way carries every widget's value,
    and in the same widget an older one would count as a choice.
    """
    key = f"{name} {value!r}"
    st.session_state[key] = value

    def on_change() -> None:
        # Streamlit also calls this for a widget that has just gone, with the value that it had.
        nonlocal value
        if st.session_state[key] != value:
            value = st.session_state[key]
            used()
            choose(value)

    return {"key": key, "on_change": on_change}
