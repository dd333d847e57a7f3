"""Finding sentences in all documents. Labels play no part, so a search shows nobody's answers."""

from functools import partial

import numpy as np
import regex

from semisum.core.arrays import Array, highest
from semisum.core.corpus import Corpus
from semisum.core.threads import side_by_side
from semisum.learning.features import Features
from semisum.learning.features.description import Description, weighted_sum
from semisum.learning.features.meaning import Meaning
from semisum.learning.features.statistics import Statistics
from semisum.text.scripts import UNSPACED

_IN_A_WORD = rf"(?V1)[\w--[{UNSPACED}]]"  # where a script has no spaces, a match may end anywhere
_INSIDE = regex.compile(f"{_IN_A_WORD}{{2}}")
_DECIMALS = 5  # so that rounding errors decide no tie between copies


def by_text(
    text: str, features: Features, meaning: Meaning | None, allowed: Array, count: int
) -> Array:
    """First the rows that have these very words in a row; then those that come nearest."""
    jobs = partial(_fitness, text, features, meaning), partial(_holding, text, features.corpus)
    fitness, is_exact = side_by_side(jobs)
    is_found = is_exact | (fitness > 0)
    above_all = np.ptp(fitness) + 1
    return _best(fitness + above_all * is_exact, allowed & is_found, count)


def by_example(
    row: int, features: Features, meaning: Meaning | None, allowed: Array, count: int
) -> Array:
    """The other rows that are most like this one."""
    others = allowed.copy()
    others[row] = False
    alike = likeness(row, slice(None), features, meaning)
    return _best(alike, others & (alike > 0), count)


def likeness(row: int, others: Array | slice, features: Features, meaning: Meaning | None) -> Array:
    """A cosine: of the meanings, or with no encoder of the phrases."""
    if meaning:
        return meaning.likeness_of(row, others)
    return np.asarray(features.phrases[others] @ features.phrases[[row]].toarray()[0])


def _fitness(text: str, features: Features, meaning: Meaning | None) -> Array:
    statistics = Statistics()  # a search leaves nothing behind
    clues = Description(text, features, meaning, statistics).clues()
    return features.match(text, statistics) + weighted_sum(clues)


def _best(scores: Array, mask: Array, count: int) -> Array:
    rows = np.flatnonzero(mask)
    return np.asarray(rows[highest(scores[rows].round(_DECIMALS), count)])


def _holding(text: str, corpus: Corpus) -> Array:
    """A mask of the rows that have the text as whole words, in any letter case and spacing."""
    pattern = regex.compile(r"\s+".join(map(regex.escape, text.split())), regex.IGNORECASE)
    mask = np.zeros(corpus.bounds.total, dtype=bool)
    for document in corpus.documents:
        for match in pattern.finditer(document.text):
            if not any(_is_inside_a_word(document.text, offset) for offset in match.span()):
                mask[corpus.rows_under(document.id, *match.span())] = True
    return mask


def _is_inside_a_word(text: str, offset: int) -> bool:
    return offset > 0 and bool(_INSIDE.match(text, offset - 1))
