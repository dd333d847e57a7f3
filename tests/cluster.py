"""A real Dask cluster on loopback."""

import subprocess
import sys

from distributed import Client

from tests.browser.driver import free_port

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self):
        port = free_port()
        self.address = f"tcp://127.0.0.1:{port}"
        self._started = []
        self.start("dask", "scheduler", "--port", str(port), *LOCAL, stderr=subprocess.DEVNULL)
        Client(self.address, timeout=120, set_as_default=False).close()  # it has started

    def start(self, *command, **options):
        self._started.append(subprocess.Popen([sys.executable, "-m", *command], **options))
        return self._started[-1]

    def add_worker(self):
        options = ["--nthreads", "1", "--no-nanny", *LOCAL]
        return self.start("dask", "worker", self.address, *options, stderr=subprocess.DEVNULL)

    def stop(self):
        for process in self._started:
            process.kill()
            process.wait()
