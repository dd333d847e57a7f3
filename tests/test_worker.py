import os
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

import pytest

from semisum.ui.worker import Worker


def process_of(worker):
    """Asked from a new thread, as each run of a page does."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(lambda: worker.submit(os.getpid).result()).result()


def test_every_thread_gets_the_same_process_until_that_dies():
    worker = Worker()
    first = process_of(worker)
    assert process_of(worker) == first != os.getpid()
    with pytest.raises(BrokenExecutor):
        worker.submit(os._exit, 1).result()
    assert process_of(worker) != first
