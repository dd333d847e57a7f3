import pytest

from tests.files import DIAGRAM, one, read, texts, zipped

NAMES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)


def word(body, **parts):
    return one("a.docx", packed(body, **parts))


def packed(body, **parts):
    def links(*kinds):
        return (
            "<r>" + "".join(f'<l Id="{k}" Type="x/{k}" Target="{t}"/>' for k, t in kinds) + "</r>"
        )

    entries = {
        f"word/{kind}.xml": f"<w:{kind} {NAMES}>{xml}</w:{kind}>" for kind, xml in parts.items()
    }
    entries["_rels/.rels"] = links(("officeDocument", "word/main.xml"))
    entries["word/_rels/main.xml.rels"] = links(*((kind, f"{kind}.xml") for kind in parts))
    entries["word/main.xml"] = f"<w:document {NAMES}><w:body>{body}</w:body></w:document>"
    return zipped(entries)


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, look=""):
    return f"<w:p><w:pPr>{look}</w:pPr>{content if content[:1] == '<' else run(content)}</w:p>"


STYLES = """<w:style w:styleId="gone"><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:styleId="heir"><w:basedOn w:val="gone"/></w:style>"""


@pytest.mark.parametrize(
    "secret",
    [
        paragraph(run("Secret.", "<w:vanish/>")),
        paragraph(run("Secret.", '<w:rStyle w:val="heir"/>')),
        paragraph("Secret.", '<w:pStyle w:val="heir"/>'),
        paragraph(run("Secret.", '<w:color w:val="FFFFFF"/>')),
        paragraph(run("Secret.", '<w:color w:val="FFFFFF"/><w:shd w:fill="FFFFFF"/>')),
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{paragraph('Click here.')}</w:sdt>",
    ],
)
def test_hidden_text_and_placeholders_are_not_read(secret):
    shown = paragraph(run("It shows.", '<w:vanish w:val="0"/>'), '<w:pStyle w:val="gone"/>')
    assert word(secret + shown, styles=STYLES).text == "It shows."


@pytest.mark.parametrize("ground", ['<w:shd w:fill="002060"/>', '<w:highlight w:val="black"/>'])
def test_white_on_a_colour_is_read(ground):
    white = run("It shows.", f'<w:color w:val="FFFFFF"/>{ground}')
    assert word(paragraph(white)).text == "It shows."


def white_cell(cell="", table=""):
    white = paragraph(run("White.", '<w:color w:val="FFFFFF"/>'))
    row = f"<w:tr><w:tc><w:tcPr>{cell}</w:tcPr>{white}</w:tc></w:tr>"
    return f"<w:tbl><w:tblPr>{table}</w:tblPr>{row}</w:tbl>"


NAVY = '<w:shd w:fill="002060"/>'
TABLE_STYLES = f"""<w:style w:styleId="grid"/>
    <w:style w:styleId="banded"><w:tblStylePr><w:tcPr>{NAVY}</w:tcPr></w:tblStylePr></w:style>
    <w:style w:styleId="heir"><w:basedOn w:val="banded"/></w:style>"""


@pytest.mark.parametrize(
    ("table", "shows"),
    [
        (white_cell(), False),
        (white_cell('<w:shd w:fill="auto"/>', '<w:tblStyle w:val="grid"/>'), False),
        (white_cell(cell=NAVY), True),
        (white_cell(cell='<w:shd w:themeFill="accent1"/>'), True),
        (white_cell(table=NAVY), True),
        (white_cell(table='<w:tblStyle w:val="heir"/>'), True),
        (white_cell(table="<w:tblpPr/>"), True),
        (f"<w:tbl><w:tr><w:tc><w:tcPr>{NAVY}</w:tcPr>{white_cell()}</w:tc></w:tr></w:tbl>", True),
    ],
)
def test_white_in_a_cell_is_read_only_if_the_cell_may_have_a_colour(table, shows):
    assert ("White." in word(paragraph("It shows.") + table, styles=TABLE_STYLES).text) == shows


@pytest.mark.parametrize(("look", "words"), [("", ["Plan it."]), ("<w:vanish/>", [])])
def test_smartart_is_read_where_it_stands(look, words):
    drawing = f'<w:r><w:rPr>{look}</w:rPr><w:drawing><relIds dm="diagramData"/></w:drawing></w:r>'
    body = paragraph("Before.") + paragraph(drawing) + paragraph("After.")
    document = word(body, diagramData=DIAGRAM)
    assert document.texts() == ["Before.", *words, "After."]
    assert texts(document, "caption") == words


@pytest.mark.parametrize("rest", ["", paragraph("It shows.")])
def test_embedded_text_is_reported(rest):
    documents, skipped = read("a.docx", packed(f"<w:altChunk/>{rest}"))
    assert len(documents) == bool(rest)
    assert "embedded" in skipped[0].reason


def test_list_numbers_are_as_word_shows_them():
    assert [text.split()[0] for text in texts(one("word-numbered-clauses.docx"))] == [
        "7.",
        "7.1",
        "7.2",
        "(a)",
        "8.",
    ]
    level = '<w:start w:val="1"/><w:numFmt w:val="upperRoman"/><w:lvlText w:val="Part %1:"/>'
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>'
    lists = f'<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">{level}</w:lvl></w:abstractNum>'
    for id, change in ((1, ""), (2, ""), (3, restart)):
        lists += f'<w:num w:numId="{id}"><w:abstractNumId w:val="0"/>{change}</w:num>'
    items = (paragraph("go.", f'<w:numPr><w:numId w:val="{id}"/></w:numPr>') for id in (1, 2, 3, 3))
    assert texts(word("".join(items), numbering=lists)) == [
        f"Part {n}: go." for n in ("I", "II", "IX", "X")
    ]


def test_symbols_superscripts_and_equations():
    text = one("word-inline-equation.docx").text
    assert all(part in text for part in ("pH<6", "10⁶ cells", "5 μg"))
    x, two, total = (f"<m:r><m:t>{text}</m:t></m:r>" for text in ("x", "2", "a+b"))
    power = f"<m:sSup><m:e>{x}</m:e><m:sup>{two}</m:sup></m:sSup>"
    equation = f"<m:oMath><m:f><m:num>{total}</m:num><m:den>{power}</m:den></m:f></m:oMath>"
    ordinal = run("On the 1") + run("st", '<w:vertAlign w:val="superscript"/>')
    assert word(paragraph(ordinal + run(", ") + equation)).text == "On the 1st, (a+b)/x²"


def test_an_empty_cell_keeps_its_place_and_a_table_of_prose_is_body():
    def table(*cells):
        return (
            f"<w:tbl><w:tr>{''.join(f'<w:tc>{paragraph(c)}</w:tc>' for c in cells)}</w:tr></w:tbl>"
        )

    document = word(table("Roof", "", "400") + table("A box of prose. It is long."))
    assert texts(document, "table") == ["Roof | | 400"]
    assert texts(document) == ["A box of prose.", "It is long."]


def test_a_footnote_follows_its_paragraph():
    mark = '<w:r><w:footnoteReference w:id="7"/></w:r>'
    body = paragraph(run("It was sold.") + mark + run(" It stands.")) + paragraph("The end.")
    document = word(body, footnotes=f'<w:footnote w:id="7">{paragraph("In May.")}</w:footnote>')
    assert document.texts() == ["It was sold.¹", "It stands.", "¹ In May.", "The end."]
    assert texts(document, "note") == ["¹ In May."]


def test_a_strict_file():
    assert texts(one("word-strict-open-xml.docx"))[0] == "The ferry stops at six."
