"""Plain transcripts: "Ann: Hello.", with or without times."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import regex

from semisum.core.documents import Document
from semisum.formats.documents.speech.cues import Cue, from_cues
from semisum.formats.documents.speech.notation import (
    COLON,
    DISPLAY_NAME,
    NAME,
    TIME,
    lines_of,
    seconds,
    split_short_label,
)
from semisum.text.run_ons import ends_in_stop
from semisum.text.sentences import find_title

_STAMP = rf"[\[(]?(?P<start>{TIME})(?: ?(?:-->|[-–]) ?(?P<end>{TIME}))?[\])]?"
_NAME = rf"(?P<name>{NAME})"
_ANY_NAME = rf"(?P<name>{DISPLAY_NAME})"
_OPENING = regex.compile(
    rf"{_STAMP}\s++From\s++{_ANY_NAME}(?:\s++[Tt]o\s++{DISPLAY_NAME})?\s*+{COLON}"  # Zoom's chat
    rf"|{_STAMP}(?: [-–])?\s++\[?{_NAME}\]?{COLON}"  # [0:12] Ann: Hello.
    rf"|\[{_ANY_NAME}\] {_STAMP}$"  # [Ann] 10:01:02
    rf"|{_ANY_NAME}\s++(?=[\[(]){_STAMP}{COLON}|{_NAME}\s++{_STAMP}{COLON}"  # Ann (0:12): Hello.
    rf"|{_ANY_NAME}(?:\s{{2,}}+|\t){_STAMP}$|{_NAME} (?=[\[(]){_STAMP}$"  # Ann  0:12
    rf"|\[?{_NAME}\]?{COLON}(?:(?=[\[(]){_STAMP}\s*)?"  # Ann: Hello.
    rf"|(?=\[){_STAMP}\s*|{_STAMP}$|(?=\d\d:\d\d:\d\d ){_STAMP}\s+"  # [0:12] Hello.
)
# Teams' older exports have the times, the name and the words on three lines.
_NAME_UNDER_TIMES = regex.compile(rf"(?m)^({TIME} --> {TIME})\n({DISPLAY_NAME})\n(?=.*\S(?<!\d))")
_NOTICE = regex.compile(r".{1,80} (?:started|stopped) transcription|.* (?:joined|left) the meeting")
_PLAIN_WORD = regex.compile(r"(?<!\S)\p{Ll}++(?![^\s,'’])|\p{Lo}{2}")
# What opens lines in mail, forms, manuals and logs.
_FIELDS = """from to cc bcc subject date sent reply-to re name title author address phone email type
    status description summary example note tip step source id url time location version package
    info debug warn warning error usage returns input output problem solution pros cons action
    von an betreff datum gesendet de à objet envoyé para asunto fecha"""
_NO_SPEAKERS = frozenset(_FIELDS.split())
_SAMPLE = 20_000  # characters
_TALK = 0.4  # the share of a dialogue's turns that read like talk, at least
_TIMED_TURN = 12  # lines, at most, on the mean
_TALK_WORDS = 4  # plain ones, in talk that has no stop


class _Opening(NamedTuple):
    """What starts a turn or a timed line, and the words after it."""

    name: str | None
    start: str | None
    end: str | None
    speech: str


def is_dialogue(text: str) -> bool:
    """Whether most of a text is talk: in timed lines, or in turns by speakers who come back."""
    lines = _lines(text[:_SAMPLE])
    openings = _openings(lines)
    filled = len(list(filter(None, lines)))
    pairs = zip(openings, [*lines[1:], ""], strict=True)
    turns = [o._replace(speech=o.speech or following) for o, following in pairs if o]
    named = [turn for turn in turns if turn.name]
    if len(named) < len(turns) / 2:
        is_timed = len(turns) > 1 and len(turns) >= filled / 2 and all(t.start for t in turns)
        return is_timed and (all(turn.end for turn in turns) or _is_all_talk(turns))
    uses = Counter(turn.name for turn in named)
    come_back = sum(count for count in uses.values() if count > 1) >= len(named) / 2
    are_timed = all(turn.start for turn in named)
    takes_turns = len(named) > 1 and (are_timed or (come_back and len(uses) > 1))
    are_most_lines = len(named) >= filled / 2 or (are_timed and len(named) >= filled / _TIMED_TURN)
    is_talk = sum(_is_talk(turn.speech) for turn in named) >= _TALK * len(named)
    return takes_turns and is_talk and (are_most_lines or _is_wrapped(lines, openings))


def _is_all_talk(turns: list[_Opening]) -> bool:
    """A log has timed lines too."""
    return sum(ends_in_stop(turn.speech) for turn in turns) > len(turns) / 2


def _is_wrapped(lines: list[str], openings: list[_Opening | None]) -> bool:
    """Where turns are wrapped, few lines open one, but most paragraphs do."""
    firsts = [n for n, (before, line) in enumerate(pairwise(["", *lines])) if line and not before]
    return len(firsts) > 2 and sum(bool(openings[n]) for n in firsts) > len(firsts) / 2


def read_dialogue(name: str, text: str, others: Iterable[Cue] = ()) -> Document:
    """A line that names nobody goes on with the turn, and a first line can be a title."""
    lines = _lines(text)
    openings = _openings(lines)
    title = ""
    first = next((number for number, line in enumerate(lines) if line), 0)
    if not openings[first] and _is_title(lines[first:], openings[first:]):
        title = lines[first]
        lines[first] = ""
    turns: list[tuple[Cue, list[str]]] = []
    last = None  # of the turns of speech
    for line, opening in zip(lines, openings, strict=True):
        if opening:
            last = _turn(opening, last, is_silent=bool(turns) and not any(turns[-1][1]))
            turns.append((last, [opening.speech]))
        elif last is None or _NOTICE.fullmatch(line):
            is_speech = last is None and _is_talk(line)
            turns.append((Cue("") if is_speech else Cue("", new_turn=True, kind="front"), [line]))
        elif turns[-1][0] is last:
            turns[-1][1].append(line)
        else:
            turns.append((last._replace(start=None, end=None), [line]))
    cues = [cue._replace(text=" ".join(said)) for cue, said in turns]
    return from_cues(name, [*cues, *others], title)


def _is_title(lines: list[str], openings: list[_Opening | None]) -> bool:
    return find_title(f"{lines[0]}\n\nText") is not None and any(openings)


def _turn(opening: _Opening, last: Cue | None, is_silent: bool) -> Cue:
    last = last or Cue("")
    begins = seconds(opening.start) if opening.start else None
    ends = seconds(opening.end) if opening.end else None
    if begins is None and is_silent:  # the time stood on a line of its own
        begins = last.start
        ends = last.end
    return Cue("", begins, ends, opening.name or last.speaker, new_turn=bool(opening.name))


def _is_talk(text: str) -> bool:
    """The values in a form are names, numbers and paths, and seldom sentences."""
    return ends_in_stop(text) or len(_PLAIN_WORD.findall(text)) >= _TALK_WORDS


def _lines(text: str) -> list[str]:
    text = "\n".join(map(str.strip, lines_of(text.replace("\xa0", " "))))
    if "-->" in text:
        names = [name for _, name in _NAME_UNDER_TIMES.findall(text)]
        if len(names) > text.count("-->") / 2 and len(set(names)) < len(names):
            text = _NAME_UNDER_TIMES.sub(r"[\1] \2: ", text)
    return text.split("\n")


def _openings(lines: list[str]) -> list[_Opening | None]:
    """Once some lines name a speaker, any display name does that follows a finished turn."""
    found = list(map(_opening, lines))
    if not any(found):
        return found
    for number, (before, line) in enumerate(pairwise(["", *lines])):
        opening = found[number] or _Opening(None, None, None, line)
        is_free = found[number] or not before or ends_in_stop(before) or found[number - 1]
        if is_free and not opening.name:
            name, speech = split_short_label(opening.speech)
            if name and not _is_field(name):
                found[number] = opening._replace(name=name, speech=speech)
    return found


def _opening(line: str) -> _Opening | None:
    match = _OPENING.match(line) if ":" in line or "：" in line else None
    if not match or _is_field(match["name"] or ""):
        return None
    return _Opening(match["name"], match["start"], match["end"], line[match.end() :])


def _is_field(name: str) -> bool:
    return name.lower().rstrip(" 0123456789") in _NO_SPEAKERS
