"""Which question is open in this browser.

The session knows, and the labeling component copies it to the address. Streamlit does not see
that, and can send the old address again. So an address counts only until the session knows, and
after Back or Forward, when Streamlit has read it anew.
"""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from semisum.project import home, questions
from semisum.project.demos import ACLSUM, ACLSUM_ASPECTS
from semisum.project.snapshot import Snapshot


def follow_aspect() -> None:
    """The name of an ACLSum aspect leads to its question, unless a project has that name."""
    name = st.query_params.get("project")
    if name in ACLSUM_ASPECTS and name not in home.projects():
        st.query_params.update(project=ACLSUM, question=ACLSUM_ASPECTS[name])


def follow_link(snapshot: Snapshot) -> None:
    key = questions.key_of(snapshot.questions, st.query_params.get("question", ""))
    if key and (snapshot.id not in _open() or _is_from_history()):
        switch(snapshot.id, key)


def _is_from_history() -> bool:
    """Streamlit does not promise this attribute, and no page should fail without it."""
    return bool(getattr(get_script_run_ctx(), "is_history_navigation", False))


def turned(snapshot: Snapshot) -> Snapshot:
    key = _open().get(snapshot.id)
    return snapshot.of(key if key in snapshot.questions else None)


def switch(project: str, question: str) -> None:
    """By the project's id and the question's key."""
    _open()[project] = question


def switch_to_next(snapshot: Snapshot) -> None:
    keys = list(snapshot.questions)
    following = (keys.index(turned(snapshot).question) + 1) % len(keys)
    switch(snapshot.id, keys[following])


def _open() -> dict[str, str]:
    keys: dict[str, str] = st.session_state.setdefault("open questions", {})
    return keys
