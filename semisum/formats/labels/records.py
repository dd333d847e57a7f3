"""The labels in a JSON record from doccano, Label Studio, Prodigy or semisum."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from semisum.core.errors import SemisumError
from semisum.core.labels import Kind, Voter
from semisum.formats.labels.marks import BEFORE_QUESTIONS, OWN, Annotation, Asked, Form, Mark
from semisum.formats.labels.names import voter_named
from semisum.text.cleaning import well_formed

_LABELS = dict.fromkeys(("in", "1", "true", "yes", "y", "x"), True)
_LABELS |= dict.fromkeys(("out", "0", "false", "no", "n"), False)
_NOBODY = Voter(Kind.LABEL, "")


def flatten_task(record: dict[str, Any]) -> dict[str, Any]:
    """Label Studio keeps a document's keys under "data"."""
    data = record.get("data")
    if not isinstance(data, dict) or {"text", "sentences"} & set(record):
        return record
    return {"annotations": []} | record | {key.strip().lower(): v for key, v in data.items()}


def read_annotations(record: dict[str, Any]) -> tuple[list[Annotation], list[str]] | None:
    """The annotations, and what is in doubt. None if the record is from no labeling tool."""
    doubts: list[str] = []
    with _expecting_the_usual_form():
        annotations = _from_tool(record, doubts)
        if OWN not in record:
            return None if annotations is None else (annotations, doubts)
        labels = record[OWN].get("labels", [])
        exported = by_annotator((_name(each.get("annotator")), own_mark(each)) for each in labels)
    own = [annotation._replace(finished=annotations is None) for annotation in exported]
    voters = {_NOBODY, *(annotation.voter for annotation in own)}
    for annotation in annotations or []:
        # The tools date their work.
        is_untouched = annotation.voter in voters and not annotation.time
        own.append(annotation._replace(prefilled=annotation.prefilled or is_untouched))
    return own, doubts


def offered_marks(record: dict[str, Any]) -> list[Mark]:
    """The spans that an export of semisum's gave another tool."""
    with _expecting_the_usual_form():
        own = record.get(OWN, {})
        given = map(own_mark, own.get("final", own.get("labels", [])))
        return [mark for mark in given if mark.label]


def listed_questions(record: dict[str, Any]) -> Sequence[Asked]:
    """Those that an export of semisum's is about."""
    if OWN not in record:
        return ()
    with _expecting_the_usual_form():
        own = record[OWN]
        listed = [
            Asked(_name(each["name"]), _name(each.get("id")), _name(each.get("description")))
            for each in own.get("questions", [])
        ]
        named = (_name(label.get("question")) for label in own.get("labels", []))
        return listed or [Asked(name) for name in dict.fromkeys(named) if name] or BEFORE_QUESTIONS


@contextmanager
def _expecting_the_usual_form() -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, TypeError):
        raise SemisumError("its labels are not in the form that the tool exports") from None


def own_mark(values: dict[str, Any]) -> Mark:
    """One of semisum's own labels."""
    label = str(values["label"]).strip().lower()
    if label not in _LABELS:
        raise SemisumError(f'a label is "in" or "out", not {label!r}')
    time = _time(values.get("time"))
    return _mark(values)._replace(
        label=_LABELS[label], time=time, name=_name(values.get("question"))
    )


def by_annotator(marks: Iterable[tuple[str, Mark]]) -> list[Annotation]:
    grouped = defaultdict(list)
    for annotator, mark in marks:
        grouped[annotator].append(mark)
    return [Annotation(voter_named(name), own, is_exported=True) for name, own in grouped.items()]


def _from_tool(record: dict[str, Any], doubts: list[str]) -> list[Annotation] | None:
    if isinstance(record.get("data"), dict) and isinstance(record.get("annotations"), list):
        return list(_label_studio(record["annotations"] or record.get("completions", []), doubts))
    if "sentences" in record:  # the corpus format, whose text is not the one that spans count in
        return None
    if _are_spans(record.get("spans")) or "_input_hash" in record or _is_binary(record):
        return list(_prodigy(record, doubts))
    lists = [record[key] for key in ("label", "labels", "entities") if _are_spans(record.get(key))]
    is_short_export = {"annotation_id", "lead_time"} <= set(record)
    # Where every span was deleted, Label Studio's short export has no list.
    if not lists and not (is_short_export and OWN in record):
        return None
    marks = _spans(max(lists, key=len, default=[]))
    voter = _voter(record.get("annotator"))
    annotation = Annotation(
        voter, marks, finished=bool(marks), form=Form.DOCCANO, prefilled=True, may_be_unopened=True
    )
    if is_short_export:
        annotation = annotation._replace(form=Form.JSON_MIN, time=_time(record.get("updated_at")))
        if _was_saved(record):
            annotation = annotation._replace(finished=True, may_be_unopened=False)
    return [annotation]


