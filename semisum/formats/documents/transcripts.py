"""Transcript files, and the recordings that have their names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents import limits, plain, speech
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Item, Options
from semisum.formats.import_report import Skipped
from semisum.text.timing import has_times


def read_text(file: File, _: Options) -> Iterator[Document]:
    text = _text(file)
    if speech.is_dialogue(text):
        yield speech.read_dialogue(file.name, text)
    else:
        yield plain.from_text(file.name, text)


def read_srt(file: File, _: Options) -> Iterator[Document]:
    yield speech.read_srt(file.name, _text(file))


def read_vtt(file: File, _: Options) -> Iterator[Document]:
    yield speech.read_vtt(file.name, _text(file))


class Recordings:
    """`talk.mp3` goes with `talk.vtt`, `talk.en.vtt` and `talk.mp3.json`."""

    def __init__(self, files: Sequence[File], wanted: bool) -> None:
        self.others = [file for file in files if not _is_audio(file)]
        self._audio = [file for file in files if _is_audio(file)]
        self._by_stem = {_stem(file.name): file for file in self._audio}
        self._wanted = wanted
        self._used = set[str]()

    def attach(self, file: File, items: Iterable[Item]) -> Iterator[Item]:
        stem = _stem(file.name)
        audio = self._by_stem.get(stem) or self._by_stem.get(_stem(stem))
        for item in items:
            if audio and isinstance(item, Document) and item.id == file.name and has_times(item):
                self._used.add(audio.name)
                try:
                    item = _with_audio(item, audio) if self._wanted else item
                except (SemisumError, OSError) as error:
                    yield Skipped(audio.name, str(error).rstrip("."))
            yield item

    def unused(self) -> Iterator[Skipped]:
        reason = "it goes with no timed transcript of the same name; semisum recognizes no speech"
        return (Skipped(file.name, reason) for file in self._audio if file.name not in self._used)


def _with_audio(document: Document, audio: File) -> Document:
    with audio.open() as stream:
        document, recording = speech.add_audio(document, stream)
    return replace(document, recording=recording)


def _text(file: File) -> str:
    text = file.text()
    limits.check_text(text)
    return text


def _is_audio(file: File) -> bool:
    return file.name.lower().endswith(speech.AUDIO_SUFFIXES)


def _stem(name: str) -> str:
    return name.removesuffix(PurePosixPath(name).suffix).lower()
