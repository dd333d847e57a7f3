"""What the formats have in common."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from semisum.core.documents import Sentence
from semisum.core.errors import SemisumError
from semisum.text.timing import clock

PICKED = "✓"
SUGGESTED = "•"
WHERE = ("page", "time", "end_time", "speaker")  # what only some sentences have
CONTEXT = ("section", "lead_in", "leans_on")
NOTHING = "Nothing found"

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


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_name(format: str | None, path: Path | None, suffixes: dict[str, str]) -> str:
    """The format named, or else the one that a file's name ends in. `suffixes` is by name."""
    by_suffix = {suffix: name for name, suffix in suffixes.items()}
    name = format or by_suffix.get(path.suffix.lower() if path else "", "")
    if name not in suffixes:
        problem = f"There is no format {name!r}" if name else f"{str(path)!r} needs a format"
        raise SemisumError(f"{problem}. Use {', '.join(suffixes)}.")
    return name


def put(file: IO[bytes], text: str) -> None:
    file.write(text.encode(errors="replace"))
