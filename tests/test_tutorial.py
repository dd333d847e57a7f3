import re
import shlex
import shutil

import openpyxl

from tests.test_cli import run
from tests.test_docs import PAGES, ROOT, examples

TUTORIAL = PAGES["tutorial.md"]


def test_its_commands_take_the_sample_folder_to_a_table(tmp_path):
    shutil.copytree(ROOT / "sample_docs", tmp_path / "sample_docs")
    lines = "".join(examples("tutorial.md", "sh")).splitlines()
    # Starting the app, and adding the reader's own folder, are left out.
    lines = [line for line in lines if re.match(r"semisum (?!app)[^~]*$", line)]
    added, table = (run(*shlex.split(line)[1:], cwd=tmp_path) for line in lines)
    assert re.search(r"It prints `(.*?)`", TUTORIAL)[1] in added.stderr
    assert table.returncode == 0, table.stderr
    assert openpyxl.load_workbook(tmp_path / "notes.xlsx").worksheets[0].max_row == 1 + 40


def test_the_app_has_every_control_that_it_names():
    files = [path for path in (ROOT / "semisum/ui").rglob("*") if path.suffix in (".py", ".html")]
    source = "".join(path.read_text("utf-8") for path in files)
    names = re.findall(r"\*\*(.+?)\*\*", TUTORIAL)
    assert names
    assert not [name for name in names if not re.search(f'[">]{re.escape(name)} ?["<]', source)]
