"""The papers' sets of features, each as named columns."""

import numpy as np

from semisum.core.arrays import Array
from semisum.learning.features import Features, relevance
from semisum.learning.features.query import similarity
from semisum.text.cues import CUES

FeatureSet = dict[str, Array]

SIMILARITY = "Similarity to the query"
SHORT = 5  # words; Kupiec's cut-off
FIRST = 1  # places in a paragraph
MIDDLE = 2
LAST = 3
ACOUSTICS = [
    f"{measure} {signal}"
    for signal in ("pitch", "energy")
    for measure in ("Lowest", "Highest", "Mean", "Difference in")
]


def five(features: Features, description: str) -> FeatureSet:
    """Amini and Gallinari (2002), section 6.2."""
    bounds = features.bounds
    paragraphs = features.paragraphs
    length = np.maximum(1, features.words)
    last = paragraphs.index == paragraphs.size - 1
    return {
        "Length": length / bounds.sum(length)[bounds.document],
        "Cue words": features.count(CUES) / length,
        SIMILARITY: similarity(features.terms, features.content, description),
        "Acronyms": features.shape("acronym") / length,
        "Place in the paragraph": np.select([paragraphs.index == 0, last], [FIRST, LAST], MIDDLE),
    }


def discrete(features: Features, description: str) -> FeatureSet:
    """Kupiec's form of the same five (section 3.2). Each counts from 0."""
    table = five(features, description)
    bounds = features.bounds
    return {
        "Length": features.words > SHORT,
        "Cue words": table["Cue words"] > 0,
        SIMILARITY: table[SIMILARITY] > bounds.mean(table[SIMILARITY]),
        "Acronyms": table["Acronyms"] > 0,
        "Place in the paragraph": table["Place in the paragraph"] - FIRST,
    }


def basic(features: Features, description: str) -> FeatureSet:
    """The 19 of Lin and others (2008), section 4.2. For written text the last nine are constant."""
    bounds = features.bounds
    content = features.content
    length = features.words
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
        "Recognition confidence": features.confidences,
        **dict(zip(ACOUSTICS, features.acoustics(len(ACOUSTICS)).T, strict=True)),
    }


def complex(features: Features, description: str) -> FeatureSet:
    """Those, and the two generative scores."""
    return basic(features, description) | {
        "Language model": features.language_model,
        "Topical mixture": features.topical_mixture,
    }


FEATURE_SETS = {"five": five, "discrete": discrete, "basic": basic, "complex": complex}
