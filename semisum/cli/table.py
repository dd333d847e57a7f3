from pathlib import Path
from typing import Any

import click

from semisum.cli import shared
from semisum.core import saving
from semisum.core.errors import SemisumError
from semisum.formats.summaries.tables import TABLE_FORMATS, find_table_format
from semisum.learning.model import Model
from semisum.learning.selection import Length, SentenceCount
from semisum.project import tabulating


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PROJECT")
@click.option("--question", "names", multiple=True, metavar="NAME", help="Only this. Repeatable.")
@shared.sentences_option("The default is each question's own length.")
@click.option("--model", metavar="FILE", help="Its questions, of files in place of a project.")
@click.option(
    "--format",
    type=click.Choice(list(TABLE_FORMATS), False),
    help="The default is the ending of --output, or csv.",
)
@click.option("--output", "-o", type=Path, metavar="FILE", help="The default is standard output.")
@shared.reading_options
def table(
    paths: tuple[str, ...],
    names: tuple[str, ...],
    sentences: SentenceCount | None,
    model: str | None,
    format: str | None,
    output: Path | None,
    **reading: Any,
) -> None:
    """Write the table: a row for each document, and a column for each question.

    Example: semisum table contracts --output contracts.xlsx
    """
    length = None if sentences is None else Length(sentences)
    output = None if output == Path("-") else output
    writer = find_table_format(format, output)
    saving.check_target(output, shared.sources(paths, model))
    snapshot = shared.project_among(paths, output)
    if model:
        models = [Model.load(model, name) for name in names] or Model.load_all(model)
        methods = [each.settings.method for each in models]
        documents = shared.documents(paths, snapshot, methods, reading, streaming=True)
        made = tabulating.table_by_models(Path(model).stem, models, documents, length)
    elif snapshot:
        asked = [snapshot.named(name) for name in names] or snapshot.of_each()
        made = tabulating.table([tabulating.Answerer(each, length) for each in asked])
    else:
        raise SemisumError(f"There is no project {paths[0]!r}. A table of files needs --model.")
    writer.save(made, output)
