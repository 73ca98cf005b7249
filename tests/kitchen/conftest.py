"""These fixtures give the kitchen's tests a catalogue, a fixed Monday and seeded plans."""

import json
from datetime import date

import numpy as np
import pytest
from django.conf import settings
from django.utils import timezone, translation

from kitchen.menu import proposals, rotation
from kitchen.menu.changes import add_dish
from kitchen.models import MenuItem
from recipes.models import Recipe
from recipes.revisions import advance


@pytest.fixture(autouse=True)
def in_chinese():
    with translation.override("zh-hans"):
        yield


@pytest.fixture
def set_today(monkeypatch):
    def set_to(day):
        monkeypatch.setattr(timezone, "localdate", lambda moment=None: day)
        return day

    return set_to


@pytest.fixture(autouse=True)
def monday(set_today):
    return set_today(date(2027, 1, 4))


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """Seed the plans of pages and the API, which pass no seed."""
    monkeypatch.setattr(proposals, "random_generator", lambda seed: np.random.default_rng(seed or 0))
    monkeypatch.setattr(rotation, "HOUSEHOLD_STEP", 0)  # A household's id depends on the tests that ran before.


@pytest.fixture
def starter(db):
    """Return the starter recipes, by title."""
    lines = [line for path in sorted((settings.FIXTURES_DIR / "starter").glob("*.jsonl")) for line in path.open("rb")]
    revision = advance("recipes")
    recipes = [Recipe(key=record.pop("id"), revision=revision, **record) for record in map(json.loads, lines)]
    return {recipe.title: recipe for recipe in Recipe.objects.bulk_create(recipes)}


@pytest.fixture
def put(member, monday):
    """Put a recipe on the member's menu."""

    def put_on_menu(recipe, day=monday, kind="dinner"):
        return MenuItem.objects.get(meal=add_dish(member.household, day, kind, recipe.pk), recipe=recipe)

    return put_on_menu
