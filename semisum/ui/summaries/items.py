"""A sentence on the Summaries page, with the buttons that the labeling component listens to."""

import html
import re
from collections.abc import Sequence
from functools import partial
from urllib.parse import urlencode

from semisum.core.documents import Sentence
from semisum.core.labels import IN, OUT
from semisum.formats.summaries.extracts import Extract
from semisum.formats.summaries.markup import extract_html
from semisum.formats.summaries.parts import one_line
from semisum.project.snapshot import Snapshot
from semisum.ui import access, labeler
from semisum.ui.page import Page

_ANSWERS = ((IN, "in", "Yes"), (OUT, "out", "No"))


class Items:
    """One question's sentences as list items, each with a link and the buttons that label it."""

    def __init__(self, page: Page, snapshot: Snapshot, words: Sequence[str] = ()) -> None:
        self._page = page._replace(snapshot=snapshot)
        self._words = words
        self.assignment = snapshot.assignment(access.annotator())

    def item(self, extract: Extract, kind: str = "") -> str:
        if self._page.snapshot.answers.training[self._row(extract.sentence)] == OUT:
            kind = "out"
        markup = extract_html(extract, self._link, partial(_marked, self._words))
        return f'<li dir="auto" class="{kind}">{markup}{self._buttons(extract.sentence)}</li>'

    def _row(self, sentence: Sentence) -> int:
        return self._page.snapshot.corpus.row(sentence.document, sentence.index)

    def _link(self, sentence: Sentence) -> str:
        place = {"document": sentence.document, "sentence": str(sentence.index)}
        return "./?" + urlencode(self._page.place | place)

    def _buttons(self, sentence: Sentence) -> str:
        """A label would void a check, so check documents have none."""
        snapshot = self._page.snapshot
        if self.assignment.beside_checks[snapshot.corpus.number(sentence.document)]:
            return ""
        given = self.assignment.own[self._row(sentence)]
        buttons = []
        for answer, value, title in _ANSWERS:
            is_given = given == answer
            event = labeler.event_attribute(snapshot, sentence, "clear" if is_given else value)
            state = 'aria-pressed="true" title="Take this label back"' if is_given else ""
            buttons.append(f"<button {event} {state}>{title}</button>")
        return f' <span class="answer">{"".join(buttons)}</span>'


def _marked(words: Sequence[str], text: str) -> str:
    """The text as markup, with the searched words highlighted."""
    text = one_line(text)
    pattern = "|".join(map(re.escape, words))
    markup = ""
    position = 0
    for match in re.finditer(pattern, text, re.IGNORECASE) if words else ():
        markup += html.escape(text[position : match.start()])
        markup += f"<mark>{html.escape(match[0])}</mark>"
        position = match.end()
    return markup + html.escape(text[position:])
