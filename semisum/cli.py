"""The commands. They parse, call and print."""

import os
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from semisum import exports, home, readers
from semisum.demos import CORPORA
from semisum.documents import Skipped
from semisum.errors import SemisumError
from semisum.evaluation import comparison, tables
from semisum.methods import METHODS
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


@commands.command()
@click.argument("project")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
def add(project: str, paths: tuple[str, ...]) -> None:
    """Add files and folders to a project, which is created if it is missing.

    Example: semisum add reports ~/reports extra.jsonl
    """
    path, items = home.locate(project), _read(paths)
    with Project(path) as opened:
        report = opened.add_items(items)
    _name_skipped(report.skipped)
    click.echo(f"Added {len(report.added)} of {len(items)} to {path}.", err=True)


@commands.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--sentences", type=int, help="Sentences in each summary. The default is 3.")
@click.option("--words", type=int, help="Words in each summary, at most.")
@click.option("--ratio", type=float, help="The share of each document's sentences.")
@click.option("--seconds", type=float, help="The duration of each transcript's summary, at most.")
@click.option("--document", "ids", multiple=True, metavar="ID", help="Only this one. Repeatable.")
@click.option(
    "--format",
    type=click.Choice(list(exports.FORMATS), False),
    help="The default is the ending of --output, or text.",
)
@click.option("--output", "-o", type=Path, metavar="FILE", help="The default is standard output.")
def summarize(
    paths: tuple[str, ...],
    sentences: int | None,
    words: int | None,
    ratio: float | None,
    seconds: float | None,
    ids: tuple[str, ...],
    format: str | None,
    output: Path | None,
) -> None:
    """Summarize files, folders, standard input (-), or one project with its labels.

    Example: semisum summarize reports --sentences 5 --output report.html
    """
    length, sources = Length(sentences, words, ratio, seconds), list(map(Path, paths))
    if not any(map(_is_project, paths)):
        documents, skipped = readers.sort_out(_read(paths))
        _name_skipped(skipped)
        ranking = Summarizer(documents).rank()
    elif len(paths) == 1:
        with Project(_existing(paths[0])) as project:
            ranking, sources = project.ranking(), [project.path]
            length = Length(project.summary_sentences) if length == Length() else length
    else:
        raise SemisumError("Summarize a project on its own, or add the other files to it first.")
    pairs = [(ranking.corpus[s.document], s) for s in ranking.summaries(length, ids or None)]
    if output and output != Path("-"):
        exports.save(pairs, output, format, sources)
    elif format == "xlsx" and sys.stdout.isatty():
        raise SemisumError("A workbook cannot be shown here. Add --output FILE.xlsx.")
    else:  # as bytes, so that the output is UTF-8 whatever the terminal's encoding
        exports.FORMATS[format or "text"].write(pairs, sys.stdout.buffer)
        sys.stdout.flush()  # here, where click deals with a closed pipe


class _Lists(click.Command):
    """Lets an option take several values, as in `--methods lead lsa` or `--methods lead,lsa`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        lists = {o for p in self.params if getattr(p, "multiple", False) for o in p.opts}
        spelled, option = [], None
        for word in args:
            if word.startswith("--"):
                name, _, value = word.partition("=")
                option = name if name in lists else None
                word = value if option else word
            values = filter(None, word.split(","))
            spelled += [f"{option}={value}" for value in values] if option else [word]
        return super().parse_args(ctx, spelled)


def _share(text: str) -> float:
    return float(text.removesuffix("%")) / (100 if str(text).endswith("%") else 1)


@commands.command(cls=_Lists)
@click.argument("corpus")
@click.option("--methods", multiple=True, metavar="M...", help="The default is every method.")
@click.option("--labeled", multiple=True, type=_share, metavar="R...", help="Labeled ratios.")
@click.option("--seeds", type=int, default=comparison.SEEDS, show_default=True)
@click.option("--train", type=float, default=1 / 3, help="The training share; a third by default.")
@click.option("--ratio", type=float, help="An extract's length; by default its reference's.")
@click.option("--description", default="", help="A query, for the methods that take one.")
@click.option("--jobs", type=click.IntRange(1), help="Processes; by default one for each core.")
@click.option("--format", type=click.Choice(list(tables.FORMATS), False), default="text")
def compare(
    corpus: str, methods: tuple[str, ...], labeled: tuple[float, ...], format: str, **options: Any
) -> None:
    """Measure methods against the references of a file, a folder, a project, or `aclsum`.

    Example: semisum compare aclsum --methods two-view-cem logistic-cem --labeled 0.1 1
    """
    if _is_project(corpus):
        with Project(_existing(corpus)) as project:
            documents = project.corpus.documents
    elif corpus in CORPORA and not Path(corpus).exists():
        documents = list(CORPORA[corpus].documents())
    else:
        documents, skipped = readers.sort_out(_read((corpus,)))
        _name_skipped(skipped)

    def progress(done: int, total: int) -> None:
        if sys.stderr.isatty():
            click.echo(f"\r{done} of {total} runs", err=True, nl=done == total)

    rows = comparison.compare(
        documents, methods or METHODS, labeled or comparison.LABELED, progress=progress, **options
    )
    click.echo(tables.FORMATS[format](rows).encode(), nl=False)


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


def _read(paths: tuple[str, ...]) -> list[readers.Item]:
    items = list(_items(paths))
    if not items:
        raise SemisumError(f"There are no files in {', '.join(paths)}.")
    if all(isinstance(item, Skipped) for item in items):
        more = f" (and {len(items) - 1} more)" if len(items) > 1 else ""
        raise SemisumError(f"Nothing could be read. {items[0]}{more}.")
    return items


def _items(paths: tuple[str, ...]) -> Iterator[readers.Item]:
    yield from readers.read_paths(path for path in paths if path != "-")
    if "-" in paths:
        yield from readers.read_stream("-", sys.stdin.buffer, ".txt")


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
