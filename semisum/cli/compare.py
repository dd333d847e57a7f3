from functools import partial
from pathlib import Path
from typing import Any

import click

from semisum.cli import shared
from semisum.core.terminal import show_progress
from semisum.evaluation import comparison, printouts
from semisum.evaluation.experiment import TRAINING_SHARE
from semisum.formats.documents import Options, sort_out
from semisum.learning.methods import METHODS
from semisum.project.demos import CORPORA


class _Lists(click.Command):
    """Lets an option take several values, as in `--methods lead lsa` or `--methods lead,lsa`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        lists = {name for each in self.params if each.multiple for name in each.opts}
        spelled = []
        option = None
        for word in args:
            if word.startswith("--"):
                name, _, value = word.partition("=")
                option = name if name in lists else None
                word = value if option else word
            if option:
                spelled += [f"{option}={value}" for value in word.split(",") if value]
            else:
                spelled.append(word)
        return super().parse_args(ctx, spelled)


def _share(text: str) -> float:
    if text.endswith("%"):
        return float(text.removesuffix("%")) / 100
    return float(text)


@click.command(cls=_Lists)
@click.argument("corpus")
@click.option("--methods", multiple=True, metavar="M...", help="The default is every method.")
@click.option("--labeled", multiple=True, type=_share, metavar="R...", help="Labeled ratios.")
@click.option("--seeds", type=int, default=comparison.SEEDS, show_default=True)
@click.option(
    "--train", type=float, default=TRAINING_SHARE, help="The training share; a third by default."
)
@click.option("--ratio", type=float, help="An extract's length; by default its reference's.")
@click.option("--description", default="", help="A query, for the methods that take one.")
@click.option("--references", metavar="FOLDER", help="Summaries, named like their documents.")
@click.option("--jobs", type=click.IntRange(1), help="Processes; by default one for each core.")
@click.option("--format", type=click.Choice(list(printouts.FORMATS), False), default="text")
def compare(
    corpus: str,
    methods: tuple[str, ...],
    labeled: tuple[float, ...],
    references: str | None,
    format: str,
    **options: Any,
) -> None:
    """Measure methods against the references of a file, a folder, a project, or `aclsum`.

    Example: semisum compare aclsum --methods two-view-cem logistic-cem --labeled 0.1 1
    """
    if corpus in CORPORA and not Path(corpus).exists():
        documents = list(CORPORA[corpus].documents())
    elif shared.is_project(corpus):
        with shared.existing(corpus) as project:
            documents = project.file.snapshot().corpus.documents
    else:
        documents, skipped = sort_out(shared.read([corpus], Options(), references))
        shared.name_skipped(skipped)
    options["progress"] = partial(show_progress, "Runs")
    rows = comparison.compare(
        documents, methods or METHODS, labeled or comparison.LABELED, **options
    )
    click.echo(printouts.FORMATS[format](rows).encode(), nl=False)
