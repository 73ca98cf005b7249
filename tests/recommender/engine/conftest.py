"""These fixtures are small made-up histories with a known structure."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from recommender.engine.history import Attributes, History, Ids


def plant_camps(members=60, recipes=40, seed=0):
    """Even members love even recipes and dislike odd ones, odd members the reverse; text and a "region" tell the camps.

    People mostly try their own camp's recipes. The last member and the last recipe have no entry.
    """
    rng = np.random.default_rng(seed)
    same = np.add.outer(np.arange(members - 1), np.arange(recipes - 1)) % 2 == 0
    who, what = np.nonzero(rng.random(same.shape) < np.where(same, 0.6, 0.3))
    ratings = np.where(same[who, what], 4, 1) + rng.integers(2, size=len(who))
    words = (rng.random((recipes, 20)) < 0.6) & (np.add.outer(np.arange(recipes), np.arange(20)) % 2 == 0)
    answers = [{"region": "川粤"[member % 2], "gender": rng.choice(["f", "m", ""])} for member in range(members)]
    return History.of(
        who,
        what,
        ratings,
        days=rng.integers(19_000, 20_000, len(who)),
        members=Ids(np.arange(members)),
        recipes=Ids(np.arange(recipes)),
        text=csr_array((words / np.linalg.norm(words, axis=1, keepdims=True)).astype(np.float32)),
        attributes=Attributes.of(answers),
    )


@pytest.fixture(scope="session")
def camps():
    return plant_camps()
