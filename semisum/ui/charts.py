"""A session's two curves, and the look that all charts share."""

from collections.abc import Callable
from functools import lru_cache

import plotly.graph_objects as go
import streamlit as st

from semisum.core.arrays import Array
from semisum.evaluation.curves import Curves
from semisum.learning.methods import find
from semisum.ui.styles import style

Chart = Callable[[Curves], go.Figure]


def names(curves: Curves) -> dict[str, str]:
    return {
        "model": find(curves.method).title,
        "supervised": "Without unlabeled text",
        "lead": "Lead",
        "random": "Random",
    }


def learning(curves: Curves) -> go.Figure:
    ratios = [count / curves.sentences for count in curves.labels]
    traces = [
        go.Scatter(
            x=ratios,
            y=curves.lines[line].average_precision,
            customdata=curves.labels,
            name=name,
            mode="lines+markers",
            marker_size=5,
            line=style(name),
            hovertemplate="%{y:.3f} with %{customdata} labels",
        )
        for line, name in names(curves).items()
    ]
    chart = figure(traces, "Labeled ratio", "Average precision").update_xaxes(tickformat=".2~%")
    return chart if ratios[-1] else chart.update_xaxes(range=[-0.0005, 0.01])


def precision_recall(curves: Curves) -> go.Figure:
    lines = {name: curves.lines[line] for line, name in names(curves).items()}
    return precision_lines({name: (line.precision, line.recall) for name, line in lines.items()})


def precision_lines(lines: dict[str, tuple[Array, Array]]) -> go.Figure:
    traces = [
        go.Scatter(
            x=recall.tolist(),
            y=precision.tolist(),
            name=name,
            mode="lines",
            line=style(name),
            hovertemplate="precision %{y:.2f} at recall %{x:.2f}",
        )
        for name, (precision, recall) in lines.items()
    ]
    chart = figure(traces, "Recall", "Precision")
    return chart.update_xaxes(range=[0, 1.02]).update_yaxes(rangemode="tozero")


def figure(traces: list[go.Scatter], x: str, y: str) -> go.Figure:
    axis = {"fixedrange": True, "title_standoff": 6, "title_font_size": 13}
    layout = {
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom"},
        "xaxis": axis | {"title_text": x},
        "yaxis": axis | {"title_text": y},
    }
    return go.Figure(traces, layout)


def show(chart: Chart, curves: Curves, height: int, legend: bool = True) -> None:
    drawn = _drawn(chart, curves, legend)
    st.plotly_chart(drawn, key=chart.__name__, height=height, config={"displayModeBar": False})


@lru_cache(maxsize=8)
def _drawn(chart: Chart, curves: Curves, legend: bool) -> go.Figure:
    """Pages ask every second, and building a figure takes as long as a fit."""
    return chart(curves).update_layout(showlegend=legend)
