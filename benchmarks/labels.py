"""What labels buy: simulated labeling, beside the peer given the same answers.

python -m benchmarks.labels TASKS.json --vectors FOLDER [--no-description] [--figure FILE.png]

TASKS.json is a list of objects with the fields of `tasks.Task`.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import pandas as pd
import plotly.express as px
from joblib import Parallel, delayed

from benchmarks import peer, tasks
from semisum.core.arrays import Array
from semisum.core.labels import IN
from semisum.evaluation.simulation import ask_up_to, split
from semisum.learning.methods import DEFAULT_METHOD, METHODS
from semisum.learning.selection import AUTO, Length
from semisum.learning.suggestions import STRATEGIES
from semisum.learning.summarizer import Caches, Ranking, Settings
from semisum.meaning import names
from tests.browser.driver import chromium

BUDGETS = (0, 10, 25, 50, 100)
SYSTEMS = ["semisum", "Without C- and M-steps", "Peer"]
BANDS = [0, 0.05, 0.2, 0.4, 0.6, 0.8, 1]  # of chances, at 50 labels


def automatic_f1(ranking: Ranking, unseen: Array) -> float:
    """Of all the sentences in the automatic summaries of the documents in a mask."""
    if ranking.scoped.calibration is None:
        return np.nan
    corpus = ranking.corpus
    ids = [corpus.documents[number].id for number in np.flatnonzero(unseen)]
    summaries = ranking.summaries(Length(AUTO), ids)
    taken = [corpus.row(s.document, s.index) for summary in summaries for s in summary.sentences]
    is_wanted = (corpus.references() == IN) & unseen[corpus.bounds.document]
    return float(2 * is_wanted[taken].sum() / (is_wanted.sum() + len(taken)))


def measure(task: tasks.Task, options: argparse.Namespace) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Average precision and F1 at each budget, and each unseen sentence's chance and truth."""
    path = options.tasks.with_name(f"{task.corpus}.jsonl.gz")
    caches = Caches(vectors=options.vectors / task.corpus)
    summarizer = tasks.load(path, options.variant, task.aspect, caches)
    description = "" if options.no_description else task.description
    settings = Settings(options.method, description, options.encoder)
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    points = []
    f1 = []
    chances = [pd.DataFrame(columns=["chance", "wanted"], dtype=float)]
    for seed in seeds:
        askable, evaluator = split(summarizer.corpus, seed)
        session = settings, options.strategy, BUDGETS, askable, seed, options.wrong
        for budget, ranking in zip(BUDGETS, ask_up_to(summarizer, *session), strict=True):
            fit = ranking.fit
            for system, scores in zip(SYSTEMS, (fit.scores, fit.supervised), strict=False):
                points.append((system, budget, evaluator.average_precision(scores[evaluator.rows])))
            f1.append(("semisum", budget, automatic_f1(ranking, ~askable)))
            if budget == 50 and ranking.scoped.calibration:
                columns = {"chance": ranking.all_chances, "wanted": ranking.corpus.references()}
                chances.append(pd.DataFrame(columns)[~askable[ranking.corpus.bounds.document]])
    if not options.no_peer:
        theirs = peer.curve(summarizer, description, seeds, options.wrong)
        points += [("Peer", *point) for point in zip(peer.BUDGETS, theirs, strict=True)]
    precisions = pd.DataFrame(points, columns=["system", "labels", "precision"])
    table = pd.concat([precisions, pd.DataFrame(f1, columns=["system", "labels", "f1"])])
    kind = "particular" if task.description else "ordinary"
    return table.assign(kind=kind, corpus=task.corpus, aspect=task.aspect), pd.concat(chances)


def means(points: pd.DataFrame, *by: str) -> pd.DataFrame:
    return points.pivot_table("precision", [*by, "system"], "labels")


def saving(mean: pd.DataFrame) -> float:
    """How many times 50 labels the peer needs to match semisum at 50; at most 8."""
    theirs = mean.loc["Peer"].drop(0).cummax()
    return float(np.exp(np.interp(mean.loc["semisum", 50], theirs, np.log(theirs.index))) / 50)


def draw(points: pd.DataFrame, path: Path) -> None:
    mean = points[points["labels"] > 0].groupby(["kind", "system", "labels"])["precision"].mean()
    figure = px.line(
        mean.reset_index(),
        x="labels",
        y="precision",
        color="system",
        symbol="system",
        facet_col="kind",
        log_x=True,
        labels={"labels": "Labels", "precision": "Average precision", "system": ""},
        category_orders={"system": SYSTEMS, "kind": ["particular", "ordinary"]},
        color_discrete_sequence=["#2b86c5", "#e69f00", "#8c8c8c"],
    )
    figure.for_each_annotation(lambda a: a.update(text=f"{a.text.removeprefix('kind=')} tasks"))
    figure.update_layout(template="simple_white", margin={"t": 30}, font_size=15)
    figure.update_xaxes(tickvals=peer.BUDGETS).update_yaxes(showgrid=True)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 960, "height": 420})
        page.set_content(figure.to_html(config={"staticPlot": True}))
        page.locator(".legend").wait_for()
        page.screenshot(path=path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("--vectors", type=Path, required=True, help="a folder to keep them in")
    parser.add_argument("--only", nargs="+", help="corpora")
    parser.add_argument("--encoder", type=names.checked, default=names.AUTO)
    parser.add_argument("--no-description", action="store_true")
    parser.add_argument("--no-peer", action="store_true")
    parser.add_argument("--method", choices=METHODS, default=DEFAULT_METHOD)
    parser.add_argument("--strategy", choices=STRATEGIES, default="suggested")
    parser.add_argument("--variant", choices=tasks.VARIANTS, default="as-is")
    parser.add_argument("--wrong", type=float, default=0, help="the share of wrong answers")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=-1, help="processes; -1 is one for each core")
    parser.add_argument("--figure", type=Path)
    options = parser.parse_args()

    options.vectors.mkdir(exist_ok=True)
    listed = [tasks.Task(**fields) for fields in json.loads(options.tasks.read_text("utf-8"))]
    chosen = [task for task in listed if not options.only or task.corpus in options.only]
    results = Parallel(n_jobs=options.jobs)(delayed(measure)(task, options) for task in chosen)
    points, chances = map(pd.concat, zip(*results, strict=True))
    for by in (["kind", "corpus", "aspect"], ["kind", "corpus"], ["kind"]):
        print(means(points, *by).to_string(float_format="%.3f", na_rep=""), end="\n\n")
    f1 = points.pivot_table("f1", "kind", "labels")
    print("F1 of automatic summaries", f1.to_string(float_format="%.3f"), sep="\n", end="\n\n")
    if not options.no_peer:
        for kind, own in points.groupby("kind"):
            print(f"Saving on {kind} tasks: {saving(means(own)):.1f}x")
    print(chances.groupby(pd.cut(chances["chance"].to_numpy(), BANDS)).mean().round(3))
    if options.figure:
        draw(points, options.figure)


if __name__ == "__main__":
    main()
