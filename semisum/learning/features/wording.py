"""How a sentence is worded: its words and word pairs."""

import re

import numpy as np
from scipy import sparse

from semisum.core.arrays import Array, Bounds
from semisum.learning.features.statistics import Statistics
from semisum.text.terms import PAIR, Terms

MIN_SENTENCES = 3  # a rarer phrase cannot carry a label to many other sentences
CODES = "phrases"
_IDF = "phrase idf"
MIN_LETTERS = 3  # of a word that means something alone
_NUMERAL = re.compile(r"\d.*|[ivx]{2,}")


def phrases(terms: Terms, sentences: int, statistics: Statistics) -> sparse.csr_array:
    """Sublinear tf-idf of words and word pairs. The statistic CODES has each column's code.

    A word's code is minus its term's number, and a pair's is as `Terms.pairs` gives it. Stop words
    stay, because phrases such as "we show" carry the signal.
    """
    body = Bounds(terms.sentences.sizes[:sentences])
    if CODES in statistics.arrays:
        matrix = _counts(terms, body, statistics.arrays[CODES])
    else:
        candidates = _candidates(terms, body)
        candidates = candidates[statistics.keepable(candidates)]
        matrix = _counts(terms, body, candidates)
        frequency = np.asarray(matrix.count_nonzero(axis=0))
        common = np.flatnonzero(frequency >= MIN_SENTENCES)
        matrix = matrix[:, common]
        statistics.keep(CODES, lambda: candidates[common])
        statistics.keep(_IDF, lambda: np.log((1 + sentences) / (1 + frequency[common])) + 1)
    idf = statistics.arrays[_IDF].astype(np.float32)
    matrix.data = (1 + np.log(matrix.data)) * idf[matrix.indices]
    norms = np.sqrt(_squares(matrix) @ np.ones_like(idf))
    matrix.data /= np.repeat(norms, np.diff(matrix.indptr))
    return matrix


def add_phrases(terms: Terms, sentences: int, statistics: Statistics, among: int) -> None:
    """Give a corpus's statistics the common phrases of further sentences, after its own.

    `among` is how many sentences the corpus has.
    """
    own = Statistics()
    phrases(terms, sentences, own)
    own.arrays[_IDF] += np.log((1 + among) / (1 + sentences))
    is_new = ~np.isin(own.arrays[CODES], statistics.arrays[CODES], assume_unique=True)
    for name in (CODES, _IDF):
        statistics.arrays[name] = np.append(statistics.arrays[name], own.arrays[name][is_new])


def _candidates(terms: Terms, body: Bounds) -> Array:
    """The sorted codes of every word, and of the pairs that occur often enough in all."""
    count = len(terms.names)
    ones = np.ones(body.total, dtype=np.int32)
    places = terms.before[: body.total], terms.stream[: body.total]
    pairs = sparse.csr_array((ones, places), shape=(count, count)).tocoo()
    often = pairs.data >= MIN_SENTENCES
    word_codes = np.arange(1 - count, 0)
    pair_codes = pairs.row[often].astype(np.int64) * PAIR + pairs.col[often]
    return np.concatenate([word_codes, pair_codes])


def _counts(terms: Terms, body: Bounds, codes: Array) -> sparse.csr_array:
    """How often each sentence holds each of these phrases."""
    count = len(terms.names)
    # Columns count from 1 here. Every other phrase falls into a column 0, which then goes.
    column = np.arange(1, len(codes) + 1, dtype=np.int32)
    is_word = codes < 0
    column_of_word = np.zeros(count, dtype=np.int32)
    column_of_word[-codes[is_word]] = column[is_word]
    first, second = np.divmod(codes[~is_word], PAIR)
    places = first.astype(np.int32), second.astype(np.int32)
    column_of_pair = sparse.csr_array((column[~is_word], places), shape=(count, count))

    # Each term of the text gives two entries: itself, and the pair that it ends.
    stream = terms.stream[: body.total]
    columns = np.zeros((body.total, 2), dtype=np.int32)
    if body.total:
        columns[:, 0] = column_of_word[stream]
        columns[:, 1] = column_of_pair[terms.before[: body.total], stream]
    offsets = 2 * np.append(body.starts, body.total)
    entries = np.ones(columns.size, dtype=np.float32), columns.ravel(), offsets.astype(np.int32)
    counts = sparse.csr_array(entries, shape=(len(body), len(codes) + 1))
    counts.sum_duplicates()
    return counts[:, 1:]


def _squares(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array((matrix.data**2, matrix.indices, matrix.indptr), shape=matrix.shape)


def phrase_name(terms: Terms, code: int) -> str:
    if code < 0:
        return terms.names[-code]
    first, second = divmod(code, PAIR)
    if not first:
        return f"{terms.names[second].capitalize()} …"  # at the start of a sentence
    gap = "" if terms.is_character[first] and terms.is_character[second] else " "
    return terms.names[first] + gap + terms.names[second]


def is_telling(terms: Terms, codes: Array) -> Array:
    """Whether each phrase ends in a content word, and has no numeral: not "of the", or "(b)"."""
    is_long = np.array([len(name) >= MIN_LETTERS for name in terms.names])
    is_numeral = np.array([bool(_NUMERAL.fullmatch(name)) for name in terms.names])
    is_content = (is_long | terms.is_character) & ~is_numeral & ~terms.is_stop
    first, last = np.divmod(np.abs(codes), PAIR)
    return np.asarray(is_content[last] & ~is_numeral[first])


def spread(phrases: sparse.csr_array) -> Array:
    """Each column's sum of squares about its mean."""
    return np.asarray(_squares(phrases).sum(axis=0) - phrases.sum(axis=0) ** 2 / phrases.shape[0])
