"""Stages are fitted before the hour of eating."""

import random

import pytest

from kitchen.timeline.schedule import schedule
from kitchen.timeline.stages import ON_STOVE, WORK, Activity, Stage

DINNER, LUNCH = 18 * 60 + 30, 12 * 60


def dish(**minutes):
    return [Stage(Activity(activity), length) for activity, length in minutes.items()]


def starts(dishes, eating_at=DINNER, burners=2):
    return [(each.dish, each.stage.activity, each.start) for each in schedule(dishes, eating_at, burners)]


def test_greens_are_fried_last_while_the_stew_simmers():
    greens, stew = dish(prepare=5, cook=5), dish(prepare=10, cook=10, simmer=60)
    assert starts([greens, stew]) == [
        (1, "prepare", -80),
        (1, "cook", -70),
        (1, "simmer", -60),
        (0, "prepare", -10),
        (0, "cook", -5),
    ]


def test_with_one_burner_the_stew_is_done_first():
    assert starts([dish(cook=5), dish(simmer=60)], burners=1) == [(1, "simmer", -65), (0, "cook", -5)]


@pytest.mark.parametrize(
    ("eating_at", "minutes", "begins"),
    [(DINNER, 480, (-1, 21.5)), (DINNER, 240, (0, 13.5)), (DINNER, 3 * 24 * 60, (-4, 21.5)), (600, 300, (-1, 21.5))],
)
def test_a_long_soak_begins_on_an_earlier_evening(eating_at, minutes, begins):
    [(_, _, start), _] = starts([dish(soak=minutes, simmer=60)], eating_at)
    assert divmod((eating_at + start) / 60, 24) == begins


@pytest.mark.parametrize("seed", range(20))
def test_no_cook_or_burner_does_two_things_at_once(seed):
    chance, burners = random.Random(seed), 1 + seed % 3
    lengths = [3, 8, 20, 45, 130]
    dishes = [[Stage(each, chance.choice(lengths)) for each in chance.sample(list(Activity), 4)] for _ in range(8)]
    placed = schedule(dishes, LUNCH, burners)
    assert len(placed) == 32
    assert max(each.end for each in placed) <= 0
    for moment in {each.start for each in placed}:
        running = [each.stage.activity for each in placed if each.start <= moment < each.end]
        assert sum(activity in WORK for activity in running) <= 1
        assert sum(activity in ON_STOVE for activity in running) <= burners
        assert running.count(Activity.BAKE) <= 1
    for number, stages in enumerate(dishes):
        assert [each.stage for each in placed if each.dish == number and each.stage.activity in WORK] == [
            stage for stage in stages if stage.activity in WORK
        ]
