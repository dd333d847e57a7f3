"""The values that pass between layers, and out to users of the library."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from semisum.arrays import Array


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


PER_SENTENCE = ("reference", "pages", "speakers", "times", "end_times", "confidences", "acoustics")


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
    # Each of these has an entry for each sentence.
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
        return range(ends.searchsorted(start, "right"), starts.searchsorted(end))

    def asides(self) -> dict[int, list[Aside]]:
        """The text that is no sentence and not the title, by the index of the sentence after it."""
        spans, found = self.spans.tolist(), defaultdict[int, list[Aside]](list)
        pieces = [(*span, True) for span in self.headings or []] + [(*s, False) for s in spans]
        done = index = 0
        for start, end, is_heading in [*sorted(pieces), (len(self.text), len(self.text), False)]:
            for aside in (
                Aside(self.text[done:start], False),
                Aside(self.text[start:end] * is_heading, True),
            ):
                if (words := aside.text.split()) and words != self.title.split():
                    found[index].append(aside._replace(text=aside.text.strip()))
            done, index = end, index + (not is_heading)
        return dict(found)

    def sentence(self, index: int) -> Sentence:
        start, end = self.spans[index].tolist()
        columns = (self.speakers, self.times, self.pages, self.end_times)
        speaker, time, page, end_time = (_entry(column, index) for column in columns)
        text = self.text[start:end]
        return Sentence(
            self.id, index, text, start, end, speaker, time, page=page, end_time=end_time
        )


def _entry(column: list[Any] | None, index: int) -> Any:
    return column[index] if column else None


class Reason(NamedTuple):
    """A feature or a phrase, and what it adds to a score."""

    name: str
    effect: float
    # A phrase is from "labels" if labeled sentences hold it and push it the same way.
    source: Literal["feature", "labels", "unlabeled text"] = "feature"


class Skipped(NamedTuple):
    source: str
    reason: str

    def __str__(self) -> str:
        return f"{self.source}: {self.reason}"


class Table(NamedTuple):
    """A table's column names, and which of them holds the text, id, title and summary."""

    source: str
    header: list[str]
    columns: dict[str, str]

    def __str__(self) -> str:
        found = (f"{role} from {name!r}" for role, name in self.columns.items())
        return f"{self.source}: {', '.join(found)}"


@dataclass(frozen=True)
class Report:
    """What an import did: the ids that it added, and what it left out and why."""

    added: list[str]
    skipped: list[Skipped]
    tables: list[Table] = field(default_factory=list)
    labels: int = 0
    doubtful: list[Skipped] = field(default_factory=list)  # labels to look at again
