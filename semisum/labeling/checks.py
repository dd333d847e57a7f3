"""Which documents are read in full and blind, to measure the model on. Masks are over documents."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from semisum.core.arrays import Array
from semisum.core.corpus import Corpus
from semisum.core.errors import SemisumError
from semisum.core.labels import IN, UNLABELED, Kind, is_label
from semisum.core.names import identity
from semisum.labeling.annotator import Annotator
from semisum.labeling.answers import Answers

RESERVE = 0.25  # of the documents, so that no suggestion decides what is left for checks
# However the random numbers fall, at most one document in so many is reserved, or ever drawn.
RESERVED_ONE_IN = 3
DRAWN_ONE_IN = 2

Drawn = Mapping[str, str]  # for whom each document was drawn


def reserve(corpus: Corpus) -> Array:
    return _lowest_draws(corpus, RESERVED_ONE_IN) & (_family_draws(corpus) < RESERVE)


def set_aside(answers: Answers, drawn: Drawn) -> Array:
    """The documents that are checked, or are being checked and have taught nothing."""
    corpus = answers.corpus
    begun = corpus.mask(id for id in drawn if id in corpus)
    begun |= corpus.holding(list(answers.picked))
    if begun.any():
        begun &= ~_taught(answers)
    return np.asarray(begun | _checked(answers))


def waiting(answers: Answers, seed: int) -> list[str]:
    """The documents that can still be checked, in the order to draw them."""
    corpus = answers.corpus
    is_checked = _checked(answers)
    order = _order(corpus, _taught(answers), seed)
    return [corpus.documents[number].id for number in order if not is_checked[number]]


def unfinished(annotator: Annotator, documents: list[str], drawn: Drawn) -> str | None:
    """The first of these that was drawn for them, or that they have picked in."""
    corpus = annotator.corpus
    begun = corpus.holding(np.flatnonzero(annotator.own(Kind.PICK) == IN))
    for id in documents:
        is_theirs = id in drawn and identity(drawn[id]) == identity(annotator.name)
        if is_theirs or begun[corpus.number(id)]:
            return id
    return None


def require_unseen(answers: Answers, document: str) -> None:
    corpus = answers.corpus
    if corpus.learned_from(answers.training)[corpus.number(document)]:
        raise SemisumError(
            f"The model has learned from {document!r}, a copy of it, or its group. Check another."
        )


def _checked(answers: Answers) -> Array:
    return np.asarray(answers.checks[answers.corpus.bounds.starts] != UNLABELED)


def _taught(answers: Answers) -> Array:
    """The documents that have labels outside a check, and their families."""
    is_answered = (answers.annotators > 0) | is_label(answers.training)
    answered = answers.corpus.holding(np.flatnonzero(is_answered))
    return answers.corpus.with_families(answered & ~_checked(answers))


def _order(corpus: Corpus, taught: Array, seed: int) -> list[int]:
    """The reserve, and then others by lot, for as long as none of those has taught.

    Suggestions go by what a document says, so those that they have left are no fair sample.
    A family's second document comes after every family's first, because it tells less.
    """
    by_draw = np.argsort(_family_draws(corpus), kind="stable")
    is_reserved = reserve(corpus)[by_draw]
    reserved = np.random.default_rng(seed).permutation(by_draw[is_reserved])
    may_follow = _lowest_draws(corpus, DRAWN_ONE_IN)[by_draw] & ~is_reserved
    further = [] if taught[by_draw[may_follow]].any() else by_draw[may_follow].tolist()
    order = [*reserved[~taught[reserved]].tolist(), *further]
    drawn = Counter[int]()
    turns = {}
    for document in order:
        turns[document] = drawn[corpus.families[document]]
        drawn[corpus.families[document]] += 1
    return sorted(order, key=turns.__getitem__)


def _family_draws(corpus: Corpus) -> Array:
    return np.asarray(corpus.check_draws[corpus.families])


def _lowest_draws(corpus: Corpus, one_in: int) -> Array:
    """Whole families, with at most one in so many of the documents."""
    draws = _family_draws(corpus)
    limit = np.sort(draws)[len(draws) // one_in] if len(draws) else 0
    return np.asarray(draws < limit)
