from collections.abc import Iterator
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
from semisum.formats.summaries import SUMMARY_FORMATS, find_summary_format
from semisum.learning import batches
from semisum.learning.methods import DEFAULT_METHOD
from semisum.learning.model import Model
from semisum.learning.selection import Length, SentenceCount
from semisum.learning.summarizer import Settings, Summarizer
from semisum.meaning.names import AUTO

PROGRESS_STEP = 100  # documents


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@shared.sentences_option("The default is 3.")
@click.option("--words", type=int, help="Words in each summary, at most.")
@click.option("--ratio", type=float, help="The share of each document's sentences.")
@click.option("--seconds", type=float, help="The duration of each transcript's summary, at most.")
@click.option("--document", "ids", multiple=True, metavar="ID", help="Only this one. Repeatable.")
@click.option("--question", metavar="NAME", help="Of a project or a model; by default its first.")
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
    sentences: SentenceCount | None,
    words: int | None,
    ratio: float | None,
    seconds: float | None,
    ids: tuple[str, ...],
    question: str | None,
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
    saving.check_target(output, shared.sources(paths, model))
    snapshot = shared.project_among(paths, output)
    if question is not None and not (model or snapshot):
        raise SemisumError("--question is for a project or a model. For files, use --about.")
    loaded = Model.load(model, question) if model else None
    settings = loaded.settings if loaded else Settings(method or DEFAULT_METHOD, about or "", AUTO)
    read = partial(shared.documents, paths, snapshot, [settings.method], reading)

    if loaded:
        with batches.workers_with(loaded, jobs, scheduler) as workers:
            documents = _only(read(streaming=True, workers=workers), ids)
            writer.save(_counted(batches.summarize(loaded, documents, length, workers)), output)
        return
    if snapshot:
        snapshot = snapshot.named(question)
        length = snapshot.length(length)
        ranking = snapshot.ranking(method) if method else snapshot.ranking_for(length)
    else:
        ranking = Summarizer(read(streaming=False)).rank(None, settings)
    summaries = ranking.summaries(length, ids or None)
    writer.save(ranking.corpus.paired(summaries), output)


def _only(documents: Iterator[Document], ids: tuple[str, ...]) -> Iterator[Document]:
    if not ids:
        return documents
    found = Corpus(document for document in documents if document.id in ids)
    return (found[id] for id in ids)


def _counted(pairs: Pairs) -> Pairs:
    show = partial(show_progress, "Summarized")
    for count, pair in enumerate(pairs):
        if count % PROGRESS_STEP == 0:
            show(count + 1, 0)
        yield pair
    show(0, 0)