def _label_studio(annotations: list[Any], doubts: list[str]) -> Iterator[Annotation]:
    if not annotations:
        yield Annotation(_NOBODY, [], finished=False)
    for annotation in annotations:
        if annotation.get("was_cancelled"):
            continue
        results = [result for result in annotation["result"] if "start" in result.get("value", {})]
        if len(results) < len(annotation["result"]):
            doubts.append("a result that is no span of text is left out")
        prefilled = any(str(result.get("id")).startswith(OWN) for result in results)
        user = annotation.get("completed_by")
        if prefilled:  # it stays in the name of whoever imported it, whoever works on it
            user = annotation.get("updated_by") or user
        if isinstance(user, dict):
            user = user.get("email") or user.get("id")
        yield Annotation(
            _voter(user),
            _spans([result["value"] for result in results]),
            time=_time(annotation.get("updated_at")),
            prefilled=prefilled,
            may_be_unopened=not _was_saved(annotation),
        )


def _was_saved(annotation: dict[str, Any]) -> bool:
    """Label Studio's editor notes how long the work took. Its import does not."""
    return annotation.get("lead_time") is not None


def _prodigy(record: dict[str, Any], doubts: list[str]) -> Iterator[Annotation]:
    spans = record.get("spans") or []
    verdict = record.get("answer")
    voter = _voter(record.get("_annotator_id") or record.get("_session_id"))
    time = _time(record.get("_timestamp"))
    if _is_binary(record):
        name = _name(record.get("label"))
        whole = Mark(0, len(record["text"]), label=verdict == "accept", name=name)
        yield Annotation(voter, [whole], finished=False, time=time)  # it answers one question
    elif record.get("_view_id") == "choice":
        doubts.append("a choice among options is no label, and is left out")
    elif verdict in ("accept", None):
        marks = _spans([span for span in spans if span.get("answer") in ("accept", None)])
        yield Annotation(voter, marks, finished=bool(verdict or marks), time=time)
    elif spans:
        doubts.append(f"its answer is {verdict!r}, so its spans are left out")


def _is_binary(record: dict[str, Any]) -> bool:
    """Whether it is from a yes-or-no task in Prodigy, where the answer labels the whole text."""
    if record.get("answer") not in ("accept", "reject") or record.get("spans") or OWN in record:
        return False
    if "_view_id" in record:
        return record["_view_id"] in ("classification", "text")
    return isinstance(record.get("label"), str)


def _are_spans(value: Any) -> bool:
    """The first item tells."""
    if not isinstance(value, list):
        return False
    match value:
        case [] | [[_, _, str()], *_] | [{"start": _} | {"start_offset": _}, *_]:
            return True
    return False


def _spans(spans: list[Any]) -> list[Mark]:
    marks = []
    for span in spans:
        if isinstance(span, list):
            span = dict(zip(("start", "end", "label"), span, strict=False))
        named = span.get("label") or span.get("labels") or ""
        names = named if isinstance(named, list) else [named]
        marks += [_mark(span)._replace(name=_name(name)) for name in names]
    return marks


def _mark(span: dict[str, Any]) -> Mark:
    typed = [span.get(key, span.get(f"{key}_offset")) for key in ("start", "end")]
    try:
        start, end = (int(str(offset).strip().removesuffix(".0")) for offset in typed)
    except ValueError:
        raise SemisumError(f"a span's start and end must be whole numbers, not {typed}") from None
    quote = span.get("text")
    return Mark(start, end, quote=well_formed(quote) if isinstance(quote, str) else None)


def _voter(value: Any) -> Voter:
    return voter_named(_name(value))


def _name(value: Any) -> str:
    return "" if value is None else well_formed(str(value))


def _time(value: Any) -> str | None:
    """As the log writes it, so that times compare as text."""
    try:
        if isinstance(value, int | float):
            value = datetime.fromtimestamp(value, UTC).isoformat()
        time = datetime.fromisoformat(value.strip())
        if time.tzinfo is None:
            time = time.replace(tzinfo=UTC)
        return time.astimezone(UTC).isoformat(timespec="milliseconds")
    except (AttributeError, OSError, OverflowError, ValueError):
        return None
