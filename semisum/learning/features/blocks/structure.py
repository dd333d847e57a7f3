"""Where a sentence stands, what it looks like, and how it relates to the rest of its document."""

from typing import TYPE_CHECKING

import numpy as np

from semisum.core.arrays import Array
from semisum.learning.features.block import Block, Feature, Prior
from semisum.learning.features.content import Content
from semisum.text.cues import CUES

if TYPE_CHECKING:
    from semisum.learning.features import Features

PRIOR = Prior(ordinary=0.1, leaning=0.25, particular=0.2, wording=0.06, position=0)
# Of the few features that may be all that a user goes by.
LAYOUT_PRIOR = Prior(ordinary=0.1, leaning=0.2, particular=0.45, wording=0.25, position=1)
SHAPE_PRIOR = Prior(ordinary=0.06, leaning=0.3, particular=0.65, wording=0.2, position=0)
LAYOUT = ("position", "log position", "lead", "tail", "length")

PLACE = "Place in the document"
LENGTH = "Length"
_FEATURES_BY_MEANING = {
    PLACE: ("position", "log position", "lead", "tail", "first"),
    LENGTH: ("length", "substance", "short"),
    "Shares words with its document": ("centrality", "forward", "mass", "distinctive", "stray"),
    "Shares words with the opening": ("opening",),
    "Shares words with its neighbours": ("previous", "next"),
    "Shares words with the title": ("title",),
    "Brings up a main topic": ("introduces",),
    "Length of its neighbours": ("previous length", "next length"),
    "Length of the document": ("document length",),
    "Early in its paragraph": ("paragraph start",),
    "Has a cue phrase": ("cue",),
    "Has a number": ("digit",),
    "Has a quotation": ("quotation",),
    "Asks a question": ("question",),
    "Has an acronym": ("acronym",),
}
_MEANINGS = {name: meaning for meaning, names in _FEATURES_BY_MEANING.items() for name in names}

SHORT = 7  # words; a short sentence has fewer
OPENING = 3  # sentences
ENDS = 10  # a document's lead and tail each fade over this part of it, or over the opening
PARAGRAPH_START = 2  # sentences over which it fades


def measure(features: "Features") -> list[Feature]:
    priors = dict.fromkeys(LAYOUT, LAYOUT_PRIOR) | dict.fromkeys(features.terms.shapes, SHAPE_PRIOR)
    measured = []
    for name, column in _columns(features).items():
        values = features.statistics.standardize(name, column).astype(np.float32)
        measured.append(Feature(name, _MEANINGS[name], priors.get(name, PRIOR), values))
    return measured


BLOCK = Block("structure", measure)


def _columns(features: "Features") -> dict[str, Array]:
    bounds = features.bounds
    terms = features.terms
    # Not `features.content`, which would stay: it is the largest thing here, and soon made again.
    content = Content(terms, bounds, features.statistics)
    length = bounds.standardize(np.log1p(features.words))
    reach = np.maximum(OPENING, bounds.size / ENDS)
    from_end = bounds.size - 1 - bounds.index
    return {
        **{name: bounds.standardize(column) for name, column in _relations(content).items()},
        "length": length,
        "previous length": bounds.shift(length, 1),
        "next length": bounds.shift(length, -1),
        "short": features.words < SHORT,
        "position": bounds.index / bounds.size,
        "log position": np.log1p(bounds.index),
        "lead": np.exp(-bounds.index / reach),
        "tail": np.exp(-from_end / reach),
        "first": bounds.index == 0,
        "paragraph start": np.exp(-features.paragraphs.index / PARAGRAPH_START),
        "document length": np.log(bounds.size),
        "cue": features.count(CUES) > 0,
        **{name: features.shape(name) > 0 for name in terms.shapes},
    }


def _relations(content: Content) -> dict[str, Array]:
    """Cosines with other parts of the document, and how much of its topic a sentence carries."""
    bounds = content.bounds
    runs = content.runs
    weight = content.weight
    total = content.by_sentence
    everywhere = content.over_run(weight)
    opening = np.where(bounds.index[content.row] < OPENING, weight, 0)
    follows = runs.shift(content.row + 1, 1) == content.row
    previous = total(np.where(follows, weight * runs.shift(weight, 1), 0))
    mass = content.idf * np.log(runs.size)
    rarity = np.log((content.corpus_documents + 1) / content.documents)
    later = np.maximum(1, bounds.size - 1 - bounds.index)
    return {
        "centrality": total(weight * (everywhere - weight)),
        "forward": total(weight * (everywhere - runs.cumsum(weight))) / later,
        "opening": total(weight * content.over_run(opening)),
        "previous": previous,
        "next": bounds.shift(previous, -1),
        "title": total(np.where(content.in_title, weight * np.sqrt(content.idf), 0)),
        "mass": total(mass),
        "distinctive": total(weight * rarity * np.log(runs.size)),
        "stray": total(np.where(runs.size == 1, weight**2, 0)),
        "substance": np.log1p(total(np.ones_like(weight))),
        "introduces": np.sqrt(total(np.where(runs.index == 0, mass, 0))),
    }
