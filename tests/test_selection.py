import numpy as np
import pytest

from semisum import SemisumError
from semisum.formats.documents.records import from_record
from semisum.learning.selection import NEAR_DUPLICATE, Length, select


def choose(document, length, terms=lambda index: {index}):
    """Earlier sentences score higher."""
    size = len(document)
    return select(document, -np.arange(size), np.full(size, -1), length, terms)


@pytest.mark.parametrize("seed", range(10))
def test_the_index_finds_the_near_duplicates_that_comparing_all_pairs_does(seed):
    random = np.random.default_rng(seed)
    terms = [set(random.integers(24, size=random.integers(30)).tolist()) for _ in range(120)]
    new = []
    for index, own in enumerate(terms):
        overlaps = [2 * len(own & terms[i]) / (len(own) + len(terms[i]) or 1) for i in new]
        if max(overlaps, default=0) < NEAR_DUPLICATE:
            new.append(index)
    document = from_record("a", {"sentences": [f"Number {n}." for n in range(120)]})
    assert 20 < len(new) < 120
    assert choose(document, Length(len(new)), terms.__getitem__) == new


def test_with_no_end_times_a_long_silence_is_not_counted():
    sentences = [f"These are {n} more words." for n in range(4)]
    document = from_record("a", {"sentences": sentences, "start": [0, 3, 500, 502]})
    assert [len(choose(document, Length(seconds=s))) for s in (1, 7, 9, 99)] == [1, 2, 3, 4]


def test_a_duration_needs_times():
    with pytest.raises(SemisumError, match="'a' has no times"):
        choose(from_record("a", {"text": "Sales fell."}), Length(seconds=5))
    with pytest.raises(SemisumError, match="above 0"):
        Length(seconds=float("nan"))
