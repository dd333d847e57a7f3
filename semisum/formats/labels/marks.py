"""Labels as a file gives them: on stretches of its text, and not yet on sentences."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from semisum.core.documents import Document
from semisum.core.labels import Voter

OWN = "semisum"  # the key for what the other tools have no place for, and pass on unchanged
SPAN_NAME = "SUMMARY"  # of the question that a project starts with


class Asked(NamedTuple):
    """A question, as a file gives it."""

    name: str
    id: str = ""  # by which the project that exported it knows it
    description: str = ""


BEFORE_QUESTIONS = (Asked(SPAN_NAME),)  # what an export that lists no question is about


class Mark(NamedTuple):
    """A label on a stretch of text, as a file gives it."""

    start: int
    end: int
    label: bool | None = True  # None for one of semisum's that was deleted
    quote: str | None = None  # the text between the offsets
    time: str | None = None
    name: str = ""  # of its question, or that another tool gives the span


class Form(Enum):
    """The kinds of file that leave something unsaid."""

    DOCCANO = auto()  # it quotes no words, and does not show which spans were imported
    JSON_MIN = auto()  # Label Studio's short export does not show that either
    OTHER = auto()


class Annotation(NamedTuple):
    """One person's marks in one document."""

    voter: Voter  # its annotator is empty if the file does not say
    marks: list[Mark]
    finished: bool = True  # False where the file cannot show that they read the document
    time: str | None = None
    form: Form = Form.OTHER
    prefilled: bool = False  # it may repeat labels that semisum exported
    may_be_unopened: bool = False  # the tool may have made it, on importing those labels
    is_exported: bool = False  # it is semisum's own record of someone's labels


class Marked(NamedTuple):
    """A document that comes with labels."""

    file: str
    id: str
    document: Document | None  # None if the file has only some of its sentences
    annotations: list[Annotation]
    doubts: list[str]
    named: bool = True  # False if the id was made up
    offered: Sequence[Mark] = ()  # the spans that semisum's export gave the tool
    questions: Sequence[Asked] = ()  # those that semisum's export lists
