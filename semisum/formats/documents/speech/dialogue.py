"""Plain transcripts: "Ann: Hello.", with or without times."""

from collections import Counter
from itertools import pairwise

import regex

from semisum.core.documents import Document
from semisum.formats.documents.speech.cues import Cue, from_cues
from semisum.formats.documents.speech.notation import COLON, NAME, TIME, lines_of, seconds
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
_SAMPLE = 20_000  # characters
_TALK = 0.4  # the share of a dialogue's turns that read like talk, at least
_TALK_WORDS = 4  # plain ones, in talk that has no stop


def is_dialogue(text: str) -> bool:
    """Whether most of a text is talk, in turns by speakers who come back."""
    lines = [line.strip() for line in lines_of(text[:_SAMPLE])]
    turns = []
    speeches = []
    for line, following in pairwise([*lines, ""]):
        opening = _opening(line)
        if opening and opening["name"]:
            turns.append(opening)
            speeches.append(line[opening.end() :] or following)
    if len(turns) < 2:
        return False
    uses = Counter(turn["name"] for turn in turns)
    come_back = sum(count for count in uses.values() if count > 1) >= len(turns) / 2
    converse = len(uses) > 1 or all(turn["start"] for turn in turns)
    talk = sum(map(_is_talk, speeches)) / len(turns) >= _TALK
    are_most_lines = len(turns) >= len(list(filter(None, lines))) / 2
    return come_back and converse and talk and (are_most_lines or _is_wrapped(lines))


def _is_wrapped(lines: list[str]) -> bool:
    """Where turns are wrapped, few lines open one, but most paragraphs do."""
    firsts = [line for before, line in pairwise(["", *lines]) if line and not before]
    openings = list(filter(_opening, firsts))
    return len(firsts) > 2 and len(openings) > len(firsts) / 2


def read_dialogue(name: str, text: str) -> Document:
    """A line that names nobody goes on with the turn, and a first line can be a title."""
    text = "\n".join(lines_of(text))
    title = ""
    if span := find_title(text):
        start, end = span
        if not _opening(text[start:end]):
            title = text[start:end]
            text = text[end:]
    turns: list[tuple[Cue, list[str]]] = [(Cue(""), [])]
    for line in map(str.strip, text.split("\n")):
        if opening := _opening(line):
            begins = seconds(opening["start"]) if opening["start"] else None
            ends = seconds(opening["end"]) if opening["end"] else None
            last, said = turns[-1]
            if begins is None and not any(said):  # the time stood on a line of its own
                begins = last.start
                ends = last.end
            speaker = opening["name"] or last.speaker
            line = line[opening.end() :]
            turns.append((Cue("", begins, ends, speaker, new_turn=bool(opening["name"])), []))
        _, said = turns[-1]
        said.append(line)
    return from_cues(name, (cue._replace(text=" ".join(said)) for cue, said in turns), title)


def _is_talk(text: str) -> bool:
    """The values in a form are names, numbers and paths, and seldom sentences."""
    return ends_in_stop(text) or len(_PLAIN_WORD.findall(text)) >= _TALK_WORDS


def _opening(line: str) -> regex.Match | None:
    match = _OPENING.match(line)
    is_field = (
        match and match["name"] and match["name"].lower().rstrip(" 0123456789") in _NO_SPEAKERS
    )
    return None if is_field else match
