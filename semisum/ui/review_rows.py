"""A labeled sentence on the Review page, with the buttons that correct or settle it."""

import streamlit as st

from semisum.core.documents import Sentence
from semisum.core.labels import Kind, answer_of
from semisum.core.names import identity
from semisum.formats.summaries.markup import escape, name_of
from semisum.labeling import acts
from semisum.labeling.actions import Entry
from semisum.project import review
from semisum.ui import access, blindness, controls, frame
from semisum.ui.messages import plain_errors
from semisum.ui.page import Page

_WORDS = {True: "Yes", False: "No"}


class Rows:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._annotator = access.annotator()
        self._corpus = page.snapshot.corpus
        self._withheld = blindness.withheld(page, [page.snapshot])

    def shows(self, sentence: Sentence) -> bool:
        return not self._withheld[self._corpus.number(sentence.document)]

    def correctable(self, sentence: Sentence, key: str, note: str = "") -> None:
        """One's own answer is changed. Anyone else's is kept, and overruled by settling."""
        labels, settled = self._votes(sentence)
        by_others = set(map(identity, labels)) - {identity(self._annotator)}
        if by_others or settled is not None:
            self.disputed(sentence, key, note)
        else:
            self._show(sentence, key, note, Kind.LABEL, next(iter(labels.values()), None))

    def disputed(self, sentence: Sentence, key: str = "", note: str = "") -> None:
        labels, settled = self._votes(sentence)
        said = [f"{name}: {_WORDS[label].lower()}" for name, label in sorted(labels.items())]
        self._show(sentence, key, " · ".join(filter(None, [*said, note])), Kind.SETTLEMENT, settled)

    def _votes(self, sentence: Sentence) -> review.Votes:
        row = self._corpus.row(sentence.document, sentence.index)
        return review.votes_on(self._page.snapshot, row)

    def _show(
        self, sentence: Sentence, key: str, note: str, kind: Kind, value: bool | None
    ) -> None:
        if not self.shows(sentence):
            return

        file = self._page.project.file
        annotator = self._annotator
        question = self._page.snapshot.question

        @plain_errors()
        def save(chosen: bool | None) -> None:
            # By its characters, because sentences may be split while this page is open.
            entry = Entry(sentence.document, sentence.start, sentence.end, answer_of(chosen))
            file.act(annotator, lambda by: acts.answer(by, [entry], kind), question=question)

        key = repr((key, question, kind, sentence.document, sentence.start, sentence.end))
        text, about, buttons = st.columns([11, 4, 5], vertical_alignment="center")
        with text.container(gap=None):
            document = self._corpus[sentence.document]
            id = f" · {escape(document.id)}" if document.title else ""
            st.html(f'<small dir="auto"><b>{name_of(document)}</b>{id}</small>')
            st.text(" ".join(sentence.text.split()))
        about.text(note)
        with buttons.container(horizontal=True, vertical_alignment="bottom"):
            st.segmented_control(
                "Your label" if kind is Kind.LABEL else "Settle",
                _WORDS,
                format_func=_WORDS.__getitem__,
                required=True,  # or a click on the chosen one would delete it
                **controls.showing(key, value, save),
            )
            with st.container(horizontal=True, vertical_alignment="center", width="content"):
                st.button(
                    "Clear",
                    f"clear {key}",
                    on_click=save,
                    args=[None],
                    type="tertiary",
                    size="medium",
                    disabled=value is None,
                )
                self._link(sentence)

    def _link(self, sentence: Sentence) -> None:
        place = self._page.place | {"document": sentence.document, "sentence": str(sentence.index)}
        st.page_link(frame.PAGES["Label"], label="Open", query_params=place)
