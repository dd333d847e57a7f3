"""Text files, which may be talk or mail, and subtitles."""

from collections.abc import Iterator

from semisum.core.documents import Document
from semisum.formats.documents import limits, mail, plain, speech
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Options


def read_text(file: File, _: Options) -> Iterator[Document]:
    text = _text(file)
    if mail.is_mail(text):
        yield mail.from_text(file.name, text)
    elif speech.is_dialogue(text):
        yield speech.read_dialogue(file.name, text)
    else:
        yield plain.from_text(file.name, text)


def read_srt(file: File, _: Options) -> Iterator[Document]:
    yield speech.read_srt(file.name, _text(file))


def read_vtt(file: File, _: Options) -> Iterator[Document]:
    yield speech.read_vtt(file.name, _text(file))


def _text(file: File) -> str:
    text = file.text()
    limits.check_text(text)
    return text
