"""How many more wrong labels the most doubted hold than chance would put there.

python -m benchmarks.doubts CORPUS.jsonl.gz... --vectors FOLDER [--seeds 5] [--first-seed 700]
"""

import argparse
from pathlib import Path

import pandas as pd

from benchmarks import tasks
from semisum.evaluation import review
from semisum.evaluation.simulation import ask_up_to, split
from semisum.learning.summarizer import Caches, Settings, Summarizer
from semisum.meaning.names import AUTO

SETTINGS = Settings(encoder=AUTO)


def run(summarizer: Summarizer, seed: int) -> dict[str, float]:
    truth = summarizer.corpus.references()
    askable, _ = split(summarizer.corpus, seed)
    richness = {}
    for noisy in ask_up_to(summarizer, SETTINGS, "suggested", (200, 400), askable, seed, wrong=0.1):
        rows, _ = review.doubts(summarizer, noisy.answers, SETTINGS)
        wrong = noisy.answers[rows] != truth[rows]
        richness |= {f"top {n} of {len(rows)}": wrong[:n].mean() / wrong.mean() for n in (5, 10)}
    return richness


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--vectors", type=Path, required=True, help="a folder to keep them in")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=700)
    options = parser.parse_args()
    options.vectors.mkdir(exist_ok=True)
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    means = {}
    for path in options.corpora:
        name = Path(path).name.partition(".")[0]
        summarizer = tasks.load(path, caches=Caches(vectors=options.vectors / name))
        means[name] = pd.DataFrame(run(summarizer, seed) for seed in seeds).mean()
    table = pd.DataFrame(means).T
    table.loc["all"] = table.mean()
    print(table.to_string(float_format="%.1f"))


if __name__ == "__main__":
    main()
