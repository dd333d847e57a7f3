"""Learning curves, with a slider that moves the precision-recall curves and an example."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from semisum.evaluation import alignment, papers
from semisum.evaluation.comparison import Row, means
from semisum.evaluation.experiment import Result, Trial
from semisum.learning.methods import METHODS
from semisum.ui.compare import figures
from semisum.ui.compare.runner import TrialRunner


@dataclass(frozen=True)
class Axis:
    title: str
    steps: tuple[float, ...]
    start: float
    format: str  # for Python and for Plotly alike
    line_of: Callable[[Trial], str]
    names: dict[str, str]  # of the lines


RATIO = Axis(
    "Labeled ratio",
    papers.RATIOS,
    0.1,
    ".0%",
    lambda trial: trial.settings.method,
    {method: METHODS[method].title for method in papers.SWEPT},
)
BUDGET = Axis(
    "Labeled sentences",
    papers.BUDGETS,
    50,
    ".0f",
    lambda trial: str(trial.strategy),
    {
        "suggested": "Suggested sentences",
        "random": "Random sentences",
        "documents": "Whole documents",
    },
)


def labeled_ratio(runner: TrialRunner, results: list[Result]) -> None:
    _draw(runner, results, RATIO, _ratio_outcome)


def simulated_labeling(runner: TrialRunner, results: list[Result]) -> None:
    _draw(runner, results, BUDGET, _session_outcome)


def _ratio_outcome(lines: dict[str, list[Row]]) -> str:
    method, line = next(iter(lines.items()))
    gain = papers.gain(line)
    if not gain:
        return f"On this corpus, labels add less than {papers.MIN_GAIN} to {RATIO.names[method]}."
    half = _amount(gain.half)
    most = _amount(gain.most)
    return (
        f"With all {gain.end['labels']:,.0f} training labels, {RATIO.names[method]} rises from "
        f"{gain.start['average_precision']:.2f} to {gain.end['average_precision']:.2f}: "
        f"{half} bring half of that gain, and {most} nine tenths."
    )


def _amount(row: Row) -> str:
    return f"**{row['labels']:,.0f}** ({row['labeled']:.0%})"


def _session_outcome(lines: dict[str, list[Row]]) -> str:
    reached = (
        f"**{row['average_precision']:.2f}** from {BUDGET.names[strategy].lower()}"
        for strategy, line in lines.items()
        for row in line
        if row["labeled"] == BUDGET.start
    )
    return f"{BUDGET.start} labels give an average precision of {', '.join(reached)}."


def _draw(
    runner: TrialRunner,
    results: list[Result],
    axis: Axis,
    outcome: Callable[[dict[str, list[Row]]], str],
) -> None:
    runs = {line: [r for r in results if axis.line_of(r.trial) == line] for line in axis.names}
    runs = {line: own for line, own in runs.items() if own}
    lines = {line: means(own) for line, own in runs.items()}
    st.markdown(f"##### {outcome(lines)}", anchors=False)
    at = st.select_slider(
        axis.title, axis.steps, axis.start, format_func=lambda step: f"{step:{axis.format}}"
    )
    chosen = {line: [r for r in own if r.labeled == at] for line, own in runs.items()}
    left, right = st.columns([3, 2], gap="large")
    with left:
        figure = figures.bands(lines, axis.names, axis.title, axis.format, at)
        figures.show(figure, "average-precision")
    with right:
        curves = figures.precision_recall(chosen, axis.names)
        figures.show(curves.update_layout(showlegend=False), "precision-recall")
    _example(runner, {axis.names[line]: own[0] for line, own in chosen.items()})
    figures.download([row for line in lines.values() for row in line], axis.title)


def _example(runner: TrialRunner, results: dict[str, Result]) -> None:
    """A document that no method has trained on, from the first split."""
    first = next(iter(results.values()))
    id = st.selectbox(
        "Example document: ✓ is in the reference, ✗ is not",
        sorted(first.examples, key=lambda id: len(first.examples[id])),  # short ones read best
        format_func=lambda id: runner.documents[id].title or id,
    )
    (document,) = alignment.with_extracts([runner.documents[id]])
    wanted = document.reference or []
    texts = document.texts()
    for column, (name, result) in zip(st.columns(len(results)), results.items(), strict=True):
        extract = result.examples.get(id, [])
        column.markdown(f"**{name}**: {sum(wanted[i] for i in extract)} of {sum(wanted)}")
        with column.container(height=320):
            st.text("\n\n".join(f"{'✓' if wanted[i] else '✗'} {texts[i]}" for i in extract))
