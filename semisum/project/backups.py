"""A whole project to a new file, and back. Neither way overwrites anything."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from semisum.core import saving
from semisum.core.errors import SemisumError
from semisum.core.saving import StrPath
from semisum.project.file import ProjectFile
from semisum.project.home import new_key
from semisum.project.settings import Setting

_ID = Setting("id", "", is_shared=True)


def back_up(file: ProjectFile, path: StrPath) -> None:
    target = Path(path).expanduser()
    if target.exists():
        raise SemisumError(f"{target} exists already. Choose another name.")
    with saving.draft_of(target) as draft:
        file.copy_to(draft)


def restore(backup: StrPath, path: StrPath) -> None:
    source = Path(backup).expanduser()
    if not source.is_file() or not source.stat().st_size:
        raise SemisumError(f"There is no backup at {str(source)!r}, or it is empty.")
    Path(path).expanduser().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        # A copy is opened, because opening a file of an older format upgrades it.
        copy = shutil.copyfile(source, Path(folder, source.name))
        with closing(ProjectFile(copy)) as file:
            # With its own id, it takes no answer that waits in a browser for the original.
            file.set(_ID, new_key())
            back_up(file, path)
