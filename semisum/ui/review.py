"""The Review page: are the labels right?"""

from collections.abc import Callable, Sequence
from typing import TypeVar

import pandas as pd
import streamlit as st

from semisum.documents import Sentence
from semisum.project import Project
from semisum.ui import blindness, frame
from semisum.ui.messages import plain_errors
from semisum.ui.review_rows import Rows

T = TypeVar("T")

PER_PAGE = 20


@plain_errors()
def show() -> None:
    name, project = frame.begin_with_documents("Review")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header("Are the labels right?", anchor=False)
        view = st.segmented_control(
            "View", _VIEWS, default="Doubtful", required=True, label_visibility="collapsed"
        )
    _VIEWS[view](project, Rows(project, name))


def _steady(project: Project, name: str, find: Callable[[], T], again: bool = False) -> T:
    """A list that stays put while it is corrected, so that no row slides under the pointer."""
    lists = frame.this_visit()
    documents = project.state().version.documents
    if again or name not in lists or lists[name][0] != documents:
        lists[name] = documents, find()
    found: T = lists[name][1]
    return found


def _doubtful(project: Project, rows: Rows) -> None:
    again = st.button("Look again")
    with st.spinner("Judging each label by the others…"):
        doubts = _steady(project, "doubts", lambda: project.doubts(PER_PAGE), again)
        pairs = _steady(project, "contradictions", project.contradictions, again)
    if not doubts:
        st.info("There are no labels to review yet.")
        return
    st.subheader("Labels that the model most doubts", anchor=False)
    st.caption("Each is judged by a model that has not seen it. You may well be right.")
    for doubt in doubts:
        rows.correctable(doubt.sentence, "doubt", f"Doubt: {doubt.chance:.0%}")
    st.subheader("Near-identical sentences, labeled both ways", anchor=False)
    if not pairs:
        st.caption("There are none.")
    for number, pair in enumerate(_page(pairs)):
        with st.container(border=True):
            for sentence in pair:
                rows.correctable(sentence, f"pair {number}")


def _agreement(project: Project, rows: Rows) -> None:
    with st.columns(2)[0]:
        blindness.overlap(project)
    agreement = project.agreement()
    if not agreement.sentences:
        st.info("No sentence has labels from two people yet. Set an overlap above to get some.")
        return
    alpha = "not defined" if agreement.alpha is None else f"{agreement.alpha:.2f}"
    st.write(f"Krippendorff's alpha is **{alpha}**, on {agreement.sentences:,} shared sentences.")
    columns = [
        "Annotator",
        "With",
        "Sentences",
        "Same label",
        "Cohen's kappa",
        'Same "in"',
        "ROUGE-2",
    ]
    st.dataframe(pd.DataFrame(agreement.pairs, columns=columns).round(2), hide_index=True)
    st.caption("Alpha and kappa are 0 for chance and 1 for full agreement.")
    st.subheader("Disagreements", anchor=False)
    st.caption("A settled label trains the model; otherwise the majority does. Answers are kept.")
    with st.container(horizontal=True, vertical_alignment="center"):
        forget = frame.this_visit().pop
        only_open = st.toggle(
            "Only those that are not settled", on_change=forget, args=["disputes", None]
        )
        again = st.button("Look again")

    def find() -> list[Sentence]:
        return [d.sentence for d in project.disagreements() if d.settled is None or not only_open]

    for sentence in _page(list(filter(rows.shows, _steady(project, "disputes", find, again)))):
        rows.disputed(sentence)


def _history(project: Project, rows: Rows) -> None:
    if not (sessions := project.sessions()[::-1]):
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
    session = names[st.selectbox("Session", names, width=400, key="session")]
    # By first answer, so that a correction does not move its row.
    spans = dict.fromkeys(entry[:3] for action in session.actions for entry in action.entries)
    corpus = project.corpus
    latest_first = dict.fromkeys(
        row for span in reversed(spans) for row in corpus.rows_under(*span)
    )
    for row in _page(list(latest_first)):
        rows.correctable(corpus.sentence(row), "history")


def _page(items: Sequence[T]) -> Sequence[T]:
    pages = (len(items) - 1) // PER_PAGE + 1
    page = st.number_input(f"Page, of {pages:,}", 1, pages, width=150) if pages > 1 else 1
    return items[(page - 1) * PER_PAGE : page * PER_PAGE]


_VIEWS: dict[str, Callable[[Project, Rows], None]] = {
    "Doubtful": _doubtful,
    "Agreement": _agreement,
    "History": _history,
}
