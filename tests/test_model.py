import io
import json
import os
import pickle
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from semisum import Model, SemisumError
from semisum.core.workers import on_cluster
from semisum.formats.documents import cores, from_paths
from semisum.formats.documents.records import from_record
from semisum.learning import batches
from semisum.learning.methods import METHODS
from semisum.learning.selection import Length
from semisum.learning.summarizer import Settings, Summarizer
from semisum.project import demos, home
from semisum.text.terms import PAIR
from tests.conftest import answer_suggestions, corpus_of, write_jsonl
from tests.files import at, pdf
from tests.test_cli import run

LIKENESS = {
    "tmm": 0.5,  # its topics start at random, and so differ with the vocabulary
    # These go by how common each word is, which a model does not know of names.
    "significance": 0.97,
    "svm": 0.97,
}
OTHERS = [
    from_record("new", {"text": "Zorblax quenched the flurbs. We decided to pay £40. 工厂停产。"}),
    from_record(
        "talk", {"sentences": ["Hi.", "We agreed."], "speakers": ["A", "B"], "start": [0, 2]}
    ),
]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("labeled", [0, 6])
def test_a_model_scores_much_as_its_project_and_the_same_whatever_comes_with_a_document(
    method, labeled
):
    documents = [*demos.sample_documents(), OTHERS[1]]
    summarizer, settings = Summarizer(documents), Settings(method, "costs")
    answers = summarizer.corpus.references()
    answers[summarizer.corpus.bounds.document >= labeled] = -1
    model = Model.from_bytes(Model.train(Summarizer(documents), answers, settings, 3).to_bytes())
    expected, in_project = model.rank(documents), summarizer.rank(answers, settings)
    assert np.corrcoef(expected.fit.scores, in_project.fit.scores)[0, 1] > LIKENESS.get(
        method, 0.98
    )
    for batch in ([documents[7]], [OTHERS[0], *documents[::-8]]):
        ranking = model.rank(batch)
        assert np.isfinite(ranking.fit.scores).all()
        for id in (document.id for document in batch if document.id != "new"):
            assert ranking.scores(id) == pytest.approx(expected.scores(id), abs=1e-4)


@pytest.fixture
def model(samples, tmp_path):
    answer_suggestions(samples, 12)
    samples.summary_sentences = 2
    run("export", samples.path, "--format", "model", "--output", tmp_path / "a.model")
    return tmp_path / "a.model"


def test_the_command_applies_a_model(samples, model):
    output = run("summarize", home.bundled("sample_docs"), "--model", model, "--format", "jsonl")
    records = list(map(json.loads, output.stdout.splitlines()))
    assert [record["id"] for record in records] == samples.documents()
    ranking = Model.load(model).rank(corpus_of(samples).documents)
    for record in records:
        assert np.corrcoef(ranking.scores(record["id"]), samples.scores(record["id"]))[0, 1] > 0.9
        scores = ranking.scores(record["id"])[[s["index"] for s in record["sentences"]]]
        assert [s["score"] for s in record["sentences"]] == pytest.approx(scores, abs=1e-4)
        assert len(scores) == 2
    assert "--model" in run("summarize", model, "--jobs", 2).stderr


@pytest.mark.parametrize("method", ["two-view-cem", "svm", "similarity"])
def test_a_model_holds_no_wording_of_one_document(samples, method):
    private = ["Mrs Quillfeather is on 07700900123.", "Sell the council.", "欧阳修文来了。"] * 4
    common = "A zebra is a word. 欧洲。太阳。"
    samples.file.add(from_record(id, {"sentences": private}) for id in ("letter", "its copy"))
    samples.file.add(from_record(n, {"text": f"{common} {n * 30}."}) for n in ("sell ", "buy "))
    samples.method = method
    samples.label("letter", 0, True)
    samples.label("letter", 1, False)
    model = Model.from_bytes(samples.model().to_bytes())
    stems = model.vocabulary.stems
    assert "zebra" in stems and stems == sorted(stems)  # their order tells of no document
    assert not [s for s in stems if s.startswith(("quill", "0770", "修"))]
    known = [model.statistics[n] for n in model.statistics if n.endswith("codes") or n == "phrases"]
    codes = set(np.concatenate(known).tolist())
    assert max(abs(code) for code in codes if code < PAIR) < len(stems)
    assert stems.index("欧") * PAIR + stems.index("阳") not in codes
    assert stems.index("sell") * PAIR + stems.index("the") not in codes


