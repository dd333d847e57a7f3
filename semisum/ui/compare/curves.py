"""Learning curves, with a slider that moves the precision-recall curves and an example."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from semisum.evaluation import alignment, papers
from semisum.evaluation.comparison import Row, means
from semisum.evaluation.experiment import Result
from semisum.evaluation.lead import Part, System, split_lead
from semisum.learning.methods import DEFAULT_METHOD
from semisum.ui.compare import figures
from semisum.ui.compare.runner import TrialRunner
from semisum.ui.styles import BLUE, PINK, RED, SKY, Look, look_of

_PAIRS = (
    "**Lines of one colour are a pair:** the same model with (solid) and without (dashed) its C- "
    "and M-steps. Only the gap within a pair is what unlabeled text buys."
)
_SOURCES = {
    "features": "two-view's features and starting weights",
    "encoder": "the encoder",
    "unlabeled text": "unlabeled text (CEM)",
}
_STRATEGIES = {
    "suggested": Look("Suggested sentences", BLUE),
    "random": Look("Random sentences", RED, "dot"),
    "documents": Look("Whole documents", PINK, "dashdot"),
}


class Axis(NamedTuple):
    title: str
    column: str  # of a row
    format: str  # for Plotly
    start: float  # where the slider starts, in the column's unit
    name: Callable[[Row], str]  # of a place on the slider


def _ratio(row: Row) -> str:
    percent = 100 * row["labeled_ratio"]
    return f"{percent:.2g}%" if percent < 10 else f"{percent:.0f}%"


def _labels(row: Row) -> str:
    return f"{row['labels']:,.0f} labels"


RATIO = Axis("Labeled ratio", "labeled_ratio", ".0%", 0.1, _ratio)
BUDGET = Axis("Labeled sentences", "labels", ".0f", 50, _labels)


class _Lines:
    """The results of the systems that are drawn, at the steps that differ in this corpus."""

    def __init__(self, results: list[Result], looks: dict[System, Look]) -> None:
        self.runs: dict[Look, list[Result]] = {}
        self.rows: dict[Look, list[Row]] = {}
        for system, look in looks.items():
            if own := [result for result in results if System.of(result) == system]:
                self.runs[look] = own
                self.rows[look] = papers.distinct(means(own))

    def at(self, step: Row) -> dict[Look, list[Result]]:
        return {
            look: [result for result in own if result.labeled == step["labeled"]]
            for look, own in self.runs.items()
        }


def labeled_ratio(runner: TrialRunner, results: list[Result], has_encoder: bool) -> None:
    lines = _Lines(results, _method_looks(has_encoder))
    if not lines.rows:
        return
    _heading(_gain_from_labels(lines))
    step = _slider(lines, RATIO)
    lead = split_lead((r for r in results if r.labeled == step["labeled"]), has_encoder)
    if lead:
        st.write(
            f"At {_ratio(step)}, Two-view CEM has **{lead.end:.2f}** and the logistic model "
            f"**{lead.start:.2f}**. Of the difference, {', '.join(map(_part, lead.parts))}."
        )
    _draw(runner, lines, RATIO, step)


def simulated_labeling(runner: TrialRunner, results: list[Result], has_encoder: bool) -> None:
    looks = {}
    for strategy, look in _STRATEGIES.items():
        system = System(DEFAULT_METHOD, has_encoder=has_encoder, strategy=strategy)
        looks[system] = look
        if strategy == "suggested":
            unaided = look.without_cem("Suggested, without unlabeled text")
            looks[system._replace(has_cem=False)] = unaided
    lines = _Lines(results, looks)
    if not lines.rows:
        return
    _heading("The references answer for a user of Two-view CEM. Which sentences teach most?")
    step = _slider(lines, BUDGET)
    reached = (
        f"**{means(own)[0]['average_precision']:.2f}** ({look.name.lower()})"
        for look, own in lines.at(step).items()
    )
    st.write(f"{_labels(step)} give an average precision of {', '.join(reached)}.")
    _draw(runner, lines, BUDGET, step)


def _method_looks(has_encoder: bool) -> dict[System, Look]:
    looks = {}
    for method in papers.SWEPT:
        look = look_of(method)
        unaided = f"{look.name.removesuffix(' CEM')}, without unlabeled text"
        system = System(method, has_encoder=has_encoder and method == DEFAULT_METHOD)
        looks[system] = look
        looks[system._replace(has_cem=False)] = look.without_cem(unaided)
    if has_encoder:
        on_words = Look("Two-view, without unlabeled text or encoder", SKY, "dot")
        looks[System(DEFAULT_METHOD, has_cem=False)] = on_words
    return looks


def _gain_from_labels(lines: _Lines) -> str:
    look, rows = next(iter(lines.rows.items()))
    gain = papers.gain(rows)
    if not gain:
        return f"On this corpus, labels add less than {papers.MIN_GAIN} to {look.name}."
    rise = (
        f"With all {gain.end['labels']:,.0f} training labels, {look.name} rises from "
        f"{gain.start['average_precision']:.2f} to {gain.end['average_precision']:.2f}"
    )
    if gain.half is gain.end:
        return f"{rise}."
    half = f"{gain.half['labels']:,.0f} ({_ratio(gain.half)})"
    if gain.most is gain.half:
        return f"{rise}: {half} bring nine tenths of that gain."
    most = f"{gain.most['labels']:,.0f} ({_ratio(gain.most)})"
    return f"{rise}: {half} bring half of that gain, and {most} nine tenths."


def _part(part: Part) -> str:
    margin = "" if part.margin is None else f" ± {part.margin:.3f}"
    return f"**{part.gain:+.3f}**{margin} comes from {_SOURCES[part.source]}"


def _heading(text: str) -> None:
    st.markdown(f"##### {text}", anchors=False)


def _slider(lines: _Lines, axis: Axis) -> Row:
    """Its places are named by the first split, so that they stay while more splits arrive."""
    runs = next(iter(lines.runs.values()))
    first_split = means(result for result in runs if result.trial.seed == runs[0].trial.seed)
    steps = {axis.name(row): row for row in papers.distinct(first_split)}
    labeled = [name for name, row in steps.items() if row["labels"]]
    start = min(labeled, key=lambda name: abs(steps[name][axis.column] - axis.start))
    chosen = steps[st.select_slider(axis.title, steps, start)]
    (row,) = means(result for result in runs if result.labeled == chosen["labeled"])
    return row


def _draw(runner: TrialRunner, lines: _Lines, axis: Axis, step: Row) -> None:
    chosen = lines.at(step)
    st.caption(_PAIRS)
    left, right = st.columns(2, gap="large")
    with left:
        figure = figures.learning(lines.rows, axis.column, axis.title)
        figures.with_marker(figure, step[axis.column], axis.format)
        figures.show(figure, "average-precision", runner.title)
    with right:
        about = f"labeled ratio {_ratio(step)} ({_labels(step)})"
        figures.show(figures.precision_recall(chosen), "precision-recall", runner.title, about)
    _example(runner, {look.name: own[0] for look, own in chosen.items() if own[0].has_cem})
    table = [{"line": look.name} | row for look, rows in lines.rows.items() for row in rows]
    figures.download(table, runner.title, axis.title)


def _example(runner: TrialRunner, results: dict[str, Result]) -> None:
    """A document that no method has trained on, from the first split."""
    first = next(iter(results.values()), None)
    if first is None:
        return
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
