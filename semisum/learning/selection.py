"""From one document's scores to its summary."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from numbers import Integral
from typing import Final, Literal

import numpy as np

from semisum.core.arrays import Array
from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.labels import IN, is_label
from semisum.text.cleaning import comparable
from semisum.text.sentences import has_words
from semisum.text.timing import intervals
from semisum.text.words import count_words

AUTO: Final = "auto"  # as a number of sentences: all that are probably wanted, which may be none
MAX_REACH = 3  # steps of the slider, either way
DEFAULT_SENTENCES = 3
NEAR_DUPLICATE = 0.7  # the share of two sentences' content terms that both have
LOOK_AHEAD = 100  # near-duplicates passed over before the search for a new point gives up
LOOK_BACK = 1000  # chosen sentences remembered for each term, which keeps the search linear
COMPARED_BY_MEANING = 50  # of the chosen sentences, the best, for the same reason
FEW = 10  # sentences, which are quicker to compare than to look up
SPARE_KEYS = 3  # terms more than a near-duplicate can lack

SentenceCount = int | Literal["auto"]
IsParaphrase = Callable[[int, list[int]], bool]  # of a sentence, and of any of some others


@dataclass(frozen=True)
class Length:
    """A summary's length, in one of four units, or automatic."""

    sentences: SentenceCount | None = None
    words: int | None = None
    ratio: float | None = None
    seconds: float | None = None
    reach: int = 0  # of an automatic length: below 0 to read less, above it to miss less

    def __post_init__(self) -> None:
        if len(self._amounts) > 1:
            raise SemisumError("Give only one of sentences, words, ratio and seconds.")
        sentences = None if self.is_automatic else self.sentences
        for unit, value in (("sentences", sentences), ("words", self.words)):
            if value is not None and not (isinstance(value, Integral) and value >= 1):
                raise SemisumError(f"The number of {unit} must be 1 or more, not {value!r}.")
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise SemisumError(f"The ratio must be above 0 and at most 1, not {self.ratio!r}.")
        if self.seconds is not None and not self.seconds > 0:
            raise SemisumError(f"The number of seconds must be above 0, not {self.seconds!r}.")
        if not (isinstance(self.reach, Integral) and abs(self.reach) <= MAX_REACH):
            raise SemisumError(
                f"The reach must be a whole number from -{MAX_REACH} to {MAX_REACH}, "
                f"not {self.reach!r}."
            )

    @property
    def is_automatic(self) -> bool:
        return self.sentences == AUTO

    @property
    def _amounts(self) -> list[object]:
        amounts = (self.sentences, self.words, self.ratio, self.seconds)
        return [amount for amount in amounts if amount is not None]

    def or_else(self, sentences: SentenceCount) -> "Length":
        return self if self._amounts else replace(self, sentences=sentences)

    def budget(self, document: Document) -> float:
        if self.ratio:
            return round(self.ratio * len(document))
        if self.seconds:
            return 1000 * self.seconds  # whole milliseconds add up exactly
        return self.words or int(self.sentences or DEFAULT_SENTENCES)

    def costs(self, document: Document) -> Callable[[int], int]:
        """What each sentence takes from the budget."""
        if self.seconds:
            return [round(1000 * (end - start)) for start, end in intervals(document)].__getitem__
        return lambda index: count_words(text_of(document, index)) if self.words else 1


def select(
    document: Document,
    scores: Array,
    answers: Array,
    length: Length,
    terms: Callable[[int], set[int]],
    is_paraphrase: IsParaphrase | None = None,
) -> list[int]:
    """Every "in" sentence, then the best that fit and are not "out", in document order."""
    chosen: list[int] = np.flatnonzero(answers == IN).tolist()
    cost = length.costs(document)
    room = length.budget(document) - sum(map(cost, chosen))
    best_first = (-scores).argsort(kind="stable")
    candidates = best_first[~is_label(answers[best_first])].tolist()
    for index in _new_points_first(document, list(chosen), candidates, terms, is_paraphrase):
        room -= cost(index)
        if room >= 0 or not chosen:
            chosen.append(index)
        if room <= 0:
            break
    return sorted(chosen)


def without_copies(document: Document, scores: Array, answers: Array, matches: Array) -> list[int]:
    """Every "in" sentence, and the best copy of each other match, in document order.

    Near-duplicates stay: two clauses can have all the same words, with the parties swapped.
    """
    chosen: list[int] = np.flatnonzero(answers == IN).tolist()
    texts = {comparable(text_of(document, index)) for index in chosen}
    best_first = (-scores).argsort(kind="stable")
    for index in best_first[matches[best_first]].tolist():
        text = comparable(text_of(document, index))
        if text not in texts:
            texts.add(text)
            chosen.append(index)
    return sorted(chosen)


def _new_points_first(
    document: Document,
    chosen: list[int],
    candidates: list[int],
    terms: Callable[[int], set[int]],
    is_paraphrase: IsParaphrase | None,
) -> Iterator[int]:
    """A repeat of an earlier sentence waits for the others, and a copy never comes."""
    texts: set[str] = set()
    duplicates = NearDuplicates()
    waiting: deque[int] = deque()

    def is_first_copy(index: int) -> bool:
        text = comparable(text_of(document, index))
        is_new = text not in texts
        texts.add(text)
        return is_new and has_words(text)

    def is_reworded(index: int) -> bool:
        return bool(is_paraphrase and chosen and is_paraphrase(index, chosen[:COMPARED_BY_MEANING]))

    for index in filter(is_first_copy, chosen):
        duplicates.add(terms(index))
    for index in filter(is_first_copy, candidates):
        own = terms(index)
        if not duplicates.alike(own) and not is_reworded(index):
            yield index
            chosen.append(index)
            duplicates.add(own)
        else:
            waiting.append(index)
            if len(waiting) > LOOK_AHEAD:
                yield waiting.popleft()
    yield from waiting


class NearDuplicates:
    """The terms of the chosen sentences, filed so that few need to be compared with a new one."""

    def __init__(self) -> None:
        self._terms: list[set[int]] = []
        self._holders: dict[int, list[int]] = defaultdict(list)

    def add(self, terms: set[int]) -> None:
        keys, _ = _keys(terms)
        for key in keys:
            self._holders[key].append(len(self._terms))
        self._terms.append(terms)

    def alike(self, terms: set[int]) -> list[int]:
        """The near-duplicates of a sentence, numbered as they were added."""
        numbers: Iterable[int] = range(len(self._terms))
        if len(self._terms) > FEW:
            keys, needed = _keys(terms)
            shared = Counter(chain.from_iterable(self._holders[key][-LOOK_BACK:] for key in keys))
            numbers = (number for number, count in shared.items() if count >= needed)
        return [number for number in numbers if _are_alike(terms, self._terms[number])]


def _are_alike(one: set[int], other: set[int]) -> bool:
    total = len(one) + len(other)
    return total > 0 and 2 * len(one & other) >= NEAR_DUPLICATE * total


def _keys(terms: set[int]) -> tuple[list[int], int]:
    """A few terms more than a near-duplicate can lack, and how many of them its keys must hold.

    This is prefix filtering. Terms are numbered as they appear, so the highest are the rarest.
    """
    may_lack = round(len(terms) * (1 - NEAR_DUPLICATE / (2 - NEAR_DUPLICATE)))
    count = may_lack + SPARE_KEYS
    keys = sorted(terms)[-count:]
    return keys, len(keys) - may_lack


def text_of(document: Document, index: int) -> str:
    start, end = document.spans[index].tolist()
    return document.text[start:end]
