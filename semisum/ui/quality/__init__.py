"""The Quality page: how good is it, and can I stop?"""

import streamlit as st

from semisum.evaluation.curves import Curves
from semisum.evaluation.intervals import CONFIDENCE, Estimate
from semisum.learning.methods import find
from semisum.project.demos import DEMOS
from semisum.ui import controls, frame, meaning, questions
from semisum.ui.messages import plain_errors
from semisum.ui.quality import curves, figures, learned, measuring

HEIGHT = 320  # of a chart


@plain_errors()
def show() -> None:
    page = frame.begin_with_documents("Quality")
    name = page.name
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header("How good is it?", anchor=False)
        questions.choose(page)
        measuring.offer_spot_checks(page)
        measuring.offer_check(page)
        with st.popover("Options"), st.container(width=320):
            controls.own_length(page)
            controls.method(page)
    frame.way_out()
    meaning.status(page, redraw=True)
    controls.fragment(_report, run_every=1)(name, page.snapshot.question)
    learned.show(page.snapshot.ranking())
    if name in DEMOS:
        st.caption(DEMOS[name].about)


@plain_errors()
def _report(name: str, question: str) -> None:
    opened = frame.open_project(name)
    snapshot = opened.snapshot(question)
    measured, fresh, _ = measuring.latest(opened, snapshot)
    if not measured:
        return
    quality = measured.quality
    left, right = st.columns([3, 2], gap="large")
    with left:
        figures.headline(quality, snapshot.is_automatic)
    with right:
        st.subheader("You can stop" if quality.advice.stop else "Keep labeling", anchor=False)
        anyway = "" if quality.advice.stop else " If the figures are good enough, stop anyway."
        st.write(quality.advice.reason + anyway)
        st.caption("These figures have every answer." if fresh else "Measuring the latest answers…")
    if measured.curves:
        _curves(measured.curves)
    else:
        curves.too_few()
    figures.of_checks(quality, snapshot.is_automatic, find(snapshot.fit_settings.method).has_cem)


def _curves(measured: Curves) -> None:
    model = measured.lines["model"]
    latest = Estimate(model.average_precision[-1], model.intervals[-1])
    st.write(
        f"Average precision is **{latest.as_number()}, {curves.source(measured)}.** "
        f"{curves.caveat(measured)}"
    )
    left, right = st.columns(2, gap="large")
    with left:
        curves.show(curves.learning, measured, HEIGHT)
        st.caption(
            f"Your {measured.labels[-1]:,} labels, replayed in the order you gave them, as a share "
            f"of all {measured.sentences:,} sentences. Average precision is 1 if every wanted "
            f"sentence ranks first in its document. The bands are {CONFIDENCE:.0%} intervals."
        )
    with right:
        curves.show(curves.precision_recall, measured, HEIGHT)
        st.caption(
            "As summaries grow from one sentence: the share of their sentences that is wanted, "
            "against the share of wanted sentences that they hold. Lead takes each document's "
            "first sentences."
        )
