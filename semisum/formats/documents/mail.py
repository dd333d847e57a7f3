"""E-mail: a document a message. What it quotes from earlier ones is a reference."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, groupby
from typing import Any

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.kinds import BODY, TextKind
from semisum.formats.documents import markup
from semisum.formats.documents.blocks import Block, from_blocks, paragraphs
from semisum.formats.documents.files import File
from semisum.formats.documents.items import Item, Options, parsing
from semisum.formats.import_report import LeftOut, Skipped
from semisum.text.cleaning import well_formed

_SHOWN_HEADERS = ("From", "To", "Cc", "Date")
_SUBJECT = "subject|betreff|objet|asunto|oggetto|onderwerp"
_SENT = "sent|date|gesendet|datum|envoyé|enviado|fecha|inviato|verzonden"
_FROM = "from|von|de|da|van"
_HEADER = re.compile(rf"(?:{_FROM}|{_SENT}|{_SUBJECT}|to|cc|bcc|an|à|para|aan|reply-to) ?:", re.I)
_HEADERS = re.compile(
    rf"(?is)\s*+(?:[-_]{{5}}[^\n]*\s+)?\*?(?:{_FROM}) ?:.{{1,400}}?\s\*?(?:{_SENT}|{_SUBJECT}) ?:"
)
_SUBJECT_LINE = re.compile(rf"(?im)^(?:{_SUBJECT}) ?: *(.*)")
_ORIGINAL = re.compile(
    r"(?i)\s*+-{3,} ?(?:original message|ursprüngliche nachricht|message d.origine)"
)
_FORWARD = re.compile(r"(?i)\s*+(?:-* ?|begin )(?:fwd?:|wg:|tr:|forwarded message)")
_WROTE = r"(?:wrote|writes|schrieb[^\n]*|a écrit|escribió|ha scritto|schreef[^\n]*) ?:"
_ATTRIBUTION = re.compile(
    rf"(?m)^(?:(?:On|Am|Le|El|Il|Op) [^\n]{{1,200}}\n)?[^\n]{{0,200}}{_WROTE}\s*\Z"
)
_REPLY = re.compile(rf"{_WROTE}\s*\n>")
_SIGNATURE = re.compile(r"(?m)^(?:-- ?|Sent from my .*)$")
_QUOTE_MARKS = re.compile(r"(?m)^(?: *>)+ ?")
_QUOTED = "//blockquote[@type='cite'] | //*[contains(@class, 'gmail_quote')]"
_NEXT_MESSAGE = re.compile(rb"(?m)^From \S+ .*\d\d:\d\d.*\n")
_ESCAPED_FROM = re.compile(rb"(?m)^>(>*From )")
_LINE_END = re.compile(rb"\r\n?")
_SPACED_ENCODING = re.compile(rb"(?i)(content-transfer-encoding: *[\w-]+)[ \t]+")
# Mail programs name the one, and write the other.
_WIDER = {"iso8859-1": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949"}
_SAMPLE = 20_000  # characters
_LAST_LINES = 500  # characters


def read_message(file: File, _: Options) -> Iterator[Item]:
    return _message(file.name, _with_plain_lines(file), file)


def read_mailbox(file: File, _: Options) -> Iterator[Item]:
    """The standard library's mailbox needs a path, which an upload does not have."""
    messages = _NEXT_MESSAGE.split(_with_plain_lines(file))[1:]
    if not messages:
        raise SemisumError('it has no messages, which start with a line such as "From ann@..."')
    for number, data in enumerate(messages, 1):
        try:
            yield from _message(f"{file.name}:{number}", _ESCAPED_FROM.sub(rb"\1", data), file)
        except SemisumError as error:
            yield Skipped(f"{file.name}, message {number}", str(error))


def _with_plain_lines(file: File) -> bytes:
    """With one kind of line end, and no space after "base64", which `email` would not know."""
    return _LINE_END.sub(b"\n", _SPACED_ENCODING.sub(rb"\1", file.data()))


def is_mail(text: str) -> bool:
    """Whether a text file starts with a message's headers, or answers one that it quotes."""
    start = text[:_SAMPLE]
    has_quote = "\n>" in start  # far quicker to rule out than a reply
    return bool(_HEADERS.match(text) or (has_quote and _REPLY.search(start)))


