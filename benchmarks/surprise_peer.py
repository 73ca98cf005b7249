"""Print Surprise's figures on one fold, for benchmarks.models: PYTHON benchmarks/surprise_peer.py TRAIN TEST.

It imports nothing of the project, so that it can run in an environment of its own.
"""

import csv
import json
import sys
from pathlib import Path
from time import process_time

from surprise import SVD, Dataset, KNNBaseline, Reader, SVDpp, accuracy

PEERS = {
    "Surprise KNNBaseline, items": KNNBaseline(
        sim_options={"name": "pearson_baseline", "user_based": False}, verbose=False
    ),
    "Surprise SVD, tuned": SVD(n_factors=100, n_epochs=50, lr_all=0.01, reg_all=0.1, random_state=0),
    "Surprise SVD++": SVDpp(cache_ratings=True, random_state=0),
}


def read(path: str) -> list[tuple[str, str, float]]:
    with Path(path).open(encoding="utf-8") as file:
        return [(row["user"], row["recipe"], float(row["rating"])) for row in csv.DictReader(file)]


def main(train_path: str, test_path: str) -> None:
    train, test = Dataset(Reader()).construct_trainset([(*row, None) for row in read(train_path)]), read(test_path)
    figures = {}
    for name, peer in PEERS.items():
        start = process_time()
        predictions = peer.fit(train).test(test)
        seconds = process_time() - start
        errors = {"mae": accuracy.mae(predictions, verbose=False), "rmse": accuracy.rmse(predictions, verbose=False)}
        figures[name] = errors | {"seconds": seconds}
    print(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
