"""The numbers of list items, in the styles that Word names."""

from string import ascii_lowercase

_ROMAN = {
    **{1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl"},
    **{10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"},
}
_LARGEST = 3999  # that is written in letters


def numeral(number: int, style: str) -> str:
    """In digits, for any style but letters and Roman numerals."""
    text = f"{number:02}" if style == "decimalZero" else str(number)
    if 0 < number <= _LARGEST and style.endswith("Letter"):
        repeats, place = divmod(number - 1, len(ascii_lowercase))
        text = ascii_lowercase[place] * (repeats + 1)  # after z comes aa, and then bb
    elif 0 < number <= _LARGEST and style.endswith("Roman"):
        text = ""
        for value, letters in _ROMAN.items():
            count, number = divmod(number, value)
            text += letters * count
    return text.upper() if style.startswith("upper") else text
