"""What semisum adds to the web server."""

import http.client
import sys
import time

import pytest

from tests.browser.driver import Server

# Runs the app with Streamlit's look-ups of this computer's address replaced, so none goes out.
STUBBED = """
import pathlib, webbrowser
from streamlit import net_util
from semisum import cli

net_util.get_internal_ip = net_util.get_external_ip = pathlib.Path("looked up").touch
webbrowser.open = pathlib.Path("opened").write_text
cli.main()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    stubbed = Server(tmp_path_factory.mktemp("home"), quiet=True)
    options = [f"--port={stubbed.port}", "--server.corsAllowedOrigins=https://proxy.example"]
    stubbed.command = [sys.executable, "-c", STUBBED, "app", *options, "--server.headless=false"]
    with stubbed:
        yield stubbed


def handshake(server, origin):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    headers = {"Origin": origin, "Connection": "Upgrade", "Upgrade": "websocket"}
    headers |= {"Sec-WebSocket-Key": "A" * 22 + "==", "Sec-WebSocket-Version": "13"}
    connection.request("GET", "/_stcore/stream", headers=headers)
    status = connection.getresponse().status
    connection.close()
    return status


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://localhost:1", "//["])
def test_another_site_is_refused_before_any_look_up(server, origin):
    assert handshake(server, origin) == 403
    assert not (server.home / "looked up").exists()


def test_our_own_page_and_a_named_site_are_let_in(server):
    assert handshake(server, server.url) == handshake(server, "https://proxy.example") == 101


def test_the_browser_is_opened_at_the_apps_address(server):
    handshake(server, server.url)
    time.sleep(0.2)
    assert (server.home / "opened").read_text() == f"{server.url}/"
