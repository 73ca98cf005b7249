"""Compare every model and Surprise on allrecipes, foodcom and MovieLens 100K, and print a Markdown table.

Seconds are CPU seconds on one thread: to fit and to rank for every test member on the recipe data, and to fit and
to predict the test ratings of one fold on MovieLens. "Undated" is the RMSE of a model that uses dates when it is not
told those of the test.
"""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory, gettempdir
from time import process_time

import django
import implicit.als  # noqa: F401  Loaded now, so that no model is charged for it and the thread limit reaches it.
import numpy as np
import sklearn.cluster  # noqa: F401
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from benchmarks.harness import arguments, run
from benchmarks.movielens import FOLDS, fetch_movielens
from recommender.engine.comparison import Scenario, make_trial
from recommender.engine.metrics import Figures, Trial, ranking_figures, rating_figures
from recommender.engine.models import MODELS, model_class

Results = dict[str, dict[str, list[Figures]]]  # by model, then data set; one for each fold

COLUMNS = {
    "allrecipes": {"ndcg": ".4f", "coverage": ".1%", "seconds": ".1f"},
    "foodcom": {"rmse": ".4f", "ndcg": ".4f", "seconds": ".1f"},
    "MovieLens": {"rmse": ".4f", "undated": ".4f", "mae": ".4f", "ndcg": ".3f", "seconds": ".2f"},
}
COLD_COLUMNS = {"MovieLens newcomers": {"rmse": ".4f", "ndcg": ".3f"}, "allrecipes new recipes": {"ndcg": ".4f"}}
COLD_MODELS = {
    "MovieLens newcomers": ["popular", "item-mean", "baseline", "kmeans", "fm", "blend"],
    "allrecipes new recipes": ["content", "cdl", "blend"],
}
COLD_DRAWS = 10  # NDCG swings by half with whether a few favourites are among the new recipes
HEADINGS = {
    "ndcg": "NDCG@10",
    "undated": "undated",
    "rmse": "RMSE",
    "mae": "MAE",
    "coverage": "coverage",
    "seconds": "s",
}


def trials(shared: Path, movielens: Path) -> Iterator[tuple[str, Trial]]:
    from recommender.evaluation.files import TrialFiles  # needs Django set up

    def read(train: Path, test: Path, **described: Path) -> Trial:
        return TrialFiles(train, test, **described, warn=lambda problem: tqdm.write(str(problem), sys.stderr)).read()

    for name in ("allrecipes", "foodcom"):
        folder = shared / "data" / name
        trial = read(folder / "train.csv.gz", folder / "test.csv.gz", recipes=folder / "recipes.jsonl.gz")
        yield name, trial
        if name == "allrecipes":
            for seed in range(COLD_DRAWS):
                yield "allrecipes new recipes", make_trial(trial.train, Scenario.NEW_RECIPES, seed)
    for fold in FOLDS:
        trial = read(*fold_files(movielens, fold), users=movielens / "users.csv")
        yield "MovieLens", trial
        yield "MovieLens newcomers", make_trial(trial.train, Scenario.NEWCOMERS, seed=fold)


def fold_files(movielens: Path, fold: int) -> tuple[Path, Path]:
    return movielens / f"u{fold}.train.csv", movielens / f"u{fold}.test.csv"


def measure(name: str, trial: Trial, *, time_ranking: bool) -> Figures:
    model, start = model_class(name)(), process_time()
    if model.cannot_fit_reason(trial.train):
        return {}
    figures = rating_figures(model.fit(trial.train), trial)
    rated = process_time()
    figures |= ranking_figures(model, trial)
    figures["seconds"] = (process_time() if time_ranking else rated) - start
    undated = rating_figures(model, replace(trial, test=replace(trial.test, days=np.full(len(trial.test), np.nan))))
    return figures if undated.get("rmse") == figures.get("rmse") else figures | {"undated": undated["rmse"]}


def table(results: Results, columns: dict[str, dict[str, str]]) -> str:
    def cell(folds: list[Figures], figure: str, spec: str) -> str:
        return format(mean(fold[figure] for fold in folds), spec) if folds and figure in folds[0] else ""

    layout = [(data, *column) for data, figures in columns.items() for column in figures.items()]
    first = {data: next(iter(figures)) for data, figures in columns.items()}
    headings = [
        f"{data} {HEADINGS[figure]}" if figure == first[data] else HEADINGS[figure] for data, figure, _ in layout
    ]
    rows = [[name, *(cell(own[data], figure, spec) for data, figure, spec in layout)] for name, own in results.items()]
    lines = [["model", *headings], ["---", *["--:"] * len(layout)], *(row for row in rows if any(row[1:]))]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--movielens", type=Path, default=Path(gettempdir()) / "ml-100k", help="fetched if absent")
    parser.add_argument("--surprise", type=Path, metavar="PYTHON", help="an interpreter that has scikit-surprise")
    parser.add_argument("--model", action="append", choices=MODELS, help="only these")
    options = parser.parse_args()

    results: Results = {name: defaultdict(list) for name in options.model or MODELS}
    for data, trial in trials(options.shared, fetch_movielens(options.movielens)):
        for name in tqdm([name for name in results if name in COLD_MODELS.get(data, MODELS)], data, disable=None):
            results[name][data].append(measure(name, trial, time_ranking=data != "MovieLens"))
    for fold in tqdm(FOLDS, "Surprise", disable=None) if options.surprise else []:
        answer = run(
            options.surprise, "-I", Path(__file__).with_name("surprise_peer.py"), *fold_files(options.movielens, fold)
        )
        for name, figures in json.loads(answer).items():
            results.setdefault(name, defaultdict(list))["MovieLens"].append(figures)
    print(table(results, COLUMNS), table(results, COLD_COLUMNS), sep="\n\n")


if __name__ == "__main__":
    with TemporaryDirectory() as unused_site, threadpool_limits(1):
        os.environ.update(DJANGO_SETTINGS_MODULE="zhiwei.settings", ZHIWEI_DATA_DIR=unused_site)
        os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")  # for Surprise's process
        django.setup()
        main()
