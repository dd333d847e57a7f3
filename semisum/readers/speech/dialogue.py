"""Plain transcripts: "Ann: Hello.", with or without times."""

from collections import Counter
from itertools import pairwise

import regex

from semisum.documents import Document
from semisum.readers.speech.cues import Cue, from_cues
from semisum.readers.speech.notation import COLON, NAME, TIME, lines_of, seconds
from semisum.text.sentences import find_title

_STAMP = rf"[\[(]?(?P<start>{TIME})(?: ?(?:-->|[-–]) ?(?P<end>{TIME}))?[\])]?"
_NAME = rf"(?P<name>{NAME})"
_OPENING = regex.compile(
    rf"{_STAMP}(?: [-–])?\s++{_NAME}(?:{COLON}|$)"  # [0:12] Ann: Hello.
    rf"|{_NAME}\s++{_STAMP}(?:{COLON}|$)"  # Ann (0:12): Hello.
    rf"|{_NAME}{COLON}(?:(?=[\[(]){_STAMP}\s*)?"  # Ann: Hello.
    rf"|(?=\[){_STAMP}\s*|{_STAMP}$"  # [0:12] Hello.
)
# What opens lines in mail, forms, manuals and logs.
_FIELDS = """from to cc bcc subject date sent reply-to re name title author address phone email type
    status description summary example note tip step source id url time location version package
    info debug warn warning error usage returns input output problem solution pros cons action
    von an betreff datum gesendet de à objet envoyé para asunto fecha"""
_NO_SPEAKERS = frozenset(_FIELDS.split())


def is_dialogue(text: str) -> bool:
    """Whether most of a text is turns, by two or more speakers who come back."""
    lines = [line.strip() for line in lines_of(text[:20_000])]
    openings = [_opening(line) for line in lines]
    turns = [opening for opening in openings if opening and opening["name"]]
    uses = Counter(turn["name"] for turn in turns)
    is_timed = all(turn["start"] for turn in turns)
    recurring = sum(count for count in uses.values() if count > 1)
    if len(turns) < 2 or (len(uses) < 2 and not is_timed) or 2 * recurring < len(turns):
        return False
    if 4 * sum(bool(_OPENING.match(line)) for line in lines) > 5 * sum(map(bool, openings)) + 16:
        return False  # a form, of whose fields only some are known
    firsts = [
        bool(opening)
        for (before, line), opening in zip(pairwise(["", *lines]), openings, strict=True)
        if line and not before
    ]
    return 2 * len(turns) >= sum(map(bool, lines)) or 2 * sum(firsts) > len(firsts) > 2


def read_dialogue(name: str, text: str) -> Document:
    """A line that names nobody goes on with the turn, and a first line can be a title."""
    text, title = "\n".join(lines_of(text)), ""
    if (span := find_title(text)) and not _opening(text[span[0] : span[1]]):
        title, text = text[span[0] : span[1]], text[span[1] :]
    turns: list[tuple[Cue, list[str]]] = [(Cue(""), [])]
    for line in map(str.strip, text.split("\n")):
        if opening := _opening(line):
            start, end = (seconds(t) if t else None for t in opening.group("start", "end"))
            last, said = turns[-1]
            if start is None and not any(said):  # the time stood on a line of its own
                start, end = last.start, last.end
            speaker, line = opening["name"] or last.speaker, line[opening.end() :]
            turns.append((Cue("", start, end, speaker, new_turn=bool(opening["name"])), []))
        turns[-1][1].append(line)
    return from_cues(name, (cue._replace(text=" ".join(said)) for cue, said in turns), title)


def _opening(line: str) -> regex.Match | None:
    match = _OPENING.match(line)
    is_field = (
        match and match["name"] and match["name"].lower().rstrip(" 0123456789") in _NO_SPEAKERS
    )
    return None if is_field else match
