"""The files of one recording: its audio, and its transcript in several formats."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents import speech
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Completion, Item
from semisum.formats.import_report import LeftOut, Skipped
from semisum.text.timing import has_times
from semisum.text.words import words

_SAME = 0.8  # the share of their words that two formats have in common; one may name speakers
_NO_TRANSCRIPT = "it goes with no timed transcript of the same name; semisum recognizes no speech"


class Recordings:
    """`talk.mp3` goes with `talk.vtt`, `talk.en.vtt` and `talk.mp3.json`."""

    def __init__(self, files: Sequence[File], wanted: bool) -> None:
        self.others = _best_format_first([file for file in files if not _is_audio(file)])
        self._audio = [file for file in files if _is_audio(file)]
        self._by_stem = {_stem(file.name): file for file in self._audio}
        self._wanted = wanted
        self._used = set[str]()
        self._latest: Document | None = None  # of the timed transcripts

    def attach(self, file: File, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if not isinstance(item, Document) or item.id != file.name:
                yield item
            elif self._latest and _is_same_speech(item, self._latest):
                yield LeftOut(item.id, f"it is the same transcript as {self._latest.id}")
            elif has_times(item):
                self._latest = item
                yield from self._with_audio(item)
            else:
                yield item

    def rest(self, known: Iterable[Document]) -> Iterator[Item]:
        """The audio that came without its transcript."""
        for document in known if len(self._used) < len(self._audio) else ():
            audio = self._audio_of(document)
            if audio and audio.name not in self._used and has_times(document):
                for item in self._with_audio(document):
                    if isinstance(item, Document):
                        item = Completion(item.id, None, item.acoustics, item.recording)
                    yield item
        yield from (
            Skipped(a.name, _NO_TRANSCRIPT) for a in self._audio if a.name not in self._used
        )

    def _audio_of(self, document: Document) -> File | None:
        stem = _stem(document.id)
        return self._by_stem.get(stem) or self._by_stem.get(_stem(stem))

    def _with_audio(self, document: Document) -> Iterator[Item]:
        if audio := self._audio_of(document):
            self._used.add(audio.name)
        if audio and self._wanted:
            try:
                with audio.open() as stream:
                    measured, recording = speech.add_audio(document, stream)
                document = replace(measured, recording=recording)
            except (SemisumError, OSError) as error:
                yield Skipped(audio.name, str(error).rstrip("."))
        yield document


def _best_format_first(files: list[File]) -> list[File]:
    """Transcripts of one name come together, where the first of them stood."""
    first_places: dict[str, int] = {}
    places = []
    for number, file in enumerate(files):
        suffix = PurePosixPath(file.name).suffix.lower()
        if suffix in speech.TRANSCRIPT_SUFFIXES:
            place = first_places.setdefault(_stem(file.name), number)
            places.append((place, speech.TRANSCRIPT_SUFFIXES.index(suffix)))
        else:
            places.append((number, 0))
    return [files[number] for number in sorted(range(len(files)), key=places.__getitem__)]


def _is_same_speech(document: Document, other: Document) -> bool:
    if _stem(document.id) != _stem(other.id):
        return False
    these = Counter(words(document.text))
    those = Counter(words(other.text))
    return (these & those).total() >= _SAME * max(these.total(), those.total())


def _is_audio(file: File) -> bool:
    return file.name.lower().endswith(speech.AUDIO_SUFFIXES)


def _stem(name: str) -> str:
    return name.removesuffix(PurePosixPath(name).suffix).lower()
