"""Test what every registered model promises."""

import subprocess
import sys
from functools import cache

import numpy as np
import pytest

from common.messages import BadInputError
from recommender.engine.history import UNKNOWN, Attributes, History, Ids
from recommender.engine.models import MODELS, base, model_class
from recommender.engine.models.base import Prerequisite
from recommender.index.store import Store

MEMBERS, RECIPES = np.array([3, 0, 59, 3, 8]), np.array([1, 39, 2, 1, 20])
IMPERSONAL = {"popular", "item-mean", "baseline"}


@pytest.fixture(scope="module")
def fitted(camps):
    return cache(lambda name: model_class(name)().fit(camps, seed=1))


@pytest.fixture(params=MODELS)
def name(request):
    return request.param


@pytest.fixture
def model(name, fitted):
    return fitted(name)


def answers(model, history):
    """Return the model's answers to all that it can be asked."""
    ratings = model.predict(MEMBERS, RECIPES)
    new_history = model.fold_in(history) if model.can_fold_in() else []
    return np.concatenate([model.score(MEMBERS).ravel(), [] if ratings is None else ratings, np.ravel(new_history)])


def test_the_same_seed_gives_the_same_answers(name, model, camps):
    again = model_class(name)().fit(camps, seed=1)
    np.testing.assert_allclose(answers(again, camps), answers(model, camps), atol=1e-5, equal_nan=False)


def test_every_recipe_is_scored_even_for_newcomers_and_strangers(model):
    scores = model.score(np.array([0, 59, UNKNOWN, 60]))
    assert scores.shape == (4, 40)
    assert np.isfinite(scores).all()
    assert model.score(np.array([], int)).shape == (0, 40)


def test_a_score_does_not_depend_on_who_else_is_asked_about(model):
    np.testing.assert_allclose(model.score(MEMBERS)[4], model.score(MEMBERS[4:])[0], atol=1e-3)


def test_ratings_stay_in_range_even_for_unknown_members_and_recipes(model):
    members, recipes = np.array([0, 1, 59, 0, UNKNOWN, 0, 60]), np.array([0, 0, 0, 39, 0, UNKNOWN, 40])
    ratings = model.predict(members, recipes, np.array([19_500, np.nan, 0, 30_000, 1, 1, 1]))
    if ratings is None:
        assert Prerequisite.RATINGS not in model.prerequisites
    else:
        assert ratings.shape == (7,)
        assert ((ratings >= 1) & (ratings <= 5)).all()


def test_members_are_offered_the_untried_recipes_of_their_own_camp(name, model, camps):
    scores = np.where(camps.matrix().toarray(), -np.inf, model.score(np.arange(60)))[:59, :39]
    own_camp = np.mean(scores.argmax(axis=1) % 2 == np.arange(59) % 2)
    assert (own_camp > 0.85) == (name not in IMPERSONAL)


def test_new_feedback_counts_without_retraining(name, model, camps):
    new_history = History.of(
        ["even"] * 8 + ["odd"] * 8,
        [*range(8), *range(8)],
        [5, 1] * 4 + [1, 5] * 4,
        members=Ids(["even", "odd", "silent"]),
        recipes=camps.recipes,
        text=camps.text,
        attributes=Attributes.of([{"region": "川"}, {"region": "粤"}, {}], camps.attributes.columns.ids),
    )
    if not model.can_fold_in():
        with pytest.raises(NotImplementedError):
            model.fold_in(new_history)
        return
    scores = model.fold_in(new_history)
    assert scores.shape == (3, 40)
    assert np.isfinite(scores).all()
    preferences = scores[:, 8:38:2].mean(axis=1) - scores[:, 9:39:2].mean(axis=1)
    assert (preferences[0] > 0 > preferences[1]) == (name not in IMPERSONAL)


SCANT = {
    "nothing": lambda camps: History.of([], []),
    "no entries": lambda camps: camps.take(np.zeros(len(camps), bool)),
    "one entry": lambda camps: camps.take(np.flatnonzero(camps.ratings == 5)[:1]),
    "one dislike": lambda camps: camps.take(np.flatnonzero(camps.ratings == 1)[:1]),
    "bare cooking": lambda camps: History.of([1, 1, 2, 3], ["a", "b", "a", "c"]),
    "partly rated": lambda camps: History.of([1, 1, 2, 3], ["a", "b", "a", "c"], [5, None, 2, None], [9, 9, None, 9]),
}


@pytest.mark.parametrize("case", SCANT)
def test_a_scant_history_is_fitted_or_refused_with_the_reason(name, case, camps):
    history, model = SCANT[case](camps), model_class(name)()
    if model.cannot_fit_reason(history):
        assert not all(each.met_by(history) for each in model.prerequisites)
        with pytest.raises(BadInputError, match=r"Needs|no history"):
            model.fit(history)
    else:
        assert np.isfinite(model.fit(history).score(np.arange(4))).all()


def test_a_model_that_would_outgrow_memory_says_so(name, camps, monkeypatch):
    model = model_class(name)()
    monkeypatch.setattr(base, "MEMORY_LIMIT", model.bytes_needed(camps) - 1)
    assert "memory" in str(model.cannot_fit_reason(camps))


def test_a_saved_model_answers_as_before(model, camps, tmp_path):
    Store(tmp_path).publish({"model": model}, {})
    saved = Store(tmp_path).load()
    loaded = saved["model"]
    np.testing.assert_allclose(answers(loaded, camps), answers(model, camps), atol=1e-5)


def test_scoring_needs_only_numpy_and_scipy(fitted, tmp_path):
    for name in MODELS:
        Store(tmp_path / name).publish({"model": fitted(name)}, {})
    script = """
import pathlib, sys, numpy
from recommender.index.store import Store
for folder in pathlib.Path(sys.argv[1]).iterdir():
    saved = Store(folder).load()
    saved["model"].score(numpy.arange(2))
print(sorted({"sklearn", "implicit", "pandas", "django"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "[]\n"
