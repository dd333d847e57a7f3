"""How well a sentence stands for its document, by the measures that Lin and others (2008) cite."""

import numpy as np

from semisum.core.arrays import EPSILON, Array, Bounds
from semisum.learning.features.content import Content
from semisum.text.terms import Terms

LSA_DIMENSIONS = 5
LSA_SMOOTHING = 1e-3  # a sentence may lie outside all of them
MIN_CONFIDENCE = 0.01


def tf_idf(content: Content) -> Array:
    return np.asarray(content.count * content.idf)


def vsm(content: Content) -> Array:
    """The cosine of a sentence's tf-idf vector with its document's."""
    own = tf_idf(content)
    whole = content.over_run(own)
    norm = np.sqrt(content.by_document(own * whole))
    return np.asarray(content.by_sentence(content.unit(own) * whole) / np.maximum(norm, EPSILON))


def latent_cosine(content: Content) -> Array:
    """The same cosine, in the document's strongest latent dimensions."""
    cosines = np.zeros(content.bounds.total)
    for rows, products in content.products(tf_idf(content)):
        strengths, directions = np.linalg.eigh(products)
        points = (directions * np.sqrt(np.abs(strengths)))[:, -LSA_DIMENSIONS:]
        whole = points.sum(axis=0)
        norms = np.linalg.norm(points, axis=1) * np.linalg.norm(whole)
        cosines[rows] = points @ whole / (norms + LSA_SMOOTHING)
    return cosines


def fluency(terms: Terms, content: Content) -> Array:
    """The mean log-probability of a sentence's words, by the bigrams of the rest of the corpus."""
    body = Bounds(terms.sentences.sizes[: content.bounds.total])
    stream = terms.stream[: body.total]
    keep = content.statistics.keep

    def occurrences(name: str, items: Array) -> Array:
        codes, place, counts = np.unique(items, return_inverse=True, return_counts=True)
        in_corpus = content.statistics.by_code(name, codes, lambda: counts)
        return np.asarray(np.maximum(1, in_corpus)[place])

    unigram = occurrences("words", stream) / keep("word total", lambda: max(1, body.total))
    contexts = occurrences("contexts", terms.before[: body.total]) - 1
    bigram = (occurrences("bigrams", terms.pairs(slice(body.total))) - 1) / np.maximum(1, contexts)
    return np.asarray(body.sum(np.log((unigram + bigram) / 2)) / np.maximum(1, body.sizes))


def significance(terms: Terms, content: Content, confidence: Array) -> Array:
    """Furui and others (2004): information, fluency and recognition confidence, per word.

    They tune the three weights on labeled data. Here each part is standardized, and they are added.
    """
    words = np.maximum(1, terms.sentences.sizes[: content.bounds.total])
    information = content.over_run(content.count) * -np.log(content.probability)
    parts = (
        content.by_sentence(content.count * information) / words,
        fluency(terms, content),
        np.log(np.maximum(confidence, MIN_CONFIDENCE)),
    )
    return np.asarray(sum(map(content.bounds.standardize, parts)))
