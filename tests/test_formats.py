import io
import json
import random
import zipfile

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from semisum import SemisumError
from semisum.formats.documents import (
    from_paths,
    from_uploads,
    limits,
    read_files,
    read_paths,
    sort_out,
)
from semisum.formats.documents.blocks import Block, from_blocks
from tests import files
from tests.conftest import corpus_of
from tests.files import CASES, pdf, read, saved, sentences, texts, zipped

SENTENCES = [
    "The river rose all night.",
    "See the map.",
    "1. Closed the bridge",
    "2. Called the council",
    "Costs were low.",
]
REPORT = [
    (740, "Flood report", 20, "Helvetica"),
    (700, "The river rose all night. See the map."),
    (670, "What we did", 10, "Helvetica-Bold"),
    (650, "1. Closed the bridge"),
    (638, "2. Called the council"),
    (610, "pump --all. Then wait.", 10, "Courier"),
    (580, "Costs were low."),
]
REPORTS = {
    "a.md": files.MARKDOWN.encode(),
    "a.html": files.HTML.encode(),
    "a.docx": saved(files.word()),
    "a.pdf": pdf(REPORT),
}


def headings(document):
    return [document.text[start:end] for start, end in document.headings]


@pytest.mark.parametrize("name", REPORTS)
def test_one_report_reads_alike_in_every_format(name):
    (document,), skipped = read(name, REPORTS[name])
    assert (document.title, texts(document), skipped) == ("Flood report", SENTENCES, [])
    assert headings(document) == ["Flood report", "What we did"]
    body = [sentence.index for sentence in sentences(document)]
    assert (document.paragraphs[body] - document.paragraphs[body[0]]).tolist() == [0, 0, 1, 2, 3]
    assert [s.section for s in sentences(document)] == [None, None, *["What we did"] * 3]
    assert "pump --all" in document.text


def test_html_fragments_rows_and_sections_with_names_like_furniture():
    page = """One.<br><br>Two<br>lines.<table><tr><th>Item<th>Cost<tr><td>Roof<td>400</table>
        <div id="related-work"><h2>Related work</h2><ul><li>A<ul><li>B</ul></ul></div>"""
    (document,), _ = read("a.html", page)
    assert texts(document) == ["One.", "Two lines.", "• A", "◦ B"]
    assert texts(document, "table") == ["Item | Cost", "Roof | 400"]


def test_word_tables_and_tracked_changes():
    document = files.word()
    for change, tag, text in (("del", "delText", " Gone."), ("ins", "t", " New.")):
        run = f'<w:r><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'
        document.paragraphs[-1]._p.append(
            parse_xml(f"<w:{change} {nsdecls('w')}>{run}</w:{change}>")
        )
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Roof", "400"
    read_back = files.one("a.docx", saved(document))
    assert read_back.texts() == [*SENTENCES, "New.", "Roof | 400", "A running header."]
    assert read_back.kinds[-3:] == ["body", "table", "furniture"]


def test_papers_keep_their_sentences_and_set_the_abstract_aside():
    (paper,), _ = read("a.xml", files.PAPER)
    assert paper.texts() == ["Let [formula] rise . It does .", "See Ng .", "It falls ."]
    assert (paper.title, paper.summaries) == ("Floods", ["We model them . Well ."])
    assert paper.paragraphs.tolist() == [0, 0, 1]
    scisumm = """<PAPER><S>Floods</S><ABSTRACT><S>Short.</S></ABSTRACT>
        <SECTION title="1 Method"><S>One.</S><S>Two.</S></SECTION></PAPER>"""
    (paper,), _ = read("a.xml", scisumm)
    assert (paper.texts(), paper.summaries) == (["One.", "Two."], ["Short."])
    assert headings(paper) == ["Floods", "1 Method"]


def test_pdf_ligatures_hyphens_headers_and_pages(project):
    project.add(CASES / "ligature-hyphen-header.pdf")
    document = corpus_of(project)["ligature-hyphen-header.pdf"]
    assert texts(document, "furniture")[:2] == ["Water Board Annual Review", "Page 1"]
    assert [(s.text, s.page) for s in sentences(document)] == [
        ("The final flood barrier passed its inspection in April.", 1),
        ("The long-term plan now covers both rivers.", 1),
        ("Costs stayed level.", 3),
    ]


