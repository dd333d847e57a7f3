"""Small files of each kind, for the readers' tests."""

import io
import zipfile
from pathlib import Path

import docx
import openpyxl
import pptx

from semisum.formats.documents import read_stream, sort_out
from semisum.formats.import_report import Doubt

CASES = Path(__file__).parent / "cases"

MARKDOWN = """---
title: "Flood report"
tags: [river]
---
The river **rose** all night. See the [map](map.png).

## What we did

1. Closed the bridge
2. Called the council

```sh
pump --all. Then wait.
```

Costs were low.
"""
HTML = """<html><head><title>Flood report | Gazette</title><script>var a = "No.";</script></head>
<body class="has-sidebar"><nav><a href="/">Home</a></nav>
<div class="cookie-notice">We use them.</div>
<div><h1>Flood report</h1><p>The river <b>rose</b>
all night. See the <a href="map.png">map</a>.</p><h2>What we did<a href="#w">¶</a></h2>
<ol><li><p>Closed the bridge<li>Called the council</ol><pre>pump --all. Then wait.</pre>
Costs were low.<p hidden>Not this.</p><p><a href="/next">Next story</a></div>
<footer>All rights reserved.</footer></body></html>"""
PAPER = """<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE PAPER SYSTEM "paper.dtd">
<PAPER><TITLE> Floods </TITLE><ABSTRACT><A-S> We model them . </A-S><A-S> Well . </A-S></ABSTRACT>
<BODY><DIV><HEADER> Method </HEADER><P><S> Let <EQN/> rise . It does . </S>
<S> See <REF>Ng</REF> . </S>
</P><P><S> It falls . </S></P></DIV></BODY><REFERENCELIST>Ng. 1990.</REFERENCELIST></PAPER>"""
DIAGRAM = """<pt xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">
<t><a:p><a:r><a:t>Plan </a:t></a:r><a:r><a:t>it.</a:t></a:r></a:p></t><t><a:p/></t></pt>"""


def read(name, data):
    data = data.encode() if isinstance(data, str) else data
    documents, skipped = sort_out(read_stream(name, io.BytesIO(data)))
    return documents, [item for item in skipped if not isinstance(item, Doubt)]


def one(name, data=None):
    """The one document of this file, or of the case of this name."""
    (document,), skipped = read(name, (CASES / name).read_bytes() if data is None else data)
    assert not skipped
    return document


def sentences(document, kind="body"):
    return [s for s in map(document.sentence, range(len(document))) if s.kind == kind]


def texts(document, kind="body"):
    return [sentence.text for sentence in sentences(document, kind)]


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def word():
    document = docx.Document()
    document.styles.add_style("Source Code", 1)
    document.sections[0].header.paragraphs[0].text = "A running header."
    document.add_heading("Flood report", 0)
    document.add_paragraph("The river rose all night. See the map.")
    document.add_heading("What we did", 1)
    document.add_paragraph("Closed the bridge", "List Number")
    document.add_paragraph("Called the council", "List Number")
    document.add_paragraph("pump --all. Then wait.", "Source Code")
    document.add_paragraph("Costs were low.")
    return document


def slides():
    deck = pptx.Presentation()
    for title, point in (("Costs", "The roof cost most."), ("Draft", "Not for the board.")):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = point
    slide.element.set("show", "0")
    return deck


def book(*chapters, **others):
    items = "".join(f'<item id="c{n}" href="text/{9 - n}.xhtml"/>' for n in range(len(chapters)))
    order = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    head = '<head><title/><link href="../a.css" rel="stylesheet"/></head>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="in/a.opf"/></container>',
            "in/a.opf": f"<package><title>Floods</title>{items}{order}</package>",
            "in/a.css": ".answer { display: none }",
            **{f"in/text/{9 - n}.xhtml": f"<html>{head}{c}</html>" for n, c in enumerate(chapters)},
            **others,
        }
    )


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    return book


def zipped(entries):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


SCAN = "q 600 0 0 790 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"


def at(x, y, text, size=10, font="Helvetica", state=""):
    return f"q {state} BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET Q\n"


def pdf(*pages, trailer=""):
    """Each page is its lines: (height, text), (height, text, size, font), or raw commands."""
    names = ("Helvetica", "Helvetica-Bold", "Courier")
    fonts = "".join(f"/{n} << /Type /Font /Subtype /Type1 /BaseFont /{n} >>" for n in names)
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>"]
    objects.append(f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>")
    for lines in pages:
        content = (
            "".join(line if isinstance(line, str) else at(72, *line) for line in lines) or SCAN
        )
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R"
            f" /Resources << /Font << {fonts} >> >> >>"
        )
        objects.append(f"<< /Length {len(content)} >>\nstream\n{content}\nendstream")
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF\n".encode()
