"""What labels buy: simulated labeling, beside the peer given the same answers.

python -m benchmarks.labels CORPUS.jsonl.gz... [--wrong 0.1] [--variant small] [--figure FILE.png]
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
import plotly.express as px
from joblib import Parallel, delayed

from benchmarks import peer, tasks
from semisum.evaluation.simulation import simulate
from semisum.learning.methods import DEFAULT_METHOD, METHODS
from semisum.learning.suggestions import STRATEGIES
from semisum.learning.summarizer import Settings
from tests.browser.driver import chromium

BUDGETS = (0, 25, 50, 100, 200, 400)
SYSTEMS = ("semisum", "Without C- and M-steps", "Peer")


def measure(path: str, options: argparse.Namespace) -> pd.DataFrame:
    summarizer = tasks.load(path, options.variant)
    settings = Settings(options.method)
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    runs = [
        list(simulate(summarizer, settings, options.strategy, BUDGETS, seed, options.wrong))
        for seed in seeds
    ]
    *_, ours, supervised = np.mean(runs, axis=0).T
    theirs = pd.Series(peer.curve(summarizer.corpus, seeds, options.wrong), peer.BUDGETS)
    return pd.DataFrame([pd.Series(ours, BUDGETS), pd.Series(supervised, BUDGETS), theirs], SYSTEMS)


def saving(mean: pd.DataFrame) -> float:
    """How many times 50 labels the peer needs to match semisum at 50; at most 32."""
    theirs = mean.loc["Peer"].dropna().cummax()
    return float(np.exp(np.interp(mean.loc["semisum", 50], theirs, np.log(theirs.index))) / 50)


def draw(mean: pd.DataFrame, path: Path) -> None:
    axes = {"index": "Labels", "value": "Average precision", "variable": ""}
    colours = ["#2b86c5", "#e69f00", "#8c8c8c"]
    figure = px.line(
        mean.T.drop(0), log_x=True, symbol="variable", labels=axes, color_discrete_sequence=colours
    )
    figure.update_layout(template="simple_white", margin={"t": 10}, font_size=15)
    figure.update_xaxes(tickvals=peer.BUDGETS).update_yaxes(showgrid=True)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 860, "height": 420})
        page.set_content(figure.to_html(config={"staticPlot": True}))
        page.locator(".legend").wait_for()
        page.screenshot(path=path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--method", choices=METHODS, default=DEFAULT_METHOD)
    parser.add_argument("--strategy", choices=STRATEGIES, default="suggested")
    parser.add_argument("--variant", choices=tasks.VARIANTS, default="as-is")
    parser.add_argument("--wrong", type=float, default=0, help="the share of wrong answers")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--figure", type=Path)
    options = parser.parse_args()

    results = Parallel(n_jobs=-1)(delayed(measure)(path, options) for path in options.corpora)
    names = [Path(path).name.split(".")[0] for path in options.corpora]
    mean = sum(results) / len(results)
    table = pd.concat([*results, mean], keys=[*names, "mean"])
    print(table.to_string(float_format="%.3f", na_rep=""), f"\nSaving: {saving(mean):.1f}x")
    if options.figure:
        draw(mean, options.figure)


if __name__ == "__main__":
    main()
