"""Only the body is learned from, until a sentence of another kind is wanted."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from semisum import Model, Project
from semisum.learning.methods import METHODS
from semisum.project import demos
from tests.conftest import corpus_of, labeled

SAMPLES = list(demos.sample_documents())[:8]


def add(project, folder, with_tables=True):
    folder.mkdir()
    for number, document in enumerate(SAMPLES):
        table = f"|Item|Price|\n|-|-|\n|Zinc roof|£{number}00|\n|Oak gate|£{number}5|\n\n"
        opening = table + "Table 1: What it costs.\n\n" if with_tables else ""
        (folder / f"{number}.md").write_text(opening + " ".join(document.texts()), encoding="utf-8")
    project.add(folder)
    return project


@pytest.fixture
def priced(project, tmp_path):
    return add(project, tmp_path / "priced")


def kinds(sentences):
    return {sentence.kind for sentence in sentences}


@pytest.mark.parametrize("method", [name for name in METHODS if name != "random"])
def test_what_is_set_aside_changes_nothing(priced, tmp_path, method):
    with Project(tmp_path / "bare.semisum") as bare:
        add(bare, tmp_path / "bare", with_tables=False)
        priced.label("0.md", 1, False)
        for project, first in ((priced, 4), (bare, 0)):
            project.method = method
            project.label("1.md", first + 2, True)
            project.leave_rest_out("1.md")
        scores = priced.scores("2.md")
        assert (
            scores[4:] == pytest.approx(bare.scores("2.md")) and scores[:4].max() < scores[4:].min()
        )
        assert [s.text for s in priced.suggest(9)] == [s.text for s in bare.suggest(9)]
        assert list(map(str, priced.summarize(ratio=0.2))) == list(
            map(str, bare.summarize(ratio=0.2))
        )
        assert len(priced.labels()) == len(bare.labels()) + 1


def test_a_kind_takes_part_while_one_of_it_is_in(priced):
    assert kinds(priced.suggest(1000)) == {"body"} and not priced.chances("3.md")[:4].any()
    assert [reason.name for reason in priced.explain("3.md", 1)] == [
        "Its kind of text is set aside"
    ]
    row = priced.find("zinc roof")[0]
    assert kinds(priced.find(like=row, count=3)) == {"table"}
    for id in ("0.md", "1.md"):
        priced.label(id, 1, True)
        priced.label(id, 6, False)
    assert kinds(priced.suggest(1000)) == {"body", "table"}
    assert str(priced.summarize(1, documents="5.md")[0]) == "Zinc roof | £500"
    model = Model.from_bytes(priced.model().to_bytes())
    assert model.rank([corpus_of(priced)["5.md"]]).scores("5.md").argmax() == 1
    for _ in range(4):
        priced.undo()
    assert kinds(priced.suggest(1000)) == {"body"}


def test_meaning_finds_what_is_set_aside(priced, with_meaning):
    priced.encoder = "auto"
    assert priced.find("metal roofing")[0].text.startswith("Zinc roof")


def test_a_document_with_no_body_is_summarized_from_what_it_has(priced, tmp_path):
    (tmp_path / "t.md").write_text("|Item|Price|\n|-|-|\n|Slate|9|\n")
    priced.add(tmp_path / "t.md")
    assert kinds(priced.summarize(documents="t.md")[0].sentences) == {"table"}


def test_checks_are_measured_on_the_body(priced):
    for id in priced.documents()[:5]:
        priced.check(id, [4])
    assert priced.quality().lead.average_precision == 1
    assert np.isclose(priced.curves().lines["lead"].average_precision[0], 1)


def test_kinds_go_through_a_split_and_an_export(priced, tmp_path):
    priced.split("0.md", 1, priced.sentences("0.md")[1].start + 5)
    assert [s.kind for s in priced.sentences("0.md")[:6]] == [*["table"] * 4, "caption", "body"]
    (path := tmp_path / "all.jsonl").write_text(priced.export(), encoding="utf-8")
    with Project(tmp_path / "copy.semisum") as copy:
        copy.add(path)
        assert copy.sentences("0.md") == priced.sentences("0.md")


def test_a_project_of_format_version_4_opens_whole(tmp_path):
    with Project(
        shutil.copy(Path(__file__).parent / "formats/version-4.semisum", tmp_path)
    ) as project:
        assert [(s.kind, s.section, s.text) for s in project.sentences("a.md")] == [
            ("body", "Costs", "Fuel ran out."),
            ("table", "Costs", "Item | Price"),
            ("table", "Costs", "Roof | 400"),
        ]
        assert labeled(project) == [("a.md", 2, True)]
        assert [d.source for d in corpus_of(project).documents] == ["a.md", "t.csv"]
