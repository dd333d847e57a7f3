"""How transcripts write times, and the names of speakers."""

import regex

from semisum.text.timing import TIME_DECIMALS

TIME = r"\d{1,4}:\d\d?(?::\d\d?)?(?:[.,]\d{1,6})?"
# Up to four words, of which the first and last have no small initial: "Dr. van der Berg".
_WORD = r"[\p{L}\p{M}\p{N}_.'’-]{0,24}+"
NAME = rf"[\p{{Lu}}\p{{Lo}}]{_WORD}(?:(?: \p{{L}}{_WORD}){{0,2}} #?[\p{{Lu}}\p{{Lo}}\d]{_WORD})?"
COLON = r"(?: ?:(?:\s+|$)|：\s*)"
# Whatever people type into a meeting's app: "dee", "Test, Cy", "Bo (he/him) | Sales".
DISPLAY_NAME = r"[^\s:：](?:[^:：\n]|:(?! )){0,79}?(?<!\s)"

_LABEL = regex.compile(rf"\[?({NAME})\]?{COLON}")
_CLAUSE = regex.compile(
    r"(?<!\S)\p{Ll}+,? \p{Ll}+,? \S|^\S+ \p{Ll}+,? \p{Ll}|[.!?] \p{Lu}\S* \p{Ll}"
)
_ANY_LABEL = regex.compile(rf"(?|\[({DISPLAY_NAME})\]|({DISPLAY_NAME})){COLON}")


def seconds(time: str) -> float:
    parts = reversed(time.replace(",", ".").split(":"))
    return round(sum(float(part) * 60**power for power, part in enumerate(parts)), TIME_DECIMALS)


def split_label(line: str, any_name: bool = False) -> tuple[str | None, str]:
    """The name and the speech in "Ann: Hello."."""
    match = (_ANY_LABEL if any_name else _LABEL).match(line)
    return (match[1], line[match.end() :]) if match else (None, line)


def split_short_label(line: str) -> tuple[str | None, str]:
    """The same where speech may have colons of its own, as in "We need two things: time...".

    What reads like the start of a sentence is no name.
    """
    name, speech = split_label(line, any_name=True)
    if name is None or _CLAUSE.search(regex.sub(r"\(.*\)|[|@].*", "", name)):
        return None, line
    return name, speech


def lines_of(text: str) -> list[str]:
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
