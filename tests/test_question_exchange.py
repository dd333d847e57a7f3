"""Labels in and out of projects that have several questions."""

import json

import pytest

from semisum import Project, SemisumError
from semisum.formats.documents import read_paths
from semisum.formats.documents.plain import from_text
from semisum.formats.labels.writers import LABEL_FORMATS
from tests.conftest import write_jsonl
from tests.test_exchange import exported
from tests.test_round_trips import TOOLS, spans_of

TEXT = "🚚🚚🚚 Trucks left. Ohio law governs. It lasts a year."
SPANS = [(0, 16), (17, 34), (35, 51)]
TERM = "=Term ⏳"


@pytest.fixture
def fresh(tmp_path):
    with Project(tmp_path / "fresh.semisum") as opened:
        yield opened


@pytest.fixture
def asked(project):
    """Sentence 1 is in for Law and for the term, and 2 for the term alone."""
    project.file.add([from_text("a", TEXT)])
    project.file.rename_question(None, "Law")
    project.description = "which law governs"
    project.label("a", 1, True)
    for index in (1, 2):
        project.question(TERM).label("a", index, True)
    return project


@pytest.fixture
def add(tmp_path):
    def add(project, *records, **options):
        path = write_jsonl(tmp_path / "bo.jsonl", records)
        return project.file.add(read_paths([path]), **options)

    return add


def foreign(*named):
    """A record from another tool, with a span for each (index, name)."""
    spans = [dict(zip(("start", "end"), SPANS[i], strict=True), label=name) for i, name in named]
    return {"id": "a", "text": TEXT, "spans": spans, "answer": "accept"}


def finals(project):
    tables = {name: project.question(name).labels(final=True) for name in project.questions()}
    return {name: table.set_index("index")["label"].to_dict() for name, table in tables.items()}


def everything(project):
    tables = ((name, project.question(name).labels(checks=True)) for name in project.questions())
    return [(name, sorted(table.values.tolist())) for name, table in tables]


def rename(project, old, new):
    project.file.rename_question(project.file.question(old), new)


def rename_span(span, name):
    if isinstance(span, list):
        span[2] = name
    elif "value" in span:
        span["value"]["labels"] = [name]
    else:
        span["label"] = name


@pytest.mark.parametrize("format", LABEL_FORMATS)
def test_an_export_gives_a_new_project_the_same_questions(asked, fresh, tmp_path, format):
    asked.question("Unused")
    asked.file.add([from_text("b", "Rain fell. Snow fell.")])
    asked.question("Summary").check("b", [0], "Zoë")
    term = asked.question(TERM)
    term.label("a", 2, False, "Zoë")
    term.settle("a", 2, False)
    path = exported(asked, format, tmp_path)
    report = fresh.add(path)
    assert everything(fresh) == everything(asked) and finals(fresh) == finals(asked)
    assert (report.questions, report.doubtful) == (["Law", TERM, "Unused"], [])
    assert fresh.description == ("" if format == "csv" else "which law governs")
    for again in (fresh.add(path), asked.add(path)):
        assert (again.labels, again.questions, again.doubtful) == (0, [], [])


@pytest.mark.parametrize("format", LABEL_FORMATS)
def test_one_question_is_exported_alone(asked, fresh, tmp_path, format):
    fresh.add(exported(asked.question(TERM), format, tmp_path))
    assert finals(fresh) == {TERM: {1: True, 2: True}}


def test_a_span_is_named_after_its_question(asked):
    asked.question("Summary").label("a", 0, True)
    _, spans = spans_of(asked, "doccano")
    assert [name for *_, name in spans] == ["Law", TERM, TERM, "SUMMARY"]
    _, results = spans_of(asked, "label-studio")
    assert len({result["id"] for result in results}) == 4


@pytest.mark.parametrize("format", LABEL_FORMATS)
def test_renamed_questions_are_known_again(asked, fresh, tmp_path, format):
    path = exported(asked, format, tmp_path)
    fresh.add(path)
    for project in (asked, fresh):
        rename(project, "Law", "Courts")
        rename(project, TERM, "Law")
        before = everything(project)
        assert project.add(path).labels == 0 and everything(project) == before