def test_a_pdf_sentence_runs_past_a_footnote_and_keeps_a_real_hyphen():
    first = [
        (700, "A long-term plan is needed, and so the long-"),
        (688, "term plan that the board drew up last year now"),
        (60, "A footnote.", 8, "Helvetica"),
    ]
    (document,), _ = read("a.pdf", pdf(first, [(700, "covers both rivers. It is cheap.")]))
    assert document.texts()[0].endswith(
        "the long-term plan that the board drew up last year now covers both rivers."
    )
    assert document.pages == [1, 2, 1]


def test_sentences_that_differ_by_a_number_are_no_running_header():
    pages = ([(700, f"Gauge {n} was dry."), (600, f"Pump {n} was off.")] for n in range(4))
    assert len(read("a.pdf", pdf(*pages))[0][0]) == 8


LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ({'o' * 32}) /U ({'u' * 32}) >>"


@pytest.mark.parametrize(
    ("data", "added", "cause"),
    [
        (pdf([]), 0, "scanned"),
        (pdf(REPORT, []), 1, "page 2: it is scanned"),
        (pdf(REPORT)[:-200], 0, "cut off"),
        (pdf(REPORT, trailer=LOCK), 0, "password"),
    ],
    ids=["scanned", "partly scanned", "cut off", "locked"],
)
def test_a_pdf_that_cannot_be_read_is_named_as_such(data, added, cause):
    documents, (skipped,) = read("a.pdf", data)
    assert len(documents) == added and cause in str(skipped)


def test_a_folder_its_zip_and_its_upload_give_the_same_documents(tmp_path):
    entries = {f"top/{name}": data for name, data in REPORTS.items()}
    entries["top/a.md"] += b"It is no copy of the others."
    entries |= {"top/deep/é.txt": b"Words.", "top/bad.pdf": b"Words."}
    entries |= dict.fromkeys(("top/~$a.docx", "top/.DS_Store", "__MACOSX/top/._a.md"), b"junk")
    uploads = []
    for name, data in entries.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
        uploads.append(io.BytesIO(data))
        uploads[-1].name = name
    (tmp_path / "all.ZIP").write_bytes(zipped(entries))
    lists = [from_paths([tmp_path / name]) for name in ("top", "all.ZIP")]
    for found in (*lists, from_uploads(uploads)):
        documents, skipped = sort_out(read_files(found))
        assert {d.id for d in documents} == {*REPORTS, "deep/é.txt"}
        assert [item.source for item in skipped] == ["bad.pdf"]


def test_bad_zip_files_and_entries_are_named(project, tmp_path):
    entries = {"../out.txt": "Words.", "/root.txt": "Words.", "in.zip": zipped({}), "a.txt": "Yes."}
    (tmp_path / "a.zip").write_bytes(zipped(entries))
    (tmp_path / "cut.zip").write_bytes(zipped(entries)[:50])
    report = project.add(tmp_path / "a.zip", tmp_path / "cut.zip")
    causes = ["outside", "outside", "inside a zip", "damaged"]
    assert report.added == ["a.txt"]
    assert all(cause in s.reason for cause, s in zip(causes, report.skipped, strict=True))


@pytest.mark.parametrize(
    ("limit", "name", "data", "cause"),
    [
        ("ZIP_MEGABYTES", "a.zip", zipped({"a.txt": "a " * 10**6}), "unpacks to more than 1 MB"),
        ("FILE_MEGABYTES", "a.docx", zipped({"a.xml": "a " * 10**6}), "larger than 1 MB"),
        ("SENTENCES", "a.txt", b"One here. Two here.", "more than 1 sentences"),
        ("SENTENCES", "a.md", b"One here. Two here.", "more than 1 sentences"),
        ("SENTENCES", "a.jsonl", b'{"sentences": ["A", "B"]}', "more than 1 sentences"),
        ("SENTENCES", "a.vtt", b"00:01 --> 00:02\nOne here. Two here.", "more than 1 sentences"),
        ("SENTENCES", "a.txt", b"Ann: One.\nBo: Two.\nAnn: Three.", "more than 1 sentences"),
        ("CHARACTERS", "a.txt", b"Words.", "more than 1 characters"),
    ],
    ids=lambda value: str(value)[:14],
)
def test_limits(project, tmp_path, monkeypatch, limit, name, data, cause):
    monkeypatch.setattr(limits, limit, 1)
    (tmp_path / name).write_bytes(data)
    assert cause in project.add(tmp_path / name).skipped[0].reason


