"""RIS, in which libraries and reference managers export: a document an abstract."""

from collections.abc import Iterator

from semisum.core.errors import SemisumError
from semisum.formats.documents import plain
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Item, Options, parsing
from semisum.formats.import_report import Skipped


def read(file: File, _: Options) -> Iterator[Item]:
    import rispy  # slow to import

    text = file.text()
    with parsing("a RIS file"):
        entries = rispy.loads(text)
    if not entries:
        raise SemisumError('it has no records, which run from "TY  -" to "ER  -"')
    for number, entry in enumerate(entries, 1):
        title = entry.get("title") or entry.get("primary_title") or ""
        abstract = entry.get("abstract") or entry.get("notes_abstract")
        try:
            if not abstract:
                raise SemisumError("it has no abstract")
            yield plain.from_text(entry.get("doi") or f"{file.name}:{number}", abstract, title)
        except SemisumError as error:
            yield Skipped(f"{file.name}, record {number} {title}".strip(), str(error))
    if text.count("TY  -") > len(entries):
        yield Skipped(f"{file.name}, last record", 'it is cut off: its "ER  -" is missing')