@pytest.mark.parametrize("format", LABEL_FORMATS)
@pytest.mark.parametrize(("renamed", "made"), [(TERM, "Law"), ("Law", "Law (2)")])
def test_a_deleted_question_comes_back_apart(asked, tmp_path, format, renamed, made):
    path = exported(asked, format, tmp_path)
    asked.file.delete_question(None)
    rename(asked, TERM, renamed)
    assert asked.add(path).questions == [made]
    assert finals(asked) == {renamed: {1: True, 2: True}, made: {1: True}}
    assert asked.add(path).labels == 0


def test_another_projects_first_question_is_not_this_ones(asked, fresh, tmp_path):
    fresh.file.rename_question(None, "Fees")
    fresh.add(exported(asked, "jsonl", tmp_path))
    assert finals(fresh) == {"Fees": {}} | finals(asked)


@pytest.mark.parametrize("tool", TOOLS)
def test_a_deletion_is_one_questions(asked, fresh, add, tool):
    record, spans = spans_of(asked, tool)
    del spans[0]
    for project in (asked, fresh):
        add(project, record)
        assert finals(project) == {"Law": {}, TERM: {1: True, 2: True}}


def test_a_second_span_that_doccano_may_have_dropped_keeps_its_label(asked, add):
    record, spans = spans_of(asked, "doccano")
    del spans[1]
    (doubt,) = add(asked, record).doubtful
    assert "does not allow overlapping" in doubt.reason
    assert finals(asked) == {"Law": {1: True}, TERM: {1: True, 2: True}}


@pytest.mark.parametrize("tool", TOOLS)
def test_a_span_that_was_renamed_in_a_tool_changes_its_question(asked, add, tool):
    record, spans = spans_of(asked, tool)
    rename_span(spans[2], "LAW")
    (doubt,) = add(asked, record).doubtful
    assert doubt.reason.startswith(f"for {TERM}, me's label of sentence 2 is cleared")
    assert finals(asked) == {"Law": {1: True, 2: True}, TERM: {1: True}}
    assert add(asked, record).labels == 0


def test_a_tools_own_span_name_stands_for_the_exported_question(asked, add):
    record, spans = spans_of(asked.question(TERM), "prodigy")
    spans.append(foreign((0, ""))["spans"][0])
    for span in spans:
        rename_span(span, "KEY")
    assert f"count for {TERM}" in add(asked, record).doubtful[0].reason
    assert finals(asked) == {"Law": {1: True}, TERM: {0: True, 1: True, 2: True}}


def test_a_name_typed_in_the_csv_wins_over_the_id(asked, tmp_path):
    path = exported(asked, "csv", tmp_path)
    path.write_bytes(path.read_bytes().replace(b",in,Law,", b",in,Courts,"))
    assert asked.add(path).questions == ["Courts"]
    assert finals(asked)["Courts"] == finals(asked)["Law"] == {1: True}


def test_an_export_without_questions_is_about_the_one_that_the_project_began_with(asked, add):
    label = {"start": 0, "end": 16, "label": "in", "annotator": "cy"}
    record = foreign((0, "SUMMARY")) | {"semisum": {"labels": [label]}}
    assert add(asked, record).labels == 1
    assert finals(asked)["Law"] == {0: True, 1: True}
    asked.file.delete_question(None)
    add(asked, record)
    assert finals(asked) == {TERM: {1: True, 2: True}, "Summary": {0: True}}


def test_several_span_names_become_questions(fresh, add):
    record = foreign((1, "LAW"), (1, "TERM"), (2, "term"))
    assert add(fresh, record).questions == ["LAW", "TERM"]
    assert finals(fresh) == {"LAW": {1: True}, "TERM": {1: True, 2: True}}
    rename(fresh, "TERM", "Length")
    assert add(fresh, record).labels == add(fresh, foreign((2, "TERM"))).labels == 0


