"""The figures behind docs/papers.md: both papers' experiments on each corpus.

python -m benchmarks.papers CORPUS.jsonl.gz... [--corrupt 0.3] [--only first|second]
"""

import argparse
from dataclasses import replace

import numpy as np

from benchmarks import tasks
from semisum.core.documents import Document
from semisum.evaluation import alignment, comparison, papers
from semisum.evaluation.experiment import Trial
from semisum.evaluation.printouts import estimate
from semisum.learning.summarizer import Settings
from semisum.text.words import count_words


def corrupt(documents: list[Document], rate: float) -> list[Document]:
    """Swap letters for others of the corpus, as a recognizer would. References stay clean."""
    rng = np.random.default_rng(0)
    letters = np.array([c for d in documents for c in d.text if c.isalnum()])
    noisy = []
    for document in documents:
        text = np.array(list(document.text))
        wrong = np.char.isalnum(text) & (rng.random(len(text)) < rate)
        text[wrong] = rng.choice(letters, wrong.sum())
        clean = "\n".join(alignment.extract(document))
        noisy.append(replace(document, text="".join(text), summaries=[clean]))
    return noisy


def first_paper(documents: list[Document], seeds: int) -> None:
    extra = ("unsupervised-cem", "generative-cem:covariance=diagonal")
    swept = (*papers.SWEPT, "logistic")
    trials = [Trial(Settings(m), s, papers.RATIOS, rouge=None) for m in swept for s in range(seeds)]
    trials += papers.first_table(seeds)
    trials += [Trial(Settings(m), seed, rouge=None) for m in extra for seed in range(seeds)]
    # The table's CEMs are in the sweep too, and must not count as further seeds.
    results = {
        (r.trial.settings, r.trial.seed, r.labeled): r for r in comparison.run(documents, trials)
    }
    rows = comparison.means(results.values())
    for method in dict.fromkeys(row["method"] for row in rows):
        line = [row for row in rows if row["method"] == method]
        curve = " ".join(f"{row['average_precision']:.3f}" for row in line[:-1])
        gain = papers.gain(line)
        half = f"half of the gain at {gain.half['labeled']:.0%}" if gain else ""
        print(f"{method:20}", curve, estimate(line[-1], "average_precision"), half)
    lengths = [
        (count_words(d.text), count_words(" ".join(alignment.extract(d)))) for d in documents
    ]
    slope = np.polyfit(*np.log([pair for pair in lengths if pair[1]]).T, 1)[0]
    print(f"The reference grows as the document's length to the power {slope:.2f}")


def second_paper(documents: list[Document], seeds: int, noisy: bool) -> None:
    against = "abstracts" if noisy else "extracts"
    trials = [replace(trial, rouge=against) for trial in papers.second_tables(seeds)]
    rows = comparison.means(comparison.run(documents, trials))
    for title in papers.SECOND_TABLES:
        print(title)
        for system, line in papers.second_table(title, rows).items():
            print(f"{system:40}", *(estimate(row, "rouge2") for row in line), sep="  ")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--seeds", type=int, default=comparison.SEEDS)
    parser.add_argument("--corrupt", type=float, default=0)
    parser.add_argument("--only", choices=["first", "second"])
    options = parser.parse_args()
    for path in options.corpora:
        documents = alignment.with_extracts(tasks.load(path).corpus.documents)
        if options.corrupt:
            documents = corrupt(documents, options.corrupt)
        print(f"== {path}; labeled ratios", *papers.RATIOS)
        if options.only != "second":
            first_paper(documents, options.seeds)
        if options.only != "first":
            second_paper(documents, options.seeds, bool(options.corrupt))


if __name__ == "__main__":
    main()
