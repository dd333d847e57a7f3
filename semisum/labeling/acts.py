"""Each thing that a person can do: the action that it makes, or the reason that it cannot be."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from semisum.core.corpus import Corpus
from semisum.core.errors import SemisumError
from semisum.core.labels import IN, OUT, UNLABELED, Kind, is_label
from semisum.labeling import checks, editing
from semisum.labeling.actions import Action, Boundary, Entry, new_key
from semisum.labeling.annotator import Annotator, check_name

Act = Callable[[Annotator], Action]


def answer(annotator: Annotator, entries: list[Entry], kind: Kind = Kind.LABEL) -> Action:
    """Answers are tied to their characters, so that a split or a join cannot move them."""
    for document, start, end, _ in entries:
        if not 0 <= start <= end <= len(annotator.corpus[document].text):
            raise SemisumError(f"{document!r} has no characters {start} to {end}.")
    action = Action(new_key(), annotator.name, entries=entries, kind=kind)
    if any(annotator.answers.is_news(action.voter, entry) for entry in entries):
        return action
    return _nothing(annotator)


def answer_sentence(
    annotator: Annotator, document: str, index: int, value: int, kind: Kind = Kind.LABEL
) -> Action:
    return answer(annotator, [entry_for(annotator.corpus, document, index, value)], kind)


def leave_rest_out(annotator: Annotator, document: str) -> Action:
    """What is set aside may be folded away, and so gets no label."""
    corpus = annotator.corpus
    takes_part = corpus.taking_part(corpus.wanted_kinds(annotator.answers.training))
    rest = np.flatnonzero((takes_part & ~is_label(annotator.own()))[corpus.rows(document)]).tolist()
    return answer(annotator, [entry_for(corpus, document, index, OUT) for index in rest])


def pick(annotator: Annotator, document: str, span: tuple[int, int], is_picked: bool) -> Action:
    """Change one sentence of a check. Until the check is finished, no figure counts it."""
    if annotator.has_checked(document):
        return answer(annotator, [Entry(document, *span, IN if is_picked else OUT)], Kind.CHECK)
    return answer(annotator, [Entry(document, *span, IN if is_picked else UNLABELED)], Kind.PICK)


def check(annotator: Annotator, document: str, indices: Iterable[int]) -> Action:
    """Give a document's whole summary."""
    corpus = annotator.corpus
    picks = set(indices)
    for index in picks:
        corpus.row(document, index)  # it raises at one that the document does not have
    checks.require_unseen(annotator.answers, document)
    entries = [
        Entry(document, start, end, IN if index in picks else OUT)
        for index, (start, end) in enumerate(corpus[document].spans.tolist())
    ]
    return answer(annotator, entries, Kind.CHECK)


def split(annotator: Annotator, document: str, index: int, offset: int) -> Action:
    annotator.corpus.row(document, index)
    after = editing.split(annotator.corpus[document], index, offset)
    boundary = Boundary(document, after.sentence(index + 1).start)
    return Action(new_key(), annotator.name, kind=Kind.SPLIT, boundary=boundary)


def join(annotator: Annotator, document: str, index: int) -> Action:
    annotator.corpus.row(document, index)
    before = annotator.corpus[document]
    editing.join(before, index)  # it says why, if they cannot be joined
    boundary = Boundary(document, before.sentence(index + 1).start)
    return Action(new_key(), annotator.name, kind=Kind.JOIN, boundary=boundary)


def take_over(annotator: Annotator, former_name: str) -> Action:
    """Make all that another name has done theirs."""
    check_name(former_name)
    former = replace(annotator, name=annotator.log.spelling(former_name))
    if former.name == annotator.name or not former.has_worked:
        return _nothing(annotator)
    return Action(new_key(), annotator.name, kind=Kind.RENAME, former=former_name)


def undo(annotator: Annotator) -> Action:
    """An undo only names an action, so a new kind of action needs no undo of its own."""
    recent = annotator.recent_actions(1)
    if not recent:
        return _nothing(annotator)
    (last,) = recent
    return Action(new_key(), annotator.name, kind=last.kind, undoes=last.key)


def entry_for(corpus: Corpus, document: str, index: int, value: int) -> Entry:
    sentence = corpus.sentence(corpus.row(document, index))
    return Entry(document, sentence.start, sentence.end, value)


def _nothing(annotator: Annotator) -> Action:
    """Only its key is kept: it uses up no undo, and does nothing if it arrives again."""
    return Action(new_key(), annotator.name)
