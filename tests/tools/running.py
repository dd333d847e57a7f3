"""Installs Label Studio and doccano, runs them on loopback, and speaks to them over HTTP."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time

import requests

from tests.browser.driver import free_port

PASSWORD = "only-for-this-test"
USERS = ("first", "second")  # the first one makes the projects, and imports
PACKAGES = {
    "label-studio": ["label-studio==1.23.2"],
    # doccano predates the later versions of the other three, and sets no limit itself.
    "doccano": ["doccano==1.8.4", "numpy<2", "marshmallow<4", "setuptools<80"],
}


def installed(tool, folder):
    """The folder of the tool's programs, in a virtual environment of its own."""
    programs = folder / tool / "bin"
    if not programs.exists():
        subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "-q", "--no-compile", *PACKAGES[tool]], check=True)
    return programs


@contextlib.contextmanager
def _running(command, settings, log):
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            env=os.environ | settings,
            cwd=log.parent,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _wait_for(condition, seconds, failure):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, failure
        time.sleep(0.2)


def _wait_for_port(port, process, log):
    def is_listening():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    _wait_for(is_listening, 600, f"the server did not start: see {log}")


class User:
    """Someone's session with a tool."""

    def __init__(self, port):
        self._url = f"http://127.0.0.1:{port}"
        self._session = requests.Session()
        self._session.trust_env = False  # no proxy

    def send(self, method, path, **options):
        headers = {"X-CSRFToken": self._session.cookies.get("csrftoken", "")}
        response = self._session.request(
            method, self._url + path, headers=headers, timeout=120, **options
        )
        assert response.ok, response.text
        return response

    def get(self, path, **parameters):
        return self.send("GET", path, params=parameters).json()

    def post(self, path, **body):
        return self.send("POST", path, json=body).json()


@contextlib.contextmanager
def label_studio(programs, home):
    """Its users, who are logged in."""
    settings = {
        "LABEL_STUDIO_COLLECT_ANALYTICS": "false",
        "LABEL_STUDIO_LATEST_VERSION_CHECK": "false",
        "LABEL_STUDIO_SENTRY_DSN": "",
        "LABEL_STUDIO_FRONTEND_SENTRY_DSN": "",
        "LABEL_STUDIO_FEATURE_FLAGS_OFFLINE": "true",
        "LABEL_STUDIO_BASE_DATA_DIR": str(home),
    }
    settings |= {f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "DATA")}
    port = free_port()
    command = [programs / "label-studio", "start", "--no-browser"]
    command += ["--internal-host=127.0.0.1", f"--port={port}"]
    log = home / "server.log"
    with _running(command, settings, log) as server:
        _wait_for_port(port, server, log)
        users = [User(port) for _ in USERS]
        for name, user in zip(USERS, users, strict=True):
            user.send("GET", "/user/signup/")
            form = {"email": f"{name}@example.org", "password": PASSWORD}
            user.send("POST", "/user/signup/", data=form, allow_redirects=False)
        yield users


@contextlib.contextmanager
def doccano(programs, home):
    """Its users, who are logged in. doccano has no telemetry to turn off."""
    settings = {
        "DOCCANO_HOME": str(home),
        "DATABASE_URL": f"sqlite:///{home}/db.sqlite3",
        "MEDIA_ROOT": str(home / "media"),
        "DJANGO_SETTINGS_MODULE": "config.settings.production",
        "STANDALONE": "True",
    }
    steps = [["init"]]
    steps += [["createuser", f"--username={name}", f"--password={PASSWORD}"] for name in USERS]
    for step in steps:
        subprocess.run([programs / "doccano", *step], env=os.environ | settings, check=True)

    # `doccano webserver` starts the same application, but on every interface.
    port = free_port()
    (backend,) = programs.parent.glob("lib/*/site-packages/backend")
    serve = [programs / "gunicorn", f"--bind=127.0.0.1:{port}", f"--chdir={backend}"]
    serve += ["--timeout=300", "config.wsgi"]
    work = [programs / "doccano", "task", "--concurrency=1"]
    log = home / "server.log"
    with _running(serve, settings, log) as server, _running(work, settings, home / "tasks.log"):
        _wait_for_port(port, server, log)
        users = [User(port) for _ in USERS]
        for name, user in zip(USERS, users, strict=True):
            user.post("/v1/auth/login/", username=name, password=PASSWORD)
        yield users


def doccano_task(user, path, **body):
    """Have doccano's worker do something. Gives the task's id and its result."""
    id = user.post(path, **body)["task_id"]
    status = f"/v1/tasks/status/{id}"
    _wait_for(lambda: user.get(status)["ready"], 90, f"doccano did not finish {path}")
    outcome = user.get(status)
    assert not outcome["error"]
    return id, outcome["result"]
