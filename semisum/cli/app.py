import os
import runpy
import signal
import socket
import sys

import click

from semisum.cli.shared import existing
from semisum.project import home


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[PROJECT]")
@click.option("--port", type=click.IntRange(1, 65535), help="The default is 8501.")
@click.option("--share", is_flag=True, help="Let other computers in, with an access key.")
def app(arguments: tuple[str, ...], port: int | None, share: bool) -> None:
    """Open the app. Options that are not listed here go to Streamlit.

    Example: semisum app reports --port 8600
    """
    options = list(arguments)
    if options and not options[0].startswith("-"):
        with existing(options.pop(0)) as project:
            os.environ[home.OPENED] = str(project.path)
    if port:
        options.append(f"--server.port={port}")
    if share:
        os.environ[home.KEY] = os.environ.get(home.KEY, "").strip() or home.new_key()
        # With no name to show, Streamlit would ask an outside service for this computer's address.
        name = f"--browser.serverAddress={socket.gethostname()}"
        options = ["--server.address=0.0.0.0", "--server.allowedHosts=*", name, *options]
    sys.argv = ["streamlit", "run", str(home.bundled("app.py")), *options]
    # The server stops, and then passes Ctrl-C on. Streamlit's command would print "Aborted!".
    signal.signal(signal.SIGINT, lambda *_: sys.exit())
    runpy.run_module("streamlit", run_name="__main__")
