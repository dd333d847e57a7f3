"""The curves beside the Label page's document."""

from functools import partial

import streamlit as st

from semisum.core.labels import is_label
from semisum.ui import controls, frame
from semisum.ui.messages import plain_errors
from semisum.ui.page import Page
from semisum.ui.quality import curves, measuring

WORTH_MEASURING = 30  # labels


@partial(controls.fragment, run_every=1)
@plain_errors()
def show(name: str, question: str) -> None:
    opened = frame.open_project(name)
    snapshot = opened.snapshot(question)
    measured = measuring.latest(opened, snapshot).value
    if not measured:
        return
    if measured.curves:
        st.caption(curves.source(measured.curves).capitalize())
        curves.show(curves.learning, measured.curves, height=300)
        curves.show(curves.precision_recall, measured.curves, height=180, legend=False)
    else:
        curves.too_few()
    quality = measured.quality
    has_figure = quality.precision is not None or quality.average_precision is not None
    if quality.advice.stop:
        st.success("You could stop here. Quality says why.")
    elif not has_figure and is_label(snapshot.answers.training).sum() >= WORTH_MEASURING:
        measuring.offer_spot_checks(Page(name, opened.project, snapshot))
    frame.way_out()
