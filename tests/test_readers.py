import contextlib
import gzip
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semisum import Project, SemisumError
from semisum.formats.documents import File, limits, read_stream
from tests.conftest import write_jsonl
from tests.files import read

TEXT = "Café news\n\nThe café’s roof fell in. Repairs cost €400.\n\nIt reopens in the new year.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_give_the_clean_result(encoding, newline):
    (document,), _ = read("NEWS.TXT", TEXT.replace("\n", newline).encode(encoding))
    assert (document.text, document.title, len(document)) == (TEXT, "Café news", 3)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.jsonl", b"\n", "empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        ("a.txt", b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "not a text file"),
        ("a.exe", b"Words.", "only .txt"),
        ("a.jsonl.gz", gzip.compress(b'{"text": "Words."}')[:-9], "cannot be read"),
        ("a.jsonl", b'{"id": "a", "text": ', "not valid JSON"),
        ("a.jsonl", b'{"a":' * 100_000, "not valid JSON"),
        ("a.json", b'[\n{"text": "Words."},\n?]', "not valid JSON, at line 3"),
        ("a.jsonl", b'{"price": 4}', '"text"'),
        ("a.csv", b"id,price\n1,4\n", "no column holds text"),
        ("a.csv", b"id,text\n", "no rows"),
        ("a.docx", b"Words.", "not a Word document"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0 and so on", "password"),
        ("a.pdf", b"Words.", "not a PDF"),
        ("a.md", b"# Only\n\n    code()\n", "only headings or code"),
        ("a.html", b"<b>" * 5000 + b"Words.", "nested too deeply"),
        ("a.xml", b"<note>Words.</note>", "<PAPER>"),
        ("a.xml", b'<!DOCTYPE PAPER [<!ENTITY a "Words.">]><PAPER><P>&a;</P></PAPER>', "entities"),
        ("a.jsonl", b'{"sentences": ["A.", "B."], "labels": [1]}', "one entry for each"),
        ("a.jsonl", b'{"sentences": ["A."], "labels": [2]}', "0 or 1"),
        ("a.jsonl", b'{"sentences": ["A."], "start": [NaN]}', "seconds"),
        ("a.jsonl", b'{"text": "A. B.", "labels": [1, 0]}', 'needs "sentences"'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_skipped_with_its_cause(name, data, cause):
    documents, (skipped,) = read(name, data)
    assert not documents and name in skipped.source and cause in skipped.reason


def test_the_size_limit_counts_unpacked_bytes(monkeypatch):
    monkeypatch.setattr(limits, "FILE_MEGABYTES", 1)
    assert "larger than 1 MB" in read("a.jsonl.gz", gzip.compress(b" " * 2_000_000))[1][0].reason


def test_tiny_and_empty_documents(project):
    report = project.add(Path(__file__).parent / "cases" / "tiny-and-empty.jsonl")
    names = ["empty", "blank", "dots", "null"]
    assert all(name in item.source for name, item in zip(names, report.skipped, strict=True))
    assert [len(summary.sentences) for summary in project.summarize(3)] == [1, 3, 2]


def test_given_sentences_are_kept_exactly(project, tmp_path):
    given = [" Two. In one. ", "", "line\u2028break 😀"]
    record = {"ID": "007", "Sentences": given, "speakers": ["A", None, "B"], "start": [0, 1.5, 2]}
    project.add(write_jsonl(tmp_path / "a.jsonl", [record]))
    sentences = project.sentences("007")
    assert [project.text("007")[s.start : s.end] for s in sentences] == given
    assert [(s.speaker, s.time) for s in sentences] == [("A", 0), (None, 1.5), ("B", 2)]
    assert len(project.scores("007")) == 3


@pytest.mark.parametrize("labels", [[0.0, 1.0], ["0", "1"], [False, True]])
def test_numbers_may_be_spelled_another_way(labels):
    record = {"sentences": ["A.", "B."], "labels": labels, "paragraphs": [0.0, 1.0]}
    (document,), _ = read("a.jsonl", json.dumps(record).encode())
    assert document.reference == document.paragraphs.tolist() == [0, 1]


def test_numeric_ids_stay_as_typed():
    lines = b'{"id": 2.10, "text": "A."}\n\n{"id": 2.1, "text": "B."}\n{"id": 0, "text": "C."}'
    assert [document.id for document in read("a.jsonl", lines)[0]] == ["2.10", "2.1", "0"]


def test_folders_name_files_by_their_path_below(project, tmp_path):
    for name in ("x/a.txt", "x/deep/a.txt", "x/.hidden/b.txt", "x/c.txt", "y/c.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"This is {name}.")
    clashing = [(tmp_path / folder / "c.txt").as_posix() for folder in "xy"]
    added = project.add(tmp_path / "x", tmp_path / "y").added
    assert sorted(added) == sorted(["a.txt", "deep/a.txt", *clashing])


def test_a_missing_path_is_an_error(project):
    with pytest.raises(SemisumError, match="no file or folder"):
        project.add("nowhere")


_STRINGS = st.text(st.sampled_from("ab. \n\x00\ud83d"), max_size=6)
_SCALARS = st.none() | st.booleans() | st.integers(-1, 2) | st.floats() | _STRINGS
_KEYS = "id text title sentences labels paragraphs speakers start summaries group".split()  # noqa: SIM905


@given(st.dictionaries(st.sampled_from(_KEYS), _SCALARS | st.lists(_SCALARS, max_size=2)))
def test_any_record_is_stored_or_skipped(tmp_path_factory, record):
    with contextlib.closing(Project(tmp_path_factory.mktemp("p") / "p.semisum")) as project:
        stream = io.BytesIO(json.dumps({"sentences": ["a."]} | record).encode())
        report = project.file.add(read_stream("a.jsonl", stream))
        assert len(report.added) + len(report.skipped) == 1
        assert len(project.summarize()) == len(report.added)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
def test_a_large_file_is_decoded_alike_whole_and_by_lines(encoding):
    text = "Plain words.\n" * 100_000 + "Die Straße führt über die Brücke, für 5 €.\n" * 130_000
    data = text.encode(encoding)
    file = File("large.txt", lambda: io.BytesIO(data))
    assert file.text() == text == "".join(file.lines())
