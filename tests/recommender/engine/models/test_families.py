"""Each classic family recovers the kind of structure that it was made for, planted in made-up data."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score
from sklearn.svm import SVR

from recommender.engine.history import Attributes, History, Ids
from recommender.engine.models import model_class
from recommender.engine.models.bayes_clusters import BayesClusters
from recommender.engine.models.cdl import CDL
from recommender.engine.models.fm import FactorisationMachine
from recommender.engine.models.lda import LDA
from recommender.engine.models.max_entropy import MaxEntropy
from recommender.engine.models.plsa import PLSA
from recommender.engine.models.rbm import RBM
from recommender.engine.models.svd import SVD
from recommender.engine.models.svdpp import SVDPlusPlus
from recommender.engine.models.svm import SVM
from recommender.engine.models.time_svd import TimeSVD

MEMBERS, RECIPES = np.arange(120), np.arange(60)
SAME_CAMP = np.equal.outer(MEMBERS % 2, RECIPES % 2)
CAMP_RATINGS = np.where(SAME_CAMP, 5.0, 1.0)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def half(rng):
    return rng.random(SAME_CAMP.shape) < 0.5


def observe(seen, ratings=None, days=None, **more):
    columns = [None if table is None else table[seen] for table in (ratings, days)]
    return History.of(*np.nonzero(seen), *columns, members=Ids(MEMBERS), recipes=Ids(RECIPES), **more)


def error(model, truth, where, days=None):
    ratings = model.predict(*np.nonzero(where), None if days is None else days[where])
    return np.sqrt(np.mean((ratings - truth[where]) ** 2))


def camp_text(rng):
    """Each recipe has about half of its camp's ten words."""
    words = np.equal.outer(RECIPES % 2, np.arange(20) % 2) & (rng.random((len(RECIPES), 20)) < 0.5)
    return csr_array(words / np.linalg.norm(words, axis=1, keepdims=True))


def quick_fm():
    return FactorisationMachine(rank=4, sample_count=20, thinning=2)


@pytest.mark.parametrize("name", ["svd", "svdpp", "time-svd", "fm", "svm", "plsa"])
def test_tastes_of_low_rank_are_recovered(name, rng, half):
    truth = 3 + rng.uniform(-1, 1, (len(MEMBERS), 2)) @ rng.choice([-1, 1], (2, len(RECIPES)))
    history = observe(half, truth + rng.normal(0, 0.2, truth.shape), np.zeros(truth.shape))
    errors = [error(model_class(each)().fit(history), truth, ~half) for each in (name, "baseline")]
    assert errors[0] < 0.6 * errors[1]


def test_bayesian_clustering_finds_the_kinds_of_member(rng, half):
    kinds = MEMBERS % 3
    model = BayesClusters(clusters=3).fit(observe(half, rng.integers(1, 6, (3, len(RECIPES)))[kinds]))
    assert adjusted_rand_score(kinds, model.memberships.argmax(axis=1)) == 1


def test_plsa_reads_each_member_on_their_own_scale(half):
    reach = np.where(MEMBERS < 60, 2, 1)[:, None]
    truth = 3 + reach * np.where(SAME_CAMP, 1, -1)
    scores = PLSA(aspects=2).fit(observe(half, truth)).score(MEMBERS)
    gaps = (scores - 3) * np.where(SAME_CAMP, 1, -1)
    assert gaps.min() > 0
    assert gaps[:60].mean() > 1.4 * gaps[60:].mean()


def test_the_boltzmann_machine_learns_who_gives_extreme_ratings_to_what(half):
    assert error(RBM().fit(observe(half, CAMP_RATINGS)), CAMP_RATINGS, ~half) < 0.3


def test_each_members_machine_is_a_linear_svr_on_the_other_members_ratings(rng, half):
    model = SVM().fit(history := observe(half, rng.integers(1, 6, half.shape)))
    others = model.features.toarray()[:, 1:]
    machine = SVR(kernel="linear", C=model.cost, epsilon=model.margin)
    machine.fit(others[half[0]], model.biases.residuals(history)[history.member_rows == 0])
    expected = model.biases.score()[0] + others @ machine.coef_[0]
    np.testing.assert_allclose(model.score(MEMBERS[:1])[0], expected, atol=0.01)


def test_lda_finds_the_topics_and_who_mixes_them(half):
    mixers = MEMBERS[:, None] < 20
    model = LDA(topic_count=2).fit(observe(half & (SAME_CAMP | mixers)))
    assert adjusted_rand_score(RECIPES % 2, model.topics.argmax(axis=1)) == 1
    assert model.mixtures[:20].max() < 0.8 < model.mixtures[20:].max(axis=1).min()


