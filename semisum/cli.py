"""The commands. They parse, call and print."""

import os
import runpy
import sys
from collections.abc import Callable
from pathlib import Path

import click

from semisum import exchange, exports, home, readers
from semisum.documents import Skipped, Table
from semisum.errors import SemisumError
from semisum.project import Project
from semisum.selection import Length
from semisum.summarizer import Summarizer


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="semisum")
def commands() -> None:
    """Label a few sentences, and summarize every document your way.

    A PROJECT is a name in $SEMISUM_HOME, or the path of a .semisum file.
    """


@commands.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[PROJECT]")
@click.option("--port", type=click.IntRange(1, 65535), help="The default is 8501.")
def app(arguments: tuple[str, ...], port: int | None) -> None:
    """Open the app. Options that are not listed here go to Streamlit.

    Example: semisum app reports --port 8600
    """
    options = list(arguments)
    if options and not options[0].startswith("-"):
        with Project(_existing(options.pop(0))) as project:
            os.environ[home.OPENED] = str(project.path)
    if port:
        options.append(f"--server.port={port}")
    sys.argv = ["streamlit", "run", str(home.bundled("app.py")), *options]
    runpy.run_module("streamlit", run_name="__main__")


def _column_options(command: Callable[..., None]) -> Callable[..., None]:
    for role in reversed(readers.ROLES):
        about = f"The column of a table that holds the {role}."
        command = click.option(f"--{role}-column", role, metavar="NAME", help=about)(command)
    return command


@commands.command()
@click.argument("project")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@_column_options
@click.option("--references", metavar="FOLDER", help="Summaries, named like their documents.")
@click.option("--read-in-full", is_flag=True, help='Sentences that are not marked are "out".')
@click.option("--annotator", metavar="NAME", help='Who gave labels that have no name, or "me".')
def add(
    project: str,
    paths: tuple[str, ...],
    references: str | None,
    read_in_full: bool,
    annotator: str | None,
    **columns: str | None,
) -> None:
    """Add files, folders and zip files, and their labels, to a project, which is made if missing.

    Example: semisum add reports ~/reports extra.csv --text-column body
    """
    path, items = home.locate(project), _read(paths, columns, references)
    with Project(path) as opened:
        report = opened.add_items(items, read_in_full, annotator)
    _name_skipped(report.skipped)
    for doubt in report.doubtful:
        click.echo(f"Check {doubt}.", err=True)
    labels = (
        f" Labels added: {report.labels}."
        if any(isinstance(i, readers.Marked) for i in items)
        else ""
    )
    click.echo(f"Added {len(report.added)} of {len(items)} to {path}.{labels}", err=True)


@commands.command()
@click.argument("project")
@click.option("--format", type=click.Choice(list(exchange.FORMATS), False), default="jsonl")
@click.option("--output", metavar="FILE", help="The default is standard output.")
def export(project: str, format: str, output: str | None) -> None:
    """Write a project's documents and labels, for another tool or another copy of semisum.

    Example: semisum export reports --format doccano --output reports.jsonl
    """
    with Project(_existing(project)) as opened:
        _write(opened.export(format).encode(), output)


@commands.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--sentences", type=int, help="Sentences in each summary. The default is 3.")
@click.option("--words", type=int, help="Words in each summary, at most.")
@click.option("--ratio", type=float, help="The share of each document's sentences.")
@click.option("--format", type=click.Choice(list(exports.FORMATS), False), default="text")
@_column_options
def summarize(
    paths: tuple[str, ...],
    sentences: int | None,
    words: int | None,
    ratio: float | None,
    format: str,
    **columns: str | None,
) -> None:
    """Summarize files, folders, standard input (-), or one project with its labels.

    Example: semisum summarize reports --sentences 5 --format jsonl
    """
    length = Length(sentences, words, ratio)
    if not any(map(_is_project, paths)):
        documents, skipped = readers.sort_out(_read(paths, columns))
        _name_skipped(skipped)
        summaries = Summarizer(documents).rank().summaries(length)
    elif len(paths) == 1:
        with Project(_existing(paths[0])) as project:
            summaries = project.summarize(sentences, words=words, ratio=ratio)
    else:
        raise SemisumError("Summarize a project on its own, or add the other files to it first.")
    # As bytes, so that the output is UTF-8 whatever the terminal's encoding.
    click.echo(exports.FORMATS[format](summaries).encode(), nl=False)


def main() -> None:
    try:
        sys.exit(commands(prog_name="semisum", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        sys.exit(error.format_message())
    except click.ClickException as error:
        sys.exit(f"semisum: {error.format_message()}")
    except SemisumError as error:
        sys.exit(f"semisum: {error}")
    except click.Abort:
        sys.exit(130)


def _read(
    paths: tuple[str, ...], columns: dict[str, str | None], references: str | None = None
) -> list[readers.Item]:
    options = readers.Options({role: name for role, name in columns.items() if name is not None})
    files = (path for path in paths if path != "-")
    items = list(readers.read_paths(files, options, references, _show_progress))
    if "-" in paths:
        items += readers.read_stream("-", sys.stdin.buffer, ".txt")
    tables = [item for item in items if isinstance(item, Table)]
    items = [item for item in items if not isinstance(item, Table)]
    if not items:
        raise SemisumError(f"There are no files in {', '.join(paths)}.")
    if all(isinstance(item, Skipped) for item in items):
        more = f" (and {len(items) - 1} more)" if len(items) > 1 else ""
        raise SemisumError(f"Nothing could be read. {items[0]}{more}.")
    for table in tables:
        click.echo(f"Columns of {table}.", err=True)
    return items


def _show_progress(done: int, total: int) -> None:
    if total > 1 and sys.stderr.isatty():
        click.echo(f"\rRead {done:,} of {total:,} files.", nl=done == total, err=True)


def _write(data: bytes, output: str | None) -> None:
    if output is None or output == "-":
        click.echo(data, nl=False)
    elif output.lower().endswith(home.SUFFIX):
        raise SemisumError(f"{output} is the name of a project. Write to another file.")
    else:
        try:
            Path(output).expanduser().write_bytes(data)
        except OSError as error:
            raise SemisumError(f"{output} cannot be written: {error.strerror}.") from error


def _name_skipped(skipped: list[Skipped]) -> None:
    for item in skipped:
        click.echo(f"Skipped {item}.", err=True)


def _is_project(path: str) -> bool:
    is_name = not Path(path).exists() and path in home.projects()
    return is_name or path.lower().endswith(home.SUFFIX)


def _existing(project: str) -> Path:
    path = home.locate(project)
    if not path.is_file():
        raise SemisumError(f"There is no project {project!r}. Make one with `semisum add`.")
    return path
