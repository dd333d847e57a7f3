import re
import shlex
import shutil
from pathlib import Path

import pytest

from semisum import Project
from semisum.cli import commands
from semisum.learning.methods import METHODS
from tests.test_cli import run

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md")}


@pytest.fixture
def in_a_clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_docs", tmp_path / "sample_docs")
    monkeypatch.chdir(tmp_path)


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


def test_the_library_examples_run(in_a_clone):
    for example in examples("library.md", "python"):
        exec(example, {})
    with Project("reports.semisum") as project:
        assert len(project.labels()) == 3


def test_the_command_examples_run(in_a_clone):
    for line in examples("commands.md", "sh")[0].splitlines():
        assert (result := run(*shlex.split(line)[1:])).returncode == 0, result.stderr
    assert "two-view-cem" in result.stdout and Path("report.html").exists()


@pytest.mark.parametrize("name", commands.commands)
def test_every_command_and_option_is_documented(name):
    assert f"`semisum {name} " in PAGES["commands.md"]
    options = (option for p in commands.commands[name].params for option in p.opts)
    assert not [o for o in options if o.startswith("--") and f"`{o}" not in PAGES["commands.md"]]


def test_every_method_is_documented():
    assert not [name for name in METHODS if f"`{name}`" not in PAGES["methods.md"]]


@pytest.mark.parametrize("page", [ROOT / "README.md", *(ROOT / "docs" / name for name in PAGES)])
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
