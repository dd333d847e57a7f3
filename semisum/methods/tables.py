"""The papers' sets of features, each as named columns."""

import numpy as np

from semisum.arrays import Array
from semisum.features import Features, relevance
from semisum.features.query import similarity
from semisum.text.cues import CUES

Table = dict[str, Array]

SIMILARITY = "Similarity to the query"
SHORT = 5  # words; Kupiec's cut-off
ACOUSTICS = [
    f"{measure} {signal}"
    for signal in ("pitch", "energy")
    for measure in ("Lowest", "Highest", "Mean", "Difference in")
]


def five(features: Features, description: str) -> Table:
    """Amini and Gallinari (2002), section 6.2."""
    terms, bounds, paragraphs = features.terms, features.bounds, features.paragraphs
    length = np.maximum(1, terms.sentences.sizes[: bounds.total])
    last = paragraphs.index == paragraphs.size - 1
    return {
        "Length": length / bounds.sum(length)[bounds.document],
        "Cue words": terms.count(CUES)[: bounds.total] / length,
        SIMILARITY: similarity(terms, features.content, description),
        "Acronyms": terms.shapes["acronym"][: bounds.total] / length,
        "Place in the paragraph": np.select([paragraphs.index == 0, last], [1, 3], 2),
    }


def discrete(features: Features, description: str) -> Table:
    """Kupiec's form of the same five (section 3.2). Each counts from 0."""
    table, bounds = five(features, description), features.bounds
    return {
        "Length": features.terms.sentences.sizes[: bounds.total] > SHORT,
        "Cue words": table["Cue words"] > 0,
        SIMILARITY: table[SIMILARITY] > bounds.mean(table[SIMILARITY]),
        "Acronyms": table["Acronyms"] > 0,
        "Place in the paragraph": table["Place in the paragraph"] - 1,
    }


def basic(features: Features, description: str) -> Table:
    """The 19 of Lin and others (2008), section 4.2. For written text the last nine are constant."""
    bounds, content = features.bounds, features.content
    length = features.terms.sentences.sizes[: bounds.total]
    return {
        "Place in the document": bounds.index / bounds.size,
        "Length": length,
        "Length of the previous sentence": bounds.shift(length, 1),
        "Length of the next sentence": bounds.shift(length, -1),
        "Fluency": relevance.fluency(features.terms, content),
        "Like the previous sentence": features.structure["previous"],
        "Like the next sentence": features.structure["next"],
        "Names": features.names,
        "Like its document (VSM)": relevance.vsm(content),
        "Like its document (LSA)": features.latent_cosine,
        "Recognition confidence": features.recorded("confidences")[:, 0],
        **dict(zip(ACOUSTICS, features.recorded("acoustics", len(ACOUSTICS)).T, strict=True)),
    }


def complex(features: Features, description: str) -> Table:
    """Those, and the two generative scores."""
    return basic(features, description) | {
        "Language model": features.language_model,
        "Topical mixture": features.topical_mixture,
    }
