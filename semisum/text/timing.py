"""When speech starts and ends, where a transcript tells only part of it."""

from collections.abc import Sequence

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.text.words import count_words

TIME_DECIMALS = 3  # of seconds
SECONDS_A_WORD = 0.4
SLOWEST = 2  # times as long as usual; any more time until the next start is a pause


def intervals(document: Document) -> list[tuple[float, float]]:
    """The start and end of each sentence. One with no time follows the one before it."""
    if not has_times(document):
        raise SemisumError(f"{document.id!r} has no times. Only a timed transcript has a duration.")
    times = document.times or []
    ends = document.end_times or [None] * len(document)
    return fill_times(document.texts(), times, ends)


def has_times(document: Document) -> bool:
    return any(time is not None for time in document.times or ())


def fill_times(
    texts: Sequence[str], starts: Sequence[float | None], ends: Sequence[float | None]
) -> list[tuple[float, float]]:
    """With no end given, speech lasts until the next start, unless that would be a crawl."""
    filled = []
    last_end = 0.0
    next_starts = [*starts[1:], None]
    for text, start, end, following in zip(texts, starts, ends, next_starts, strict=True):
        start = last_end if start is None else max(start, 0.0)
        if end is None or end < start:
            usual = SECONDS_A_WORD * count_words(text)
            if following is not None and following > start:
                end = min(following, start + SLOWEST * usual)
            else:
                end = start + usual
        filled.append((start, end))
        last_end = end
    return filled


def clock(seconds: float) -> str:
    """As a player shows a time: 4:05, or 1:04:05."""
    minutes, second = divmod(int(max(seconds, 0)), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
