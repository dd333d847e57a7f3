"""The kinds of text in a document. All are kept; the learner starts with the body alone."""

from typing import Final, Literal

TextKind = Literal["body", "table", "caption", "note", "reference", "front", "furniture"]
Kinds = frozenset[TextKind]

BODY: Final = "body"
BODY_ONLY: Kinds = frozenset([BODY])
# As the pages call them.
KIND_NAMES: dict[TextKind, str] = {
    BODY: "Body",
    "table": "Tables and forms",
    "caption": "Captions and figures",
    "note": "Notes",
    "reference": "References and quoted mail",
    "front": "Front matter",
    "furniture": "Page furniture",
}
