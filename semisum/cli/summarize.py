from collections.abc import Iterator
from pathlib import Path

import click

from semisum import batches, exports, readers, saving
from semisum.cli import shared
from semisum.corpus import Corpus
from semisum.documents import Document, Skipped
from semisum.errors import SemisumError
from semisum.exports.parts import Pairs
from semisum.methods import DEFAULT_METHOD, find
from semisum.model import Model
from semisum.selection import Length
from semisum.summarizer import Ranking, Settings, Summarizer


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--sentences", type=int, help="Sentences in each summary. The default is 3.")
@click.option("--words", type=int, help="Words in each summary, at most.")
@click.option("--ratio", type=float, help="The share of each document's sentences.")
@click.option("--seconds", type=float, help="The duration of each transcript's summary, at most.")
@click.option("--document", "ids", multiple=True, metavar="ID", help="Only this one. Repeatable.")
@click.option("--method", metavar="NAME", help="The default is the project's, or two-view-cem.")
@click.option("--model", metavar="FILE", help="From `semisum export --format model`.")
@click.option("--jobs", type=int, default=1, help="Processes for --model; 0 is one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="A Dask cluster for --model.")
@click.option(
    "--format",
    type=click.Choice(list(exports.FORMATS), False),
    help="The default is the ending of --output, or text.",
)
@click.option("--full-text", is_flag=True, help="Put the whole documents in the HTML report.")
@click.option("--output", "-o", type=Path, metavar="FILE", help="The default is standard output.")
@shared.column_options
def summarize(
    paths: tuple[str, ...],
    sentences: int | None,
    words: int | None,
    ratio: float | None,
    seconds: float | None,
    ids: tuple[str, ...],
    method: str | None,
    model: str | None,
    jobs: int,
    scheduler: str | None,
    format: str | None,
    full_text: bool,
    output: Path | None,
    **columns: str | None,
) -> None:
    """Summarize files, folders, standard input (-), or one project with its labels.

    Example: semisum summarize reports --sentences 5 --output report.html
    """
    length = Length(sentences, words, ratio, seconds)
    if model and method:
        raise SemisumError("A model has its own method. Leave --method out.")
    if not model and (scheduler or jobs != 1):
        raise SemisumError("--jobs and --scheduler need --model.")
    output = None if output == Path("-") else output
    writer = exports.find(format or (None if output else "text"), output, full_text)
    saving.check_target(output, _sources(paths, model))
    loaded = Model.load(model) if model else None
    settings = loaded.settings if loaded else Settings(method or DEFAULT_METHOD)

    ranking: Ranking | None = None
    if not any(map(shared.is_project, paths)):
        listens = find(settings.method).listens
        options = readers.Options(shared.chosen(columns), audio=listens, streaming=bool(loaded))
        documents = _documents(shared.read(paths, options))
    elif len(paths) == 1:
        with shared.existing(paths[0]) as project:
            project.check_output(output)
            version, summarizer, answers = project.state()
            documents = iter(summarizer.corpus.documents)
            if not loaded:
                length = length.or_else(project.summary_sentences)
                settings = Settings(method or project.method, version.settings.description)
                ranking = summarizer.rank(answers, settings)
    else:
        raise SemisumError("Summarize a project on its own, or add the other files to it first.")

    if loaded:
        if ids:
            found = Corpus(document for document in documents if document.id in ids)
            documents = (found[id] for id in ids)
        length = length.or_else(loaded.sentences)
        pairs = _counted(batches.summarize(loaded, documents, length, jobs, scheduler))
    else:
        ranking = ranking or Summarizer(documents).rank(None, settings)
        pairs = [(ranking.corpus[s.document], s) for s in ranking.summaries(length, ids or None)]
    with saving.output(output, binary=writer.suffix == ".xlsx") as file:
        writer.write(pairs, file)


def _sources(paths: tuple[str, ...], model: str | None) -> Iterator[Path]:
    for path in paths:
        if path == "-":
            yield Path("/dev/stdin")  # the shell may have connected it to a file
        elif not shared.is_project(path):
            yield from readers.files_under([path])
    if model:
        yield Path(model).expanduser()


def _documents(items: Iterator[readers.Item]) -> Iterator[Document]:
    for item in readers.distinct(items):
        if isinstance(item, Skipped):
            shared.name_skipped([item])
        else:
            yield item


def _counted(pairs: Pairs) -> Pairs:
    show = shared.progress("Summarized")
    for count, pair in enumerate(pairs):
        if count % 100 == 0:
            show(count + 1, 0)
        yield pair
    show(0, 0)
