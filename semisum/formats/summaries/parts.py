"""What the formats have in common."""

import re
from collections.abc import Iterable
from typing import IO

from semisum.core.documents import Sentence
from semisum.text.timing import clock

PICKED = "✓"
SUGGESTED = "•"
WHERE = ("page", "time", "end_time", "speaker")  # what only some sentences have
NOTHING = "Every sentence was left out."

_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufffe\uffff]")


def one_line(text: str) -> str:
    """Text for people to read, with single spaces and no control characters."""
    return " ".join(_CONTROL.sub(" ", text).split())


def mark(sentence: Sentence) -> str:
    return PICKED if sentence.picked else SUGGESTED


def fields_of(sentence: Sentence, names: Iterable[str]) -> dict[str, object]:
    values = vars(sentence)
    return {name: values[name] for name in names}


def whereabouts(sentence: Sentence) -> str:
    """Such as "p. 4" or "Ann, 12:05"."""
    page = None if sentence.page is None else f"p. {sentence.page}"
    time = None if sentence.time is None else clock(sentence.time)
    return one_line(", ".join(filter(None, (sentence.speaker, time, page))))


def put(file: IO[bytes], text: str) -> None:
    file.write(text.encode(errors="replace"))
