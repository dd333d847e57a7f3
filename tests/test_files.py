"""Backups, copies over an open project, and outputs that must replace nothing."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from packaging.requirements import Requirement

from semisum import Project, SemisumError, summarize
from semisum.project import home
from semisum.project.routing import id_of
from semisum.text.language import STOP_WORDS
from tests.conftest import labeled, write_jsonl
from tests.test_cli import run

FORMATS = Path(__file__).parent / "formats"
TEXT = "Fuel ran out. Ships waited."


@pytest.mark.parametrize(
    "arguments",
    [
        "docs -o docs/a.txt",
        "docs -o docs/../docs/deep/b.txt",
        "~/docs -o docs/a.txt",
        "docs -o link.txt",
        "- -o docs/a.txt",
        "docs -o project.bak --format text",
        "test.semisum -o docs/deep/b.txt",
    ],
)
def test_no_output_replaces_an_input_or_a_project(tmp_path, monkeypatch, project, arguments):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "docs/deep").mkdir(parents=True)
    for name in ("a.txt", "deep/b.txt"):
        (tmp_path / "docs" / name).write_text(f"{TEXT} {name}")
    (tmp_path / "link.txt").symlink_to(tmp_path / "docs/a.txt")
    project.add(tmp_path / "docs")
    project.backup(tmp_path / "project.bak")
    files = [tmp_path / name for name in ("docs/a.txt", "docs/deep/b.txt", "project.bak")]
    before = list(map(Path.read_bytes, files))
    with files[0].open() as source:
        result = run("summarize", *arguments.split(), cwd=tmp_path, stdin=source)
    assert "Write to another file" in result.stderr
    assert list(map(Path.read_bytes, files)) == before


def test_a_new_file_can_be_written_among_the_inputs(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    run("summarize", tmp_path, "-o", tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == "Fuel ran out.\nShips waited.\n"


def test_a_backup_is_restored_as_a_new_project(samples, tmp_path):
    samples.label(samples.documents()[0], 1, True)
    samples.join(samples.documents()[1], 0)
    samples.backup(backup := tmp_path / "monday")
    before = backup.read_bytes()
    assert "Labels: 1" in run("restore", backup, "again").stderr
    assert "exists already" in run("restore", backup, "again").stderr
    with Project(home.named("again")) as restored:
        own_id, old_id = (id_of(project.file.snapshot()) for project in (restored, samples))
        assert restored.export().replace(own_id, old_id) == samples.export()
        assert restored.file.id != samples.file.id
    assert backup.read_bytes() == before


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"Notes.\n" * 99, "not a semisum project"), (None, "damaged")],
)
def test_what_is_no_backup_is_named_and_makes_no_project(tmp_path, data, cause):
    cut = (FORMATS / "version-2.semisum").read_bytes()[:9000]
    (tmp_path / "monday").write_bytes(cut if data is None else data)
    message = run("restore", tmp_path / "monday", "again").stderr
    assert cause in message and "monday" in message and not home.projects()


@pytest.mark.parametrize("since", ["labels", "a document", "a join"])
def test_a_backup_copied_over_an_open_project_is_taken_whole(samples, tmp_path, since):
    first, second = samples.documents()[:2]
    samples.label(first, 0, True)
    samples.backup(backup := tmp_path / "backup.semisum")
    with Project(backup) as copy:  # as many changes on each side, so that counts cannot tell
        copy.label(first, 1, True)
        expected = copy.export()
    if since == "labels":
        samples.label(second, 0, False)
    elif since == "a join":
        samples.join(second, 0)
    else:
        samples.add(write_jsonl(tmp_path / "new.jsonl", [{"text": TEXT}]))
    samples.export()
    shutil.copyfile(backup, samples.path)
    assert samples.export() == expected
    samples.label(first, 2, False)
    with Project(samples.path) as reopened:
        assert labeled(reopened) == [(first, 0, True), (first, 1, True), (first, 2, False)]
        assert reopened.export() == samples.export()


@pytest.mark.parametrize("length", [0, 9000, None])
def test_another_file_copied_over_an_open_project_takes_no_label(samples, length):
    document = samples.documents()[0]
    samples.path.write_bytes(data := (FORMATS / "version-2.semisum").read_bytes()[:length])
    with pytest.raises(SemisumError, match=r"replaced|damaged|not a semisum"):
        samples.label(document, 0, True)
    assert samples.path.read_bytes() == data


@pytest.mark.parametrize("older", [None, "version-1.semisum", "version-2.semisum"])
def test_no_project_uses_a_write_ahead_log(tmp_path, older):
    path = tmp_path / "a.semisum"
    if older:
        shutil.copy(FORMATS / older, path)
    with Project(path) as project, closing(sqlite3.connect(path)) as db:
        project.guidelines = "Costs first."
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)
        assert list(tmp_path.iterdir()) == [path]


def test_a_network_path_reaches_the_system_as_it_is(tmp_path, monkeypatch):
    from semisum.project.store.connection import address

    monkeypatch.chdir(tmp_path)  # where it is no network path, it is a file's name
    path = PureWindowsPath(r"\\server\share\é b.semisum")
    with closing(sqlite3.connect(address(path, "rwc"), uri=True)) as db:
        assert db.execute("PRAGMA database_list").fetchone()[2].endswith(str(path))


def test_an_open_check_of_format_version_2_stays_its_annotators(tmp_path):
    with Project(tmp_path / "a.semisum") as project:
        project.add(home.bundled("sample_docs"))
        drawn = [project.next_check(name) for name in ("ann", "bo")]
        rows = sqlite3.connect(project.path).execute("SELECT * FROM documents").fetchall()
    path = shutil.copy(FORMATS / "version-2.semisum", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)", [r[1:] for r in rows])
        setting = json.dumps({"ann": drawn[0], "cy": None, "bo": drawn[1]})
        db.execute("REPLACE INTO settings VALUES ('drawn', ?)", [setting])
    with Project(path) as upgraded:
        assert [upgraded.next_check("bo"), upgraded.next_check("ann")] == drawn[::-1]


def test_every_allowed_stemmer_has_every_language():
    lines = (Path(__file__).parents[1] / "requirements.txt").read_text().splitlines()
    (stemmer,) = (Requirement(line) for line in lines if line.startswith("PyStemmer"))
    assert "3.0.0" not in stemmer.specifier  # it has no Polish
    for words in STOP_WORDS.values():
        assert summarize(" ".join(sorted(words)) + ".").sentences