@pytest.mark.parametrize(
    ("text", "ordinary"),
    [
        ("We wrote to Mrs Quillfeather about the boiler that she has had for 30 days.", "boiler"),
        ("Wir haben Frau Quillfeather wegen der Heizung geschrieben, vor 30 Tagen.", "heizung"),
    ],
)
def test_a_model_holds_no_name_address_or_long_number_that_documents_share(project, text, ordinary):
    contact = "QUILLFEATHER: jo.quillfeather@zorbmail.example, zorb.example/quill, 07700 900123."
    project.file.add(
        from_record(str(n), {"sentences": [text, contact, " ".join(map(str, range(n, 999, 7)))]})
        for n in range(3)
    )
    project.label("0", 0, True)
    stems = project.model().vocabulary.stems
    assert {ordinary, "30"} <= set(stems)
    assert not [s for s in stems if s.startswith(("quill", "jo", "zorb", "077", "900"))]


def test_one_document_makes_a_model_with_no_words(project):
    project.file.add(OTHERS[:1])
    project.label("new", 0, True)
    model = project.model()
    assert len(model.vocabulary.stems) == 1 and model.summarize("It rained.").sentences


class Trap:
    def __reduce__(self):
        return sys.exit, ("a file ran code",)


def test_a_wrong_model_file_is_refused_by_name_and_runs_nothing(model):
    whole, loaded = model.read_bytes(), Model.load(model)
    np.savez(pickled := io.BytesIO(), header=np.array([Trap()]))
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", "No model.")
    misfit = replace(loaded, parameters=loaded.parameters | {"dense": np.ones(7)}).to_bytes()
    flipped = whole[:9000] + b"\0" * 50 + whole[9050:]
    for data in (b"", pickle.dumps(Trap()), pickled.getvalue(), other.getvalue(), misfit, flipped):
        model.write_bytes(data)
        with pytest.raises(SemisumError, match=r"a\.model is damaged"):
            Model.load(model)


def test_a_newer_model_is_refused(samples, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("semisum.learning.model_file.FORMAT_VERSION", 99)
        samples.model().save(tmp_path / "a.model")
    with pytest.raises(SemisumError, match="newer semisum"):
        Model.load(tmp_path / "a.model")


def test_documents_are_read_only_as_far_as_they_are_needed(model, monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 30)
    endless = iter(lambda: OTHERS[0], None)
    assert next(batches.summarize(Model.load(model), endless, Length(1)))[1].document == "new"


@pytest.fixture
def corpus(tmp_path):
    """Seven batches."""
    texts = [document.texts() for document in demos.sample_documents()]
    count = 7 * batches.BATCH * len(texts) // sum(map(len, texts))
    records = ({"id": n, "sentences": [f"Item {n}.", *texts[n % 40][1:]]} for n in range(count))
    return write_jsonl(tmp_path / "many.jsonl", records)


def test_every_core_and_a_cluster_that_loses_a_worker_give_the_serial_output(
    model, corpus, cluster
):
    arguments = ["summarize", str(corpus), "--model", str(model), "--format", "jsonl"]
    serial = run(*arguments).stdout
    assert serial.count("\n") > 1000 and run(*arguments, "--jobs", 2).stdout == serial

    doomed = cluster.add_worker()
    command = ["semisum", *arguments, "--scheduler", cluster.address]
    client = cluster.start(*command, stdout=subprocess.PIPE)
    first = client.stdout.readline()
    # It is the only worker so far, so it holds the model and the batches under way.
    doomed.kill()
    cluster.add_worker()
    assert (first + client.stdout.read()).decode() == serial and client.wait() == 0


def test_workers_read_the_files_too(model, cluster, tmp_path):
    folder = tmp_path / "files"
    folder.mkdir()
    for number in range(30):
        lines = [at(72, 700 - 14 * n, f"Pier {number} has {n} new lamps.") for n in range(5)]
        (folder / f"{number}.pdf").write_bytes(pdf(lines))
    (folder / "1.pdf").write_bytes(b"No PDF.")
    (folder / "2.txt").write_bytes("Der Kai wird größer. Die Gebühr steigt.".encode("cp1252"))
    (folder / "3.csv").write_text("id,text\nfirst,The wall is mended. The boats are back.\n")
    arguments = ["summarize", folder, "--model", model, "--format", "jsonl"]
    serial = run(*arguments)
    assert serial.stdout.count("\n") == 31 and "Skipped 1.pdf" in serial.stderr
    cluster.add_worker()
    for option in (["--jobs", 2], ["--scheduler", cluster.address]):
        spread = run(*arguments, *option)
        assert (spread.stdout, spread.stderr) == (serial.stdout, serial.stderr)

    def where(file):
        return [os.getpid()]

    with on_cluster(cluster.address) as workers:
        (first,), *_ = cores.read_each(from_paths([folder]), where, (".pdf",), workers)
    assert first != os.getpid()
