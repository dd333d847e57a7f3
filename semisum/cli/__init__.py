"""The commands. They parse, call and print."""

import sys
import warnings

import click

from semisum.cli import app, compare, projects, summarize, table
from semisum.core.errors import SemisumError
from semisum.core.terminal import say

INTERRUPTED = 130  # the status that a shell gives after Ctrl+C


@click.group(
    commands=[
        app.app,
        projects.add,
        projects.encode,
        summarize.summarize,
        table.table,
        projects.export,
        projects.restore,
        compare.compare,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="semisum")
def commands() -> None:
    """Label a few sentences, and summarize every document your way.

    A PROJECT is a name in $SEMISUM_HOME, or the path of a .semisum file.
    """


def main() -> None:
    warnings.showwarning = lambda message, *_, **__: say(f"semisum: {message}")
    try:
        sys.exit(commands(prog_name="semisum", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        sys.exit(error.format_message())
    except click.ClickException as error:
        sys.exit(f"semisum: {error.format_message()}")
    except SemisumError as error:
        sys.exit(f"semisum: {error}")
    except OSError as error:  # such as a full disk behind standard output
        sys.exit(f"semisum: {error.strerror or error}.")
    except click.Abort:
        sys.exit(INTERRUPTED)
