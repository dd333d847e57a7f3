"""The look that all charts share, and their two kinds of line."""

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from semisum.ui.styles import Look


def learning_line(look: Look, x: ArrayLike, y: ArrayLike, labels: ArrayLike) -> go.Scatter:
    hover = "%{y:.3f} with %{customdata:,.0f} labels"
    return _line(look, x, y, hover).update(customdata=labels, mode="lines+markers", marker_size=5)


def precision_line(look: Look, precision: ArrayLike, recall: ArrayLike) -> go.Scatter:
    return _line(look, recall, precision, "precision %{y:.2f} at recall %{x:.2f}")


def _line(look: Look, x: ArrayLike, y: ArrayLike, hover: str) -> go.Scatter:
    return go.Scatter(
        x=np.asarray(x).tolist(),
        y=np.asarray(y).tolist(),
        name=look.name,
        legendgroup=look.name,
        mode="lines",
        line=look.line,
        hovertemplate=hover,
    )


def band(look: Look, x: ArrayLike, low: ArrayLike, high: ArrayLike) -> go.Scatter:
    """It runs along its top, and back along its bottom."""
    return go.Scatter(
        x=np.append(x, np.flip(x)).tolist(),
        y=np.append(high, np.flip(low)).clip(0, 1).tolist(),
        mode="lines",
        line={"color": look.colour, "width": 2},  # so that the band of a single point shows
        fill="toself",
        fillcolor=look.colour,
        opacity=0.16,
        hoverinfo="skip",
        legendgroup=look.name,
        showlegend=False,
    )


def precision_figure(traces: list[go.Scatter]) -> go.Figure:
    chart = figure(traces, "Recall", "Precision")
    return chart.update_xaxes(range=[0, 1.02]).update_yaxes(rangemode="tozero")


def figure(traces: list[go.Scatter], x: str, y: str) -> go.Figure:
    """The legend has a strip of its own below the axis title, however many rows it needs."""
    axis = {"fixedrange": True, "automargin": True, "title_standoff": 10, "title_font_size": 13}
    legend = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0}
    layout = {
        "margin": {"l": 52, "r": 12, "t": 8, "b": 44},
        "legend": legend | {"tracegroupgap": 0, "maxheight": 0.5},
        "xaxis": axis | {"title_text": x, "tickangle": 0},
        "yaxis": axis | {"title_text": y},
    }
    return go.Figure(traces, layout)
