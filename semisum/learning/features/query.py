"""Similarity to an expanded query: Amini and Gallinari (2002), section 3.1."""

from itertools import chain

import numpy as np

from semisum.core.arrays import Array
from semisum.core.errors import SemisumError
from semisum.learning.features.content import Content
from semisum.text import wordnet
from semisum.text.terms import Terms

QUERY_TERMS = 15
NEAREST_TERMS = 3  # that stand in for a term's synonyms
FEEDBACK_SENTENCES = 3


def similarity(
    terms: Terms,
    content: Content,
    description: str = "",
    measure: str = "sim2",
    thesaurus: str = "auto",
    rounds: int = 1,
) -> Array:
    """The query is the description, or else the corpus's commonest terms.

    It is expanded through a thesaurus. Then, in each round and each document, it gains the terms
    that the best sentences repeat.
    """
    bounds = content.bounds
    query = content.statistics.by_code(
        f"query {thesaurus} {description}",
        content.codes,
        lambda: _query(terms, content, description, thesaurus),
    )[content.term]
    weights = _rarity(content) ** 2 * content.count
    if measure == "sim2":
        length = np.maximum(1, terms.sentences.sizes[: bounds.total])
        weights /= content.count + (length / bounds.mean(length))[content.row]
    for _ in range(rounds):
        best = bounds.best(content.by_sentence(query * weights), FEEDBACK_SENTENCES)
        uses_in_best = content.over_run(np.where(best[content.row], content.count, 0))
        query = np.where(uses_in_best > 1, query + 1, query)
    return content.by_sentence(query * weights)


def _rarity(content: Content) -> Array:
    # With one document the paper's weight is zero for every term, so sentences stand in.
    if content.corpus_documents == 1:
        holders = content.sentences
        total = content.corpus_sentences
    else:
        holders = content.documents
        total = content.corpus_documents
    return np.asarray(1 - np.log(holders + 1) / np.log(total + 1))


def _query(terms: Terms, content: Content, description: str, thesaurus: str) -> Array:
    """For each term, how many of the query's terms are in its semantic class."""
    frequent = np.argsort(-content.counts.sum(axis=0), kind="stable")[:QUERY_TERMS].tolist()
    wanted = terms.find(chain(*terms.keywords(description))) or frequent
    database = wordnet.folder() if terms.language == "en" else None
    if thesaurus == "wordnet" and not database:
        raise SemisumError("WordNet needs English text and its files; name them in $WNSEARCHDIR.")
    stems = list(terms.numbers)
    query = np.zeros(len(content.codes))
    for term in wanted:
        if thesaurus == "none":
            related = []
        elif thesaurus != "corpus" and database and term < len(stems) and stems[term].isascii():
            related = terms.find(wordnet.synonyms(database, stems[term]))
        else:
            related = _nearest(content, term)
        query[list({term, *related})] += 1
    return query


def _nearest(content: Content, term: int) -> list[int]:
    """The terms whose sentences are most nearly this one's, by cosine."""
    holds = content.by_sentence(content.term == term)
    shared = np.bincount(content.term, holds[content.row], len(content.codes))
    shared[term] = 0
    cosine = shared / np.sqrt(np.maximum(1, np.diff(content.counts.indptr)))
    others = np.flatnonzero(shared > 1)
    nearest_first = others[np.argsort(-cosine[others], kind="stable")]
    return list(nearest_first[:NEAREST_TERMS].tolist())
