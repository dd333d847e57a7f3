"""Simulations behind docs/quality.md: the curves, the intervals and the advice to stop.

python -m benchmarks.quality TASKS.json --vectors FOLDER [--seeds 2] [--first-seed 0]
"""

import argparse
import json
from pathlib import Path

import pandas as pd
from joblib import Parallel, delayed

from benchmarks import tasks
from benchmarks.quality import measures
from benchmarks.quality.session import Session
from semisum.learning.summarizer import Caches, Settings
from semisum.meaning.names import AUTO

TABLES = {
    "estimates": measures.estimates,
    "intervals": measures.intervals,
    "stops": measures.stops,
}


def measure(task: tasks.Task, options: argparse.Namespace) -> pd.DataFrame:
    path = options.tasks.with_name(f"{task.corpus}.jsonl.gz")
    caches = Caches(vectors=options.vectors / task.corpus)
    summarizer = tasks.load(path, aspect=task.aspect, caches=caches)
    about = {"kind": "particular" if task.description else "ordinary", "corpus": task.corpus}
    rows = []
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        session = Session(summarizer, Settings(description=task.description, encoder=AUTO), seed)
        for table in options.tables:
            rows += [about | {"table": table} | row for row in TABLES[table](session)]
    return pd.DataFrame(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("--vectors", type=Path, required=True, help="a folder to keep them in")
    parser.add_argument("--only", nargs="+", help="corpora")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=-1, help="processes; -1 is one for each core")
    parser.add_argument("--csv", type=Path, help="also write every run to this file")
    options = parser.parse_args()

    options.vectors.mkdir(exist_ok=True)
    listed = [tasks.Task(**fields) for fields in json.loads(options.tasks.read_text("utf-8"))]
    chosen = [task for task in listed if not options.only or task.corpus in options.only]
    runs = pd.concat(Parallel(options.jobs)(delayed(measure)(task, options) for task in chosen))
    if options.csv:
        runs.to_csv(options.csv, index=False)
    both = pd.concat([runs, runs.assign(kind="all")]).drop(columns="corpus")
    for (table, kind), own in both.groupby(["table", "kind"]):
        values = own.set_index("case").drop(columns=["table", "kind"]).dropna(axis=1, how="all")
        cases = values.astype(float).groupby("case", sort=False)
        means = cases.mean().assign(runs=cases.size())
        print(f"\n{table}, {kind} tasks\n{means.to_string(float_format='%.3f', na_rep='')}")


if __name__ == "__main__":
    main()
