import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from semisum import Model, Project, SemisumError
from semisum.core.labels import IN
from semisum.formats.documents.plain import from_text
from semisum.project import browsing, demos
from semisum.project.measuring import evidence_of
from semisum.project.tabulating import Answerer
from tests.conftest import labeled
from tests.test_cli import run

FORMATS = Path(__file__).parent / "formats"
LEASES = {
    "a": "The rent is £900 a month. It rained on Monday. Dogs are not allowed.",
    "b": "The garden faces south. The rent is £700 a month. We met at noon.",
    "c": "The roof is new. The walls are white. The keys are at the office.",
}


@pytest.fixture
def leases(project):
    project.file.add(from_text(id, text) for id, text in LEASES.items())
    project.description = "rent"
    project.question("Pets").description = "dogs"
    return project


def test_a_question_is_made_once_under_any_spelling(project):
    assert project.questions() == ["Summary"]
    project.question(" Governing  law ").description = "which law"
    assert project.question("GOVERNING LAW").description == "which law"
    assert (project.questions(), project.description) == (["Summary", "Governing law"], "")


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, None, 3, "a\x00b", "\ud800"])
def test_a_bad_name_is_refused(project, name):
    with pytest.raises(SemisumError, match="question's name"):
        project.question(name)
    assert project.questions() == ["Summary"]


def test_each_question_learns_as_a_project_of_its_own_would(samples, tmp_path):
    rng = random.Random(0)
    questions = [samples.question(name) for name in ("Summary", "Cost", "Weather")]
    alone = [Project(tmp_path / f"{n}.semisum") for n in range(3)]
    for question, project, description in zip(questions, alone, ["", "cost", ""], strict=True):
        project.file.add(demos.sample_documents())
        question.description = project.description = description
    for _ in range(40):
        number = rng.randrange(3)
        (s,) = questions[number].suggest(1)
        assert alone[number].suggest(1) == [s]
        value = rng.choice([True, False, "undo"])
        for each in (questions[number], alone[number]):
            each.undo() if value == "undo" else each.label(s.document, s.index, value)
    with Project(samples.path) as reopened:
        for question, project in zip(questions, alone, strict=True):
            same = reopened.question(question.name)
            assert labeled(same) == labeled(project) and same.summarize() == project.summarize()
            assert [s.labels for s in same.sessions()] == [s.labels for s in project.sessions()]
            project.close()


def test_labels_follow_a_rename_and_a_new_namesake_inherits_none(leases):
    pets = leases.question("Pets")
    pets.label("a", 2, True)
    with pytest.raises(SemisumError, match="already a question"):
        pets.rename("summary")
    pets.rename("Animals")
    assert (pets.name, labeled(leases.question("animals"))) == ("Animals", [("a", 2, True)])
    pets.delete()
    assert labeled(leases.question("Animals")) == []
    with pytest.raises(SemisumError, match="has been deleted"):
        pets.label("a", 0, True)


def test_the_next_question_becomes_the_first_and_the_last_one_stays(leases):
    leases.question("Pets").label("a", 2, True)
    leases.question("Summary").delete()
    assert (leases.description, labeled(leases)) == ("dogs", [("a", 2, True)])
    with pytest.raises(SemisumError, match="keeps one question"):
        leases.question("Pets").delete()


def test_a_deleted_question_takes_its_labels_out_of_the_file_and_no_others(leases):
    pets = leases.question("Pets")
    pets.label("a", 2, True)
    pets.label("a", 1, False)
    pets.undo()
    leases.label("a", 0, True)
    leases.question("Summary").delete()
    leases.question("Rent").label("b", 0, True)
    with Project(leases.path) as elsewhere:
        assert labeled(elsewhere) == [("a", 2, True)]
        pets.delete()
        assert labeled(elsewhere) == [("b", 0, True)]
    with closing(sqlite3.connect(leases.path)) as db:
        assert db.execute("SELECT document, answer FROM labels").fetchall() == [("b", "in")]


def test_a_backup_copied_over_the_project_brings_a_deleted_question_back(leases, tmp_path):
    leases.question("Pets").label("a", 2, True)
    leases.backup(tmp_path / "backup")
    leases.question("Pets").delete()
    assert leases.questions() == ["Summary"]
    shutil.copy(tmp_path / "backup", leases.path)
    assert labeled(leases.question("Pets")) == [("a", 2, True)]


