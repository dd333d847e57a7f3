"""A document's text and sound, as the browser takes them."""

import base64
from itertools import pairwise

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.kinds import BODY, KIND_NAMES
from semisum.formats.documents.speech import CLIP_TYPE
from semisum.formats.summaries.parts import whereabouts
from semisum.project.file import ProjectFile
from semisum.project.snapshot import Snapshot
from semisum.ui.labeler.events import Json


def missing(snapshot: Snapshot, ids: list[str], message: Json) -> list[Json]:
    """The texts that the browser does not have yet."""
    is_current = message.get("revision") == snapshot.corpus_version.revision
    have = message.get("have", []) if is_current else []
    return [_text(snapshot, snapshot.corpus[id]) for id in ids if id not in have]


def clip(file: ProjectFile, snapshot: Snapshot, message: Json) -> Json | None:
    """The sentence that the browser wants to play, if any."""
    id = message.get("document", "")
    index = message.get("hear", -1)
    if id not in snapshot.corpus or index not in range(len(snapshot.corpus[id])):
        return None
    try:
        audio = file.audio(snapshot.corpus[id], index)
    except SemisumError as error:
        return {"of": [id, index], "problem": str(error)}
    source = audio and f"data:{CLIP_TYPE};base64,{base64.b64encode(audio).decode()}"
    return {"of": [id, index], "source": source}


def _text(snapshot: Snapshot, document: Document) -> Json:
    return {
        "id": document.id,
        "title": document.title,
        "sentences": document.texts(),
        "spans": document.spans.tolist(),
        "paragraphs": document.paragraphs.tolist(),
        "kinds": {i: KIND_NAMES[k] for i, k in enumerate(document.kinds or ()) if k != BODY},
        "asides": document.asides(),
        "where": _landmarks(document),
        "audio": document.id in snapshot.recorded,
    }


def _landmarks(document: Document) -> dict[int, str]:
    """The speaker, time and page, wherever the body starts a turn or a page."""
    none = [None] * len(document)
    spoken = document.paragraphs.tolist() if document.times else none
    keys = list(zip(document.speakers or none, document.pages or none, spoken, strict=True))
    body = [i for i, kind in enumerate(document.kinds or [BODY] * len(document)) if kind == BODY]
    starts = body[:1] + [i for before, i in pairwise(body) if keys[i] != keys[before]]
    return {i: where for i in starts if (where := whereabouts(document.sentence(i)))}
