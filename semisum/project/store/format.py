"""The tables of each format version, and a document as a row."""

import json

import numpy as np

from semisum.core import saving
from semisum.core.documents import PER_SENTENCE, Document
from semisum.core.kinds import KIND_NAMES

APPLICATION_ID = int.from_bytes(saving.APPLICATION_ID)

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the label log is append-only'); END"
_OF_A_QUESTION = "('description', 'drawn', 'guidelines', 'method', 'summary_sentences')"
# The statements that lead to each format version. A new file goes through them all.
MIGRATIONS = [
    [
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE documents (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, text TEXT NOT NULL,
            sentences BLOB NOT NULL, details TEXT NOT NULL)""",
        """CREATE TABLE actions (
            number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, annotator TEXT NOT NULL,
            time TEXT NOT NULL, undoes TEXT REFERENCES actions (key))""",
        """CREATE TABLE labels (
            action INTEGER NOT NULL REFERENCES actions,
            document TEXT NOT NULL REFERENCES documents (id),
            start INTEGER NOT NULL, end INTEGER NOT NULL,
            answer TEXT NOT NULL CHECK (answer IN ('in', 'out', 'skip', 'clear')))""",
        "CREATE INDEX labels_by_action ON labels (action)",
        *(
            f"CREATE TRIGGER no_{change}_on_{table} BEFORE {change} ON {table} {_REFUSE}"
            for table in ("actions", "labels")
            for change in ("update", "delete")
        ),
        "INSERT INTO settings VALUES ('id', json_quote(lower(hex(randomblob(16)))))",
        f"PRAGMA application_id = {APPLICATION_ID}",
    ],
    [
        """CREATE TABLE recordings (
            document TEXT PRIMARY KEY REFERENCES documents (id), audio BLOB NOT NULL)""",
        "CREATE INDEX labels_by_document ON labels (document)",
        "DROP TRIGGER no_delete_on_labels",
        f"""CREATE TRIGGER no_delete_on_labels BEFORE DELETE ON labels
            WHEN old.document IN (SELECT id FROM documents) {_REFUSE}""",
    ],
    [
        "ALTER TABLE actions ADD COLUMN kind TEXT NOT NULL DEFAULT 'label'",
        "ALTER TABLE actions ADD COLUMN former TEXT",
        "ALTER TABLE actions ADD COLUMN imported INTEGER NOT NULL DEFAULT 0",
        "DROP TRIGGER no_update_on_actions",
        "UPDATE actions SET kind = 'settlement', annotator = '' WHERE annotator = '(settled)'",
        """UPDATE actions SET kind = 'check', annotator = substr(annotator, length('(check) ') + 1)
            WHERE annotator GLOB '(check) *'""",
        f"CREATE TRIGGER no_update_on_actions BEFORE UPDATE ON actions {_REFUSE}",
        """CREATE TABLE boundaries (
            action INTEGER PRIMARY KEY REFERENCES actions,
            document TEXT NOT NULL REFERENCES documents (id), character INTEGER NOT NULL)""",
        f"CREATE TRIGGER no_update_on_boundaries BEFORE UPDATE ON boundaries {_REFUSE}",
        f"""CREATE TRIGGER no_delete_on_boundaries BEFORE DELETE ON boundaries
            WHEN old.document IN (SELECT id FROM documents) {_REFUSE}""",
        # From each annotator's document to each document's annotator.
        """UPDATE settings SET value = (
            SELECT json_group_object(drawn.value, drawn.key) FROM json_each(settings.value) drawn
            WHERE drawn.value IS NOT NULL) WHERE name = 'drawn'""",
    ],
    [],  # the details of a document may hold its source, and the kinds of its sentences
    [
        "ALTER TABLE actions ADD COLUMN question TEXT NOT NULL DEFAULT 'first'",
        f"""INSERT INTO settings SELECT 'questions', json_object('first', json_patch(
            '{{"name": "Summary"}}', json_group_object(name, json(value))))
            FROM settings WHERE name IN {_OF_A_QUESTION}""",
        f"DELETE FROM settings WHERE name IN {_OF_A_QUESTION}",
    ],
    [],  # an action may be a spot check
    [
        "DROP TRIGGER no_delete_on_labels",
        f"""CREATE TRIGGER no_delete_on_labels BEFORE DELETE ON labels
            WHEN old.document IN (SELECT id FROM documents)
            AND (SELECT question FROM actions WHERE number = old.action) IN (
                SELECT asked.key FROM settings, json_each(settings.value) asked
                WHERE name = 'questions') {_REFUSE}""",
    ],
]
FORMAT_VERSION = len(MIGRATIONS)

_SENTENCE_NUMBERS = 3  # a start, an end and a paragraph
_DETAILS = ("title", "group", "summaries", "headings", "source", *PER_SENTENCE)


class Damage(ValueError):
    """SQLite finds nothing wrong with a row, but semisum did not write it."""


def to_document(id: str, text: str, sentences: bytes, details: str) -> Document:
    try:
        table = np.frombuffer(sentences, dtype="<i4").reshape(-1, _SENTENCE_NUMBERS)
        starts, ends, paragraphs = table.T
        document = Document(id, text, table[:, :2], paragraphs, **json.loads(details))
        fits = 0 <= starts[0] <= ends[-1] <= len(text)
        fits &= KIND_NAMES.keys() >= set(document.kinds or ())
    except (ValueError, TypeError, IndexError) as error:
        raise Damage from error
    if not fits:
        raise Damage
    return document


def to_columns(document: Document) -> tuple[bytes, str]:
    details = document.fields(*_DETAILS)
    table = np.column_stack([document.spans, document.paragraphs])
    return table.astype("<i4").tobytes(), json.dumps(details)