def test_a_join_minds_the_labels_of_every_question(leases):
    pets = leases.question("Pets")
    pets.label("a", 1, False)
    pets.label("a", 2, True)
    with pytest.raises(SemisumError, match="one a no"):
        leases.join("a", 1)
    leases.label("a", 0, True)
    leases.join("a", 0)  # in for one question and out for the other
    assert (labeled(leases), labeled(pets)) == ([("a", 0, True)], [("a", 0, False), ("a", 1, True)])
    pets.undo()
    assert len(leases.sentences("a")) == 3


def test_checks_teams_and_settlements_are_each_questions_own(samples):
    cost = samples.question("Cost")
    checked = cost.next_check()
    cost.check(checked, [1])
    samples.label(checked, 0, True, "Ann")
    samples.label(checked, 0, False, "Bo")
    assert (samples.checks(), cost.checks()) == ({}, {checked: [1]})
    assert (len(samples.disagreements()), cost.disagreements()) == (1, [])
    assert (samples.quality().documents, cost.quality().documents) == (0, 1)
    samples.rename_annotator("me", "Cy")
    assert cost.checks("Cy") == {checked: [1]}


def test_questions_share_their_features_and_keep_their_fits(leases):
    def fits():
        return [each.ranking().scoped for each in leases.file.snapshot().of_each()]

    rent, pets = fits()
    leases.label("a", 0, True)
    assert fits()[0] is not rent and fits()[1] is pets
    first, second = leases.file.snapshot().of_each()
    assert first.summarizer is second.summarizer


def test_one_questions_kinds_of_text_do_not_reach_another(project, tmp_path):
    (path := tmp_path / "a.md").write_text("It rained.\n\n|Item|Cost|\n|-|-|\n|Roof|400|\n|Tap|9|")
    project.add(path)
    project.question("Prices").label("a.md", 2, True)
    assert [len(q.summarize(9)[0].sentences) for q in (project, project.question("Prices"))] == [
        1,
        4,
    ]


def test_the_table_has_a_column_a_question_and_empty_cells(leases):
    pets = leases.question("Pets")
    pets.label("a", 2, True)
    for id, index in [("a", 0), ("a", 1), *((id, n) for id in "bc" for n in range(3))]:
        pets.label(id, index, False)
    table = leases.table()
    assert (list(table.index), list(table.columns)) == (list(LEASES), ["Summary", "Pets"])
    assert table["Pets"].tolist() == ["Dogs are not allowed.", "", ""]
    assert "£700" in table.loc["b", "Summary"]
    assert leases.table(3).loc["c", "Summary"].count("\n\n") == 2


def test_only_the_table_of_a_described_question_is_automatic_until_a_number_is_chosen(leases):
    def is_automatic():
        return leases.file.snapshot().shown_length.is_automatic

    assert is_automatic() and {len(s.sentences) for s in leases.summarize()} == {3}
    leases.summary_sentences = 3
    assert not is_automatic()
    leases.automatic = True
    assert is_automatic()
    leases.method = "lead"
    assert not is_automatic() and len(leases.summarize("auto")) == 3
    for name, value in [("summary_sentences", "auto"), ("automatic", "yes"), ("reach", 4)]:
        with pytest.raises(SemisumError):
            setattr(leases, name, value)


@pytest.mark.parametrize("automatic", [True, False])
def test_a_search_finds_just_the_rows_whose_cells_have_the_words(samples, automatic):
    samples.description = "what things cost"
    samples.automatic = automatic
    answerer = Answerer(samples.file.snapshot())
    documents = answerer.snapshot.corpus.documents
    shown = {d: f"{d.id} {d.title} {answerer.summary(d).text}".casefold() for d in documents}
    for words in (["cost"], ["will", "£"], ["of the", "00"]):
        expected = [d for d in documents if all(word in shown[d] for word in words)]
        assert browsing.with_words(documents, [answerer], words) == expected
    assert 0 < len(browsing.with_words(documents, [answerer], ["cost"])) < len(documents)


def test_the_slider_trades_reading_against_missing(samples):
    samples.description = "what things cost"
    taken = []
    for samples.reach in (-3, 0, 3):
        taken.append(
            {(s.document, s.index) for x in samples.summarize("auto") for s in x.sentences}
        )
    assert taken[0] < taken[1] < taken[2]


