"""Superscripts in plain text, so that 10⁶ does not read 106."""

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾˒"

_RAISE = str.maketrans("0123456789+-(),−–", RAISED + "⁻⁻", " ")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th", "er", "re", "ère", "ème", "e", "o", "a")


def raised(text: str, after: str) -> str:
    """A superscript, as it reads after that text. Letters have no raised form, and get a caret."""
    mark = text.strip()
    if not mark:
        return text
    lifted = mark.translate(_RAISE)
    if not lifted.strip(RAISED + "*∗†‡"):
        return text.replace(mark, lifted)
    is_power = after[-1:].isalnum() or after.endswith(")")
    if is_power and mark[0] not in "[®™©" and mark.lower() not in (*_ORDINAL_ENDINGS, "tm", "sm"):
        return text.replace(mark, f"^{mark}" if mark.isalnum() else f"^({mark})")
    return text