def test_maximum_entropy_is_the_conditional_probability_and_counts_a_twin_only_once():
    liked = ["abc", "abc", "abc", "ab", "c", "d", "d", "d"]  # a and b are twins, and three of their four fans like c.
    history = History.of(*zip(*[(member, recipe) for member, own in enumerate(liked) for recipe in own], strict=True))
    new_history = History.of([1, 2, 2], ["a", "a", "b"], members=Ids([0, 1, 2]), recipes=history.recipes)
    chances = MaxEntropy(ridge=1e-6).fit(history).fold_in(new_history)
    np.testing.assert_allclose(chances[:, 2:], [[4 / 8, 3 / 8], [3 / 4, 0], [3 / 4, 0]], atol=1e-4)


@pytest.mark.parametrize("model", [SVDPlusPlus(), quick_fm()], ids=["svdpp", "fm"])
def test_what_members_cooked_tells_their_taste_before_they_rate(model, rng):
    tried = rng.random(SAME_CAMP.shape) < np.where(SAME_CAMP, 0.7, 0.2)
    silent = np.broadcast_to(MEMBERS[:, None] < 20, tried.shape)
    history = observe(tried, np.where(silent, np.nan, CAMP_RATINGS))
    assert error(model.fit(history), CAMP_RATINGS, silent) < 0.7 * error(SVD().fit(history), CAMP_RATINGS, silent)


@pytest.mark.parametrize("model", [TimeSVD(), quick_fm()], ids=["time-svd", "fm"])
def test_moods_that_last_a_day_are_recovered(model, rng):
    seen, days = rng.random(SAME_CAMP.shape) < 0.8, rng.integers(2, size=SAME_CAMP.shape)
    truth = np.where(days == MEMBERS[:, None] % 2, 4, 2)
    history = observe(seen, truth, days)
    assert error(model.fit(history), truth, ~seen, days) < error(SVDPlusPlus().fit(history), truth, ~seen) / 2


def test_the_factorisation_machine_places_newcomers_by_their_answers_and_new_recipes_by_their_text(rng, half):
    new_members, new_recipes = np.broadcast_arrays(MEMBERS[:, None] < 10, RECIPES < 10)
    bare = observe(half & ~new_members & ~new_recipes, CAMP_RATINGS)
    answers = Attributes.of([{"region": "川粤"[member % 2]} for member in MEMBERS])
    informed, blind = (quick_fm().fit(each) for each in (replace(bare, attributes=answers, text=camp_text(rng)), bare))
    for new in (new_members, new_recipes):
        assert error(informed, CAMP_RATINGS, new) < error(blind, CAMP_RATINGS, new) / 2


def test_the_factorisation_machine_believes_steady_members_more_than_erratic_ones(rng, half):
    truth = np.broadcast_to(rng.uniform(2, 4, len(RECIPES)), half.shape)
    steady = MEMBERS[:, None] < 60
    history = observe(half, truth + rng.normal(0, np.where(steady, 0.2, 1.5), half.shape))
    errors = [error(model.fit(history), truth, ~half & steady) for model in (quick_fm(), model_class("baseline")())]
    assert errors[0] < errors[1] / 2


def test_cdl_offers_recipes_that_nobody_has_tried_by_their_text(rng, half):
    scores = CDL().fit(observe(half & SAME_CAMP & (RECIPES >= 10), text=camp_text(rng))).score(MEMBERS)[:, :10]
    own, other = (scores[camp[:, :10]].reshape(-1, 5) for camp in (SAME_CAMP, ~SAME_CAMP))
    assert (own.min(axis=1) > other.max(axis=1)).all()


@pytest.mark.parametrize("name", ["bayes-clusters", "plsa", "lda", "max-entropy", "rbm", "svd", "svdpp", "fm", "cdl"])
def test_a_member_folded_in_is_scored_as_if_trained_on(name, camps):
    model = model_class(name)().fit(camps)
    trained, new_history = model.score(np.arange(len(camps.members))), model.fold_in(camps)
    assert np.abs(new_history - trained).mean() < 0.1 * trained.std()


@pytest.mark.parametrize(
    "name", ["bayes-clusters", "plsa", "lda", "max-entropy", "rbm", "svm", "svd", "svdpp", "time-svd", "fm", "cdl"]
)
def test_a_household_that_gives_only_fives_is_served(name, rng):
    seen = np.zeros(SAME_CAMP.shape, bool)
    seen[[0, 0, 0, 1, 1], [0, 2, 4, 0, 2]] = True
    model = model_class(name)().fit(observe(seen, np.full(seen.shape, 5), np.zeros(seen.shape), text=camp_text(rng)))
    scores = model.score(np.array([1]))[0]
    if model.predict(np.array([1]), np.array([4])) is None:
        assert scores[4] > scores[5:].max()
    else:
        assert scores == pytest.approx(5, abs=0.3)