def test_files_are_read_one_at_a_time_and_counted(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("Old.")
    seen = []
    items = read_paths([tmp_path], progress=lambda *counts: seen.append(counts))
    next(items)
    (tmp_path / "b.txt").write_text("New.")
    assert ([item.text for item in items], seen) == (["New."], [(1, 2), (2, 2)])


def test_references_come_from_files_with_the_same_names(project, tmp_path):
    folder = tmp_path / "docs"
    (folder / "gold").mkdir(parents=True)
    given = {"q3.md": "Long.", "t.csv": "id,text\n2.1,Row.", "gold/Q3.txt": "Short.\n"}
    for name, text in (given | {"gold/2.1.txt": "Brief.", "gold/q9.txt": "Lost."}).items():
        (folder / name).write_text(text)
    report = project.add(folder, references=folder / "gold")
    summaries = {d.id: d.summaries for d in corpus_of(project).documents}
    assert summaries == {"q3.md": ["Short."], "2.1": ["Brief."]}
    assert [item.source for item in report.skipped] == ["reference q9.txt"]


_KINDS = st.sampled_from(["paragraph", "heading", "code", "sentence", "another sentence"])


@given(
    st.lists(
        st.builds(Block, _KINDS, st.text("aB1. \n😀", max_size=12), st.just(()), st.just("body"))
    )
)
def test_every_word_of_prose_is_in_one_sentence_and_no_other_is(blocks):
    prose = "".join(b.text for b in blocks if b.form not in ("heading", "code"))
    if not (letters := list(filter(str.isalnum, prose))):
        with pytest.raises(SemisumError):
            from_blocks("a", blocks)
    else:
        assert list(filter(str.isalnum, "".join(from_blocks("a", blocks).texts()))) == letters


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        piece = rng.choice([b"", rng.randbytes(1), data[other : other + 20], b"9", b'"', b"-"])
        data[at : at + rng.choice([0, 1, 1, 8])] = piece
    return bytes(data)


def damaged_inside(data, rng):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    parts = ("document.xml", "numbering.xml", "sheet2.xml", "slide1.xml", "a.md", ".opf")
    name = rng.choice([n for n in entries if n.endswith(parts)])
    return zipped(entries | {name: damaged(entries[name], rng)})


SAMPLES = REPORTS | {
    "a.xml": files.PAPER.encode(),
    "a.xlsx": saved(files.workbook([["id", "text"], [1, "It rained. It poured."]])),
    "a.zip": zipped({"a.md": files.MARKDOWN}),
    "a.pptx": saved(files.slides()),
    "a.epub": files.book("<p>It rained.</p>"),
    "a.eml": (CASES / "message.eml").read_bytes(),
    "a.mbox": b"From ann Mon Mar  3 09:14:00 2025\n" + (CASES / "message.eml").read_bytes(),
    "a.ris": (CASES / "library-export.ris").read_bytes(),
    "b.docx": (CASES / "word-numbered-clauses.docx").read_bytes(),
    "b.pdf": (CASES / "pdf-two-columns-row-order.pdf").read_bytes(),
    "a.csv": (CASES / "excel-semicolon-cp1252.csv").read_bytes(),
    "a.json": json.dumps(json.loads((CASES / "emoji-offsets.json").read_bytes())).encode(),
    "a.jsonl": (CASES / "duplicate-overlap-spans.jsonl").read_bytes(),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_skipped(project, tmp_path, name):
    rng = random.Random(0)
    for step in range(30):
        damage = damaged_inside if step % 2 and SAMPLES[name].startswith(b"PK") else damaged
        (path := tmp_path / f"{step}{name}").write_bytes(damage(SAMPLES[name], rng))
        report = project.add(path)
        assert report.added or report.skipped or name.startswith("a.json")  # or known labels
    assert all(map(len, corpus_of(project).documents))
