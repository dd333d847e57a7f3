"""Amounts, percentages and dates. As words no two are alike, but a user can want their kind."""

from typing import TYPE_CHECKING

import numpy as np
import regex

from semisum.learning.features.block import Block, Feature, Prior
from semisum.text.terms import holding

if TYPE_CHECKING:
    from semisum.learning.features import Features

PRIOR = Prior(ordinary=0.2, leaning=0.5, particular=1.5, wording=1, position=0)

# With plain first letters, the search passes over other words three times as fast.
_CURRENCIES = "USD|EUR|GBP|CHF|JPY|CNY|INR|Rs|[Dd](?i:ollars?)|[Ee](?i:uros?)|[Pp](?i:ounds?)"
_MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_PATTERNS = {
    "Has an amount of money": rf"\p{{Sc}}|\b(?:{_CURRENCIES})\b|\d ?[元円]",
    "Has a percentage": r"%|\b(?:per ?cent|Prozent)",
    "Has a date": (
        rf"\b(?:(?:19|20)\d\d\b|\d\d?[./]\d\d?[./]\d\d|{_DAY}\.? (?:{_MONTHS})"
        rf"|(?:{_MONTHS})\w*\.? {_DAY})|\d ?[年月]"
    ),
}


def measure(features: "Features") -> list[Feature]:
    """Only sentences with a digit are searched, which are few."""
    rows = np.flatnonzero(features.shape("digit"))
    texts = features.corpus.texts()
    with_digits = [texts[row] for row in rows.tolist()]
    measured = []
    for meaning, pattern in _PATTERNS.items():
        has_one = np.zeros(len(texts), dtype=np.float32)
        has_one[rows] = holding(regex.compile(pattern), with_digits)
        values = features.statistics.centre(meaning, has_one)
        measured.append(Feature(meaning, meaning, PRIOR, values))
    return measured


BLOCK = Block("figures", measure)
