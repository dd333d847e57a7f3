"""Into a project, and out of it."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from semisum.cli import shared
from semisum.core import saving
from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.core.terminal import say, show_progress
from semisum.core.threads import CORES
from semisum.core.workers import on_cluster
from semisum.formats.labels.marks import Marked
from semisum.formats.labels.writers import LABEL_FORMATS
from semisum.project import Project, exporting, home
from semisum.project.snapshot import models_of


@click.command()
@click.argument("project")
@click.argument("paths", nargs=-1, metavar="PATH...")
@shared.reading_options
@click.option("--references", metavar="FOLDER", help="Summaries, named like their documents.")
@click.option("--read-in-full", is_flag=True, help='Sentences that are not marked are "out".')
@click.option("--annotator", metavar="NAME", help='Who gave labels that have no name, or "me".')
@click.option("--question", metavar="NAME", help="Which question the labels answer.")
def add(
    project: str,
    paths: tuple[str, ...],
    references: str | None,
    read_in_full: bool,
    annotator: str | None,
    question: str | None,
    **reading: Any,
) -> None:
    """Add files, folders and zip files, and their labels, to a project, which is made if missing.

    Example: semisum add reports ~/reports extra.csv --text-column body
    """
    if not paths and not references:
        raise click.UsageError("Missing argument 'PATH...'.")
    path = home.locate(project)
    items = list(shared.read(paths, shared.options(**reading), references, _documents_in(path)))
    with Project(path) as opened:
        report = opened.file.add(items, read_in_full, annotator, question)
    shared.name_skipped(report.skipped)
    for doubt in report.doubtful:
        say(f"Check {doubt}.")
    has_labels = any(isinstance(item, Marked) for item in items)
    labels = f" Labels added: {report.labels}." if has_labels else ""
    completed = f" Given audio or summaries: {len(report.completed)}." if report.completed else ""
    say(f"Added {len(report.added)} of {report.offered} to {path}.{labels}{completed}")
    if report.questions:
        say(f"New questions: {', '.join(report.questions)}.")


def _documents_in(path: Path) -> list[Document]:
    """No project is made before something has been read."""
    if not path.is_file():
        return []
    with Project(path) as opened:
        return opened.file.snapshot().as_added


@click.command()
@click.argument("project")
@click.option(
    "--format",
    type=click.Choice([*LABEL_FORMATS, "model", "backup"], False),
    default="jsonl",
    show_default=True,
)
@click.option("--question", metavar="NAME", help="Only its labels, or its model.")
@click.option("--output", "-o", type=Path, metavar="FILE", help="The default is standard output.")
def export(project: str, format: str, question: str | None, output: Path | None) -> None:
    """Write a project's documents and labels, its models, or a backup of all of it.

    Example: semisum export reports --format doccano --output reports.jsonl
    """
    output = None if output == Path("-") else output
    with shared.existing(project) as opened:
        if format == "backup":
            if not output:
                raise SemisumError("A backup needs --output FILE.semisum.")
            if question is not None:
                raise SemisumError("A backup holds every question. Leave --question out.")
            opened.backup(output)
            return
        snapshot = opened.file.snapshot()
    exporting.check_output(snapshot, output)
    asked = snapshot.of_each() if question is None else [snapshot.named(question)]
    is_model = format == "model"
    data = models_of(asked) if is_model else exporting.export(asked, format).encode()
    with saving.output(output, binary=is_model) as file:
        file.write(data)


@click.command()
@click.argument("project")
@click.option("--scheduler", metavar="ADDRESS", help="A Dask cluster to do it.")
def encode(project: str, scheduler: str | None) -> None:
    """Read a project's sentences for meaning now, so that nothing waits for that later.

    Example: semisum encode reports --scheduler tcp://127.0.0.1:8786
    """
    with shared.existing(project) as opened:
        snapshot = opened.file.snapshot()
    if not snapshot.corpus.documents:
        raise SemisumError("The project has no documents yet.")
    with on_cluster(scheduler) if scheduler else nullcontext(CORES) as hands:
        encoder = snapshot.encoder
        if not (encoder and snapshot.summarizer.read_ahead(encoder, show_progress, hands)):
            raise SemisumError("The project goes by words alone, so there is nothing to encode.")
    say(f"All {snapshot.corpus.bounds.total:,} sentences are read for meaning.")


@click.command()
@click.argument("backup")
@click.argument("project")
def restore(backup: str, project: str) -> None:
    """Make a new project of a backup. No project is overwritten.

    Example: semisum restore monday.semisum reports-restored
    """
    with Project.restore(backup, home.locate(project)) as restored:
        labels = sum(len(restored.question(name).labels()) for name in restored.questions())
        counts = f"Documents: {len(restored.documents())}. Labels: {labels}."
        say(f"Restored to {restored.path}. {counts}")
