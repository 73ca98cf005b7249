from dataclasses import replace

import numpy as np
import pytest

from recommender.engine import comparison
from recommender.engine.comparison import FIGURES, Scenario, evaluate_model, make_trial, too_little
from recommender.engine.history import History
from recommender.engine.models.baseline import Baseline
from recommender.engine.models.content import ContentMap
from recommender.engine.models.kmeans import KMeans


@pytest.mark.parametrize("scenario", Scenario)
def test_a_split_is_seeded_and_puts_each_entry_on_one_side(camps, scenario):
    trial = make_trial(camps, scenario, seed=1)
    assert sorted([*trial.train.pairs, *trial.test.pairs]) == camps.pairs.tolist()
    assert len(trial.test) / len(camps) == pytest.approx(0.2, abs=0.03)
    assert make_trial(camps, scenario, seed=1).test.pairs.tolist() == trial.test.pairs.tolist()
    assert make_trial(camps, scenario, seed=2).test.pairs.tolist() != trial.test.pairs.tolist()


def test_regulars_keep_some_history():
    trial = make_trial(History.of([1, 2, 2, 3, 3, 3], [1, 1, 2, 1, 2, 3]), Scenario.REGULARS)
    assert trial.train.member_counts.tolist() == [1, 2, 2]


def test_newcomers_and_new_recipes_are_absent_from_training(camps):
    trial = make_trial(camps, Scenario.NEWCOMERS)
    assert not trial.train.member_counts[trial.test.member_rows].any()
    trial = make_trial(camps, Scenario.NEW_RECIPES)
    assert len(trial.candidates) == 8
    assert not trial.train.recipe_counts[trial.candidates].any()


def test_a_model_that_cannot_tell_new_recipes_apart_gets_no_ranking_figures(camps):
    trial = make_trial(camps, Scenario.NEW_RECIPES)
    assert set(evaluate_model(Baseline(), trial).figures) == {"mae", "rmse", "seconds"}
    assert evaluate_model(ContentMap(), trial).figures["ndcg"] > 0.6


def test_a_large_site_is_judged_on_a_sample(camps, monkeypatch):
    monkeypatch.setattr(comparison, "MOST_MEMBERS", 7)
    assert np.count_nonzero(make_trial(camps, Scenario.REGULARS).test.member_counts) == 7


def test_a_model_sees_the_training_part_alone(camps, monkeypatch):
    seen = []
    monkeypatch.setattr(Baseline, "_fit", lambda self, history, rng: seen.append(history))
    trial = make_trial(camps, Scenario.REGULARS)
    assert set(evaluate_model(Baseline(), trial).figures) >= set(FIGURES)
    assert seen == [trial.train]


def test_a_model_that_lacks_something_is_left_out_with_the_reason(camps):
    result = evaluate_model(KMeans(), make_trial(replace(camps, attributes=None), Scenario.REGULARS))
    assert not result.figures
    assert "answers" in str(result.cannot_fit_reason)


def test_a_household_has_too_little_history(camps):
    assert too_little(make_trial(camps, Scenario.REGULARS)) is None
    assert "by 3 members" in str(too_little(make_trial(camps.take(camps.member_rows < 3), Scenario.REGULARS)))
    assert "has 0 ratings" in str(too_little(make_trial(History.of([], []), Scenario.NEW_RECIPES)))
