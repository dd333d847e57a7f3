"""The Review page: are the labels right?"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import pandas as pd
import streamlit as st

from semisum.core.documents import Sentence
from semisum.labeling.sessions import sessions_of
from semisum.project import review
from semisum.ui import blindness, controls, frame, questions
from semisum.ui.controls import PER_PAGE
from semisum.ui.messages import plain_errors
from semisum.ui.page import Page
from semisum.ui.review_rows import Rows

T = TypeVar("T")

_COLUMNS = ["Annotator", "With", "Sentences", "Same label", "Cohen's kappa", "Same yes", "ROUGE-2"]
_MEASURES = (
    "**Same label** is the share of shared sentences that two people labeled alike. **Kappa** (for "
    "two people) and **alpha** (for all) take out what luck would give: 0 is chance, 1 is full "
    "agreement, and 0.8 is usually taken as good. **Same yes** is how far their picks are the "
    "same sentences, and **ROUGE-2** how far they have the same pairs of words, both from 0 to 1."
)


@plain_errors()
def show() -> None:
    page = frame.begin_with_documents("Review")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header("Are the labels right?", anchor=False)
        questions.choose(page)
        view = controls.views("View", list(_VIEWS), "view")
    _VIEWS[view](page, Rows(page))


def _steady(page: Page, name: str, find: Callable[[], T], again: bool = False) -> T:
    return frame.steady(page, name, find, page.snapshot.question, again)


def _one_page(items: list[T], name: str) -> Sequence[T]:
    return controls.one_page(items, **controls.in_address(name))


def _doubtful(page: Page, rows: Rows) -> None:
    again = st.button("Look again")
    with st.spinner("Judging each label by the others…"):
        doubts = _steady(page, "doubts", partial(review.doubts, page.snapshot, PER_PAGE), again)
        pairs = _steady(
            page, "contradictions", partial(review.contradictions, page.snapshot), again
        )
    if not doubts:
        st.info("There are no labels to review yet.")
        return
    st.subheader("Labels that the model most doubts", anchor=False)
    st.caption(
        "Doubt is the chance that the label is wrong, by a model that has learned from all the "
        "other labels and not from this one. You may well be right."
    )
    for doubt in doubts:
        rows.correctable(doubt.sentence, "doubt", f"Doubt: {doubt.chance:.0%}")
    st.subheader("Near-identical sentences, labeled both ways", anchor=False)
    # One half would give away the other's label.
    pairs = [pair for pair in pairs if all(map(rows.shows, pair))]
    if not pairs:
        st.caption("There are none.")
    for number, pair in enumerate(_one_page(pairs, "pairs")):
        with st.container(border=True):
            for sentence in pair:
                rows.correctable(sentence, f"pair {number}")


def _agreement(page: Page, rows: Rows) -> None:
    left, _ = st.columns(2)
    with left:
        blindness.overlap(page)
    agreement = review.annotator_agreement(page.snapshot)
    if not agreement.sentences:
        st.info("No sentence has labels from two people yet. Set an overlap above to get some.")
        return
    alpha = "not defined" if agreement.alpha is None else f"{agreement.alpha:.2f}"
    st.write(f"Krippendorff's alpha is **{alpha}**, on {agreement.sentences:,} shared sentences.")
    st.dataframe(pd.DataFrame(agreement.pairs, columns=_COLUMNS).round(2), hide_index=True)
    st.caption(_MEASURES)
    st.subheader("Disagreements", anchor=False)
    st.caption("A settled label trains the model; otherwise the majority does. Answers are kept.")
    with st.container(horizontal=True, vertical_alignment="center"):
        forget = frame.this_visit().pop
        only_open = st.toggle(
            "Only those that are not settled",
            on_change=forget,
            args=["disputes", None],
            **controls.in_address("unsettled"),
        )
        again = st.button("Look again")

    def find() -> list[Sentence]:
        disagreements = review.disagreements(page.snapshot)
        return [d.sentence for d in disagreements if d.settled is None or not only_open]

    disputes = _steady(page, "disputes", find, again)
    shown = list(filter(rows.shows, disputes))
    if left_out := len(disputes) - len(shown):
        st.info(f"In shared documents: {left_out:,} more. The switch at the top shows them.")
    for sentence in _one_page(shown, "disputes"):
        rows.disputed(sentence)


def _history(page: Page, rows: Rows) -> None:
    sessions = list(reversed(sessions_of(page.snapshot.actions)))
    if not sessions:
        st.info("Nobody has labeled yet.")
        return
    table = {
        "Annotator": [session.annotator for session in sessions],
        "Started (UTC)": [f"{session.start:%Y-%m-%d %H:%M}" for session in sessions],
        "Minutes": [round((s.end - s.start).total_seconds() / 60) for s in sessions],
        "Labels": [session.labels for session in sessions],
        "Answers a minute": [session.pace and round(session.pace, 1) for session in sessions],
    }
    st.dataframe(pd.DataFrame(table), hide_index=True)
    names = {f"{s.annotator}, {s.start:%Y-%m-%d %H:%M:%S}": s for s in sessions}
    session = names[st.selectbox("Session", names, width=400, **controls.in_address("session"))]
    # By first answer, so that a correction does not move its row.
    spans = dict.fromkeys(entry.place for action in session.actions for entry in action.entries)
    corpus = page.snapshot.corpus
    latest_first = dict.fromkeys(
        row for span in reversed(spans) for row in corpus.rows_under(*span)
    )
    for row in _one_page(list(latest_first), "answers"):
        rows.correctable(corpus.sentence(row), "history")


_VIEWS: dict[str, Callable[[Page, Rows], None]] = {
    "Doubtful": _doubtful,
    "Agreement": _agreement,
    "History": _history,
}
