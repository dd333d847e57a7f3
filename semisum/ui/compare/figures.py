"""The Compare page's charts and downloads."""

import html
import re

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from semisum.evaluation import printouts
from semisum.evaluation.comparison import Row
from semisum.evaluation.experiment import Result
from semisum.ui import charts, downloads
from semisum.ui.styles import BLUE, GREY, RANDOM, Look

HEIGHT = 400
MIN_SEEDS = 3  # two give an interval so wide that it would flatten the curves


def learning(lines: dict[Look, list[Row]], column: str, title: str) -> go.Figure:
    """Average precision against a column of the rows."""
    traces = []
    for look, rows in lines.items():
        x = [row[column] for row in rows]
        y = np.array([row["average_precision"] for row in rows])
        if rows[0]["seeds"] >= MIN_SEEDS:
            margin = [row["average_precision_margin"] for row in rows]
            traces.append(charts.band(look, x, y - margin, y + margin))
        traces.append(charts.learning_line(look, x, y, [row["labels"] for row in rows]))
    return charts.figure(traces, title, "Average precision")


def with_marker(figure: go.Figure, at: float, format: str) -> go.Figure:
    return figure.add_vline(at, line_width=1, line_color=GREY).update_xaxes(tickformat=format)


def precision_recall(runs: dict[Look, list[Result]]) -> go.Figure:
    traces = [
        charts.precision_line(look, *np.mean([result.curve for result in own], axis=0))
        for look, own in runs.items()
    ]
    # A fixed scale, so that the curves are seen to move.
    return charts.precision_figure(traces).update_yaxes(range=[0, 1.02])


def compression(documents: list[int], summaries: list[int]) -> go.Figure:
    typical = np.median(summaries)
    grid = np.geomspace(min(documents), max(documents), 60)
    traces = [
        go.Scatter(
            x=documents,
            y=np.divide(summaries, documents),
            mode="markers",
            marker={"color": BLUE, "opacity": 0.5},
            name="A document",
        ),
        go.Scatter(
            x=grid,
            y=np.minimum(1, typical / grid),
            line=RANDOM.line,
            name=f"If every summary had {typical:.0f} words",
        ),
    ]
    figure = charts.figure(traces, "Words in the document", "Share in its reference")
    return figure.update_yaxes(tickformat=".0%", rangemode="tozero")


def show(figure: go.Figure, name: str, corpus: str, about: str = "") -> None:
    """The camera button saves it as an image, which must make sense away from the page."""
    config = {
        "displayModeBar": True,
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"filename": _file_name(corpus, name, about), "scale": 3},
    }
    title = html.escape(", ".join(filter(None, (corpus, about))), quote=False)
    figure.update_layout(title={"text": title, "font_size": 14}, margin_t=36, showlegend=True)
    # A saved image lacks the page's own font, and a wider one would run into the next entry.
    figure.update_layout(legend_font={"family": "sans-serif", "size": 11})
    st.plotly_chart(figure, key=name, height=HEIGHT, config=config)


def download(rows: list[Row], corpus: str, name: str) -> None:
    named = [{"corpus": corpus} | row for row in rows]
    file = f"{_file_name(corpus, name)}.csv"
    downloads.button("Download as CSV", lambda: printouts.as_csv(named), file)


def _file_name(*parts: str) -> str:
    return "-".join(re.findall(r"\w+", " ".join(parts).lower()))
