from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from semisum.cli import shared
from semisum.core import saving
from semisum.core.corpus import Corpus
from semisum.core.documents import Document, Pairs
from semisum.core.errors import SemisumError
from semisum.core.terminal import show_progress
from semisum.formats.documents import Item, distinct, files_under
from semisum.formats.import_report import Skipped
from semisum.formats.summaries import SUMMARY_FORMATS, find_summary_format
from semisum.learning import batches
from semisum.learning.methods import DEFAULT_METHOD, find
from semisum.learning.model import Model
from semisum.learning.selection import Length
from semisum.learning.summarizer import Settings, Summarizer
from semisum.meaning.names import AUTO
from semisum.project import exporting
from semisum.project.snapshot import Snapshot

PROGRESS_STEP = 100  # documents


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--sentences", type=int, help="Sentences in each summary. The default is 3.")
@click.option("--words", type=int, help="Words in each summary, at most.")
@click.option("--ratio", type=float, help="The share of each document's sentences.")
@click.option("--seconds", type=float, help="The duration of each transcript's summary, at most.")
@click.option("--document", "ids", multiple=True, metavar="ID", help="Only this one. Repeatable.")
@click.option("--about", metavar="TEXT", help="What you are after, for files with no project.")
@click.option("--method", metavar="NAME", help="The default is the project's, or two-view-cem.")
@click.option("--model", metavar="FILE", help="From `semisum export --format model`.")
@click.option("--jobs", type=int, default=1, help="Processes for --model; 0 is one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="A Dask cluster for --model.")
@click.option(
    "--format",
    type=click.Choice(list(SUMMARY_FORMATS), False),
    help="The default is the ending of --output, or text.",
)
@click.option("--full-text", is_flag=True, help="Put the whole documents in the HTML report.")
@click.option("--output", "-o", type=Path, metavar="FILE", help="The default is standard output.")
@shared.reading_options
def summarize(
    paths: tuple[str, ...],
    sentences: int | None,
    words: int | None,
    ratio: float | None,
    seconds: float | None,
    ids: tuple[str, ...],
    about: str | None,
    method: str | None,
    model: str | None,
    jobs: int,
    scheduler: str | None,
    format: str | None,
    full_text: bool,
    output: Path | None,
    **reading: Any,
) -> None:
    """Summarize files, folders, standard input (-), or one project with its labels.

    Example: semisum summarize reports --sentences 5 --output report.html
    """
    length = Length(sentences, words, ratio, seconds)
    if model and method:
        raise SemisumError("A model has its own method. Leave --method out.")
    if about is not None and (model or any(map(shared.is_project, paths))):
        raise SemisumError("A project or a model has its own description. Leave --about out.")
    if not model and (scheduler or jobs != 1):
        raise SemisumError("--jobs and --scheduler need --model.")
    output = None if output == Path("-") else output
    writer = find_summary_format(format or (None if output else "text"), output, full_text)
    saving.check_target(output, _sources(paths, model))
    loaded = Model.load(model) if model else None
    settings = loaded.settings if loaded else Settings(method or DEFAULT_METHOD, about or "", AUTO)
    snapshot = _project_among(paths, output)
    if snapshot:
        documents = iter(snapshot.corpus.documents)
    else:
        needs_audio = find(settings.method).needs_audio
        options = replace(shared.options(**reading), audio=needs_audio, streaming=bool(loaded))
        documents = _documents(shared.read(paths, options))

    if loaded:
        pairs = batches.summarize(loaded, _only(documents, ids), length, jobs, scheduler)
        writer.save(_counted(pairs), output)
        return
    if snapshot:
        length = snapshot.length(length)
        ranking = snapshot.ranking(method)
    else:
        ranking = Summarizer(documents).rank(None, settings)
    summaries = ranking.summaries(length, ids or None)
    writer.save(ranking.corpus.paired(summaries), output)


def _project_among(paths: tuple[str, ...], output: Path | None) -> Snapshot | None:
    if not any(map(shared.is_project, paths)):
        return None
    if len(paths) > 1:
        raise SemisumError("Summarize a project on its own, or add the other files to it first.")
    with shared.existing(paths[0]) as project:
        snapshot = project.file.snapshot()
    exporting.check_output(snapshot, output)
    return snapshot


def _only(documents: Iterator[Document], ids: tuple[str, ...]) -> Iterator[Document]:
    if not ids:
        return documents
    found = Corpus(document for document in documents if document.id in ids)
    return (found[id] for id in ids)


def _sources(paths: tuple[str, ...], model: str | None) -> Iterator[Path]:
    for path in paths:
        if path == "-":
            yield Path("/dev/stdin")  # the shell may have connected it to a file
        elif not shared.is_project(path):
            yield from files_under([path])
    if model:
        yield Path(model).expanduser()


def _documents(items: Iterator[Item]) -> Iterator[Document]:
    for item in distinct(items):
        if isinstance(item, Skipped):
            shared.name_skipped([item])
        else:
            yield item


def _counted(pairs: Pairs) -> Pairs:
    show = partial(show_progress, "Summarized")
    for count, pair in enumerate(pairs):
        if count % PROGRESS_STEP == 0:
            show(count + 1, 0)
        yield pair
    show(0, 0)
