"""A document, its sentences, and a summary of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b
from typing import Any, NamedTuple

from semisum.core import copies, leaning, outline
from semisum.core.arrays import Array, run_starts, spans_touching
from semisum.core.kinds import BODY, TextKind


@dataclass(frozen=True)
class Sentence:
    """`text` is always `project.text(document)[start:end]`."""

    document: str
    index: int
    text: str
    start: int
    end: int
    speaker: str | None = None
    time: float | None = None
    # Set in a summary: the model's score, and whether the user put the sentence in.
    score: float | None = field(default=None, compare=False)
    picked: bool = field(default=False, compare=False)
    page: int | None = None
    end_time: float | None = None
    kind: TextKind = BODY
    section: str | None = None  # the heading that it stands under
    lead_in: str | None = None  # of a list item: the sentence that its list completes
    leans_on: str | None = None  # the sentence before, if this one points back to it


@dataclass(frozen=True)
class Summary:
    document: str
    sentences: list[Sentence]

    @property
    def text(self) -> str:
        """The sentences, one to a line."""
        return "\n".join(" ".join(sentence.text.split()) for sentence in self.sentences)

    def __str__(self) -> str:
        return self.text


class Aside(NamedTuple):
    text: str
    is_heading: bool  # or else code and the like


PER_SENTENCE = (
    *("reference", "aspects", "kinds", "pages"),
    *("speakers", "times", "end_times", "confidences", "acoustics"),
)


@dataclass(frozen=True, eq=False)
class Document:
    id: str
    text: str
    spans: Array  # a (start, end) row for each sentence
    paragraphs: Array  # the paragraph number of each sentence
    title: str = ""
    group: str | None = None
    summaries: list[str] | None = None
    reference: list[int] | None = None  # an extract to measure against, never to train on
    headings: list[list[int]] | None = None  # a (start, end) for each; they are no sentences
    source: str | None = None  # the file or sheet that it was read from
    # Each of these has an entry for each sentence.
    aspects: list[list[str]] | None = None  # further references: the names of those that it is in
    kinds: list[TextKind] | None = None  # None if all is body
    pages: list[int | None] | None = None
    speakers: list[str | None] | None = None
    times: list[float | None] | None = None
    end_times: list[float | None] | None = None
    confidences: list[float | None] | None = None  # the speech recognizer's, from 0 to 1
    acoustics: list[list[float] | None] | None = None  # of pitch, then of energy
    recording: bytes | None = None  # only on its way into a project, which loads it on demand

    def __len__(self) -> int:
        return len(self.spans)

    def texts(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans.tolist()]

    @cached_property
    def fingerprint(self) -> bytes:
        """Of the text without its white space."""
        text = self.text.encode(errors="replace").translate(None, b" \t\n\r")
        return blake2b(text, digest_size=12).digest()

    @cached_property
    def sketch(self) -> Array:
        """What copies of the text have in common."""
        return copies.sketch_of(self.text)

    def reordered(self, indices: list[int]) -> "Document":
        """With these of its sentences, in this order. The text stays whole."""
        columns = self.fields(*PER_SENTENCE)
        taken: dict[str, Any] = {name: [columns[name][i] for i in indices] for name in columns}
        return replace(
            self, spans=self.spans[indices], paragraphs=self.paragraphs[indices], **taken
        )

    def for_aspect(self, aspect: str) -> "Document":
        """With one of its further references in place of the general one, which "" stands for."""
        if not aspect:
            return self
        reference = [int(aspect in names) for names in self.aspects or ()]
        return replace(self, reference=reference or None, summaries=None)

    def index_of(self, start: int, end: int) -> int | None:
        """The sentence that has exactly this span, if there is one."""
        index = int(self.spans[:, 0].searchsorted(start))
        is_exact = index < len(self) and self.spans[index].tolist() == [start, end]
        return index if is_exact else None

    def indices_under(self, start: int, end: int) -> range:
        """The sentences that share a character with this span."""
        if (index := self.index_of(start, end)) is not None:  # even if it is empty
            return range(index, index + 1)
        starts, ends = self.spans.T
        return spans_touching(starts, ends, start, end)

    def asides(self) -> dict[int, list[Aside]]:
        """The text that is no sentence and not the title, by the index of the sentence after it."""
        found = defaultdict(list)
        for index, text, is_heading in self._other_text():
            words = text.split()
            if words and words != self.title.split():
                found[index].append(Aside(text.strip(), is_heading))
        return dict(found)

    def _other_text(self) -> Iterator[tuple[int, str, bool]]:
        """Each heading and each gap, after the index of the next sentence."""
        headings = [(start, end, True) for start, end in self.headings or []]
        sentences = [(start, end, False) for start, end in self.spans.tolist()]
        position = 0
        index = 0
        for start, end, is_heading in sorted(headings + sentences):
            yield index, self.text[position:start], False
            if is_heading:
                yield index, self.text[start:end], True
            else:
                index += 1
            position = end
        yield index, self.text[position:], False

    def fields(self, *names: str) -> dict[str, Any]:
        """Those of these fields that have a value, for a file."""
        values = vars(self)
        return {name: values[name] for name in names if values[name]}

    def sentence(self, index: int) -> Sentence:
        start, end = self.spans[index].tolist()
        text = self.text[start:end]
        section, lead_in = self._places[index]
        return Sentence(
            self.id,
            index,
            text,
            start,
            end,
            speaker=_entry(self.speakers, index),
            time=_entry(self.times, index),
            page=_entry(self.pages, index),
            end_time=_entry(self.end_times, index),
            kind=self._kind(index),
            section=section,
            lead_in=lead_in,
            leans_on=self._text_before(index) if leaning.points_back(text) else None,
        )

    def _kind(self, index: int) -> TextKind:
        return _entry(self.kinds, index) or BODY

    def _text_before(self, index: int) -> str | None:
        """The body's sentence before one of its own, if section and speaker are the same."""
        if self._kind(index) != BODY:
            return None
        before = next((i for i in reversed(range(index)) if self._kind(i) == BODY), None)
        if before is None or self._places[before].section != self._places[index].section:
            return None
        if _entry(self.speakers, before) != _entry(self.speakers, index):
            return None
        start, end = self.spans[before].tolist()
        return self.text[start:end]

    @cached_property
    def _places(self) -> list[outline.Place]:
        headings: list[str | None] = [None] * (len(self) + 1)
        for start, end in self.headings or []:
            if self.text[start:end] != self.title:
                headings[self.spans[:, 0].searchsorted(start)] = self.text[start:end]
        opens = run_starts(self.paragraphs).tolist()
        units = map(outline.Unit, self.texts(), opens, headings)
        return list(outline.places(units, self.kinds or [BODY] * len(self)))


Pairs = Iterable[tuple[Document, Summary]]


def _entry(column: list[Any] | None, index: int) -> Any:
    return column[index] if column else None
