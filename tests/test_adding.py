"""What is new to a project, what joins it later, and what the report says."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semisum import SemisumError
from semisum.formats.documents import (
    distinct,
    from_uploads,
    read_files,
    read_paths,
    read_stream,
    sort_out,
)
from tests import files
from tests.conftest import corpus_of, labeled
from tests.files import CASES
from tests.test_cli import run


def answers(numbers):
    return [f"Answer number {n} is here." for n in numbers]


def table(texts, numbered):
    rows = [f"{n},{text}" if numbered else text for n, text in enumerate(texts, 1)]
    return "\n".join(["id,text" if numbered else "text", *rows])


def test_a_file_under_another_name_is_reported_and_still_summarized(project, tmp_path):
    (folder := tmp_path / "docs").mkdir()
    for name in ("a.txt", "b.txt"):
        (folder / name).write_text("Fuel ran out.")
    report = project.add(folder)
    assert (report.added, list(map(str, report.skipped))) == (
        ["a.txt"],
        ["b.txt: it was added before, as a.txt"],
    )
    assert [document.id for document in distinct(read_paths([folder]))] == ["a.txt", "b.txt"]


@given(
    st.lists(st.integers(0, 5), min_size=1),
    st.lists(st.integers(6, 9)),
    st.booleans(),
    st.booleans(),
    st.randoms(),
)
def test_an_updated_table_adds_its_new_rows_and_only_those(old, new, numbered, renamed, rng):
    def add(name, texts, known):
        return sort_out(read_stream(name, io.BytesIO(table(texts, numbered).encode())), known)[0]

    first = add("a.csv", answers(old), [])
    updated = answers(old + new)
    rng.shuffle(updated)
    second = add("a (1).csv" if renamed else "a.csv", updated, first)
    assert [d.text for d in first] == answers(old)
    assert sorted(d.text for d in second) == sorted(answers(new))
    assert len({d.id for d in first + second}) == len(updated)
    assert not add("a.csv", updated, first + second)


def test_tables_that_each_count_from_one_keep_all_their_rows(project, tmp_path):
    for name, numbers in (("a.csv", [1, 2]), ("b.csv", [3, 4, 5])):
        (tmp_path / name).write_text(table([*answers(numbers), "Good."], numbered=True))
    assert project.add(tmp_path / "a.csv").added == ["1", "2", "3"]
    assert project.add(tmp_path / "b.csv").added == [f"b.csv:{n}" for n in (1, 2, 3, 4)]
    (tmp_path / "b.csv").write_text(table([*answers([3, 44, 5]), "Good.", "New."], numbered=True))
    report = project.add(tmp_path / "b.csv")
    assert report.added == ["b.csv:5"] and "a different text" in report.skipped[1].reason
    assert len(project.add(CASES / "excel-sheets-numbered-alike.xlsx").added) == 6
    assert len(list(distinct(read_paths([CASES / "excel-sheets-numbered-alike.xlsx"])))) == 6


def test_a_summary_joins_a_document_later_and_its_labels_stay(project, tmp_path):
    (tmp_path / "gold").mkdir()
    (tmp_path / "gold/q3.txt").write_text("Short.")
    (tmp_path / "q3.md").write_text("It is long. It goes on.")
    (tmp_path / "t.csv").write_text("id,text\nr,A row.")
    project.add(tmp_path / "q3.md", tmp_path / "t.csv")
    project.split("q3.md", 0, 6)
    project.label("q3.md", 1, True)
    (tmp_path / "t.csv").write_text("id,text,summary\nr,A row.,Brief.")
    report = project.add(tmp_path / "t.csv", references=tmp_path / "gold")
    assert (report.completed, report.skipped) == (["r", "q3.md"], [])
    assert [d.summaries for d in corpus_of(project).documents] == [["Short."], ["Brief."]]
    assert labeled(project) == [("q3.md", 1, True)] and len(project.sentences("q3.md")) == 3
    assert not project.add(references=tmp_path / "gold").completed


def test_uploaded_summaries_inside_the_uploaded_documents_are_no_documents():
    def uploads(texts):
        streams = [io.BytesIO(text.encode()) for text in texts.values()]
        for stream, name in zip(streams, texts, strict=True):
            stream.name = name
        return from_uploads(streams)

    everything = uploads({"docs/a.txt": "Longer.", "docs/gold/a.txt": "Shorter"})
    documents, skipped = sort_out(
        read_files(everything, references=uploads({"gold/a.txt": "Shorter"}))
    )
    assert ([(d.id, d.summaries) for d in documents], skipped) == ([("a.txt", ["Shorter"])], [])


def test_a_guessed_encoding_is_named_and_another_can_be_chosen(project, tmp_path):
    (folder := tmp_path / "docs").mkdir()
    (folder / "old.txt").write_bytes((CASES / "short-cp1252.txt").read_bytes())
    (folder / "new.txt").write_text("It’s new.", encoding="utf-8")
    (folder / "plain.txt").write_text("It is plain.")
    (doubt,) = project.add(folder).doubtful
    assert doubt.source == "old.txt" and "Windows-1252" in doubt.reason
    assert project.text("old.txt").startswith("It’s")
    project.remove(project.documents())
    assert not project.add(folder, encoding="mac-roman").doubtful
    assert [project.text(id)[:4] for id in ("old.txt", "new.txt")] == ["Itís", "It’s"]
    with pytest.raises(SemisumError, match="no encoding 'klingon'"):
        project.add(folder, encoding="klingon")


def test_the_command_counts_a_partly_scanned_file_once(tmp_path):
    (tmp_path / "a.pdf").write_bytes(files.pdf([(700, "It rained all night.")], []))
    result = run("add", tmp_path / "p.semisum", tmp_path / "a.pdf", CASES / "short-cp1252.txt")
    assert "Added 2 of 2" in result.stderr and "page 2" in result.stderr
    assert "Check short-cp1252.txt: its encoding" in result.stderr
