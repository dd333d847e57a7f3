"""SRT and WebVTT. They are read alike, because files of each borrow the other's habits."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents.speech.cues import Cue, from_cues
from semisum.formats.documents.speech.notation import (
    TIME,
    lines_of,
    seconds,
    split_label,
    split_short_label,
)
from semisum.text.run_ons import ends_in_stop
from semisum.text.words import count_words

_TIMING = re.compile(rf"\s*+({TIME})\s*+-->\s*+({TIME})(?!\S)")
_BROKEN_TIMING = re.compile(r"\s*+\d++:\S*\s*+-->")
_NO_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?!\S)")
_STYLING = re.compile(
    r"</?(?:[biuc]|font|lang|ruby)(?:[ .][^<>]*+)?>|</v>|<rt>[^<]*+(?:</rt>)?|\{\\[^{}]*+\}|\u2060",
    re.IGNORECASE,
)
_VOICE_OR_TIME = re.compile(rf"<v(?:\.[^\s<>]*+)?(?:\s([^<>]*+))?>|<({TIME})>")
_NEW_TURN = re.compile(r">>+\s*|-\s+|-(?=[^\W\d])")

_INSTANT = 0.1  # seconds
_ROLLING = 0.25  # the share of captions that scroll, in a file of rolling ones
_ROLLED_LINES = 3  # at most
_NEARLY_ALL = 0.75  # of the captions, where an app names the speaker of each


class _Caption(NamedTuple):
    start: float
    end: float
    lines: list[str]


def read_vtt(name: str, text: str) -> Document:
    return _read(name, text, html.unescape)


def read_srt(name: str, text: str) -> Document:
    return _read(name, text, str)


def _read(name: str, text: str, unescape: Callable[[str], str]) -> Document:
    captions = _unrolled(list(_captions(lines_of(text))))
    groups = [cues for caption in captions if (cues := list(_cues(caption, unescape)))]
    names = [split_label(first.text, any_name=True)[0] for first, *_ in groups if not first.speaker]
    named = list(filter(None, names))
    if len(named) > _NEARLY_ALL * len(groups) and len(set(named)) < len(named):
        return from_cues(name, chain.from_iterable(map(_with_own_speaker, groups)))
    return from_cues(name, _with_speakers(list(chain.from_iterable(groups))))


def _captions(lines: list[str]) -> Iterator[_Caption]:
    timings = {}
    for number, line in enumerate(lines):
        if match := _TIMING.match(line):
            timings[number] = seconds(match[1]), seconds(match[2])
        elif _BROKEN_TIMING.match(line):
            raise SemisumError(f"the times on line {number + 1} cannot be read")
    if not timings:
        raise SemisumError("it has no captions, which start like 00:00:01.000 --> 00:00:03.000")
    for first, following in pairwise([*timings, len(lines)]):
        body = lines[first + 1 : following]
        if following < len(lines) and body:
            stands_apart = len(body) > 1 and not body[-2]
            if stands_apart or body[-1].strip().isdecimal():  # the next caption's name
                body.pop()
        blocks = (list(block) for filled, block in groupby(body, bool) if filled)
        said = [
            _STYLING.sub("", line).strip()
            for block in blocks
            if block[0] is body[0] or not _NO_CUE.match(block[0])
            for line in block
        ]
        yield _Caption(*timings[first], list(filter(None, said)))


def _unrolled(captions: list[_Caption]) -> list[_Caption]:
    """Video sites show each line again above the next one. Elsewhere a repeat was really said."""
    fresh = [captions[0]]
    scrolls = 0
    for before, caption in pairwise(captions):
        repeats = _repeats(before, caption) if caption.start - before.end < _INSTANT else 0
        is_flash = caption.end - caption.start < _INSTANT
        if repeats and (is_flash or repeats < len(caption.lines)):
            scrolls += 1
        fresh.append(caption._replace(lines=caption.lines[repeats:]))
    return fresh if scrolls >= _ROLLING * len(captions) else captions


def _repeats(before: _Caption, caption: _Caption) -> int:
    """How many of a caption's first lines closed the one before it."""
    old = list(map(_words, before.lines[-_ROLLED_LINES:]))
    new = list(map(_words, caption.lines[:_ROLLED_LINES]))
    for count in range(len(old), 0, -1):
        if old[-count:] == new[:count]:
            return count
    return 0


def _words(line: str) -> list[str]:
    return _VOICE_OR_TIME.sub("", line).replace("&nbsp;", " ").split()


def _cues(caption: _Caption, unescape: Callable[[str], str]) -> Iterator[Cue]:
    """A cue for each line, voice and timed word. Those with no time of their own share one."""
    cues: list[Cue] = []
    start = caption.start
    voice = None
    for line in caption.lines:
        attached = False
        for name, time, text in _tagged(line):
            voice = unescape(name) if name else voice
            start = seconds(time) if time else start
            if text and text.strip():
                attached = attached and not text[0].isspace()
                cues.append(Cue(unescape(text).strip(), start, speaker=voice, attached=attached))
            attached = not text[-1].isspace() if text else attached
    groups = [list(group) for _, group in groupby(cues, lambda cue: cue.start)]
    limits = [*(group[0].start or 0 for group in groups), caption.end]
    for group, (start, end) in zip(groups, pairwise(limits), strict=True):
        if len(groups) > 1:  # a timed word takes a second at most, and the rest is a pause
            end = min(end, start + sum(count_words(cue.text) for cue in group))
        yield from _spread(group, start, end)


def _tagged(line: str) -> Iterator[tuple[str | None, str | None, str]]:
    """Each stretch of a line, after the voice or the time in the tag before it."""
    name = None
    time = None
    position = 0
    for tag in _VOICE_OR_TIME.finditer(line):
        yield name, time, line[position : tag.start()]
        name, time = tag.groups()
        position = tag.end()
    yield name, time, line[position:]


def _spread(cues: list[Cue], start: float, end: float) -> Iterator[Cue]:
    pace = (end - start) / (sum(len(cue.text) for cue in cues) or 1)
    for cue in cues:
        following = start + pace * len(cue.text)
        yield cue._replace(start=start, end=following)
        start = following


def _with_own_speaker(caption: list[Cue]) -> Iterator[Cue]:
    """Any name will do, and a caption without one is nobody's."""
    speaker = None
    for cue in caption:
        name, speech = split_label(cue.text, any_name=cue is caption[0])
        speaker = name or speaker
        yield cue._replace(text=speech, speaker=speaker)


def _with_speakers(cues: list[Cue]) -> Iterator[Cue]:
    """A name before a colon holds until the next turn; a voice tag, to its sentence's end."""
    marks = [_NEW_TURN.match(cue.text) for cue in cues]
    texts = [cue.text[mark.end() if mark else 0 :] for cue, mark in zip(cues, marks, strict=True)]
    labels = list(map(split_label, texts))
    uses = Counter(name for name, _ in labels if name)
    # One "Remember: ..." makes no speaker.
    is_labeled = uses.total() >= len(cues) / 2 or uses.total() > len(uses) > 1
    speaker = None
    lasts = False
    is_ended = True
    for cue, mark, text, (name, speech) in zip(cues, marks, texts, labels, strict=True):
        if is_labeled and is_ended and not name:
            name, speech = split_short_label(text)
        if name and not cue.speaker and (is_labeled or name.isupper()):
            speaker = name
            lasts = True
            text = speech
        elif cue.speaker or mark:
            speaker = cue.speaker
            lasts = False
        yield cue._replace(text=text, speaker=speaker, new_turn=bool(mark))
        is_ended = ends_in_stop(text)
        if not lasts and is_ended:
            speaker = None
