"""Plain text, Markdown and JSON Lines."""

import json
import re
from itertools import chain, islice
from typing import IO

from semisum.core.documents import Pairs, Sentence
from semisum.formats.summaries.extracts import Extract, extracts
from semisum.formats.summaries.parts import (
    CONTEXT,
    NOTHING,
    PICKED,
    WHERE,
    fields_of,
    one_line,
    put,
)

_FIELDS = ("index", "text", "start", "end", "score", "picked", *WHERE, *CONTEXT)
# JSON allows these in a string, but many readers of lines would break there.
_LINE_SEPARATOR = re.compile("[\x85\u2028\u2029]")
# What CommonMark or GitHub would interpret: after an item's number, at the start, and anywhere.
_MARKDOWN = re.compile(r"(^\d+(?=[.)](?: |$))|^(?=[-+=])|(?=[\\`*_\[\]<>#|~$&]|:[/a-z]))(.)")


def write_text(pairs: Pairs, file: IO[bytes]) -> None:
    """A sentence a line. Where there are several documents, each has its id above it."""
    summaries = (summary for _, summary in pairs)
    first = list(islice(summaries, 2))
    for number, summary in enumerate(chain(first, summaries)):
        heading = f"== {one_line(summary.document)} ==\n" if len(first) > 1 else ""
        gap = "\n" if number else ""
        text = summary.text if summary.sentences else f"({NOTHING})"
        put(file, f"{gap}{heading}{text}\n")


def write_markdown(pairs: Pairs, file: IO[bytes]) -> None:
    put(file, f"# Summaries\n\n{PICKED} marks a person's picks. The model chose the rest.\n")
    for document, summary in pairs:
        put(file, f"\n## {_escape(document.title or document.id)}\n\n")
        if document.title:
            put(file, f"{_escape(document.id)}\n\n")
        put(file, "".join(map(_item, extracts(summary.sentences))) or f"{NOTHING}\n")


def write_jsonl(pairs: Pairs, file: IO[bytes]) -> None:
    for _, summary in pairs:
        record = {"id": summary.document, "sentences": list(map(_record, summary.sentences))}
        line = json.dumps(record, ensure_ascii=False)
        put(file, _LINE_SEPARATOR.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n")


def _item(extract: Extract) -> str:
    tick = f"{PICKED} " if extract.sentence.picked else ""
    context = f"*\\[{_escape(extract.context)}\\]* " if extract.context else ""
    place = f" *({_escape(extract.place)})*" if extract.place else ""
    return f"- {tick}{context}{_escape(extract.sentence.text)}{place}\n"


def _escape(text: str) -> str:
    return _MARKDOWN.sub(r"\1\\\2", one_line(text))


def _record(sentence: Sentence) -> dict[str, object]:
    return {
        name: value for name, value in fields_of(sentence, _FIELDS).items() if value is not None
    }
