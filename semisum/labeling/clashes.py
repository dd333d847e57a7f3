"""Refuses whatever would leave one voter with both "in" and "out" in one sentence."""

from collections.abc import Sequence
from dataclasses import replace

from semisum.core.corpus import Corpus
from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.labels import Kind
from semisum.labeling import editing
from semisum.labeling.actions import Action
from semisum.labeling.answers import Answers
from semisum.labeling.log import Log

_JOINED_SINCE = "Sentences were split or joined since, and one would have both a yes and a no."
_OPPOSITE = "One of these sentences has a yes and one a no. Clear one first."


def refuse(action: Action, log: Log, answers: Answers, as_added: Sequence[Document]) -> None:
    """Try it on its document alone. `as_added` has the documents before any split or join."""
    corpus = answers.corpus
    document = log.subject_of(action).document
    is_concerned = log.subject_of(action).concerns(answers.question)
    if document is None or not is_concerned or not _may_clash(action, corpus):
        return
    actions = []
    for each in (*log.of_question(answers.question), action):
        entries = [entry for entry in each.entries if entry.document == document]
        if (entries or each.boundary) and each.key != action.undoes:
            actions.append(replace(each, entries=entries))
    alone = Corpus(editing.apply([as_added[corpus.number(document)]], actions))
    after = Answers(alone, answers.question).updated(alone, actions).clashes
    rows = corpus.rows(document)
    before = [row for row in answers.clashes if rows.start <= row < rows.stop]
    if len(after) > len(before):
        is_join = action.kind is Kind.JOIN and not action.undoes
        raise SemisumError(_OPPOSITE if is_join else _JOINED_SINCE)


def _may_clash(action: Action, corpus: Corpus) -> bool:
    """An answer for whole sentences replaces all that its voter has said of them."""
    indices = (corpus[e.document].index_of(e.start, e.end) for e in action.entries)
    return bool(action.undoes or action.boundary or None in indices)
