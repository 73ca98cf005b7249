"""Seeded random households are planned for on the starter recipes, and judged without the index."""

import random
from collections import Counter
from fractions import Fraction

from food.lines.ingredients import read_line
from food.lines.units import unit_of
from kitchen.menu.proposals import plan_days, swap
from kitchen.menu.queries import meals_between
from kitchen.menu.seating import save_diner
from kitchen.models import Companion, MenuItem
from kitchen.shopping.lines import gather
from kitchen.shopping.needs import DayRange, needs_of
from recipes.conflicts import conflicts
from recipes.restrictions import CLASSES, DIETS

HOUSEHOLDS = 25
FOODS = ["香菜", "羊肉", "蘑菇", "茄子", "豆腐", "青椒", "内脏", "海鲜"]


def random_diner(chance):
    return {
        "allergens": chance.sample(list(CLASSES), chance.choice([0, 0, 0, 1, 2])),
        "diet": chance.choice([*DIETS, *[""] * 16]),
        "avoided_foods": chance.sample(FOODS, chance.choice([0, 0, 1])),
        "disliked_foods": chance.sample(FOODS, chance.choice([0, 1])),
    }


def needed_by(dishes, lexicon):
    """Return the grams, millilitres and counts that the dishes need of each food."""
    needed = Counter()
    for dish in dishes:
        for found in (found for line in dish.recipe.ingredients for found in read_line(line, lexicon)):
            if found.quantity and found.food.aisle != "other":
                unit = unit_of(found.unit)
                amount = (found.quantity_max or found.quantity) * unit.size
                needed[found.food.key, kind_of(unit.dimension)] += amount * Fraction(
                    dish.meal.people, dish.recipe.servings
                )
    return needed


def kind_of(dimension):
    return dimension if dimension in ("mass", "volume") else "count"


def test_no_restriction_is_broken_no_dish_repeated_and_the_list_adds_up(starter, make_member, monday, lexicon):
    served = 0
    for seed in range(HOUSEHOLDS):
        chance = random.Random(seed)
        member = make_member(f"household-{seed}", **random_diner(chance))
        for name in "甲乙丙"[: chance.randint(0, 3)]:
            save_diner(
                Companion(household=member.household, name=name, regular=chance.random() < 0.8, **random_diner(chance))
            )
        habits = {"people": chance.randint(1, 9), "soup": chance.random() < 0.5, "lunches": chance.random() < 0.3}
        plan_days(member.household, monday, 7, **habits, seed=seed)
        swap(chance.choice(MenuItem.objects.filter(meal__household=member.household)), seed)

        meals = meals_between(member.household, monday, monday.max, recipes=True)
        places = [dish for meal in meals for dish in meal.dishes.all()]
        dishes = [dish for dish in places if dish.recipe]
        assert len(meals) == 7 * (1 + habits["lunches"])
        assert all(place.recipe or place.gap for place in places)
        assert len({dish.recipe.title for dish in dishes}) == len(dishes)
        for diner in (member, *member.household.companions.filter(regular=True)):
            assert not any(conflicts(diner.restrictions | diner.dislikes, dish.recipe, lexicon) for dish in dishes)

        listed = Counter()
        for line in gather(needs_of(member.household, DayRange(monday), [], monday), lexicon):
            for dimension, total in line.totals.items():
                listed[line.food.key, kind_of(dimension)] += total.high
        assert listed == needed_by(dishes, lexicon)
        served += len(dishes)
    assert served > HOUSEHOLDS * 14
