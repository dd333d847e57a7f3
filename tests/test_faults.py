"""Nothing is lost, and nothing unsaved is called saved."""

import itertools
import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from semisum import Model, Project, SemisumError
from semisum.core import saving
from semisum.evaluation import papers
from semisum.formats.documents.records import from_record
from semisum.learning.features import cache
from semisum.learning.summarizer import NO_CACHES
from semisum.project import demos
from semisum.ui.compare.runner import TrialRunner
from tests.conftest import answer_suggestions, corpus_of, labeled, labels_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these need POSIX processes")
FORMATS = Path(__file__).parent / "formats"
SCORES = {"two-view-cem": [-1.748, -0.56, -3.307], "crf": [-4.09, 12.516, -30.136]}


def processes():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "pandas"])
    return context


def work(path, turn, pipe):
    with Project(path) as project:
        pipe.send(None)
        for step in itertools.count():
            ids = [f"{turn}-{step}-{n}" for n in range(3)]
            project.file.add(from_record(id, {"sentences": ["Fuel ran out."] * 20}) for id in ids)
            for index in range(3):
                project.label(ids[0], index, True)
                pipe.send((ids[0], index, True))
            with saving.output(path.with_suffix(".jsonl")) as file:
                file.write(project.export().encode() + b"end")
            project.remove(ids[1:])


def test_a_hundred_kills_while_importing_labeling_and_exporting(tmp_path):
    rng, context, total = random.Random(0), processes(), 0
    for turn in range(100):
        if turn % 10 == 0:
            path, acknowledged = tmp_path / f"{turn}.semisum", set()
        ours, theirs = context.Pipe(duplex=False)
        (process := context.Process(target=work, args=(path, turn, theirs))).start()
        ours.recv()
        time.sleep(rng.uniform(0, 0.08))
        process.kill()
        process.join()
        while ours.poll():
            acknowledged.add(ours.recv())
            total += 1
        with Project(path) as project:
            assert acknowledged <= set(labeled(project))
            assert all(len(document) == 20 for document in corpus_of(project).documents)
            imports = [id.rpartition("-")[0] for id in project.documents()]
            assert all(imports.count(batch) in (1, 3) for batch in imports)
        export = path.with_suffix(".jsonl")
        assert not export.exists() or export.read_bytes().endswith(b"end")
    assert total > 100


def fill_the_disk(path):
    import resource

    with Project(path) as project:
        document = project.documents()[0]
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
        messages = []
        for attempt in (
            lambda: project.label(document, 0, True),
            lambda: project.file.add([from_record("new", {"text": "Fuel ran out."})]),
            lambda: project.save_summaries(path.with_suffix(".html")),
            lambda: project.backup(path.with_suffix(".copy")),
        ):
            with pytest.raises(SemisumError) as caught:
                attempt()
            messages.append(str(caught.value))
        saved = len(project.labels()), len(project.documents())
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        project.label(document, 1, True)
    return messages, saved


def test_a_full_disk_is_named_and_labeling_goes_on_when_there_is_room(samples):
    with processes().Pool(1) as pool:
        messages, saved = pool.apply(fill_the_disk, [samples.path])
    assert "disk is full" in messages[0] and saved == (0, 40)
    assert [label[1] for label in labeled(samples)] == [1]
    assert not [p for p in samples.path.parent.iterdir() if ".semisum" not in p.name]


def label_as_nobody(path):
    if os.getuid() == 0:  # to whom nothing is read-only
        os.setuid(65534)
    with Project(path) as project:
        project.label(project.documents()[0], 0, True)


def test_a_read_only_folder_is_named(samples):
    with tempfile.TemporaryDirectory() as folder, processes().Pool(1) as pool:
        samples.backup(path := Path(folder, "a.semisum"))
        before = path.read_bytes()
        path.chmod(0o444)
        path.parent.chmod(0o555)
        for name in ("a.semisum", "new.semisum"):
            with pytest.raises(SemisumError, match="read-only"):
                pool.apply(label_as_nobody, [path.with_name(name)])
        assert path.read_bytes() == before


