"""WebVTT and SRT: a cue for each sentence, at its time in the recording."""

import html
import re
from itertools import islice
from typing import IO

from semisum.core.documents import Pairs, Sentence
from semisum.core.errors import SemisumError
from semisum.formats.summaries.parts import one_line, put
from semisum.text.timing import intervals

_SRT_MARKUP = re.compile(r"<(?=[/\w])|\{(?=\\)|--(?=>)")


def write_vtt(pairs: Pairs, file: IO[bytes]) -> None:
    cues = _cues(pairs, ".")
    put(file, "WEBVTT\n")
    for number, (timing, sentence) in enumerate(cues, 1):
        name = f"{number} picked" if sentence.picked else number
        voice = f"<v {_escape(sentence.speaker)}>" if sentence.speaker else ""
        put(file, f"\n{name}\n{timing}\n{voice}{_escape(sentence.text)}\n")


def write_srt(pairs: Pairs, file: IO[bytes]) -> None:
    for number, (timing, sentence) in enumerate(_cues(pairs, ","), 1):
        text = one_line(": ".join(filter(None, (sentence.speaker, sentence.text))))
        # SRT has no escapes. An invisible word joiner keeps a player from seeing a tag.
        text = _SRT_MARKUP.sub("\\g<0>\u2060", text)
        put(file, f"{number}\n{timing}\n{text}\n\n")


def _cues(pairs: Pairs, point: str) -> list[tuple[str, Sentence]]:
    found = list(islice(pairs, 2))
    if len(found) != 1:
        raise SemisumError("Subtitles belong to one recording. Choose one document.")
    ((document, summary),) = found
    times = intervals(document)
    cues = []
    for sentence in sorted(summary.sentences, key=lambda s: times[s.index]):
        start, end = (round(1000 * time) for time in times[sentence.index])
        cues.append((f"{_stamp(start, point)} --> {_stamp(max(end, start + 1), point)}", sentence))
    return cues


def _stamp(milliseconds: int, point: str) -> str:
    seconds, rest = divmod(milliseconds, 1000)
    minutes, second = divmod(seconds, 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour:02}:{minute:02}:{second:02}{point}{rest:03}"


def _escape(text: str) -> str:
    return html.escape(one_line(text), quote=False)
