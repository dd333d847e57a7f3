"""Turn many sentences into one stream of term numbers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, pairwise
from typing import NamedTuple

import numpy as np
import regex
from scipy import sparse

from semisum.core.arrays import Array, Bounds, thinning
from semisum.text.language import STOP_WORDS, guess_language
from semisum.text.scripts import UNSPACED
from semisum.text.words import SPACED_WORD, WORD, fold, stems

_WORD_OR_LINE_END = regex.compile(rf"{WORD}|\n")
_RUN = regex.compile(rf"{SPACED_WORD}|[{UNSPACED}]+")
_CHARACTER = regex.compile(rf"[{UNSPACED}]")

# What a term cannot show, because case and punctuation are gone from it.
_SHAPES = {
    "digit": regex.compile(r"\d"),
    "quotation": regex.compile(r"""["“”„«»「『]|``|''"""),
    "question": regex.compile(r"[?？؟]"),
    "acronym": regex.compile(r"\p{Lu}{2}"),
}

PAIR = 2**31  # a pair's code is its first term times this, plus its second
LANGUAGE_SAMPLE = 100  # sentences


class Vocabulary(NamedTuple):
    """What numbers another text's terms as they were numbered here."""

    language: str
    stems: list[str]


@dataclass(frozen=True)
class Terms:
    """The terms of every sentence, in reading order. A term is a stem, or one character."""

    stream: Array  # term numbers
    sentences: Bounds  # where each sentence lies in the stream
    language: str
    numbers: dict[str, int]  # of each term
    names: list[str]  # each term as it is most often written
    is_stop: Array
    is_character: Array
    shapes: dict[str, Array]  # for each shape, how many chunks of each sentence have it

    @cached_property
    def before(self) -> Array:
        """The term before each one. Term 0 stands for a sentence's start."""
        before = np.roll(self.stream, 1)
        before[self.sentences.starts[self.sentences.sizes > 0]] = 0
        return before

    def pairs(self, places: Array | slice) -> Array:
        """A code for the term at each of these places, with the one before it."""
        return np.asarray(self.before[places].astype(np.int64) * PAIR + self.stream[places])

    def find(self, words: Iterable[str]) -> list[int]:
        """The terms of those words that occur in some form."""
        return [self.numbers[s] for s in stems(self.language, list(words)) if s in self.numbers]

    def count(self, phrases: Iterable[Sequence[str]]) -> Array:
        """How often each sentence holds one of these words or word pairs."""
        known = []
        for phrase in phrases:
            terms = self.find(phrase)
            if len(terms) == len(phrase):
                known.append(terms)
        endings = np.array([phrase[-1] for phrase in known], dtype=self.stream.dtype)
        # For a few terms this kind only compares, which is quicker than a table.
        places = np.flatnonzero(np.isin(self.stream, endings, kind="sort"))
        words = [phrase[0] for phrase in known if len(phrase) == 1]
        pairs = [phrase[0] * PAIR + phrase[1] for phrase in known if len(phrase) == 2]
        fits = np.isin(self.stream[places], words) | np.isin(self.pairs(places), pairs)
        return self.sentences.count(places[fits])

    def keywords(self, text: str) -> list[tuple[str, ...]]:
        """A text's words without stop words; where a script has no spaces, its character pairs."""
        found: list[tuple[str, ...]] = []
        for run in _RUN.findall(fold(text)):
            if _CHARACTER.match(run) and len(run) > 1:
                found += pairwise(run)
            elif run not in STOP_WORDS[self.language]:
                found.append(tuple(_WORD_OR_LINE_END.findall(run)))
        return list(dict.fromkeys(found))


def analyse(sentences: Sequence[str], known: Vocabulary | None = None) -> Terms:
    """Split on white space, then do the slow work only once for each distinct chunk."""
    chunk_stream, chunks, chunked = _chunks(sentences)
    words, spellings = _words_of(chunks)
    # Picking a sparse matrix's rows spells out each chunk's words, with no large temporary.
    spelled = spellings[chunk_stream]
    word_stream = spelled.indices
    sentence_offsets = spelled.indptr[np.append(chunked.starts, chunked.total)]

    if known is None:
        sample = sentences[thinning(len(sentences), LANGUAGE_SAMPLE)]
        known = Vocabulary(guess_language(" ".join(sample)), [])
    language = known.language
    numbered, terms = _number(chain(known.stems, stems(language, words)))
    term_of_word = numbered[len(known.stems) :]

    stop_words = set(stems(language, list(STOP_WORDS[language])))
    shapes = {}
    for name, pattern in _SHAPES.items():
        has_shape = holding(pattern, chunks)[chunk_stream]
        shapes[name] = chunked.count(np.flatnonzero(has_shape))
    return Terms(
        stream=term_of_word[word_stream],
        sentences=Bounds(np.diff(sentence_offsets)),
        language=language,
        numbers={term: number for number, term in enumerate(terms)},
        names=_commonest_spellings(terms, words, term_of_word, word_stream),
        is_stop=np.array([term in stop_words for term in terms]),
        is_character=holding(_CHARACTER, terms),
        shapes=shapes,
    )


def _chunks(sentences: Sequence[str]) -> tuple[Array, list[str], Bounds]:
    """The numbers of what stands between spaces, the distinct chunks, and each sentence's place."""
    sizes: list[int] = []

    def split(sentence: str) -> list[str]:
        parts = sentence.split()
        sizes.append(len(parts))
        return parts

    stream, chunks = _number(chain.from_iterable(map(split, sentences)))
    return stream, chunks, Bounds(sizes)


def _words_of(chunks: list[str]) -> tuple[list[str], sparse.csr_array]:
    """The distinct words, and a row for each chunk that lists its words in order."""
    lines = "\n".join(chunks) + "\n"
    found, words = _number(chain("\n", _WORD_OR_LINE_END.findall(fold(lines))))
    is_word = found != 0  # the line end was numbered first
    line_ends = np.flatnonzero(~is_word)
    in_chunk = Bounds(np.diff(line_ends) - 1)
    offsets = np.append(in_chunk.starts, in_chunk.total).astype(np.int32)
    entries = np.ones(in_chunk.total, dtype=bool), found[is_word], offsets
    return words, sparse.csr_array(entries, shape=(len(chunks), len(words)))


def _commonest_spellings(
    terms: list[str], words: list[str], term_of_word: Array, word_stream: Array
) -> list[str]:
    uses = np.bincount(word_stream, minlength=len(words))
    rarest_first = np.flip(np.argsort(-uses, kind="stable"))
    names = np.array(terms, dtype=object)
    names[term_of_word[rarest_first]] = np.array(words, dtype=object)[rarest_first]  # the last wins
    return list(names)


def _number(items: Iterable[str]) -> tuple[Array, list[str]]:
    """Number the distinct items in order of appearance; return each item's number, and them."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, items), dtype=np.int32), list(numbers)


def holding(pattern: regex.Pattern, items: list[str]) -> Array:
    """Which items hold the pattern. One search of them all is faster than one search each."""
    ends = np.cumsum(np.fromiter(map(len, items), dtype=np.int64) + 1)
    places = [match.start() for match in pattern.finditer("\n".join(items))]
    return np.bincount(np.searchsorted(ends, places, side="right"), minlength=len(items)) > 0
