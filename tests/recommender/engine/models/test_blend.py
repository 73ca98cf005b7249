"""Test what the blend and its parts do beyond the contract of all models."""

from dataclasses import replace

import numpy as np
import pytest
from implicit.cpu.als import AlternatingLeastSquares
from scipy.optimize import approx_fprime
from scipy.sparse import csr_array, csr_matrix
from sklearn.linear_model import Ridge
from threadpoolctl import threadpool_limits

from recommender.engine.choices import Prior, fit_weights
from recommender.engine.content_profile import content_score, preference_weights
from recommender.engine.history import Attributes, History, Ids
from recommender.engine.models import multinomial
from recommender.engine.models.als import Als
from recommender.engine.models.blend import PRIORS, Blend
from recommender.engine.models.content import ContentMap, ridge_regression
from recommender.engine.models.multinomial import Multinomial
from recommender.engine.models.random_walk import RandomWalk


def test_folding_in_agrees_with_the_package_implicit(camps):
    model = Als().fit(camps)
    with threadpool_limits(1):
        theirs = AlternatingLeastSquares(model.size, model.penalty)
    theirs.item_factors = model.factors
    confidences = csr_matrix(([4.0, -4.0, 4.0], [0, 1, 2], [0, 3]), shape=(1, 40))
    new_history = History.of([1, 1, 1], [0, 1, 2], [5, 1, 4], recipes=camps.recipes)
    expected = model.factors @ theirs.recalculate_user(0, confidences)
    np.testing.assert_allclose(model.fold_in(new_history)[0], expected, atol=1e-5)


def test_ridge_regression_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    inputs, targets = rng.random((30, 6)), np.c_[rng.random((30, 2)), np.zeros(30)]
    expected = Ridge(2, fit_intercept=False).fit(inputs, targets).coef_.T
    np.testing.assert_allclose(ridge_regression(csr_array(inputs), targets, 2), expected, atol=1e-8)


@pytest.mark.parametrize("model", [ContentMap(), Blend()])
def test_a_recipe_that_nobody_tried_is_placed_by_its_text(model, camps):
    scores = model.fit(camps.take(camps.recipe_rows < 38)).score(np.arange(59))
    assert np.mean((scores[:, 39] > scores[:, 38]) == np.arange(59) % 2) > 0.9


def test_the_content_map_reads_the_steps_too(camps):
    told_by_steps = replace(camps, text=csr_array(np.ones((40, 1), np.float32)), steps=camps.text)
    scores = ContentMap().fit(told_by_steps.take(camps.recipe_rows < 38)).score(np.arange(59))
    assert np.mean((scores[:, 39] > scores[:, 38]) == np.arange(59) % 2) > 0.9


def test_an_untried_recipe_is_as_promising_as_those_that_read_like_it():
    text = csr_array(np.eye(2, dtype=np.float32)[[0, 1, 1, 0]])
    blend = Blend().fit(History.of([1, 2, 3, 4], [0, 0, 0, 1], recipes=Ids(np.arange(4)), text=text))
    assert blend.popularity[0] > blend.popularity[1] > blend.popularity[3] > 0 > blend.popularity[2]


def test_random_walk_by_hand():
    """Overlaps are 1 and 0 against everyone's 1/2, so affinities are ±1/4.

    Chance is 1/2, and the usual affinity 1/4.
    """
    history = History.of([1, 1, 2, 2], list("abcd"))
    scores = RandomWalk(damping=3).fit(history).fold_in(History.of([9], ["a"], recipes=history.recipes))
    np.testing.assert_allclose(scores[0], [1 / 2, 1 / 2, -1 / 2, -1 / 2], rtol=1e-6)


def test_the_multinomials_slope_is_that_of_its_likelihood():
    model, shares = Multinomial(size=2), np.array([0.4, 0.3, 0.2, 0.1])
    shown, hidden = np.array([[1.0, 0, 2, 0], [0, 1, 0, 0]]), np.array([[0.0, 1, 0, 0], [1, 0, 0, 1]])

    def loss(flat):
        factors = flat.reshape(4, 2) - shares @ flat.reshape(4, 2)
        members = model.gain * shown @ factors / (shown.sum(axis=1, keepdims=True) + model.damping) ** model.power
        odds = shares * np.exp(members @ factors.T) * (shown == 0)
        return -np.log((odds / odds.sum(axis=1, keepdims=True))[hidden > 0]).sum()

    factors = np.random.default_rng(0).standard_normal((4, 2))
    slope = model._gradient(factors, shares, csr_array(shown), csr_array(hidden))
    np.testing.assert_allclose(slope.ravel(), approx_fprime(factors.ravel(), loss), atol=1e-5)


