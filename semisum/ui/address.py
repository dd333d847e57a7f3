"""The project and the question that the page's address names."""

import streamlit as st

from semisum.project import home, questions
from semisum.project.demos import ACLSUM, ACLSUM_ASPECTS
from semisum.project.snapshot import Snapshot


def follow_aspect() -> None:
    """The name of an ACLSum aspect leads to its question, unless a project has that name."""
    name = st.query_params.get("project")
    if name in ACLSUM_ASPECTS and name not in home.projects():
        st.query_params.update(project=ACLSUM, question=ACLSUM_ASPECTS[name].capitalize())


def turned(snapshot: Snapshot) -> Snapshot:
    """To the question in the address. If that has been renamed, to the one that was open last."""
    last = st.session_state.setdefault("last question", {})
    key = last.get(snapshot.id)
    if name := st.query_params.get("question", "").strip():
        key = questions.key_of(snapshot.questions, name) or key
    snapshot = snapshot.of(key if key in snapshot.questions else None)
    last[snapshot.id] = snapshot.question
    return snapshot


def switch_question(name: str) -> None:
    st.query_params.pop("document", None)  # each question has its own place
    st.query_params["question"] = name


def next_question(snapshot: Snapshot) -> None:
    keys = list(snapshot.questions)
    following = keys[(keys.index(snapshot.question) + 1) % len(keys)]
    switch_question(snapshot.of(following).name)
