"""One question's best sentences in the whole collection, with those that say the same together."""

import streamlit as st

from semisum.core.arrays import Array
from semisum.formats.summaries.extracts import extracts
from semisum.formats.summaries.parts import NOTHING, counted
from semisum.learning.points import Point
from semisum.project import finding
from semisum.ui import frame
from semisum.ui.page import Page
from semisum.ui.summaries.items import Items

POINTS = 30
LISTED = 10  # further sentences of a point


def show(page: Page, allowed: Array) -> None:
    snapshot = page.snapshot
    again = st.button("Look again", help="The list stays put while you answer. This renews it.")
    asked = snapshot.question, snapshot.fit_settings, snapshot.length().reach, allowed.tobytes()
    with st.container(key="working"), st.spinner("Grouping…"):
        points = frame.steady(
            page, "points", lambda: finding.points_in(snapshot, allowed, POINTS), asked, again
        )
    if not points:
        st.info(f"{NOTHING}.")
        return
    st.caption("The best sentences of all documents. Those that say the same are counted as one.")
    items = Items(page, snapshot)
    sections = "".join(_section(page, items, point) for point in points)
    st.html(f'<div class="answers points">{sections}</div>')


def _section(page: Page, items: Items, point: Point) -> str:
    best, others = point.rows[:1], point.rows[1:]
    markup = _list(page, items, best)
    if len(others):
        title = f"{len(others):,} more like it"
        if len(others) > LISTED:
            title += f", of which the best {LISTED}"
        listed = _list(page, items, others[:LISTED])
        markup += f"<details><summary>{title}</summary>{listed}</details>"
    return f"<section><b>{counted(point.documents, 'document')}</b><div>{markup}</div></section>"


def _list(page: Page, items: Items, rows: Array) -> str:
    corpus = page.snapshot.corpus
    markup = ""
    for sentence in map(corpus.sentence, rows):
        (extract,) = extracts([sentence])
        place = " · ".join(filter(None, (sentence.document, extract.place)))
        markup += items.item(extract._replace(place=place))
    return f'<ul class="summary">{markup}</ul>'
