"""Keeping others' answers from someone whose own are still to come."""

import numpy as np
import streamlit as st

from semisum.core.arrays import Array
from semisum.core.names import identity
from semisum.formats.summaries.parts import counted
from semisum.project.review import revealed_by
from semisum.project.settings import OVERLAP
from semisum.project.snapshot import Snapshot
from semisum.ui import access, controls, frame
from semisum.ui.page import Page


def withheld(page: Page, questions: list[Snapshot]) -> Array:
    """A mask of the documents to leave off this page. It says so, and offers to show them.

    Nothing tells a reviewer from an annotator who has yet to begin, so both have to ask.
    """
    annotator = access.annotator()
    hidden: Array = np.logical_or.reduce([each.assignment(annotator).hidden for each in questions])
    if not hidden.any():
        return hidden
    # Not in the widget, which forgets it on another page, nor in an address that can be passed on.
    choices: dict[tuple[str, str], bool] = st.session_state.setdefault("unblinded", {})
    whose = page.snapshot.id, identity(annotator)
    is_shown = choices.get(whose, False)

    def choose(shown: bool) -> None:
        choices[whose] = shown

    documents = counted(int(hidden.sum()), "shared document")
    with st.container(horizontal=True, vertical_alignment="center"):
        label = f"Show {documents} where others have answered before you"
        st.toggle(label, **controls.showing(f"unblind {whose}", is_shown, choose))
        st.caption("Do so to settle or export. If you label there later, it will not be blind.")
    return np.zeros_like(hidden) if is_shown else hidden


def overlap(page: Page) -> None:
    """A change that would reveal anything waits for a confirmation."""
    current = page.snapshot.setting(OVERLAP)
    file = page.project.file
    visit = frame.this_visit()

    def save(share: float) -> None:
        visit.pop("overlap", None)
        controls.save(file, OVERLAP, share)

    def propose() -> None:
        share = st.session_state["overlap"]
        visit["overlap"] = share
        # A callback runs long after its page was drawn, and others may have labeled since.
        if not revealed_by(file.snapshot(), share):
            save(share)

    share = visit.get("overlap", current)
    st.session_state["overlap"] = share
    st.slider(
        "Documents that every annotator labels, to measure agreement",
        0.0,
        1.0,
        step=0.05,
        format="percent",
        help="They get the same sentences, and see nothing of each other's answers. Lowering it "
        "reveals those. Raising it adds documents whose answers they may have seen.",
        key="overlap",
        on_change=propose,
    )
    if "overlap" not in visit:
        return
    st.warning(
        f"At {share:.0%}, annotators will see others' answers in shared documents that they have "
        "not finished. Their later answers there would not be blind."
    )
    counts = revealed_by(page.snapshot, share).items()
    st.text("Documents revealed to " + ", ".join(f"{name}: {count:,}" for name, count in counts))
    with st.container(horizontal=True):
        st.button("Change it and reveal them", on_click=save, args=[share])
        st.button(f"Keep {current:.0%}", on_click=save, args=[current])
