"""The page of spot checks. It has no curves and no settings: they would only distract."""

import streamlit as st

from semisum.project.settings import DESCRIPTION
from semisum.ui import controls, frame, labeler
from semisum.ui.labeler import spots
from semisum.ui.messages import plain_errors


@plain_errors()
def show() -> None:
    page = frame.begin_with_documents(frame.SPOT_CHECKS)
    # In the address, so that a reload, or Back from the figures, starts no further round.
    if not st.query_params.get("until", "").isdecimal():
        st.query_params["until"] = str(spots.end_of_round(page.snapshot))
    until = max(1, int(st.query_params["until"]))
    st.text(f"Looking for: {page.snapshot.setting(DESCRIPTION) or 'a summary'}")
    document, beside = st.columns([3, 1])
    with document, st.container():
        _checker(page.name, page.snapshot.question, until, page.place)
    with beside:
        controls.show_guidelines(page)


@controls.fragment
@plain_errors()
def _checker(name: str, question: str, until: int, place: dict[str, str]) -> None:
    if labeler.show(frame.open_project(name), name, question, controls.last_used(), until):
        frame.go_to(frame.PAGES["Quality"], place)
    frame.way_out()
