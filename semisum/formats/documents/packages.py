"""The XML parts inside an Office file or an e-book."""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from semisum.formats.documents.files import File

Element = Any

# Word's "Strict" files differ from the usual ones in little but these names.
_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": (
        b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    ),
    b"http://purl.oclc.org/ooxml/officeDocument/math": (
        b"http://schemas.openxmlformats.org/officeDocument/2006/math"
    ),
}


class Package:
    def __init__(self, file: File) -> None:
        self._archive = zipfile.ZipFile(file.package())
        self._names = set(self._archive.namelist())

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def data(self, name: str) -> bytes:
        return self._archive.read(name)

    def xml(self, name: str) -> Element:
        data = self.data(name)
        for strict, usual in _STRICT.items():
            data = data.replace(strict, usual)
        return parse(data)

    def related(self, name: str, kind: str) -> list[str]:
        """The parts of this kind that an Office part refers to. "" is the package itself."""
        return [part for _, part in self.links(name, kind)]

    def links(self, name: str, kind: str) -> Iterator[tuple[str, str]]:
        """The same, each after the id by which it is referred to."""
        folder, file = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        for link in self.xml(listing) if listing in self else []:
            is_of_kind = link.get("Type", "").endswith(f"/{kind}")
            if is_of_kind and (part := beside(name, link.get("Target"))) in self:
                yield link.get("Id"), part


def parse(data: bytes) -> Element:
    from lxml import etree

    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True))


def beside(name: str, address: str) -> str:
    """The part that this one means by an address."""
    path = posixpath.join(posixpath.dirname(name), unquote(address))
    return posixpath.normpath(path).lstrip("/")