def test_the_multinomial_finds_the_camps_from_a_sample_of_members_and_recipes(monkeypatch):
    monkeypatch.setattr(multinomial, "MOST_RECIPES", 30)
    monkeypatch.setattr(multinomial, "BATCH", 50)
    monkeypatch.setattr(multinomial, "BEST_KNOWN", 20)
    same = np.add.outer(np.arange(200), np.arange(40)) % 2 == 0
    text = csr_array(np.eye(2, dtype=np.float32)[np.arange(40) % 2])
    history = History.of(*np.nonzero(same & (np.random.default_rng(0).random(same.shape) < 0.5)), text=text)
    assert ((Multinomial().fit(history).score(np.arange(200)) > 0) == same).all()


def test_likes_pull_low_ratings_and_refusals_push_and_three_stars_do_neither():
    assert preference_weights(np.array([1.5, 0, 0, 0]), np.array([5, 3, 2, np.nan])).tolist() == [1.5, 0, -1, -1]


def test_content_score_by_hand():
    text, preferences = csr_array([[1, 0], [0, 1], [0.6, 0.8]]), csr_array([[3.0, -1, 0]])
    # The profile is ((3, -1) - 2 · (0.5, 0.5)) / √4 = (1, -1).
    np.testing.assert_allclose(content_score(text, np.array([0.5, 0.5]), preferences), [[1, -1, -0.2]])


def test_weights_are_the_log_odds_of_the_choices_within_their_bounds():
    signals = np.tile([[1.0], [0.0], [5.0]], (400, 1, 1))
    chosen, offered = np.eye(3, dtype=bool)[[0, 0, 0, 1] * 100], np.tile([True, True, False], (400, 1))
    assert fit_weights(signals, chosen, offered, [Prior(0, 100)]) == pytest.approx([np.log(3)], abs=1e-3)
    assert fit_weights(signals, chosen, offered, [Prior(0.5, 0.001)]) == pytest.approx([0.5], abs=1e-3)
    assert fit_weights(-signals, chosen, offered, [Prior(1, 100, least=0.2)]) == pytest.approx([0.2])


def test_on_a_households_site_own_feedback_leads(camps):
    blend = Blend().fit(camps.take(camps.member_rows < 4))
    assert not blend.weighed_on
    assert blend.weights["content-profile"] == PRIORS["content-profile"].default
    assert blend.weights["als"] == pytest.approx(PRIORS["als"].default * 4 / 24)


def test_weight_goes_to_what_predicts_the_sites_own_history(camps):
    rng = np.random.default_rng(0)
    blind = Blend().fit(replace(camps, text=camps.text[rng.permutation(40)]))
    assert blind.weighed_on
    assert blind.weights["content-profile"] < PRIORS["content-profile"].default / 2
    assert all(blind.weights[name] > 2 * PRIORS[name].default for name in ("random-walk", "als"))


@pytest.mark.parametrize("telling", [True, False])
def test_kmeans_joins_only_where_answers_tell_newcomers_tastes(telling):
    rng = np.random.default_rng(0)
    who, what = np.nonzero((np.add.outer(np.arange(120), np.arange(40)) % 2 == 0) & (rng.random((120, 40)) < 0.5))
    answers = [{"region": "川粤"[member % 2 if telling else member // 2 % 2]} for member in range(120)]
    blend = Blend().fit(History.of(who, what, attributes=Attributes.of(answers)))
    assert ("kmeans" in blend.parts) == telling
    if telling:
        attributes = Attributes.of([{"region": "粤"}], blend.parts["kmeans"].columns)
        newcomer = History.of([], [], members=Ids([0]), recipes=Ids(np.arange(40)), attributes=attributes)
        assert (np.argsort(-blend.fold_in(newcomer)[0])[:5] % 2 == 1).all()


def test_an_extra_model_is_weighed_and_predicts_unless_it_cannot_be_fitted(camps):
    blend, members, recipes = Blend(("svd",)).fit(camps), np.array([0, 1]), np.array([2, 2])
    assert "svd" in blend.weights
    np.testing.assert_allclose(blend.predict(members, recipes), blend.parts["svd"].predict(members, recipes))
    assert "svd" not in Blend(("svd",)).fit(History.of(camps.member_rows, camps.recipe_rows)).weights


def test_the_multinomial_shows_every_member_once_before_any_twice(monkeypatch):
    monkeypatch.setattr(multinomial, "BATCH", 3)
    batches = multinomial._batches(csr_array(np.eye(7)), np.random.default_rng(0))
    for _ in range(2):
        assert sorted(np.concatenate([next(batches).indices for _ in range(3)])) == list(range(7))
