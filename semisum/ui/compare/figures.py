"""The Compare page's charts and downloads."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from semisum.evaluation import printouts
from semisum.evaluation.comparison import Row
from semisum.evaluation.experiment import Result
from semisum.ui import charts, downloads
from semisum.ui.styles import BLUE, GREY, style


def bands(
    lines: dict[str, list[Row]], names: dict[str, str], title: str, format: str, at: float
) -> go.Figure:
    traces = []
    for line, rows in lines.items():
        x = [row["labeled"] for row in rows]
        y = np.array([r["average_precision"] for r in rows])
        margin = [row["average_precision_margin"] or 0 for row in rows]
        band = go.Scatter(
            x=[*x, *reversed(x)],  # along its top, and back along its bottom
            y=np.clip([*(y + margin), *reversed(y - margin)], 0, 1),
            mode="none",
            fill="toself",
            fillcolor=style(names[line])["color"],
            opacity=0.16,
            hoverinfo="skip",
            legendgroup=line,
            showlegend=False,
        )
        curve = go.Scatter(
            x=x,
            y=y,
            customdata=[row["labels"] for row in rows],
            name=names[line],
            line=style(names[line]),
            legendgroup=line,
            hovertemplate="%{y:.3f} with %{customdata:,.0f} labels",
        )
        # Two seeds give an interval so wide that it would flatten the curves.
        if rows[0]["seeds"] > 2:
            traces.append(band)
        traces.append(curve)
    figure = charts.figure(traces, title, "Average precision")
    return figure.add_vline(at, line_width=1, line_color=GREY).update_xaxes(tickformat=format)


def precision_recall(runs: dict[str, list[Result]], names: dict[str, str]) -> go.Figure:
    lines = {names[line]: np.mean([r.curve for r in own], axis=0) for line, own in runs.items()}
    # A fixed scale, so that the curves are seen to move.
    return charts.precision_lines(lines).update_yaxes(range=[0, 1.02])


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
            line=style("Random"),
            name=f"If every summary had {typical:.0f} words",
        ),
    ]
    figure = charts.figure(traces, "Words in the document", "Share in its reference")
    return figure.update_yaxes(tickformat=".0%", rangemode="tozero")


def show(figure: go.Figure, name: str) -> None:
    """The camera button above a chart saves it as an image."""
    config = {
        "displayModeBar": True,
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"filename": name, "scale": 3},
    }
    st.plotly_chart(figure.update_layout(margin_t=30), key=name, height=360, config=config)


def download(rows: list[Row], name: str) -> None:
    file = f"{name.lower().replace(',', '').replace(' ', '-')}.csv"
    downloads.button("Download as CSV", lambda: printouts.as_csv(rows), file)