def test_the_report_counts_labels_and_gives_the_quality_on_checks(samples, tmp_path):
    checked = samples.next_check()
    (summary,) = samples.summarize(documents=checked)
    taken = [s.index for s in summary.sentences]
    samples.check(checked, [*taken[:2], *sorted(set(range(9)) - set(taken))[:2]])
    samples.question("Cost").label(checked, 0, True)
    samples.save_table(tmp_path / "a.html")
    report = (tmp_path / "a.html").read_text("utf-8")
    assert "it found 2 of 4 (50%)" in report and "they picked 2 of 3 (67%)" in report
    assert "2 questions, asked of 40 documents" in report and report.count("not been measured") == 1
    assert ">1 label<" in report


def test_the_command_writes_the_same_table_from_a_project_and_from_its_models(leases, tmp_path):
    def cells(*arguments):
        run("table", *arguments, "--output", tmp_path / "a.xlsx")
        rows = openpyxl.load_workbook(tmp_path / "a.xlsx").worksheets[0].values
        return [list(row[1:3]) for row in rows]

    expected = leases.table().replace("", "Nothing found")
    assert cells(leases.path) == [["Summary", "Pets"], *expected.values.tolist()]
    assert cells(leases.path, "--question", "pets")[0][0] == "Pets"
    run("export", leases.path, "--format", "model", "--output", model := tmp_path / "a.model")
    assert cells(leases.path, "--model", model, "--sentences", "1") == cells(
        leases.path, "--sentences", "1"
    )


def test_a_model_file_and_the_commands_know_questions(leases, tmp_path):
    leases.model().save(model := tmp_path / "a.model", leases.question("Pets").model())
    assert [m.question for m in Model.load_all(model)] == ["Summary", "Pets"]
    with pytest.raises(SemisumError, match="has Summary, Pets"):
        Model.load(model, "Law")
    (new := tmp_path / "new.txt").write_text("Dogs may stay. It is sunny. The rent is due.")
    one = "--sentences", "1"
    assert run("summarize", new, "--model", model, *one).stdout == "The rent is due.\n"
    assert run("summarize", new, "--model", model, "--question", "pets", *one).stdout.startswith(
        "Dogs"
    )
    pets = "--question", "Pets", "--document", "a"
    assert run("summarize", leases.path, *pets, *one).stdout == "Dogs are not allowed.\n"


def test_the_aclsum_demo_measures_each_question_on_its_own_references(project):
    demos.DEMOS["aclsum"].fill(project.file)
    assert project.questions() == ["Challenge", "Approach", "Outcome"]
    snapshot = project.file.snapshot().named("Outcome")
    expected = np.concatenate([d.reference for d in demos.CORPORA["aclsum-outcome"].documents()])
    assert np.array_equal(evidence_of(snapshot).references, expected == IN)
    assert not any(document.aspects for document in snapshot.summarizer.features.corpus.documents)
    assert project.question("Outcome").curves().against == "references"
    assert project.question("Mine").curves() is None


def test_files_of_todays_formats_open_whole(tmp_path):
    with Project(shutil.copy(FORMATS / "version-5.semisum", tmp_path)) as project:
        pets = project.question("Pets 🐕")
        assert project.questions() == ["Rent", "Pets 🐕"]
        assert (labeled(project), labeled(pets)) == ([("a", 0, True)], [("a", 0, False)])
        assert (project.description, pets.reach, pets.automatic) == ("rent", 2, True)
        assert pets.checks() == {"c": []}
    with Project(shutil.copy(FORMATS / "version-6.semisum", tmp_path)) as project:
        answers = project.labels(checks=True)[["document", "index", "label", "annotator"]]
        assert answers.values.tolist() == [["a", 0, True, "me"], ["b", 1, False, "(spot check) bo"]]
    with Project(shutil.copy(FORMATS / "version-7.semisum", tmp_path)) as project:
        assert (project.questions(), labeled(project)) == (["Pets"], [("a", 1, True)])
    rent, pets = Model.load_all(FORMATS / "version-3-two-questions.model")
    assert (rent.question, rent.labels, pets.reach, pets.automatic) == ("Rent", 1, 2, True)
    assert pets.summarize("The rent is due. Dogs may stay.", 1).text == "Dogs may stay."
