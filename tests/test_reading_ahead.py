import io
from concurrent.futures import BrokenExecutor, Future
from functools import partial

import pytest

from semisum.core.workers import Workers
from semisum.formats.documents import File, cores, read_files


class Helper:
    """One worker, which is done at once."""

    def __init__(self):
        self.jobs = 0
        self.times_counted = 0
        self.workers = Workers(self.submit, None, self.size)

    def submit(self, work):
        self.jobs += 1
        future = Future()
        future.set_result(work())
        return future

    def size(self):
        self.times_counted += 1
        return 1


def file(name, data=b"The wall is mended.", size=1_000_000):
    return File(name, partial(io.BytesIO, data), size)


def names(file):
    return [file.name]


@pytest.mark.parametrize(
    ("name", "jobs"), [("a.markdown", 1), ("a.EML", 1), ("a.vtt", 1), ("a.mbox", 0), ("a.csv", 0)]
)
def test_workers_get_the_files_of_one_document(name, jobs):
    helper = Helper()
    assert list(read_files([file(name)], workers=helper.workers))
    assert helper.jobs == jobs


def test_few_large_files_are_read_ahead():
    helper = Helper()
    files = [file(f"{number}.txt", size=60_000_000) for number in range(20)]
    for number, items in enumerate(cores.read_each(files, names, (".txt",), helper.workers)):
        assert items == [f"{number}.txt"] and helper.jobs <= number + 2
    assert (helper.jobs, helper.times_counted) == (20, 1)


def test_what_a_lost_worker_had_or_was_to_get_is_read_here():
    lost = Future()
    lost.set_exception(BrokenExecutor())
    futures = [lost]

    def submit(_):
        if not futures:
            raise BrokenExecutor
        return futures.pop()

    workers = Workers(submit, None, lambda: 1)
    each = cores.read_each([file("a.txt"), file("b.txt")], names, (".txt",), workers)
    assert list(each) == [["a.txt"], ["b.txt"]]
