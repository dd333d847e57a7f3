"""What an import would add to a project: documents, questions and labels."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.labels import LABELS
from semisum.core.names import identity
from semisum.formats.documents import Item
from semisum.formats.import_report import Doubt, Report, Skipped, Table
from semisum.formats.labels import placing, returning
from semisum.formats.labels.marks import SPAN_NAME
from semisum.formats.labels.placing import Placed
from semisum.formats.labels.questions import FileQuestions, Keys
from semisum.labeling.actions import Action
from semisum.labeling.annotator import DEFAULT_ANNOTATOR
from semisum.labeling.answers import Answers
from semisum.labeling.history import History
from semisum.labeling.matching import match
from semisum.labeling.merging import merge
from semisum.project.questions import NAME, Questions
from semisum.project.routing import Router, names_in_use
from semisum.project.snapshot import Snapshot


class Addition(NamedTuple):
    documents: list[Document]
    questions: Questions  # all that the project then has
    actions: list[Action]
    report: Report


class _Routed(NamedTuple):
    records: dict[str, list[Placed]]  # by the question's key
    router: Router
    doubts: list[Skipped]


def addition(
    snapshot: Snapshot,
    items: list[Item],
    read_in_full: bool,
    annotator: str | None,
    question: str | None,
) -> Addition:
    documents, records, skipped = match(items, snapshot.corpus.documents)
    records, returning_doubts = returning.interpret(records, skipped)
    by_question, router, routing_doubts = _route(snapshot, records, question or None, read_in_full)
    doubts: list[Skipped] = [item for item in items if isinstance(item, Doubt)]
    doubts += returning_doubts
    doubts += routing_doubts
    doubts += [record.doubt(reason) for record in records for reason in record.item.doubts]

    names = dict.fromkeys(("", DEFAULT_ANNOTATOR), annotator) if annotator else {}
    actions = []
    for key, settings in router.questions.items():
        if key not in by_question:
            continue
        answers = snapshot.all_answers.get(key) or Answers(snapshot.corpus, key)
        news, own_doubts = merge(
            by_question[key], History(snapshot.log, answers), read_in_full, names
        )
        actions += [replace(action, question=key) for action in news]
        about = f"for {settings[NAME]}, " if len(router.questions) > 1 else ""
        doubts += [Skipped(source, about + reason) for source, reason in own_doubts]
    actions.sort(key=lambda action: action.time)

    report = Report(
        added=[document.id for document in documents],
        skipped=skipped,
        tables=[item for item in items if isinstance(item, Table)],
        labels=sum(entry.answer in LABELS for action in actions for entry in action.entries),
        doubtful=list(dict.fromkeys(doubts)),
        questions=router.made,
    )
    return Addition(documents, router.questions, actions, report)


def _route(
    snapshot: Snapshot, records: list[Placed], chosen: str | None, read_in_full: bool
) -> _Routed:
    names = {SPAN_NAME, chosen or "", *names_in_use(snapshot)}
    names |= {asked.name for record in records for asked in record.item.questions}
    known = set(map(identity, names)) - {""}

    def is_question(name: str) -> bool:
        return identity(name) in known

    records, doubts = placing.without_other_tasks(records, is_question)
    files = FileQuestions(records, is_question)
    router = Router(snapshot, files.all, chosen)
    keys = {}
    for asked in files.all:
        try:
            keys[asked] = router.key_for(asked, has_labels=asked in files.marked)
        except SemisumError as error:
            reason = f"its labels are left out. {error}".removesuffix(".")
            doubts.append(Skipped(f"the question {asked.name!r}", reason))
    if chosen is not None:
        router.named(chosen)
    doubts += _surprises(files, keys, router, chosen)
    if read_in_full:
        for file, asked in files.passed_over():
            reason = f"it has no span for {asked.name}, so it does not count as read for that"
            doubts.append(Skipped(file, reason))
    return _Routed(files.divided(keys), router, doubts)


def _surprises(
    files: FileQuestions, keys: Keys, router: Router, chosen: str | None
) -> Iterator[Skipped]:
    """Where labels went to another question than their user may expect."""
    if chosen is not None:
        if keys and router.named(chosen) not in keys.values():
            reason = "it takes no label, since the labels name several questions of their own"
            yield Skipped(f"the question {chosen!r}", reason)
    elif files.stray_name and len(router.questions) > 1:
        for key in {keys[asked] for asked in files.of_spans() if asked in keys}:
            name = router.questions[key][NAME]
            if identity(name) != identity(files.stray_name):
                reason = f"no question has that name, so they count for {name}"
                yield Skipped(f"the spans named {files.stray_name}", reason)
