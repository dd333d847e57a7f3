"""The Quality page: how good is it, and can I stop?"""

import pandas as pd
import streamlit as st

from semisum.evaluation.curves import FOLDS, MIN_CHECKS, MIN_DOCUMENTS, Curves
from semisum.evaluation.intervals import Interval
from semisum.evaluation.quality import CONFIDENCE, ENOUGH_CHECKS, Difference, Quality
from semisum.project.demos import DEMOS
from semisum.project.snapshot import Snapshot
from semisum.ui import access, charts, controls, frame, learned, meaning, questions
from semisum.ui.background import Result
from semisum.ui.messages import literal, plain_errors
from semisum.ui.open_project import Measured, OpenProject
from semisum.ui.page import Page


@plain_errors()
def show() -> None:
    page = frame.begin_with_documents("Quality")
    name = page.name
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header("How good is it?", anchor=False)
        questions.choose(page)
        controls.method(page)
        controls.summary_length(page)
        if st.button("Check a document", type="primary"):
            open_check(page)
    meaning.status(page, redraw=True)
    _report(name, page.snapshot.question)
    learned.show(page.snapshot.ranking())
    if name in DEMOS:
        st.caption(DEMOS[name].about)


def open_check(page: Page) -> None:
    if document := page.project.file.draw_check(access.annotator(), page.snapshot.question):
        controls.used(document)
        st.switch_page(frame.PAGES["Label"], query_params=page.place | {"document": document})
    st.toast("No document is left that can be drawn without bias. Add more documents.")


def latest(opened: OpenProject, snapshot: Snapshot) -> Result[Measured | None]:
    """The newest measurements that are ready. Where there are none, the page says why."""
    result = opened.measured(snapshot)
    if result.problem:
        st.error(f"The quality could not be measured: {literal(result.problem)}")
        return result._replace(value=None)
    if not result.value:
        st.caption("Measuring…")
    return result


def too_few() -> None:
    st.info(
        f"Too few labels to tell. The curves appear when {MIN_DOCUMENTS} documents each have "
        "a sentence that is in and one that is out."
    )


@st.fragment(run_every=1)
@plain_errors()
def _report(name: str, question: str) -> None:
    opened = frame.open_project(name)
    measured, fresh, _ = latest(opened, opened.snapshot(question))
    if not measured:
        return
    curves = measured.curves
    quality = measured.quality
    st.caption("These figures have every label." if fresh else "Measuring the latest labels…")
    left, right = st.columns(2, gap="large")
    with left:
        _checks(quality)
        if quality.left_out:
            st.caption(
                f"Checks left out: {quality.left_out}. A copy of each, or a document of its group, "
                "has labels that train the model."
            )
    with right:
        st.subheader("You can stop" if quality.advice.stop else "Keep labeling", anchor=False)
        st.write(quality.advice.reason)
        if quality.unlabeled_gain:
            st.subheader("Is the unlabeled text helping?", anchor=False)
            st.write(_helping(quality.unlabeled_gain))
    if curves:
        _curves(curves)
    else:
        too_few()


def _checks(quality: Quality) -> None:
    if not quality.recall_interval or quality.documents < MIN_CHECKS:
        st.subheader("No figure to quote yet", anchor=False)
        st.write(
            "Suggested sentences are too hard to be a fair test. **Check a document**: one is "
            "drawn at random for you to read in full. Two give a first figure, and "
            f"{ENOUGH_CHECKS} a fair one. You have {quality.documents}."
        )
        return
    low, high = quality.recall_interval
    st.subheader(
        f"A {quality.sentences}-sentence summary holds {100 * low:.0f} to {high:.0%} "
        "of what you would pick",
        anchor=False,
    )
    rows = {
        name: {
            "Your picks held": _with(figures.recall, figures.recall_interval, ".0%"),
            "Average precision": _with(figures.average_precision, figures.interval, ".2f"),
        }
        for name, figures in (
            ("The model", quality),
            ("Without unlabeled text", quality.without_unlabeled),
            ("Lead", quality.lead),
        )
    }
    st.table(pd.DataFrame(rows).T)
    st.caption(
        f"On {quality.documents} check documents, with {CONFIDENCE:.0%} intervals. More checks "
        "narrow them. Where you pick more sentences than a summary has, it cannot hold them all."
    )


def _with(value: float | None, interval: Interval | None, format: str) -> str:
    return "{0:{f}} ({1:{f}} to {2:{f}})".format(value, *(interval or ()), f=format)


def _helping(gain: Difference) -> str:
    low, high = gain.interval
    if low > 0:
        verdict = "Yes."
    elif high < 0:
        verdict = "No, it harms."
    else:
        verdict = "The checks cannot tell."
    return f"**{verdict}** It changes average precision by {_with(*gain, '+.3f')}."


def _curves(curves: Curves) -> None:
    st.divider()
    st.write(_method(curves))
    for column, (line, title) in zip(st.columns(4), charts.names(curves).items(), strict=True):
        column.metric(title, f"{curves.lines[line].average_precision[-1]:.3f}")
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Average precision against labeled ratio", anchor=False)
        charts.show(charts.learning, curves, height=330)
        st.caption(
            "Your labels, replayed in the order you gave them, as a share of all "
            f"{curves.sentences:,} sentences. 1 means that every wanted sentence ranks first."
        )
    with right:
        st.subheader("Precision and recall", anchor=False)
        charts.show(charts.precision_recall, curves, height=330)
        st.caption(
            "As summaries grow: the share of their sentences that is wanted, against the share "
            "of wanted sentences that they hold. Lead takes each document's first sentences."
        )


def _method(curves: Curves) -> str:
    start = f"Average precision with your {curves.labels[-1]:,} labels"
    if curves.against == "check documents":
        return f"{start}, **measured on {curves.documents:,} check documents**."
    if curves.against == "references":
        return (
            f"{start}, **measured against references**: the reference extracts of "
            f"{curves.documents:,} documents that you have not labeled."
        )
    return (
        f"{start}, **cross-validated by document over your own labels** ({FOLDS} folds, "
        f"{curves.documents:,} documents). Only labeled sentences are ranked, and they are few and "
        "hard, so compare the lines with each other and with Random."
    )
