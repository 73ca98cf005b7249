"""These fixtures make a small catalogue in which each main food is cooked in several ways."""

import numpy as np
import pytest

from browse.home.sections import for_you, pipeline_for
from recipes.models import Recipe
from recommender.engine.variety import gumbel_noise
from recommender.personal import scoring

FOODS = {
    "豆腐": "素菜",
    "牛肉": "荤菜",
    "鲈鱼": "水产",
    "茄子": "素菜",
    "鸡翅": "荤菜",
    "虾": "水产",
    "土豆": "素菜",
    "排骨": "荤菜",
}
WAYS = {
    "麻辣": (["花椒", "干辣椒"], {"flavour": "麻辣", "cuisine": "川菜", "technique": "炒", "minutes": 20}),
    "清蒸": (["姜", "蒸鱼豉油"], {"flavour": "清淡", "cuisine": "粤菜", "technique": "蒸", "minutes": 25}),
    "红烧": (["老抽", "冰糖"], {"flavour": "咸鲜", "cuisine": "家常菜", "technique": "烧", "minutes": 50}),
    "宫保": (["花生米", "醋"], {"flavour": "酸甜", "cuisine": "鲁菜", "technique": "炒", "minutes": 40}),
}
OTHERS = {
    "辣椒酱": ("辣椒", "酱料"),
    "柠檬水": ("柠檬", "饮品"),
    "西瓜汁": ("西瓜", "饮品"),
    "蒸蛋糕": ("鸡蛋", "甜品"),
}


@pytest.fixture(autouse=True)
def same_noise(monkeypatch):
    """Make the noise the same whatever the day, and whichever ids the database hands out."""
    monkeypatch.setattr(scoring, "gumbel_noise", lambda ids, seed: gumbel_noise(np.arange(len(ids)), 0))


@pytest.fixture
def ids(make_recipe):
    """Create the recipes, and return their ids by title, which is also the key."""
    for food, category in FOODS.items():
        for way, (seasonings, labels) in WAYS.items():
            make_recipe(way + food, [food, *seasonings], ["做熟。"], key=way + food, category=category, **labels)
    for title, (food, category) in OTHERS.items():
        make_recipe(title, [food], ["做好。"], key=title, category=category)
    return dict(Recipe.objects.order_by("pk").values_list("title", "pk"))


@pytest.fixture
def suggested():
    """Return a function that gives a member's "For you" as titles with their reasons."""

    def suggested(member, count=10):
        return {card.title: card.reasons for card in for_you(pipeline_for(member, member.restrictions), count)}

    return suggested
