"""What the commands have in common: finding projects, reading files, and showing progress."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import click

from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.terminal import say, show_progress
from semisum.core.workers import Workers
from semisum.formats.documents import (
    ROLES,
    Item,
    Options,
    distinct,
    files_under,
    read_paths,
    read_stream,
)
from semisum.formats.import_report import Doubt, Skipped, Table
from semisum.learning.methods import find
from semisum.learning.selection import AUTO, SentenceCount
from semisum.project import Project, exporting, home
from semisum.project.snapshot import Snapshot


def is_project(path: str) -> bool:
    is_name = not Path(path).exists() and path in home.projects()
    return is_name or path.lower().endswith(home.SUFFIX)


def existing(project: str) -> Project:
    path = home.locate(project)
    if not path.is_file():
        raise SemisumError(f"There is no project {project!r}. Make one with `semisum add`.")
    return Project(path)


def project_among(paths: tuple[str, ...], output: Path | None) -> Snapshot | None:
    if not any(map(is_project, paths)):
        return None
    if len(paths) > 1:
        raise SemisumError("Give a project on its own, or add the other files to it first.")
    with existing(paths[0]) as project:
        snapshot = project.file.snapshot()
    exporting.check_output(snapshot, output)
    return snapshot


def sources(paths: tuple[str, ...], model: str | None) -> Iterator[Path]:
    for path in paths:
        if path == "-":
            yield Path("/dev/stdin")  # the shell may have connected it to a file
        elif not is_project(path):
            yield from files_under([path])
    if model:
        yield Path(model).expanduser()


def sentences_option(about: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    about = f"In each summary: a number, or {AUTO} for all that are probably wanted. {about}"
    return click.option("--sentences", type=_sentence_count, metavar=f"N|{AUTO}", help=about)


def _sentence_count(text: str) -> SentenceCount:
    if text.strip().lower() == AUTO:
        return AUTO
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"{text!r} is neither a whole number nor {AUTO}.") from None


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command hands their values on to `options`."""
    about = "Of text files that are not in Unicode. The default is a guess."
    command = click.option("--encoding", metavar="NAME", help=about)(command)
    for role in reversed(ROLES):
        is_text = role == "text"
        about = f"The column of a table that holds the {role}.{' Repeatable.' if is_text else ''}"
        option = click.option(
            f"--{role}-column", role, metavar="NAME", multiple=is_text, help=about
        )
        command = option(command)
    return command


def options(encoding: str | None, **columns: Any) -> Options:
    chosen = {role: names for role, names in columns.items() if names not in (None, ())}
    return Options(chosen, encoding=encoding)


def read(
    paths: Sequence[str],
    options: Options,
    references: str | None = None,
    known: Sequence[Document] = (),
    workers: Workers | None = None,
) -> Iterator[Item]:
    """Ends in an error if nothing could be read, so what is skipped waits for the first success."""
    waiting: list[Item] | None = []
    files = (path for path in paths if path != "-")
    progress = partial(show_progress, "Files read")
    items = read_paths(files, options, references, progress, known, workers)
    if "-" in paths:
        items = chain(items, _standard_input(options))
    for item in items:
        if waiting is not None and isinstance(item, Skipped | Table):
            waiting.append(item)
            continue
        for each in [*(waiting or []), item]:
            if isinstance(each, Table):
                say(f"Columns of {each}.")
            else:
                yield each
        waiting = None
    if waiting is not None:
        skipped = [
            item for item in waiting if isinstance(item, Skipped) and not isinstance(item, Doubt)
        ]
        if not skipped:
            raise SemisumError(f"There are no files in {', '.join(paths)}.")
        more = f" (and {len(skipped) - 1} more)" if len(skipped) > 1 else ""
        raise SemisumError(f"Nothing could be read. {skipped[0]}{more}.")


def documents(
    paths: Sequence[str],
    project: Snapshot | None,
    methods: Iterable[str],
    reading: dict[str, Any],
    streaming: bool,
    workers: Workers | None = None,
) -> Iterator[Document]:
    """The project's, or else those in the files, with all that these methods need."""
    if project:
        yield from project.corpus.documents
        return
    needs_audio = any(find(method).needs_audio for method in methods)
    chosen = replace(options(**reading), audio=needs_audio, streaming=streaming)
    for item in distinct(read(paths, chosen, workers=workers)):
        if isinstance(item, Skipped):
            name_skipped([item])
        else:
            yield item


def name_skipped(skipped: Iterable[Skipped]) -> None:
    for item in skipped:
        say(f"Check {item}." if isinstance(item, Doubt) else f"Skipped {item}.")


def _standard_input(options: Options) -> Iterator[Item]:
    """A generator, so that it is waited for only in its turn."""
    yield from read_stream("-", sys.stdin.buffer, ".txt", options)
