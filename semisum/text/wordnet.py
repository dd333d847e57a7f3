"""English synonyms from WordNet's database files, where the user has them."""

import os
import re
from functools import cache
from pathlib import Path

from semisum.text.words import stems

# Debian's wordnet-base, WordNet's own installer, and NLTK's download.
_FOLDERS = ("/usr/share/wordnet", "/usr/local/WordNet-3.0/dict", "~/nltk_data/corpora/wordnet")


def folder() -> Path | None:
    """WNSEARCHDIR is WordNet's own way to name the place."""
    places = [os.environ["WNSEARCHDIR"]] if "WNSEARCHDIR" in os.environ else _FOLDERS
    paths = (Path(place).expanduser() for place in places)
    return next((path for path in paths if (path / "index.noun").is_file()), None)


def synonyms(database: Path, stem: str) -> list[str]:
    """The words that share the commonest sense of the stem's shortest noun, verb and adjective."""
    words: list[str] = []
    for part in ("noun", "verb", "adj"):
        if senses := _senses(_index(database, part), stem):
            _, offset = min(senses)
            with (database / f"data.{part}").open("rb") as data:
                data.seek(offset)
                fields = data.readline().decode().split()
            words += _synset_words(fields)
    return [word.partition("(")[0].lower() for word in words]  # "(a)" marks an adjective's place


def _synset_words(fields: list[str]) -> list[str]:
    """After three other fields, a hexadecimal count, and then each word with a number."""
    _, _, _, count, *rest = fields
    return [rest[2 * number] for number in range(int(count, 16))]


def _senses(index: str, stem: str) -> list[tuple[int, int]]:
    """The length of each lemma with this stem, and where its commonest sense is in the data."""
    start = re.escape(stem[:-1] or stem)  # a stem's last letter may not be its lemma's
    entries = re.findall(rf"\n({start}[a-z]*) .*? (\d{{8}})", index)
    found = zip(stems("en", [lemma for lemma, _ in entries]), entries, strict=True)
    return [(len(lemma), int(offset)) for own, (lemma, offset) in found if own == stem]


@cache
def _index(database: Path, part: str) -> str:
    return (database / f"index.{part}").read_text(encoding="utf-8")
