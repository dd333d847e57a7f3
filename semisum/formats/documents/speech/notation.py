"""How transcripts write times, and the names of speakers."""

import re

import regex

from semisum.text.timing import TIME_DECIMALS

TIME = r"\d{1,4}:\d\d?(?::\d\d?)?(?:[.,]\d{1,6})?"
# Up to four words, of which the first and last have no small initial: "Dr. van der Berg".
_WORD = r"[\p{L}\p{M}\p{N}_.'’-]{0,24}+"
NAME = rf"[\p{{Lu}}\p{{Lo}}]{_WORD}(?:(?: \p{{L}}{_WORD}){{0,2}} #?[\p{{Lu}}\p{{Lo}}\d]{_WORD})?"
COLON = r"(?: ?:(?:\s+|$)|：\s*)"

_LABEL = regex.compile(rf"\[?({NAME})\]?{COLON}")


def seconds(time: str) -> float:
    parts = reversed(time.replace(",", ".").split(":"))
    return round(sum(float(part) * 60**power for power, part in enumerate(parts)), TIME_DECIMALS)


def split_label(line: str) -> tuple[str | None, str]:
    """The name and the speech in "Ann: Hello."."""
    match = _LABEL.match(line)
    return (match[1], line[match.end() :]) if match else (None, line)


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))
