import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import semisum
from semisum import Project, SemisumError, Sentence
from semisum.learning.methods import METHODS
from semisum.project import demos, home
from tests.conftest import answer_suggestions, corpus_of, labeled, write_jsonl


def all_scores(project):
    return np.concatenate([project.scores(document) for document in project.documents()])


@pytest.mark.parametrize("method", METHODS)
def test_the_same_labels_give_the_same_scores_in_any_order(samples, tmp_path, method):
    samples.method = method
    answer_suggestions(samples, 24)
    with Project(tmp_path / "other.semisum") as other:
        other.file.add(demos.sample_documents())
        other.method = method
        for document, index, label in labeled(samples)[::-1]:
            other.label(document, index, not label)
            other.label(document, index, label)
    with Project(tmp_path / "other.semisum") as reopened:
        assert np.array_equal(all_scores(reopened), all_scores(samples))


def test_references_change_no_score(samples, tmp_path):
    with Project(tmp_path / "plain.semisum") as plain:
        plain.add(home.bundled("sample_docs"))
        assert np.array_equal(all_scores(plain), all_scores(samples))
    assert samples.labels().empty


def test_any_run_of_labels_and_undos_matches_a_stack_of_snapshots(samples):
    rng, document, stack = random.Random(0), samples.documents()[0], [{}]
    for step in range(150):
        index, value = rng.randrange(4), rng.choice([True, False, None, "skip", "undo", "undo"])
        if value == "undo":
            with Project(samples.path) as restarted:
                restarted.undo()
            stack = stack[:-1] or stack
        else:
            if value == "skip":
                samples.skip(document, index)
            else:
                samples.label(document, index, value)
            if value is not stack[-1].get(index):  # what changes nothing is no step
                stack.append(stack[-1] | {index: value})
        expected = {i: v for i, v in stack[-1].items() if isinstance(v, bool)}
        assert {i: v for _, i, v in labeled(samples)} == expected, step


def test_the_rest_is_out_keeps_labels_and_is_one_undo(samples):
    document = samples.documents()[0]
    samples.label(document, 2, True)
    samples.leave_rest_out(document)
    assert samples.labels()["label"].tolist() == [True] + [False] * (
        len(samples.sentences(document)) - 1
    )
    samples.undo()
    assert labeled(samples) == [(document, 2, True)]


def test_an_action_that_arrives_twice_counts_once(samples):
    document = samples.documents()[0]
    samples.label(document, 0, True, key="first")
    samples.label(document, 0, False, key="second")
    samples.label(document, 0, True, key="first")
    assert labeled(samples) == [(document, 0, False)]


def test_annotators_keep_their_own_labels_and_the_majority_trains(samples):
    document, before = samples.documents()[0], all_scores(samples)
    samples.label(document, 0, True, annotator="a")
    samples.label(document, 0, False, annotator="b")
    assert samples.labels()["annotator"].tolist() == ["a", "b"]
    assert np.array_equal(all_scores(samples), before)
    samples.label(document, 0, True, annotator="c")
    assert samples.scores(document)[0] > before[0]


@pytest.mark.parametrize(
    "call", [("nowhere", 0, True), (None, -1, True), (None, 99, True), (None, 0, "no")]
)
def test_a_bad_label_is_refused(samples, call):
    with pytest.raises(SemisumError):
        samples.label(call[0] or samples.documents()[0], *call[1:])
    assert samples.labels().empty


def test_adding_again_keeps_labels_and_text(project, tmp_path):
    file = tmp_path / "a.txt"
    file.write_text("Sales fell. Costs rose.")
    project.add(file)
    project.label("a.txt", 1, True)
    assert "added before" in project.add(file).skipped[0].reason
    file.write_text("A new start. Sales fell. Costs rose.")
    assert "different text" in project.add(file).skipped[0].reason
    project.add(write_jsonl(tmp_path / "b.jsonl", [{"id": "b", "text": "More."}]))
    assert project.labels()["text"].tolist() == ["Costs rose."]
    assert len(project.scores("b")) == 1


def test_suggestions_spread_over_documents_and_never_repeat(project, tmp_path):
    records = [{"id": n, "sentences": [f"Point {i}." for i in range(n)]} for n in range(1, 9)]
    project.add(write_jsonl(tmp_path / "a.jsonl", records))
    assert {s.document for s in project.suggest(9, documents=["7"])} == {"7"}
    asked = []
    while batch := project.suggest(3):
        asked += batch
        for s in batch:
            project.label(s.document, s.index, True) if s.index else project.skip(s.document, 0)
    assert len(asked) == len(set(asked)) == 36
    assert len({s.document for s in asked[:18]}) == 6  # two are kept for checks, and come last


