"""The newest measurements, and the ways to ask the user for more evidence."""

import streamlit as st

from semisum.project.snapshot import Snapshot
from semisum.ui import access, controls, frame
from semisum.ui.background import Result
from semisum.ui.labeler import spots
from semisum.ui.messages import literal
from semisum.ui.open_project import Measured, OpenProject
from semisum.ui.page import Page


def latest(opened: OpenProject, snapshot: Snapshot) -> Result[Measured | None]:
    """Where none is ready, the page says why."""
    result = opened.measured(snapshot)
    if result.problem:
        st.error(f"The quality could not be measured: {literal(result.problem)}")
        return result._replace(value=None)
    if not result.value:
        st.caption("Measuring…")
    return result


def offer_spot_checks(page: Page) -> None:
    done = spots.answered(page.snapshot)
    until = spots.end_of_round(page.snapshot)
    label = f"Spot-check {until - done} {'more' if done else 'sentences'}"
    about = "Sentences drawn by lot, which you answer blind. It takes about two minutes."
    if st.button(label, "spot checks", about, type="primary"):
        frame.go_to(frame.SPOT_CHECKS_FILE, page.place | {"until": str(until)})


def offer_check(page: Page) -> None:
    about = "Read one random document in full. That suits short documents."
    if not st.button("Check a document", help=about):
        return
    if document := page.project.file.draw_check(access.annotator(), page.snapshot.question):
        controls.used(document)
        frame.go_to(frame.PAGES["Label"], page.place | {"document": document})
    else:
        st.toast("No document is left that can be drawn without bias. Add more documents.")
