"""A session's two curves, and the words that say what they were measured on."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from semisum.evaluation.curves import MIN_OF_EACH, Curves
from semisum.formats.summaries.parts import counted
from semisum.ui import charts
from semisum.ui.styles import LEAD, RANDOM, Look, look_of

Chart = Callable[[Curves], go.Figure]


def looks(curves: Curves) -> dict[str, Look]:
    model = look_of(curves.method)
    unaided = model.without_cem("Without unlabeled text")
    every = {"model": model, "supervised": unaided, "lead": LEAD, "random": RANDOM}
    own = {line: every[line] for line in curves.lines}
    return {line: look for line, look in own.items() if line == "model" or look != model}


def learning(curves: Curves) -> go.Figure:
    ratios = [count / curves.sentences for count in curves.labels]
    low, high = np.transpose(curves.lines["model"].intervals)
    traces = [charts.band(look_of(curves.method), ratios, low, high)]
    for line, look in looks(curves).items():
        precisions = curves.lines[line].average_precision
        traces.append(charts.learning_line(look, ratios, precisions, curves.labels))
    chart = charts.figure(traces, "Labeled ratio", "Average precision")
    chart.update_xaxes(tickformat=".3~p").update_yaxes(rangemode="tozero")
    return chart if ratios[-1] else chart.update_xaxes(range=[-0.0005, 0.01])


def precision_recall(curves: Curves) -> go.Figure:
    model = curves.lines["model"]
    low = model.precision - model.precision_margin
    high = model.precision + model.precision_margin
    traces = [charts.band(look_of(curves.method), model.recall, low, high)]
    for name, look in looks(curves).items():
        line = curves.lines[name]
        traces.append(charts.precision_line(look, line.precision, line.recall))
    return charts.precision_figure(traces)


def show(chart: Chart, curves: Curves, height: int, legend: bool = True) -> None:
    drawn = _drawn(chart, curves, legend)
    st.plotly_chart(drawn, key=chart.__name__, height=height, config={"displayModeBar": False})


@lru_cache(maxsize=8)
def _drawn(chart: Chart, curves: Curves, legend: bool) -> go.Figure:
    """Pages ask every second, and building a figure takes as long as a fit."""
    return chart(curves).update_layout(showlegend=legend)


def source(curves: Curves) -> str:
    """In a few words."""
    if curves.against == "check documents":
        return f"measured on {curves.documents:,} check documents"
    if curves.against == "references":
        return f"measured against references, on {curves.documents:,} documents"
    counts = {"label": curves.labels[-1], "spot check": curves.spot_checks, "check": curves.checks}
    return f"estimated from your {listed(counts)}"


def listed(counts: dict[str, int]) -> str:
    """As in "3 labels, 2 spot checks and 1 check", without those of which there are none."""
    parts = [counted(count, noun) for noun, count in counts.items() if count]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def caveat(curves: Curves) -> str:
    if curves.against == "check documents":
        return "You read them in full, and the model has not learned from them."
    if curves.against == "references":
        return "Those are someone else's picks. If your taste differs, the curve can fall."
    return (
        "Each answer is judged by a model that has not seen it, and the other sentences are "
        "guessed from their scores. The guesses lean towards the model, so small gaps between "
        "lines prove nothing. Spot checks narrow the band."
    )


def too_few() -> None:
    st.info(
        f"The curves appear once you have said yes to {MIN_OF_EACH} sentences, and no to "
        f"{MIN_OF_EACH}."
    )