def test_summary_beside_other_names_is_a_question_of_its_own(asked, add):
    assert add(asked, foreign((0, "SUMMARY"), (2, "LAW"))).questions == ["Summary"]
    assert finals(asked)["Law"] == {1: True, 2: True}


def test_spans_without_a_name_keep_the_first_question(fresh, add):
    record = foreign((1, "LAW"), (2, ""))
    add(fresh, record)
    assert finals(fresh) == {"Summary": {2: True}, "LAW": {1: True}}
    assert add(fresh, record).labels == 0


def test_files_that_are_added_together_share_their_span_names(fresh, tmp_path):
    ann = write_jsonl(tmp_path / "ann.jsonl", [foreign((2, "TERM"))])
    fresh.add(ann, write_jsonl(tmp_path / "cy.jsonl", [foreign((1, "LAW"), (0, "TERM"))]))
    assert finals(fresh) == {"TERM": {0: True, 2: True}, "LAW": {1: True}}


def test_a_label_studio_span_can_have_two_names(fresh, add):
    value = {"start": 17, "end": 34, "labels": ["A", "B"]}
    add(fresh, {"data": {"text": TEXT}, "annotations": [{"result": [{"value": value}]}]})
    assert finals(fresh) == {"A": {1: True}, "B": {1: True}}


def test_a_chosen_question_takes_a_files_only_one_or_else_the_unnamed(asked, fresh, add):
    add(fresh, json.loads(asked.question(TERM).export()), question="Length")
    assert finals(fresh) == {"Length": {1: True, 2: True}}
    add(asked, foreign((0, "law"), (2, "")), question="Fees")
    assert finals(asked) == {"Law": {0: True, 1: True}, TERM: {1: True, 2: True}, "Fees": {2: True}}
    (doubt,) = add(asked, json.loads(asked.export()), question="Other").doubtful
    assert "takes no label" in doubt.reason


def test_a_wrong_name_costs_only_its_own_labels(fresh, add):
    with pytest.raises(SemisumError, match="name is text"):
        add(fresh, foreign((0, "A")), question=" ")
    assert not fresh.documents()
    (doubt,) = add(fresh, foreign((0, "A"), (1, "B" * 61))).doubtful
    assert "left out" in doubt.reason and finals(fresh) == {"A": {0: True}}


def test_short_spans_count_only_if_they_name_a_question(asked, add):
    spans = [(17, 21, "PLACE"), (35, 37, "LAW"), (4, 7, "LAW")]
    record = foreign() | {"spans": [{"start": a, "end": b, "label": name} for a, b, name in spans]}
    assert not add(asked, record).questions
    assert finals(asked)["Law"] == {0: True, 1: True, 2: True}


def test_reading_in_full_is_for_the_questions_that_a_file_shows_work_on(asked, add):
    asked.question("Fees")
    record, _ = spans_of(asked, "prodigy")
    (doubt,) = add(asked, record, read_in_full=True).doubtful
    assert "no span for Fees" in doubt.reason
    law = {0: False, 1: True, 2: False}
    assert finals(asked) == {"Law": law, TERM: law | {2: True}, "Fees": {}}


def test_reading_in_full_for_one_question_leaves_the_others(asked, add):
    add(asked, foreign((1, "law")), read_in_full=True)
    assert finals(asked) == {"Law": {0: False, 1: True, 2: False}, TERM: {1: True, 2: True}}


def test_a_yes_or_no_in_prodigy_answers_one_question(fresh, add):
    tasks = [{"text": f"About {name}.", "label": name, "answer": "accept"} for name in "AB"]
    assert add(fresh, *tasks, read_in_full=True).labels == 2
    assert fresh.questions() == ["A", "B"]


def test_reading_in_full_speaks_for_no_other_annotator_and_settles_nothing(asked, fresh, add):
    asked.label("a", 1, False, "cy")
    asked.settle("a", 1, True)
    add(fresh, json.loads(asked.export()), read_in_full=True)
    assert fresh.labels()["annotator"].value_counts().to_dict() == {
        "me": 3,
        "cy": 3,
        "(settled)": 1,
    }
    assert set(fresh.question(TERM).labels()["annotator"]) == {"me"}
