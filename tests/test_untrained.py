"""Each method that needs no labels, against its paper's equation written out the slow way."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.stats import zscore

from semisum import SemisumError, summarize
from semisum.formats.documents.records import from_record
from semisum.learning.features import generative
from semisum.learning.summarizer import Settings, Summarizer
from semisum.text import wordnet

WORDS = ["pump", "valv", "leak", "crew", "dial", "tank", "seal", "fan", "belt", "bolt", "oil"]
RNG = np.random.default_rng(3)
TEXTS = [
    [list(RNG.choice(WORDS[first : first + 8], RNG.integers(2, 7))) for _ in range(6)]
    for first in (0, 2, 3)
]
FIRST, EVERY = TEXTS[0], [sentence for text in TEXTS for sentence in text]
COUNTS = np.array([[sentence.count(word) for word in WORDS] for sentence in EVERY], dtype=float)
TF_IDF = COUNTS[:6] * (np.log(19 / (1 + (COUNTS > 0).sum(axis=0))) + 1)
UNIT = TF_IDF / np.linalg.norm(TF_IDF, axis=1, keepdims=True)
RELEVANCE = UNIT @ TF_IDF.sum(axis=0) / np.linalg.norm(TF_IDF.sum(axis=0))
CORPUS_MODEL = COUNTS.sum(axis=0) / COUNTS.sum()


def summarizer(texts=TEXTS):
    records = ({"sentences": [" ".join(words) for words in text]} for text in texts)
    return Summarizer(from_record(str(n), record) for n, record in enumerate(records))


def scores(method, description="", texts=TEXTS):
    return summarizer(texts).rank(None, Settings(method, description)).fit.scores[: len(texts[0])]


def order(values):
    return np.argsort(-values).tolist()


def page_rank(links):
    np.fill_diagonal(links, 0)
    rank = np.ones(len(links))
    for _ in range(300):
        rank = 0.15 + 0.85 * sum(r * row / row.sum() for r, row in zip(rank, links, strict=True))
    return rank


def sim(query, damped):
    def part(word, sentence):
        holders = sum(any(word in s for s in text) for text in TEXTS)
        tf = sentence.count(word)
        if damped:
            tf /= tf + 6 * len(sentence) / sum(map(len, FIRST))
        return query[word] * tf * (1 - np.log(holders + 1) / np.log(4)) ** 2

    return np.array([sum(part(word, sentence) for word in query) for sentence in FIRST])


def test_lead_and_random():
    assert order(scores("lead")) == list(range(6))
    texts = [[[f"w{n}"], ["b"], ["c"]] for n in range(600)]
    winners = summarizer(texts).rank(None, Settings("random")).fit.scores.reshape(-1, 3).argmax(1)
    assert np.bincount(winners) == pytest.approx([200] * 3, abs=40)


@pytest.mark.parametrize("measure", ["sim1", "sim2"])
@pytest.mark.parametrize("rounds", [0, 1, 2])
def test_similarity(measure, rounds):
    query = Counter(["pump", "leak"])
    for _ in range(rounds):
        best = np.argsort(-sim(query, measure == "sim2"), kind="stable")[:3]
        query += Counter(w for w, n in Counter(w for i in best for w in FIRST[i]).items() if n > 1)
    found = scores(f"similarity:thesaurus=none:measure={measure}:rounds={rounds}", "pumps, leaks")
    assert found.any() and found == pytest.approx(sim(query, measure == "sim2"))


def test_the_generic_query_is_the_most_frequent_words():
    assert scores("similarity:thesaurus=none:rounds=0") == pytest.approx(sim(Counter(WORDS), True))


CARS = [[["automobile"], ["wheel"], ["rain"]], [["car", "wheel"], ["car", "wheel"]], [["sun"]]]


@pytest.mark.skipif(not wordnet.folder(), reason="WordNet is not installed")
def test_wordnet_adds_synonyms():
    assert (scores("similarity:rounds=0", "cars", CARS) > 0).tolist() == [True, False, False]


def test_without_wordnet_the_corpus_adds_its_nearest_terms(monkeypatch, tmp_path):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    assert (scores("similarity:rounds=0", "cars", CARS) > 0).tolist() == [False, True, False]
    with pytest.raises(SemisumError, match="WNSEARCHDIR"):
        scores("similarity:thesaurus=wordnet")


def test_similarity_ranks_a_single_text():
    text = "It rained. The pump leaked and the pump stopped. We ate."
    assert summarize(text, 1, method="similarity").sentences[0].index == 1


def test_vsm():
    assert scores("vsm") == pytest.approx(RELEVANCE)


def test_lsa():
    chosen = []
    for topic in np.abs(np.linalg.svd(TF_IDF.T)[2]):
        chosen.append(next(i for i in order(topic) if i not in chosen))
    assert order(scores("lsa")) == chosen


def test_mmr():
    chosen = []
    while rest := [i for i in range(6) if i not in chosen]:
        overlap = [max((UNIT[i] @ UNIT[j] for j in chosen), default=0) for i in rest]
        chosen.append(rest[np.argmax(0.7 * RELEVANCE[rest] - 0.3 * np.array(overlap))])
    assert order(scores("mmr")) == chosen != order(RELEVANCE)


def test_significance():
    words = Counter(word for sentence in EVERY for word in sentence)
    pairs = Counter(pair for sentence in EVERY for pair in pairwise(["^", *sentence]))
    contexts = Counter(before for before, _ in pairs.elements())
    own = Counter(word for sentence in FIRST for word in sentence)

    def probability(a, b):
        return (words[b] / words.total() + (pairs[a, b] - 1) / max(1, contexts[a] - 1)) / 2

    information = [np.mean([own[w] * np.log(words.total() / words[w]) for w in s]) for s in FIRST]
    fluency = [np.mean([np.log(probability(*p)) for p in pairwise(["^", *s])]) for s in FIRST]
    assert scores("significance") == pytest.approx(zscore(information) + zscore(fluency))


def test_lm_with_the_likeliest_weight():
    def log_likelihoods(weight):
        models = weight * COUNTS / COUNTS.sum(axis=1, keepdims=True) + (1 - weight) * CORPUS_MODEL
        documents = np.repeat(COUNTS.reshape(3, 6, -1).sum(axis=1), 6, axis=0)
        return (documents * np.log(models)).sum(axis=1)

    weight = minimize_scalar(lambda w: -log_likelihoods(w).sum(), bounds=(0, 0.99)).x
    expected = (log_likelihoods(weight) - log_likelihoods(0))[:6] / COUNTS[:6].sum()
    assert scores("lm") == pytest.approx(expected, abs=2e-3)


def test_tmm():
    features = summarizer().features
    topics = generative.fit_topics(features.content)[features.terms.find(WORDS)]
    weights = np.full((6, 3), 1 / 3)
    for _ in range(5):
        joint = weights[:, None, :] * topics
        weights = np.einsum("sw,swk->sk", COUNTS[:6], joint / joint.sum(axis=2, keepdims=True))
        weights /= weights.sum(axis=1, keepdims=True)
    model = 0.99 * weights @ topics.T + 0.01 * CORPUS_MODEL
    expected = np.log(model / CORPUS_MODEL) @ COUNTS[:6].sum(axis=0) / COUNTS[:6].sum()
    assert topics.sum(axis=0) == pytest.approx(1)
    assert scores("tmm") == pytest.approx(expected, abs=1e-5)


def test_folding_in_finds_a_sentences_topics():
    topics = np.array([[0.5, 0], [0.5, 0], [0, 1]])
    weights = generative.fold_in(sparse.csr_array([[2.0, 1, 1]]), topics)
    assert weights[0] == pytest.approx([0.75, 0.25])


def test_lexrank():
    assert scores("lexrank") == pytest.approx(page_rank(1.0 * (UNIT @ UNIT.T > 0.1)))


def test_textrank():
    sets = list(map(set, FIRST))
    size = [np.log(max(2, len(words))) for words in sets]
    links = np.array([[len(a & b) for a in sets] for b in sets]) / np.add.outer(size, size)
    assert scores("textrank") == pytest.approx(page_rank(links))


@pytest.mark.parametrize("method", ["lsa", "mmr"])
def test_a_long_document_is_ranked_in_parts_that_take_turns(method, monkeypatch):
    monkeypatch.setattr("semisum.learning.features.content.MAX_PART", 6)
    assert sorted(i // 6 for i in order(scores(method, texts=[EVERY]))[:3]) == [0, 1, 2]
