import json
import subprocess
import sys

import pytest

from semisum import Project
from semisum.project import home

SAMPLES = home.bundled("sample_docs")


def run(*arguments, **options):
    command = [sys.executable, "-m", "semisum", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def test_add_then_summarize_a_project_by_name():
    assert "Added 40" in run("add", "notes", SAMPLES).stderr
    with Project(home.named("notes")) as project:
        document = project.documents()[0]
        project.label(document, 7, True)
        text = project.text(document)
    lines = run("summarize", "notes", "--sentences", 1, "--format", "jsonl").stdout.splitlines()
    first = json.loads(lines[0])
    (sentence,) = first["sentences"]
    assert (len(lines), first["id"], sentence["index"]) == (40, document, 7)
    assert text[sentence["start"] : sentence["end"]] == sentence["text"]


def test_standard_input():
    assert run("summarize", "-", input="Le café a fermé.").stdout == "Le café a fermé.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("summarize empty.txt", "empty"),
        ("summarize binary.txt", "not a text file"),
        ("summarize missing.txt", "no file or folder"),
        ("summarize missing.semisum", "no project"),
        ("summarize empty.txt --sentences 0", "1 or more"),
        ("summarize empty.txt --sentences many", "neither a whole number nor auto"),
        ("summarize empty.txt --words 9 --ratio 0.5", "only one"),
        ("add new.semisum empty.txt", "empty"),
        ("app missing", "no project"),
    ],
)
def test_a_mistake_is_one_line_and_creates_nothing(tmp_path, arguments, cause):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)))
    result = run(*arguments.split(), cwd=tmp_path)
    assert result.returncode and not result.stdout
    assert cause in result.stderr and result.stderr.count("\n") == 1
    assert not list(tmp_path.rglob("*.semisum"))


def test_summarizing_imports_no_slow_library():
    code = "import semisum.cli, sys; semisum.summarize('One. Two.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    slow = {
        "sklearn",
        "pandas",
        "streamlit",
        "docx",
        "rouge_score_rs",
        "lxml",
        "openpyxl",
        "pypdfium2",
        "xlsxwriter",
        "soundfile",
    }
    assert not slow & set(loaded)


def test_add_a_table_and_labels_then_export_them(tmp_path):
    (tmp_path / "a.csv").write_text("ref,note,reply\n1,Fuel ran out.,We sent more of it at once.\n")
    added = run("add", "p", "a.csv", "--text-column", "note", cwd=tmp_path).stderr
    assert "text from 'note'" in added and "Added 1 of 1" in added
    (tmp_path / "b.jsonl").write_text('{"text": "Fuel ran out.", "label": [[0, 13, "S"]]}')
    assert "Labels added: 1" in run("add", "p", "b.jsonl", "--annotator", "bo", cwd=tmp_path).stderr
    run("export", "p", "--format", "prodigy", "--output", "out.jsonl", cwd=tmp_path)
    assert json.loads((tmp_path / "out.jsonl").read_text())["_annotator_id"] == "bo"