def test_a_summary_holds_the_users_picks_and_nothing_left_out(samples):
    before = samples.summarize(3)[0]
    worst = int(samples.scores(before.document).argmin())
    samples.label(before.document, worst, True)
    samples.label(before.document, before.sentences[0].index, False)
    after = samples.summarize(3)[0].sentences
    assert [s.index for s in after if s.picked] == [worst]
    assert before.sentences[0] not in after
    assert len(after) == 3 and after == sorted(after, key=lambda s: s.index)


def test_a_near_duplicate_gives_way_and_a_copy_is_never_chosen(project, tmp_path):
    sentences = [
        "The council approved the harbour budget on Monday.",
        "On Monday the council finally approved its harbour budget.",
        "The council approved the harbour  budget on Monday.",
        "It rained.",
    ]
    project.add(write_jsonl(tmp_path / "a.jsonl", [{"id": "a", "sentences": sentences}]))
    assert project.scores("a").argmin() == 3
    assert project.summarize(2)[0].sentences[-1].index == 3
    project.label("a", 0, True)
    chosen = [[s.index for s in project.summarize(count)[0].sentences] for count in (2, 4)]
    assert chosen == [[0, 3], [0, 1, 3]]


def test_the_description_is_saved_and_explained(samples):
    samples.description = "marmalades"
    with Project(samples.path) as reopened:
        sentence = next(s for s in reopened.sentences("marmalade.txt") if "marmalade" in s.text)
        assert (
            reopened.explain(sentence.document, sentence.index)[0].name
            == "Matches your description"
        )


def test_summarize_without_a_project(samples):
    text = samples.text(samples.documents()[0])
    summary = semisum.summarize(text, sentences=2)
    assert [text[s.start : s.end] for s in summary.sentences] == summary.text.split("\n")
    assert len(summary.sentences) == 2
    assert 20 < len(semisum.summarize(text, words=60).text.split()) <= 60
    assert semisum.summarize(" ").sentences == []
    with pytest.raises(SemisumError, match="1 or more"):
        semisum.summarize(text, sentences=0)


def test_an_empty_project_gives_empty_results(project):
    assert (project.suggest(), project.summarize(), project.curves()) == ([], [], None)


def test_writers_at_once_lose_nothing(samples):
    def work(document):
        with Project(samples.path) as own:
            for index in range(15):
                (own if index % 2 else samples).label(document, index, True)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, samples.documents()[:4]))
    assert len(samples.labels()) == 60


def test_the_one_file_holds_every_label_even_while_open(samples, tmp_path):
    samples.label(samples.documents()[0], 0, True)
    (tmp_path / "copy.semisum").write_bytes(samples.path.read_bytes())
    with Project(tmp_path / "copy.semisum") as copy:
        assert labeled(copy) == labeled(samples)


def test_the_log_is_append_only(samples):
    samples.label(samples.documents()[0], 0, True)
    with closing(sqlite3.connect(samples.path)) as db:
        for statement in ("DELETE FROM labels", "UPDATE actions SET annotator = 'x'"):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                db.execute(statement)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, "not a semisum project"),
        ("CREATE TABLE other (x)", "not a semisum project"),
        (
            f"CREATE TABLE t (x); PRAGMA application_id = {int.from_bytes(b'smsm')};"
            "PRAGMA user_version = 99",
            "newer semisum",
        ),
    ],
)
def test_other_files_are_refused_and_left_untouched(tmp_path, script, message):
    path = tmp_path / "other.semisum"
    if script:
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)
    else:
        path.write_text("Some notes.\n" * 100)
    before = path.read_bytes()
    with pytest.raises(SemisumError, match=message):
        Project(path)
    assert path.read_bytes() == before


def test_a_deleted_project_takes_no_label(samples):
    document = samples.documents()[0]
    samples.path.unlink()
    with pytest.raises(SemisumError, match="moved or deleted"):
        samples.label(document, 0, True)


def test_a_file_of_format_version_1_opens_whole(tmp_path):
    saved = shutil.copy(Path(__file__).parent / "formats" / "version-1.semisum", tmp_path)
    with Project(saved) as project:
        assert labeled(project) == [
            ("a", 2, True),
            ("a", 0, False),
            ("b", 0, False),
            ("b", 1, False),
        ]
        assert project.labels()["annotator"].tolist() == ["me", "other", "me", "me"]
        assert project.sentences("a")[1] == Sentence("a", 1, "Costs rose 😀.", 12, 25, "B", 1.5)
        assert (corpus_of(project)["a"].title, corpus_of(project)["a"].reference) == (
            "Café",
            [1, 0, 0],
        )
        assert (project.method, project.description) == ("logistic", "routes")
        assert (project.summary_sentences, project.suggest()) == (2, [])


def test_a_file_name_is_no_address(tmp_path):
    Project(path := tmp_path / "a b?mode=ro#é%20.semisum").close()
    assert path.exists()
