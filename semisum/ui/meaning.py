"""How far the encoder has read, for the pages other than Label."""

import streamlit as st

from semisum.ui import controls, frame
from semisum.ui.page import Page


def status(page: Page, redraw: bool = False) -> None:
    """With `redraw`, the page is drawn again when meaning joins, because its scores change."""
    opened = frame.open_project(page.name)
    had_meaning = page.snapshot.waits_for_encoder
    is_coming = not had_meaning and (opened.reading.is_running or opened.reading.has_meaning)

    def show() -> None:
        reading = opened.reading
        if redraw and reading.has_meaning and not had_meaning:
            st.rerun()
        if reading.status:
            st.text(reading.status)

    controls.fragment(show, run_every=1 if is_coming else None)()
