"""What the encoder adds to a project, and what finding and chances do with and without it."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from semisum import Model, Project, SemisumError, SemisumWarning
from semisum.evaluation.simulation import ask_up_to, simulate, split
from semisum.formats.documents.plain import from_text
from semisum.learning.summarizer import Settings, Summarizer
from semisum.meaning import encoder, names, vectors
from semisum.project import demos, home
from tests.conftest import answer_suggestions, reveal
from tests.test_cli import run
from tests.test_methods import CORPORA

pytestmark = pytest.mark.usefixtures("with_meaning")

LEASES = {
    "a": "The landlord lets the flat. Rent is £900 a month. The term shall expire on 31 May 2031. "
    "The tenant keeps no pets. Disputes go to the courts of New York.",
    "b": "The supplier delivers flour. This arrangement ends after five years. Invoices are due "
    "on receipt. The fee is $400. The laws of New\nYork govern all claims.",
    "c": "The painter supplies the brushes. Determination of colour is the client's. "
    "The price is £70. Either side may end the engagement in June. 工厂停产了。",
}


@pytest.fixture(params=["auto", None])
def leases(project, request):
    project.file.add(from_text(id, text) for id, text in LEASES.items())
    project.encoder = request.param and names.ENGLISH
    return project


meaning_only = pytest.mark.parametrize("leases", ["auto"], indirect=True)


def texts(sentences):
    return [" ".join(sentence.text.split()) for sentence in sentences]


def best(project, document):
    return project.sentences(document)[project.scores(document).argmax()].text


@meaning_only
@pytest.mark.parametrize(
    "wish", ["How long the contract lasts", "The agreement ends after two years."]
)
def test_a_description_finds_what_has_none_of_its_words(leases, wish):
    leases.description = wish
    assert "expire" in best(leases, "a") and "five years" in best(leases, "b")
    assert "Means what you describe" in [reason.name for reason in leases.explain("a", 2)[:3]]


def test_another_language_has_an_encoder_of_its_own(project):
    text = "Der Vermieter stellt die Möbel. Hunde sind nicht erlaubt. Die Miete beträgt 900 Euro."
    project.file.add([from_text("a", text)])
    assert texts(project.find("Haustiere", 1)) == ["Hunde sind nicht erlaubt."]


def test_a_heading_is_no_answer(project):
    text = f"{LEASES['a']} 12. Governing Law. This lease is construed under the laws of Ohio."
    project.file.add([from_text("a", text)])
    project.description = "which law governs"
    assert "Ohio" in best(project, "a")


def test_a_sign_works_as_a_description(leases):
    leases.description = "£"
    assert "£" in best(leases, "a") and "£" in best(leases, "c")


def test_labels_can_want_amounts_in_any_currency(samples):
    samples.encoder = None
    documents = samples.documents()
    for s in (s for id in documents[:15] for s in samples.sentences(id)):
        if "£" in s.text or s.index % 9 == 4:
            samples.label(s.document, s.index, "£" in s.text)
    samples.file.add([from_text("new", "Sales fell. It rained. It took ¥7 in all. We left at 7.")])
    effects = {reason.name: reason.effect for reason in samples.explain("new", 2)}
    assert effects["Has an amount of money"] > 1


def test_a_plain_summary_needs_no_encoder(samples, monkeypatch):
    monkeypatch.setattr(encoder, "load", None)
    assert samples.encoder == "auto" and samples.suggest() and samples.summarize()
    assert samples.model().settings.encoder is None
    samples.description, samples.method = "costs", "logistic"
    assert samples.summarize()


def test_the_setting_is_a_name_a_folder_or_none(project, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my/model").mkdir(parents=True)
    for given, saved in [(None, None), ("none", None), ("a/b", "a/b"), ("auto", "auto")]:
        project.encoder = given
        assert project.encoder == saved
    project.encoder = Path("my/model")
    assert project.encoder == str(tmp_path / "my" / "model")
    for wrong in ("", "minilm", "/no/such/folder", 3):
        with pytest.raises(SemisumError, match="An encoder is"):
            project.encoder = wrong


@meaning_only
def test_an_encoder_that_cannot_be_used_gives_the_scores_of_words(leases, tmp_path):
    leases.description, leases.encoder = "rent", None
    by_words = leases.scores("a")
    leases.encoder = tmp_path
    with pytest.warns(SemisumWarning, match="goes by words alone"):
        assert np.array_equal(leases.scores("a"), by_words)


@meaning_only
def test_vectors_follow_their_project_and_leave_with_their_document(leases, monkeypatch):
    leases.description = "rent"
    scores = leases.scores("a")
    folder = home.caches_of(leases.path).vectors

    def stored():
        return sum(len(np.load(path)["keys"]) for path in folder.iterdir())

    before = stored()
    with Project(leases.path) as again:
        assert np.array_equal(again.scores("a"), scores) and stored() == before
    leases.remove("a", "c")
    assert stored() == len(leases.sentences("b"))
    leases.close()
    home.rename(leases.path, "moved")
    assert not folder.exists() and leases.path.with_name("moved.semisum-vectors").is_dir()
    home.delete(leases.path.with_name("moved.semisum"))
    assert not list(leases.path.parent.glob("moved*"))


@pytest.mark.parametrize("corpus", CORPORA)
@pytest.mark.parametrize("description", ["", "costs, 水泵 £", "the", "?"])
def test_any_corpus_has_scores_reasons_and_suggestions(corpus, description):
    summarizer = Summarizer(from_text(str(n), text) for n, text in enumerate(CORPORA[corpus]))
    for given in ([], [1], [0], [1, 0, -2, 1]):
        answers = np.array([*given, *[-1] * 5][: summarizer.corpus.bounds.total], dtype=np.int8)
        ranking = summarizer.rank(answers, Settings(description=description, encoder=names.ENGLISH))
        assert np.isfinite(ranking.fit.scores).all()
        assert np.isfinite([reason.effect for reason in ranking.why(0) + ranking.learned()]).all()
        asked = [row for rows in ranking.suggest(ranking.corpus.everything()) for row in rows]
        assert sorted(asked) == np.flatnonzero(answers == -1).tolist()


@pytest.mark.parametrize("labels", [0, 100, 600])
def test_the_reasons_add_up_to_the_score(papers, labels):
    ranking = papers.rank(
        reveal(papers, labels), Settings(description="gains in %", encoder="auto")
    )
    rest = [ranking.fit.scores[r] - sum(why.effect for why in ranking.why(r)) for r in range(40)]
    assert np.ptp(rest) < 1e-3


def test_meaning_saves_labels(papers):
    def reached(encoder):
        settings = Settings(description="how well the method did", encoder=encoder)
        runs = (simulate(papers, settings, "suggested", [10], seed) for seed in range(3))
        return np.mean([next(run).average_precision for run in runs])

    assert reached("auto") > reached(None) + 0.02


def test_suggestions_find_what_one_sentence_in_two_hundred_says(papers):
    def wanted(document):
        return [int(bool(re.search(r"(?i)github|\bcode.* available", t))) for t in document.texts()]

    rare = Summarizer(replace(d, reference=wanted(d)) for d in papers.corpus.documents)
    assert rare.corpus.references().mean() < 1 / 200
    settings = Settings(description="a link to the source code", encoder="auto")
    (ranking,) = ask_up_to(rare, settings, "suggested", [12], rare.corpus.everything(), 0)
    assert np.count_nonzero(ranking.answers == 1) >= 3


def test_suggestions_come_a_few_to_a_document(samples):
    documents = [sentence.document for sentence in samples.suggest(60)]
    assert 1 < max(map(documents.count, documents)) <= 6


def test_chances_are_calibrated_and_keep_the_order_of_the_scores(papers):
    askable, evaluator = split(papers.corpus, 0)
    settings = Settings(description="the results that the paper reports", encoder="auto")
    (ranking,) = ask_up_to(papers, settings, "suggested", [50], askable, 0)
    chances = np.concatenate([ranking.chances(d.id) for d in papers.corpus.documents])
    chances, truth = chances[evaluator.rows], papers.corpus.references()[evaluator.rows]
    assert (np.diff(chances[ranking.fit.scores[evaluator.rows].argsort()]) >= 0).all()
    for low, high in ((0, 0.1), (0.1, 0.5), (0.5, 1)):
        band = (low < chances) & (chances <= high)
        assert truth[band].mean() == pytest.approx(chances[band].mean(), abs=0.15)


def test_a_document_can_have_no_likely_sentence_and_a_label_is_certain(samples):
    samples.description = "prices and costs"
    samples.file.add([from_text("walk", "We walked up the hill. The sun shone. Birds sang.")])
    for _ in range(8):
        for s in samples.suggest(3, documents=samples.documents()[:-1]):
            samples.label(s.document, s.index, "£" in s.text)
    highest = [samples.chances(id).max() for id in samples.documents() if "£" in samples.text(id)]
    assert samples.chances("walk").max() < 0.2 < np.median(highest)
    assert samples.chances(s.document)[s.index] == ("£" in s.text)
    before = samples.chances("walk")
    samples.method = "lead"
    assert np.array_equal(samples.chances("walk"), before)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("LAWS of new york", "The laws of New York govern all claims."),
        ("term", "The term shall expire on 31 May 2031."),
        ("$", "The fee is $400."),
        ("on receipt.", "Invoices are due on receipt."),
        ("停产", "工厂停产了。"),
        ("invoice", "Invoices are due on receipt."),
    ],
)
def test_the_very_words_come_first(leases, text, first):
    assert texts(leases.find(text))[0] == first


@meaning_only
def test_find_goes_by_meaning_and_by_example(leases):
    assert texts(leases.find("animals", count=1)) == ["The tenant keeps no pets."]
    assert texts(leases.find(like=leases.sentences("a")[4], count=1))[0].startswith("The laws")


def test_find_leaves_out_the_example_and_check_documents(samples):
    samples.encoder = None
    example = samples.find("water bill")[0]
    assert example not in samples.find(like=example, count=5000)
    assert not samples.find("zeppelin") and not samples.find(" ") and not samples.find("(.*")
    check = samples.next_check()
    assert check not in {s.document for s in samples.find("the", count=5000)}
    assert len(samples.find("the", count=7)) == 7 and samples.find("the", count=0) == []


@pytest.mark.parametrize("arguments", [{}, {"text": 3}, {"text": "x" * 501}, {"like": "rent"}])
def test_a_wrong_search_is_explained(project, arguments):
    with pytest.raises(SemisumError):
        project.find(**arguments)
    assert project.find("rent") == []


@meaning_only
def test_a_sentence_names_the_answers_that_it_is_like(leases):
    assert leases.resembles("b", 4) == []
    leases.label("a", 4, True)
    leases.label("a", 3, False)
    (example,) = leases.resembles("b", 4)
    assert (example.sentence, example.label) == (leases.sentences("a")[4], True)


def test_phrases_mean_something(papers):
    learned = papers.rank(reveal(papers, 100)).learned()
    phrases = {reason.name.lower().strip(" …") for reason in learned if reason.source != "feature"}
    assert "outperforms" in phrases
    assert not phrases & {"the", "of the", "we", "a", "b", "or", "1", "2018"}


def test_a_model_names_its_encoder_and_scores_each_document_alone(samples, tmp_path):
    samples.description = "money and deadlines"
    answer_suggestions(samples, 30)
    samples.model().save(tmp_path / "a.model")
    model = Model.load(tmp_path / "a.model")
    documents = list(demos.sample_documents())
    scores = model.rank(documents).fit.scores
    own = np.concatenate([samples.scores(document.id) for document in documents])
    assert model.settings.encoder == names.ENGLISH and np.corrcoef(scores, own)[0, 1] > 0.97
    alone = model.rank(documents[:1]).fit.scores
    assert alone == pytest.approx(scores[: len(alone)], abs=1e-4)
    with pytest.raises(SemisumError, match="has changed"):
        replace(model, encoder_checksum="other").summarize("It rained.")
    replace(model, settings=Settings(encoder=str(tmp_path))).save(tmp_path / "b.model")
    with pytest.raises(SemisumError, match=r"b\.model cannot be used\. The encoder"):
        Model.load(tmp_path / "b.model")


def test_the_command_takes_a_description(tmp_path):
    (file := tmp_path / "a.txt").write_text(LEASES["a"], encoding="utf-8")
    result = run("summarize", file, "--sentences", "1", "--about", "how long the contract lasts")
    assert (result.stdout.strip(), result.stderr) == ("The term shall expire on 31 May 2031.", "")
    refused = run("summarize", tmp_path / "a.semisum", "--about", "rent")
    assert "has its own description" in refused.stderr


def test_a_cluster_encodes_ahead_what_this_machine_would(samples, cluster, monkeypatch):
    samples.description = "fee"
    cluster.add_worker()
    done = run("encode", samples.path, "--scheduler", cluster.address)
    assert "sentences are read for meaning" in done.stderr
    english = encoder.load(names.ENGLISH)
    texts = samples.file.snapshot().corpus.texts()
    expected = english.encode(texts)
    monkeypatch.setattr(english, "encode", lambda *_: pytest.fail("A vector was not kept."))
    folder = home.caches_of(samples.path).vectors
    assert np.array_equal(vectors.vectors_of(texts, english, folder, 1, lambda *_: None), expected)


def test_a_project_on_words_has_nothing_to_encode(samples):
    samples.encoder = None
    assert "nothing to encode" in run("encode", samples.path).stderr
