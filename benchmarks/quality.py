"""Simulations behind docs/quality.md: the intervals, the advice to stop, and the doubted labels.

python -m benchmarks.quality CORPUS.jsonl.gz... --vectors FOLDER [--seeds 10] [--first-seed 700]
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks import tasks
from semisum.core.labels import UNLABELED
from semisum.evaluation import quality, review
from semisum.evaluation.simulation import ask_up_to, split
from semisum.learning.summarizer import Caches, Settings, Summarizer
from semisum.meaning.names import AUTO

ADVISED = (200, 300, 400)
DRAWS = 10
SETTINGS = Settings(encoder=AUTO)


def run(summarizer: Summarizer, seed: int) -> dict[str, list[float]]:
    corpus = summarizer.corpus
    truth = summarizer.corpus.references()
    askable, evaluator = split(corpus, seed)
    steps = ask_up_to(summarizer, SETTINGS, "suggested", range(50, 801, 50), askable, seed)
    rankings = {}
    order = []
    for budget, ranking in zip(range(50, 801, 50), steps, strict=True):
        rankings[budget] = ranking
        order += np.setdiff1d(np.flatnonzero(ranking.answers >= 0), order).tolist()
    true = {
        n: evaluator.average_precision(r.fit.scores[evaluator.rows]) for n, r in rankings.items()
    }
    unseen = np.unique(corpus.bounds.document[evaluator.rows])
    rng = np.random.default_rng(seed)

    def measured(budget: int) -> quality.Quality:
        drawn = np.isin(corpus.bounds.document, rng.choice(unseen, 10, replace=False))
        checks = np.where(drawn, truth, UNLABELED)
        return quality.measure(rankings[budget], SETTINGS, order, checks, 3)

    intervals = [(true[n], measured(n).interval) for n in (50, 200) for _ in range(DRAWS)]
    stop = next((n for n in ADVISED if measured(n).advice.stop), None)
    richness = {}
    for noisy in ask_up_to(summarizer, SETTINGS, "suggested", (200, 400), askable, seed, wrong=0.1):
        rows, _ = review.doubts(summarizer, noisy.answers, SETTINGS)
        wrong = noisy.answers[rows] != truth[rows]
        richness |= {f"top {n} of {len(rows)}": [wrong[:n].mean() / wrong.mean()] for n in (5, 10)}
    return {
        "covered": [low <= value <= high for value, (low, high) in intervals],
        "width": [high - low for _, (low, high) in intervals],
        "stops by 400": [stop is not None],
        "doubling adds under 0.02": [true[2 * stop] - true[stop] < 0.02] if stop else [],
        **richness,
    }


def show(name: str, runs: list[dict[str, list[float]]]) -> None:
    pooled = {key: [value for run in runs for value in run[key]] for key in runs[0]}
    means = (f"{key}: {np.mean(values):.2f}" for key, values in pooled.items() if values)
    print(f"{name:18}", *means, sep="  ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--vectors", type=Path, required=True, help="a folder to keep them in")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=700)
    options = parser.parse_args()
    options.vectors.mkdir(exist_ok=True)
    every = []
    for path in options.corpora:
        name = Path(path).name.partition(".")[0]
        summarizer = tasks.load(path, caches=Caches(vectors=options.vectors / name))
        first = options.first_seed
        every += (runs := [run(summarizer, seed) for seed in range(first, first + options.seeds)])
        show(name, runs)
    show("all", every)


if __name__ == "__main__":
    main()
