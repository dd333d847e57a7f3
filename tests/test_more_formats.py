"""Mail, RIS, slides and books."""

from email.message import EmailMessage

import pytest
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI

from tests import files
from tests.files import CASES, one, read, saved, sentences, texts

NEW = "The engineer comes on Thursday."
OLD = "The boiler is cold."


def message(text, subtype="plain", subject="Re: Boiler"):
    mail = EmailMessage()
    mail["From"] = "Ann Example <ann@example.org>"
    mail["Subject"] = subject
    mail.set_content(text, subtype)
    return mail


@pytest.mark.parametrize(
    ("text", "subtype"),
    [
        (f"{NEW}\n\nOn Monday, Bo Sample\n<bo@example.org> wrote:\n> {OLD}\n", "plain"),
        (f"> {OLD}\n\n{NEW}\n-- \nAnn, Repairs", "plain"),
        (f"{NEW}\n\n-----Original Message-----\nFrom: Bo\nSent: Monday\n\n{OLD}", "plain"),
        (f"{NEW}\n\nVon: Bo\nGesendet: Montag\n\n{OLD}", "plain"),
        (f'<p>{NEW}</p><blockquote type="cite"><p>{OLD}</p></blockquote>', "html"),
        (f"<p>{NEW}</p><hr><p><b>From:</b> Bo<br><b>Sent:</b> Monday</p><p>{OLD}</p>", "html"),
    ],
)
def test_what_a_reply_quotes_is_kept_out_of_its_body(text, subtype):
    document = one("a.eml", bytes(message(text, subtype)))
    assert (document.title, texts(document)) == ("Re: Boiler", [NEW])
    assert OLD in texts(document, "reference")
    assert texts(document, "front") == ["From: Ann Example <ann@example.org>"]


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b" \n"])
def test_mail_with_other_line_ends(line_end):
    mail = message("")
    mail.set_content(f"It costs £80.\n\n> {OLD}\n", cte="quoted-printable")
    data = bytes(mail).replace(b"\n", line_end).replace(b"\n \n", b"\n\n")
    assert texts(one("a.eml", data)) == ["It costs £80."]


def test_a_forwarded_message_is_meant_to_be_read():
    text = f"{NEW}\n\nFrom: Bo\nSent: Monday\n\n{OLD}"
    assert texts(one("a.eml", bytes(message(text, subject="FW: Boiler")))) == [NEW, OLD]


def test_mail_that_was_saved_as_text():
    document = one("email-quoted-reply.txt")
    assert (document.title, texts(document)) == ("RE: Boiler", ["Hi Bo,", NEW, "Ann"])


def test_a_mailbox_has_a_document_a_message_and_names_attachments():
    second = message("From now on it costs £80.")
    second.add_attachment(b"%PDF", "application", "pdf", filename="bill.pdf")
    escaped = (bytes(m).replace(b"\nFrom now", b"\n>From now") for m in (message(NEW), second))
    data = b"".join(b"From ann Mon Mar  3 09:14:00 2025\n" + mail + b"\n" for mail in escaped)
    documents, (skipped,) = read("a.mbox", data)
    assert {d.id: texts(d) for d in documents} == {
        "a.mbox:1": [NEW],
        "a.mbox:2": ["From now on it costs £80."],
    }
    assert "bill.pdf" in skipped.reason


def mixed(kind, *parts):
    body = "".join(f"--b\nContent-Type: {part}\n" for part in parts)
    return f"Subject: Boiler\nContent-Type: multipart/{kind}; boundary=b\n\n{body}--b--\n"


def test_mail_goes_on_after_an_attachment_in_its_middle():
    plan = "application/pdf\nContent-Disposition: inline; filename=plan.pdf\n\n%PDF"
    logo = "image/png; name=logo.png\nContent-ID: <1>\n\nPNG"
    forwarded = f"message/rfc822\n\nSubject: Old\n\n{OLD}"
    data = mixed("mixed", "text/plain\n\nSee this.", plan, logo, f"text/html\n\n{NEW}", forwarded)
    (document,), (skipped,) = read("a.eml", data)
    assert texts(document) == ["See this.", NEW, OLD]
    assert skipped.reason.endswith("not read: plan.pdf")


@pytest.mark.parametrize(("plain", "expected"), [(" ", OLD), (NEW, NEW)])
def test_one_alternative_of_a_mail_is_read(plain, expected):
    data = mixed("alternative", f"text/plain\n\n{plain}", f"text/html\n\n<p>{OLD}")
    assert texts(one("a.eml", data)) == [expected]


@pytest.mark.parametrize("charset", ["iso-8859-1", "us-ascii", "unknown-8bit"])
def test_mail_that_names_its_encoding_loosely(charset):
    text = "It’s the roof of the café that’s leaking."
    data = f"Content-Type: text/plain; charset={charset}\n\n{text}".encode("cp1252")
    assert texts(one("a.eml", data)) == [text]


def test_ris_has_a_document_an_abstract():
    more = "\nTY  - JOUR\nTI  - Bare\nER  - \n\nTY  - JOUR\nAB  - It is cut off."
    documents, (bare, cut) = read("a.ris", (CASES / "library-export.ris").read_text() + more)
    assert [(d.title, len(d)) for d in documents] == [
        ("Hedges and yields", 2),
        ("Ponds and frogs", 2),
    ]
    assert "Bare: it has no abstract" in str(bare) and "cut off" in cut.reason


def test_smartart_on_a_slide_is_read():
    deck = files.slides()
    data = Part(PackURI("/ppt/data.xml"), "text/xml", deck.part.package, files.DIAGRAM.encode())
    deck.slides[0].part.relate_to(data, "x/diagramData")
    assert texts(one("a.pptx", saved(deck))) == ["• The roof cost most.", "Plan it."]


def test_slides_are_pages_and_hidden_ones_are_not_read():
    deck = files.slides()
    slide = deck.slides[0]
    slide.notes_slide.notes_text_frame.text = "Say it slowly."
    slide.shapes.add_textbox(-900, 0, 500, 500).text = "Parked beside the slide."
    cells = slide.shapes.add_table(1, 2, 0, 5_000_000, 900, 900).table.rows[0].cells
    cells[0].text, cells[1].text = "Roof", "400"
    document = one("a.pptx", saved(deck))
    assert document.texts() == ["• The roof cost most.", "Roof | 400", "Say it slowly."]
    assert (document.title, document.kinds, document.pages) == (
        "Costs",
        ["body", "table", "note"],
        [1] * 3,
    )


def test_a_book_is_read_in_the_order_of_its_spine():
    first = '<h1>One</h1><p>It rained.<a id="p1"/> It poured.</p><p class="answer">Nine.</p>'
    second = '<h1>Two</h1><p>It dried.</p><aside epub:type="footnote">At last.</aside>'
    document = one("a.epub", files.book(first, second))
    assert [(s.section, s.text) for s in sentences(document)] == [
        ("One", "It rained."),
        ("One", "It poured."),
        ("Two", "It dried."),
    ]
    assert (document.title, texts(document, "note")) == ("Floods", ["At last."])


def test_a_locked_book_says_so():
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="in/text/9.xhtml"/></e>'}
    assert "locked" in read("a.epub", files.book("<p>x</p>", **lock))[1][0].reason
