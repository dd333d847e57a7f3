"""Where a sentence stands, what it looks like, and how it relates to the rest of its document."""

import numpy as np

from semisum.arrays import Array, Bounds
from semisum.features.content import Content
from semisum.features.statistics import Statistics
from semisum.text.cues import CUES
from semisum.text.terms import Terms

# What most people want in a summary. It ranks the sentences before the first label.
# `python -m benchmarks.prior` refits these weights.
PRIOR = {
    "title": 0.25,
    "lead": 0.2,
    "cue": 0.2,
    "centrality": 0.15,
    "mass": 0.15,
    "introduces": 0.15,
    "distinctive": 0.12,
    "substance": 0.12,
    "forward": 0.1,
    "tail": 0.15,
    "paragraph start": 0.1,
    "length": 0.05,
    "stray": -0.05,
    "quotation": -0.05,
    "short": -0.2,
}


# In talk, what is said at length by someone who has the floor matters more than its place.
TALK_PRIOR = {
    "letters": 0.35,
    "substance": 0.25,
    "introduces": 0.15,
    "distinctive": 0.1,
    "floor": 0.1,
    "duration": 0.1,
    "turn end": -0.05,
    "pause": -0.05,
    "title": 0.1,
    "cue": 0.05,
    "short": -0.1,
}


def prior_terms(
    structure: dict[str, Array], spoken: Array, statistics: Statistics
) -> dict[str, Array]:
    """Each feature's part in the prior score, scaled so that their sum has deviation 1."""
    terms = {name: weight * structure[name] for name, weight in PRIOR.items()}
    if "floor" in structure:
        terms = {
            name: np.where(spoken, TALK_PRIOR.get(name, 0) * structure[name], terms.get(name, 0))
            for name in PRIOR | TALK_PRIOR
        }
    deviation = statistics.keep("prior deviation", lambda: np.sum(list(terms.values()), 0).std())
    return {name: term / (float(deviation) + 1e-6) for name, term in terms.items()}


def structure_columns(terms: Terms, content: Content, paragraphs: Bounds) -> dict[str, Array]:
    """Named columns, each standardized over the corpus."""
    bounds = content.bounds
    words = terms.sentences.sizes[: bounds.total]
    length = bounds.standardize(np.log1p(words))
    reach = np.maximum(3, bounds.size / 10)
    columns = {
        **{name: bounds.standardize(column) for name, column in _relations(content).items()},
        "length": length,
        "previous length": bounds.shift(length, 1),
        "next length": bounds.shift(length, -1),
        "short": words < 7,
        "position": bounds.index / bounds.size,
        "log position": np.log1p(bounds.index),
        "lead": np.exp(-bounds.index / reach),
        "tail": np.exp(-(bounds.size - 1 - bounds.index) / reach),
        "first": bounds.index == 0,
        "paragraph start": np.exp(-paragraphs.index / 2),
        "document length": np.log(bounds.size),
        "cue": terms.count(CUES)[: bounds.total] > 0,
        **{name: count[: bounds.total] > 0 for name, count in terms.shapes.items()},
    }
    standardize = content.statistics.standardize
    return {name: standardize(name, column).astype(np.float32) for name, column in columns.items()}


def _relations(content: Content) -> dict[str, Array]:
    """Cosines with other parts of the document, and how much of its topic a sentence carries."""
    bounds, runs, weight, total = content.bounds, content.runs, content.weight, content.by_sentence
    everywhere = content.over_run(weight)
    opening = weight * (bounds.index[content.row] < 3)
    follows = runs.shift(content.row + 1, 1) == content.row
    previous = total(weight * runs.shift(weight, 1) * follows)
    mass = content.idf * np.log(runs.size)
    rarity = np.log((content.corpus_documents + 1) / content.documents)
    later = np.maximum(1, bounds.size - 1 - bounds.index)
    return {
        "centrality": total(weight * (everywhere - weight)),
        "forward": total(weight * (everywhere - runs.cumsum(weight))) / later,
        "opening": total(weight * content.over_run(opening)),
        "previous": previous,
        "next": bounds.shift(previous, -1),
        "title": total(weight * np.sqrt(content.idf) * content.in_title),
        "mass": total(mass),
        "distinctive": total(weight * rarity * np.log(runs.size)),
        "stray": total(weight**2 * (runs.size == 1)),
        "substance": np.log1p(total(np.ones_like(weight))),
        "introduces": np.sqrt(total(mass * (runs.index == 0))),
    }
