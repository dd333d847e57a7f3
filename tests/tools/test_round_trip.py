"""What comes back from Label Studio and doccano.

Each test runs on the files in `written/`, which the tools wrote. With `-m tools` it runs on the
tools themselves instead, as docs/labels.md describes.
"""

import json
import os
import shutil
from pathlib import Path

import pytest

from semisum import Project
from tests.tools import running, story, work

WRITTEN = Path(__file__).parent / "written"
SOURCES = ["written", pytest.param("running", marks=pytest.mark.tools)]


def _round_trip(tool, source, run, work_in, folders):
    """A folder with the tool's exports, and with the project before it was sent there."""
    if source == "written":
        return WRITTEN / tool
    folder = folders.mktemp("exports")
    with Project(folders.mktemp("project") / "sent.semisum") as project:
        story.fill(project)
        (folder / "before.jsonl").write_text(project.export(), "utf-8")
        sent = project.export(tool)
    environments = Path(os.environ.get("SEMISUM_TOOLS") or folders.mktemp("environments"))
    programs = running.installed(tool, environments.resolve())
    with run(programs, folders.mktemp(tool)) as users:
        for name, content in work_in(users, sent).items():
            (folder / name).write_bytes(content)
    if os.environ.get("SEMISUM_REWRITE"):
        shutil.copytree(folder, WRITTEN / tool, dirs_exist_ok=True)
    return folder


@pytest.fixture(scope="module", params=SOURCES)
def label_studio(request, tmp_path_factory):
    steps = running.label_studio, work.in_label_studio
    return _round_trip("label-studio", request.param, *steps, tmp_path_factory)


@pytest.fixture(scope="module", params=SOURCES)
def doccano(request, tmp_path_factory):
    steps = running.doccano, work.in_doccano
    return _round_trip("doccano", request.param, *steps, tmp_path_factory)


def bring_back(project, path, **options):
    """Add a tool's export to the project that it was given."""
    project.add(path.with_name("before.jsonl"))
    assert story.labels(project) == story.SENT
    report = project.add(path, **options)
    assert not report.added and not report.questions
    return report


def reasons(report):
    return [doubt.reason for doubt in report.doubtful]


def check_the_work(project, path, users, read_in_full):
    report = bring_back(project, path, read_in_full=read_in_full)
    expected = story.expected(*users)
    if read_in_full:
        expected |= story.outs_of_reading(*users)
    assert story.labels(project) == expected
    assert not report.skipped
    assert [reason for reason in reasons(report) if "overlapping" not in reason] == [
        f"for Summary, me's label of sentence {index} is cleared: it was deleted in the file"
        for index in (2, 5)
    ]
    assert project.add(path, read_in_full=read_in_full).labels == 0
    assert story.labels(project) == expected


def check_a_new_project(project, path, users):
    project.add(path)
    assert story.labels(project) == story.expected(*users)
    assert project.questions() == ["Summary", "Law"] and project.description == "what happened 🚚"
    for id, sentences in story.SENTENCES.items():
        assert [sentence.text for sentence in project.sentences(id)] == sentences


@pytest.mark.parametrize("read_in_full", [False, True])
@pytest.mark.parametrize("name", ["worked.json", "worked-min.json"])
def test_work_in_label_studio_comes_back(label_studio, project, name, read_in_full):
    check_the_work(project, label_studio / name, ("1", "2"), read_in_full)


@pytest.mark.parametrize("read_in_full", [False, True])
@pytest.mark.parametrize("name", ["worked.zip", "graphemes.zip", "no-overlaps.zip"])
def test_work_in_doccano_comes_back(doccano, project, name, read_in_full):
    check_the_work(project, doccano / name, running.USERS, read_in_full)


def test_label_studios_export_makes_a_new_project(label_studio, project):
    check_a_new_project(project, label_studio / "worked.json", ("1", "2"))


def test_doccanos_export_makes_a_new_project(doccano, project):
    check_a_new_project(project, doccano / "worked.zip", running.USERS)


# The short export names only the user who imported.
@pytest.mark.parametrize(("name", "user"), [("updated.json", "2"), ("updated-min.json", "1")])
def test_an_imported_annotation_can_be_emptied_and_added_to(label_studio, project, name, user):
    bring_back(project, label_studio / name)
    emptied = {("Summary", "lease", 1, "me", True), ("Law", "lease", 1, "me", True)}
    assert story.labels(project) == (story.SENT - emptied) | {("Law", "memo", 1, user, True)}


@pytest.mark.parametrize(("name", "user"), [("updated.json", "2"), ("updated-min.json", "1")])
def test_an_annotation_that_was_saved_unchanged_has_been_read(label_studio, project, name, user):
    bring_back(project, label_studio / name, read_in_full=True)
    outs = {("Summary", "trip", index, user, False) for index in (0, 3, 4, 6)}
    outs |= {("Law", "trip", index, user, False) for index in (0, 2, 3, 4, 5, 6)}
    assert {label for label in story.labels(project) - story.SENT if "trip" in label} == outs


def test_label_studios_table_is_refused_and_not_read_without_its_labels(label_studio, project):
    (skipped,) = bring_back(project, label_studio / "worked.csv").skipped
    assert "as JSON" in skipped.reason
    assert story.labels(project) == story.SENT


def test_work_that_doccanos_users_share_has_one_name(doccano, project):
    bring_back(project, doccano / "shared.zip", annotator="team")
    repeated = ("Summary", "memo", 0, "team", True)  # everyone saw the exported span there
    assert story.labels(project) == story.expected("team", "team") - {repeated}


def test_spans_that_doccano_dropped_are_reported(doccano, project):
    report = bring_back(project, doccano / "no-overlaps.zip")
    assert "does not allow overlapping" in reasons(report)[0]


def test_an_export_of_approved_documents_deletes_nothing(doccano, project):
    (reason,) = reasons(bring_back(project, doccano / "approved.zip"))
    assert "their labels are kept" in reason
    new = {("Summary", "memo", 0, "second", True), ("Law", "memo", 1, "second", True)}
    assert story.labels(project) == story.SENT | new


def test_two_who_each_imported_the_export_repeat_no_label(project, tmp_path):
    story.fill(project)
    paths = [tmp_path / f"{user}.jsonl" for user in running.USERS]
    for path in paths:
        path.write_text(project.export("doccano"), "utf-8")
    assert not project.add(paths, read_in_full=True).doubtful
    assert story.labels(project) == story.SENT


def test_every_record_for_doccano_has_the_same_keys(project):
    story.fill(project)
    records = map(json.loads, project.export("doccano").splitlines())
    assert len({frozenset(record) for record in records}) == 1
