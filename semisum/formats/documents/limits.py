"""Sizes far above real use, which keep a mistaken file from filling the memory."""

import re
from itertools import islice

from semisum.core.errors import SemisumError

FILE_MEGABYTES = 500  # unpacked
ZIP_MEGABYTES = 4000  # unpacked
CHARACTERS = 20_000_000  # in one document
SENTENCES = 200_000  # in one document
MEGABYTE = 10**6

_STOPS_A_SENTENCE = 2  # at most, on average: not every stop ends one
_STOP = re.compile(r"\w(?:[.!?؟।]\s|[。！？]|\n\n)")


def file_bytes() -> int:
    return FILE_MEGABYTES * MEGABYTE


def check_file(size: int) -> None:
    if size > file_bytes():
        raise SemisumError(f"it is larger than {FILE_MEGABYTES} MB; split it into several files")


def check_zip(size: int) -> None:
    if size > ZIP_MEGABYTES * MEGABYTE:
        raise SemisumError(f"it unpacks to more than {ZIP_MEGABYTES:,} MB; add it as a folder")


def check_text(text: str) -> None:
    """Refuse a text that is plainly too long, without the time that splitting it takes."""
    if len(text) > CHARACTERS:
        raise SemisumError(f"it has more than {CHARACTERS:,} characters; split it into parts")
    allowed = _STOPS_A_SENTENCE * SENTENCES
    # Both are far quicker than finding stops.
    if len(text) < allowed or sum(map(text.count, ".!?؟।。！？\n")) < allowed:
        return
    stops = sum(1 for _ in islice(_STOP.finditer(text), allowed + _STOPS_A_SENTENCE))
    check_sentences(stops // _STOPS_A_SENTENCE)


def check_sentences(count: int) -> None:
    if count > SENTENCES:
        raise SemisumError(f"it has more than {SENTENCES:,} sentences; split it into parts")
