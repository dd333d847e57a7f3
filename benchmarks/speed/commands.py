"""As whole processes."""

import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import with_sumy
from benchmarks.speed.bench import Bench, Row, python, seconds
from semisum import Project
from semisum.project import home

SIZE = 100_000
semisum = partial(python, "-m", "semisum")
sumy = partial(python, "-m", "benchmarks.with_sumy")


def summarize(bench: Bench) -> Iterator[Row]:
    sample = [document.text for document in bench.documents(1500)]
    fastest = min(with_sumy.METHODS, key=lambda m: seconds(partial(with_sumy.summarize, m, sample)))
    folder = bench.texts(SIZE)
    peer = f"sumy's fastest method, `{fastest}`"
    own = statistics.median(semisum("summarize", folder)[0] for _ in range(3))
    work = "`summarize`, 100,000 sentences"
    yield Row(work, own, peer, sumy("raw", fastest, *folder.iterdir())[0])
    split = sumy("split", "luhn", *_split_texts(bench))[0]
    yield Row(work, own, "sumy's Luhn, given split sentences and a regular expression", split)
    file = min(home.bundled("sample_docs").glob("*.txt"))
    times = [(semisum("summarize", file)[0], sumy("raw", fastest, file)[0]) for _ in range(7)]
    own, theirs = map(statistics.median, zip(*times, strict=True))
    yield Row("`summarize`, one short file", own, peer, theirs)


def _split_texts(bench: Bench) -> Iterator[Path]:
    for number, document in enumerate(bench.documents(SIZE)):
        path = bench.folder / f"split-{number}.txt"
        lines = (" ".join(text.split()) for text in document.texts())
        path.write_text("\n".join(lines), encoding="utf-8")
        yield path


def stream(bench: Bench) -> Iterator[Row]:
    with Project(bench.project(20_000, labels=30)) as project:
        project.model().save(model := bench.folder / "stream.model")
    run = partial(semisum, "summarize", "--model", model)
    few = bench.jsonl(SIZE)
    many = bench.jsonl(10 * SIZE)
    _, small = run(few)
    serial, large = run(many)
    work = "`summarize --model`, a million sentences"
    yield Row(f"{work}: peak memory", large, "100,000", small, False, "MB")
    yield Row(f"{work}, on every core", run(many, "--jobs", 0)[0], "On one", serial)


def million(bench: Bench) -> Iterator[Row]:
    code = "import semisum, sys; p = semisum.Project(sys.argv[1]); p.add(sys.argv[2]); p.suggest()"
    small, large = (
        python("-c", code, bench.folder / f"whole-{size}.semisum", bench.texts(size))
        for size in (SIZE, 10 * SIZE)
    )
    work = "A million sentences to the first suggestion"
    yield Row(work, large[0], "100,000", small[0], False)
    yield Row(f"{work}: peak memory", large[1], "100,000", small[1], False, "MB")
