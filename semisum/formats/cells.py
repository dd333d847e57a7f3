"""What reading and writing tables have in common."""

import re

# A spreadsheet would run a cell that starts like this. An apostrophe before it marks it as text.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def escape_formula(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def column_key(name: str) -> str:
    """A column's name, whatever its letter case and spacing."""
    return re.sub(r"[\s_-]", "", name.casefold())