@pytest.mark.parametrize("seed", range(12))
def test_a_damaged_project_is_refused_by_name_and_left_untouched(tmp_path, seed):
    data, rng = bytearray((FORMATS / "version-1.semisum").read_bytes()), random.Random(seed)
    start = 4096 * rng.randrange(1, len(data) // 4096)
    data[start : start + 4096 if seed % 2 else len(data)] = rng.randbytes(4096 * (seed % 2))
    (path := tmp_path / "a.semisum").write_bytes(data)
    with pytest.raises(SemisumError, match=r"a\.semisum is damaged"):
        Project(path)
    assert path.read_bytes() == data


def test_a_copy_of_a_closed_project_and_a_backup_of_an_open_one_are_whole(samples, tmp_path):
    answer_suggestions(samples, 9)
    samples.backup(tmp_path / "open.semisum")
    with pytest.raises(SemisumError, match="exists already"):
        samples.backup(samples.path)
    labels = labeled(samples)
    samples.close()
    for path in (tmp_path / "open.semisum", shutil.copy(samples.path, tmp_path / "closed.semisum")):
        with Project(path) as copy:
            assert labeled(copy) == labels and len(copy.documents()) == 40


def test_the_cache_changes_nothing_and_is_rebuilt_when_damaged_or_stale(samples, monkeypatch):
    monkeypatch.setattr(cache, "MIN_SENTENCES", 1)
    answer_suggestions(samples, 9)
    file = Path(f"{samples.path}-cache")

    def reopened():
        with Project(samples.path) as project:
            ranking = project.file.snapshot().ranking()
            return ranking.fit.scores.tolist(), ranking.why(5), project.summarize()

    whole, written = file.read_bytes(), file.stat().st_mtime_ns
    assert (expected := reopened())[0] == samples.file.snapshot().ranking().fit.scores.tolist()
    assert file.stat().st_mtime_ns == written and expected[
        1
    ] == samples.file.snapshot().ranking().why(5)
    middle = len(whole) // 2
    for damaged in (b"", whole[:middle], whole[:middle] + b"\xff" * 9 + whole[middle + 9 :]):
        file.write_bytes(damaged)
        assert reopened() == expected and file.read_bytes() == whole
    samples.join(samples.documents()[0], 0)
    assert len(reopened()[0]) == len(expected[0]) - 1


def test_a_project_of_format_version_2_opens_whole(tmp_path):
    with Project(shutil.copy(FORMATS / "version-2.semisum", tmp_path)) as project:
        assert project.documents() == ["a.md", "talk.vtt", "c.txt"]
        assert [(s.text, s.speaker, s.time) for s in project.sentences("talk.vtt")] == [
            ("We moved", "Ann", 0),
            ("the launch.", "Ann", 0.45),
            ("Good.", "Bo", 1),
        ]
        assert labels_of(project, "a.md", 0) == {"ann": True, "bo": False, "(settled)": True}
        assert project.checks() == {"c.txt": [1]} and corpus_of(project)["a.md"].headings == [
            [0, 5]
        ]
        assert (project.guidelines, project.overlap) == ("Costs first.", 0.5)
        assert project.audio("talk.vtt", 2) and corpus_of(project)["talk.vtt"].acoustics[2]


def test_a_project_of_format_version_3_opens_whole(tmp_path):
    with Project(shutil.copy(FORMATS / "version-3.semisum", tmp_path)) as project:
        texts = ["Fuel 😀", "ran out.", "Ships waited. It rained."]
        assert [s.text for s in project.sentences("a")] == texts
        assert labels_of(project, "a", 0) == {"Ann": True, "bo": False, "(settled)": True}
        assert labels_of(project, "a", 2) == {"cy": True}
        assert (project.checks("ann"), project.file.snapshot().annotator("bo").picks("c")) == (
            {"b": [1]},
            [0],
        )
        project.undo("bo")
        project.undo("bo")
        assert len(project.sentences("a")) == 4


@pytest.mark.parametrize("method", ["two-view-cem", "crf"])
def test_a_model_of_format_version_1_gives_the_scores_that_it_gave(method):
    summary = Model.load(FORMATS / f"version-1-{method}.model").summarize(
        "The committee met on Monday. We decided to raise the fee to £40. It rained.", 3
    )
    assert [s.score for s in summary.sentences] == pytest.approx(SCORES[method], abs=2e-3)


def test_a_model_of_format_version_2_gives_the_scores_that_it_gave():
    summary = Model.load(FORMATS / "version-2-two-view-cem.model").summarize(
        "The committee met on Monday. We decided to raise the fee to £40. It rained.", 3
    )
    # Processors round the encoder's 8-bit products a little differently.
    assert [s.score for s in summary.sentences] == pytest.approx([-2.781, 1.754, -3.659], abs=0.1)


def test_a_killed_worker_is_reported_and_the_sweep_can_go_on():
    runner = TrialRunner("Samples", list(demos.sample_documents()), NO_CACHES)
    trials = papers.sweep(2)

    def outcome():
        while (status := runner.status(trials)).done < len(trials) and not status.problem:
            time.sleep(0.05)
        return status

    before = set(psutil.Process().children())
    runner.start(trials)
    for process in set(psutil.Process().children()) - before:
        if "LokyProcess" in " ".join(process.cmdline()):
            process.kill()
    assert "terminated" in outcome().problem
    runner.stop()
    runner.start(trials)
    assert outcome().problem is None
    runner.stop()