def from_text(id: str, text: str) -> Document:
    lines = text.strip().split("\n")
    count = next((n for n, line in enumerate(lines) if not _HEADER.match(line)), len(lines))
    subject = _SUBJECT_LINE.search("\n".join(lines[:count]))
    return _document(
        id, subject[1] if subject else "", lines[:count], _plain("\n".join(lines[count:]))
    )


def _message(id: str, data: bytes, file: File) -> Iterator[Item]:
    import email.policy  # slow to import

    with parsing("an e-mail message"):
        message: Any = email.message_from_bytes(data, policy=email.policy.default)
        headers = [f"{name}: {message[name]}" for name in _SHOWN_HEADERS if name in message]
        subject = str(message.get("Subject", ""))
        blocks = _blocks(message, file)
        if not blocks:
            raise SemisumError("it has no text")
        attachments = filter(_is_attachment, message.walk())
        attached = [part.get_filename() or "one with no name" for part in attachments]
    yield _document(id, well_formed(subject), list(map(well_formed, headers)), blocks)
    if attached:
        yield LeftOut(id, f"its attachments are not read: {well_formed(', '.join(attached))}")


def _blocks(part: Any, file: File) -> list[Block]:
    """Of every part that is shown: an attachment may stand in the middle of the text."""
    if _is_attachment(part):
        return []
    if part.is_multipart():
        each = (_blocks(inner, file) for inner in part.get_payload())
        if part.get_content_subtype() == "alternative":  # the plainest comes first
            return next((own for own in each if any(block.text.strip() for block in own)), [])
        return list(chain.from_iterable(each))
    match part.get_content_type():
        case "text/plain":
            return _plain(_text_of(part, file))
        case "text/html":
            return _html(_text_of(part, file))
    return []


def _is_attachment(part: Any) -> bool:
    """Some programs call every file inline. One with an id is a picture that the text shows."""
    is_shown = "Content-ID" in part or part.get_content_type() in ("text/plain", "text/html")
    return bool(part.is_attachment() or (part.get_filename() and not is_shown))


def _text_of(part: Any, file: File) -> str:
    """A message that names no usable encoding is read as a text file is."""
    data: bytes = part.get_payload(decode=True)
    with suppress(LookupError):
        encoding = codecs.lookup(part.get_content_charset("")).name
        if encoding != "ascii" or data.isascii():
            return data.decode(_WIDER.get(encoding, encoding), "replace").replace("\r\n", "\n")
    return file._replace(name="", open=partial(io.BytesIO, data)).text() if data else ""


def _plain(text: str) -> list[Block]:
    blocks = []
    for is_quoted, lines in groupby(text.split("\n"), lambda line: line.lstrip().startswith(">")):
        passage = "\n".join(lines)
        if is_quoted:
            blocks += paragraphs(_QUOTE_MARKS.sub("", passage), "reference")
            continue
        passage, attribution = _cut(passage, _ATTRIBUTION, max(0, len(passage) - _LAST_LINES))
        passage, signature = _cut(passage, _SIGNATURE)
        blocks += paragraphs(passage) + paragraphs(signature, "furniture")
        blocks += paragraphs(attribution, "reference")
    return blocks


def _cut(text: str, pattern: re.Pattern[str], start: int = 0) -> tuple[str, str]:
    match = pattern.search(text, start)
    return (text[: match.start()], text[match.start() :]) if match else (text, "")


def _html(text: str) -> list[Block]:
    page = markup.parse(text, is_mail=True).seen
    quoted = {inner for element in page.xpath(_QUOTED) for inner in element.iter()}
    return [
        Block("paragraph", block.text, kind="reference") if element in quoted else block
        for block, element, _ in markup.walk(page)
    ]


def _document(id: str, subject: str, headers: list[str], blocks: list[Block]) -> Document:
    opening = [
        Block("title", subject),
        *(Block("sentence", line, kind="front") for line in headers),
    ]
    return from_blocks(id, [*opening, *_below_headers(blocks, bool(_FORWARD.match(subject)))])


def _below_headers(blocks: list[Block], is_forward: bool) -> Iterator[Block]:
    """Outlook quotes a message below its headers. One that is forwarded is meant to be read."""
    kind: TextKind = BODY
    for block in blocks:
        is_forward |= bool(_FORWARD.match(block.text))
        if _HEADERS.match(block.text) or _ORIGINAL.match(block.text) or _FORWARD.match(block.text):
            yield block._replace(kind="front" if is_forward else "reference")
            kind = BODY if is_forward else "reference"
        else:
            yield block if kind == BODY else block._replace(form="paragraph", kind=kind)
