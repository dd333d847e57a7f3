"""The figures to quote, in sentences."""

import pandas as pd
import streamlit as st

from semisum.evaluation.automatic import Automatic
from semisum.evaluation.intervals import CONFIDENCE, Estimate, Interval
from semisum.evaluation.lots import ROUND
from semisum.evaluation.quality import Quality
from semisum.formats.summaries.parts import counted
from semisum.ui.quality.curves import listed

MIN_CHECKS = 2  # with picks; one has no interval


def headline(quality: Quality, is_automatic: bool) -> None:
    """For the length that the question has, if there is a figure for that."""
    recall = _estimate(quality.fixed.recall, quality.fixed.recall_interval)
    if not is_automatic and recall and quality.with_picks >= MIN_CHECKS:
        summary = f"A {quality.fixed_sentences}-sentence summary"
        st.subheader(f"{summary} holds {recall.as_share()} of what you would pick", anchor=False)
        st.caption(f"On {quality.with_picks} check documents, with a {CONFIDENCE:.0%} interval.")
        if quality.automatic and quality.spot_checks and quality.automatic.precision:
            st.write(f"At the automatic length: {quality.automatic}")
    elif quality.automatic and quality.automatic.precision:
        _automatic(quality, quality.automatic, quality.automatic.precision, is_automatic)
    else:
        st.subheader("No figure to quote yet", anchor=False)
        st.write(_missing(quality))


def _automatic(quality: Quality, figures: Automatic, precision: Estimate, is_shown: bool) -> None:
    st.subheader(f"About {precision.as_share()} of what it finds is wanted", anchor=False)
    if figures.recall:
        st.write(f"About **{figures.recall.rest().as_share()}** of what you want is missed.")
    else:
        st.write("Further spot checks tell how much is missed.")
    counts = {"spot check": quality.spot_checks, "check document": quality.documents}
    where = "" if is_shown else " To see those, choose the automatic length on Summaries."
    st.caption(
        f"From {listed(counts)}, with {CONFIDENCE:.0%} intervals, for the "
        f"{counted(figures.sentences, 'sentence')} of the automatic summaries.{where}"
    )


def _missing(quality: Quality) -> str:
    if quality.automatic and not quality.automatic.sentences:
        return "The automatic summaries are empty. Describe what you want, or label some of it."
    if quality.spot_checks:
        return "Too few of your spot checks are about today's summaries. A few more give a figure."
    return (
        f"Suggested sentences are too hard to be a fair test. {ROUND} **spot checks**, drawn by "
        "lot, give a figure in about two minutes."
    )


def of_checks(quality: Quality, is_automatic: bool, has_cem: bool) -> None:
    if not (quality.documents or quality.left_out):
        return
    st.header("On the check documents", anchor=False)
    st.write(
        f"You have checked {counted(quality.documents, 'document')}. Average precision is of "
        f"the {quality.with_picks} in which you picked some sentences, and needs {MIN_CHECKS}. "
        "All count towards the figures of the automatic summaries."
    )
    if quality.left_out:
        st.caption(
            f"Checks left out: {quality.left_out}. A copy of each, or a document of its group, "
            "has labels that train the model."
        )
    if quality.with_picks >= MIN_CHECKS:
        _table(quality, is_automatic, has_cem)
    if quality.unlabeled_gain:
        st.write(f"Is the unlabeled text helping? {_helping(quality.unlabeled_gain)}")


def _table(quality: Quality, is_automatic: bool, has_cem: bool) -> None:
    systems = {"The model": quality.fixed}
    if has_cem:
        systems["Without unlabeled text"] = quality.without_unlabeled
    systems["Lead"] = quality.lead
    rows: dict[str, dict[str, str]] = {name: {} for name in systems}
    held = f"Your picks in {counted(quality.fixed_sentences, 'sentence')}"
    for name, figures in systems.items():
        if precision := _estimate(figures.average_precision, figures.interval):
            rows[name]["Average precision"] = precision.as_number()
        if not is_automatic and (recall := _estimate(figures.recall, figures.recall_interval)):
            rows[name][held] = recall.as_share()
    st.table(pd.DataFrame(rows).T)


def _estimate(mean: float | None, interval: Interval | None) -> Estimate | None:
    return None if mean is None or interval is None else Estimate(mean, interval)


def _helping(gain: Estimate) -> str:
    low, high = gain.interval
    if low > 0:
        verdict = "Yes."
    elif high < 0:
        verdict = "No, it harms."
    else:
        verdict = "The checks cannot tell."
    change = f"{gain.mean:+.3f} ({low:+.3f} to {high:+.3f})"
    return f"**{verdict}** It changes average precision by {change}."
