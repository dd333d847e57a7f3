"""Plain transcripts: "Ann: Hello.", with or without times."""

from collections import Counter
from itertools import pairwise

import regex

from semisum.documents import Document
from semisum.readers.speech.cues import Cue, from_cues
from semisum.readers.speech.notation import COLON, NAME, TIME, lines_of, seconds
from semisum.text.run_ons import ends_in_stop
from semisum.text.sentences import find_title

_STAMP = rf"[\[(]?(?P<start>{TIME})(?: ?(?:-->|[-–]) ?(?P<end>{TIME}))?[\])]?"
_NAME = rf"(?P<name>{NAME})"
_OPENING = regex.compile(
    rf"{_STAMP}(?: [-–])?\s++{_NAME}{COLON}"  # [0:12] Ann: Hello.
    rf"|{_NAME}\s++{_STAMP}{COLON}"  # Ann (0:12): Hello.
    rf"|{_NAME}(?:\s{{2,}}+|\t| (?=[\[(])){_STAMP}$"  # Ann  0:12
    rf"|{_NAME}{COLON}(?:(?=[\[(]){_STAMP}\s*)?"  # Ann: Hello.
    rf"|(?=\[){_STAMP}\s*|{_STAMP}$"  # [0:12] Hello.
)
_PLAIN_WORD = regex.compile(r"(?<!\S)\p{Ll}++(?![^\s,'’])|\p{Lo}{2}")
# What opens lines in mail, forms, manuals and logs.
_FIELDS = """from to cc bcc subject date sent reply-to re name title author address phone email type
    status description summary example note tip step source id url time location version package
    info debug warn warning error usage returns input output problem solution pros cons action
    von an betreff datum gesendet de à objet envoyé para asunto fecha"""
_NO_SPEAKERS = frozenset(_FIELDS.split())


def is_dialogue(text: str) -> bool:
    """Whether most of a text is talk, in turns by speakers who come back."""
    lines = [line.strip() for line in lines_of(text[:20_000])]
    turns = [opening for line in lines if (opening := _opening(line)) and opening["name"]]
    uses = Counter(turn["name"] for turn in turns)
    come_back = 2 * sum(count for count in uses.values() if count > 1) >= len(turns) > 1
    converse = len(uses) > 1 or all(turn["start"] for turn in turns)
    said = (
        line[opening.end() :] or following
        for line, following in pairwise([*lines, ""])
        if (opening := _opening(line)) and opening["name"]
    )
    talk = 5 * sum(map(_is_talk, said)) >= 2 * len(turns)
    # Where turns are wrapped, few lines open one, but most paragraphs do.
    firsts = [line for before, line in pairwise(["", *lines]) if line and not before]
    wrapped = 2 * sum(bool(_opening(line)) for line in firsts) > len(firsts) > 2
    return come_back and converse and talk and (2 * len(turns) >= sum(map(bool, lines)) or wrapped)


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


def _is_talk(text: str) -> bool:
    """The values in a form are names, numbers and paths, and seldom sentences."""
    return ends_in_stop(text) or len(_PLAIN_WORD.findall(text)) > 3


def _opening(line: str) -> regex.Match | None:
    match = _OPENING.match(line)
    is_field = (
        match and match["name"] and match["name"].lower().rstrip(" 0123456789") in _NO_SPEAKERS
    )
    return None if is_field else match
