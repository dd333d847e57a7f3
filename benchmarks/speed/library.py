"""Through the library."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, product

import numpy as np
from scipy import sparse
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.preprocessing import scale
from sklearn.semi_supervised import SelfTrainingClassifier

from benchmarks import with_sumy
from benchmarks.speed.bench import Bench, Row, seconds
from semisum import Project
from semisum.evaluation import comparison, papers
from semisum.evaluation.experiment import Trial
from semisum.evaluation.simulation import split
from semisum.formats.documents.plain import from_text
from semisum.labeling import acts
from semisum.learning.features import paper_sets
from semisum.learning.selection import Length
from semisum.learning.summarizer import Settings, Summarizer

SIZE = 100_000


def labeled_project(bench: Bench, sentences: int, labels: int, each: int | None = None) -> Project:
    project = Project(bench.folder / f"labeled-{sentences}-{labels}-{each}.semisum")
    project.file.add(bench.documents(sentences, each))
    corpus = project.file.snapshot().corpus
    truth = np.maximum(0, project.file.snapshot().corpus.references())
    rows = np.random.default_rng(0).permutation(len(truth))[:labels].tolist()
    found = ((corpus.sentence(row), int(truth[row])) for row in rows)
    entries = [acts.entry_for(corpus, s.document, s.index, label) for s, label in found]
    project.file.act("me", lambda annotator: acts.answer(annotator, entries))
    project.file.snapshot().ranking()
    return project


def one_more_label(project: Project) -> float:
    rows = iter(np.flatnonzero(project.file.snapshot().answers.training < 0)[::97])

    def work() -> np.ndarray:
        sentence = project.file.snapshot().corpus.sentence(next(rows))
        project.label(sentence.document, sentence.index, False)
        return project.file.snapshot().ranking().fit.scores

    return seconds(work, 7)


def tf_idf(texts: list[str]) -> sparse.csr_matrix:
    return TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True).fit_transform(texts)


def self_training(x: sparse.csr_matrix, answers: np.ndarray) -> float:
    peer = SelfTrainingClassifier(LogisticRegression())
    return seconds(lambda: peer.fit(x, answers.astype(int)).predict_proba(x))


def refit(bench: Bench) -> Iterator[Row]:
    x = tf_idf([text for document in bench.documents(SIZE) for text in document.texts()])
    for labels in (200, 20_000):
        with labeled_project(bench, SIZE, labels) as project:
            own = one_more_label(project)
            peer = self_training(x, project.file.snapshot().answers.training)
        work = f"One more label to all new scores; 100,000 sentences, {labels:,} labels"
        yield Row(work, own, "`SelfTrainingClassifier` on tf-idf", peer)


def import_and_reopen(bench: Bench) -> Iterator[Row]:
    folder = bench.texts(SIZE)
    numbers = count()

    def first_suggestion(name: object, *paths: object) -> Project:
        with Project(bench.folder / f"imported-{name}.semisum") as project:
            project.add(paths)
            project.suggest()
            return project

    imported = seconds(lambda: first_suggestion(next(numbers), folder))
    with Project(bench.folder / "imported-0.semisum") as project:
        texts = project.file.snapshot().corpus.texts()
    peer = seconds(lambda: TfidfVectorizer(ngram_range=(1, 2)).fit_transform(texts))
    yield Row("Raw text to the first suggestion", imported, "`TfidfVectorizer` with pairs", peer)
    reopened = seconds(partial(first_suggestion, 0), 5)
    yield Row("Reopening to the first suggestion", reopened, "Its import", imported)
    with Project(bench.folder / "imported-0.semisum") as project:
        project.suggest()
        for work, change in (("One more document", _add_one), ("A split", split_one)):
            own = seconds(partial(_suggest_after, change, project, count()), 5)
            yield Row(f"{work} to the next suggestion", own, "The first import", imported)


def _suggest_after(change: Callable, project: Project, numbers: Iterator[int]) -> None:
    change(project, project.documents()[next(numbers)])
    project.suggest()


def _add_one(project: Project, like: str) -> None:
    project.file.add([from_text(f"after {like}", project.text(like))])


def split_one(project: Project, document: str) -> None:
    longest = max(project.sentences(document), key=lambda s: len(s.text))
    project.split(document, longest.index, longest.start + longest.text.index(" ") + 1)


def methods(bench: Bench) -> Iterator[Row]:
    texts = [document.text for document in bench.documents(10_000)]

    def summarize(method: str) -> list:
        documents = (from_text(str(number), text) for number, text in enumerate(texts))
        return Summarizer(documents).rank(None, Settings(method)).summaries(Length())

    for own, theirs in (("lsa", "lsa"), ("lexrank", "lex_rank"), ("textrank", "text_rank")):
        peer = seconds(partial(with_sumy.summarize, theirs, texts), 1)
        yield Row(f"`{own}`, 10,000 sentences", seconds(partial(summarize, own)), "sumy's", peer)


def sweep(bench: Bench) -> Iterator[Row]:
    """The first paper's three lines. Each side makes the features once."""
    documents = bench.documents(10_000)
    seeds = range(comparison.SEEDS)
    trials = [
        Trial(Settings(method), seed, papers.RATIOS[1:], rouge=None)
        for method, seed in product((*papers.SWEPT[1:], "logistic"), seeds)
    ]
    own = seconds(lambda: list(comparison.run(documents, trials)))
    yield Row("A labeled-ratio sweep", own, "A plain scikit-learn loop", seconds(
        partial(_plain_sweep, documents, seeds), 1
    ))  # fmt: skip


def _plain_sweep(documents: list, seeds: range) -> None:
    warnings.simplefilter("ignore")
    summarizer = Summarizer(documents)
    bounds = summarizer.corpus.bounds
    truth = summarizer.corpus.references()
    x = scale(np.column_stack([*paper_sets.five(summarizer.features, "").values()]))
    logistic = partial(LogisticRegression, C=100, max_iter=1000)
    gaussians = partial(QuadraticDiscriminantAnalysis, reg_param=0.01)
    systems = [(logistic, 100), (gaussians, 100), (logistic, 0)]
    for seed, ratio, (classifier, iterations) in product(seeds, papers.RATIOS[1:], systems):
        training, evaluator = split(summarizer.corpus, seed, 1 / 3)
        order = np.random.default_rng([seed, 1]).permutation(np.flatnonzero(training))
        rows = training[bounds.document]
        labeled = np.isin(bounds.document, order[: max(1, round(ratio * len(order)))])[rows]
        partition = truth[rows]
        if np.bincount(partition[labeled], minlength=2).min() <= x.shape[1]:
            continue  # too few for scikit-learn's Gaussians
        model = classifier().fit(x[rows][labeled], partition[labeled])
        previous = None
        for _ in range(iterations):
            partition = np.where(labeled, partition, model.predict(x[rows]))
            if np.array_equal(partition, previous):
                break
            model = classifier().fit(x[rows], partition)
            previous = partition
        scores = model.decision_function(x)
        for tested in map(bounds.rows, np.unique(bounds.document[evaluator.rows])):
            average_precision_score(truth[tested], scores[tested])
