import json
from collections import Counter

import pytest
from django.conf import settings

from food.contents import read_contents
from food.dishes.facts import ATTRIBUTES, KnownDish
from food.text.normalise import normalise
from recipes.dictionary.current import current_lexicon
from recipes.dictionary.shipped import shipped_lexicon
from recipes.labels import FACTS
from recipes.models import Food
from recipes.models.dictionary import Aisle, Colour, Role
from recipes.restrictions import CLASSES

LEXICON = shipped_lexicon()
FOODS = list(LEXICON.foods.values())


def test_each_name_belongs_to_one_food():
    owners = Counter(name for food in FOODS for name in {*map(normalise, (food.name, *food.names, *food.english))})
    assert [name for name, count in owners.items() if count > 1] == []


def test_each_row_has_a_key_of_its_own():
    files = (settings.FIXTURES_DIR / "dictionary/foods").glob("*.csv")
    assert sum(len(file.read_text(encoding="utf-8").splitlines()) - 1 for file in files) == len(FOODS)


def test_foods_use_only_known_values():
    assert {name for food in FOODS for name in food.contains | food.may_contain} == set(CLASSES)
    assert {food.role for food in FOODS} == set(Role)
    assert {food.aisle for food in FOODS} == set(Aisle)
    assert {food.colour for food in FOODS} == {"", *Colour}
    assert {food.parent for food in FOODS} <= {"", *LEXICON.foods}


def test_pork_is_always_meat_and_what_is_no_food_holds_nothing():
    assert [food.name for food in FOODS if LEXICON.classes(food.key) & {"pork", "meat"} == {"pork"}] == []
    possible = {food.name: LEXICON.classes(food.key) | LEXICON.doubtful_classes(food.key) for food in FOODS}
    assert [name for name, classes in possible.items() if classes & {"pork", "meat"} == {"pork"}] == []
    assert [food.name for food in FOODS if not food.edible and (food.contains or food.may_contain)] == []


def test_cues_speak_of_known_labels_and_foods():
    known = {**FACTS, "food": LEXICON.names}
    assert [cue for cue in LEXICON.cues if cue.attribute != "minutes" and cue.value not in known[cue.attribute]] == []
    assert [
        cue
        for cue in LEXICON.cues
        if cue.place in ("foods", "main") and not all(map(LEXICON.food, cue.word.split("+")))
    ] == []


@pytest.mark.parametrize(
    ("kind", "general"), [("五花肉", "猪肉"), ("鲈鱼", "海鲜"), ("金针菇", "蘑菇"), ("小米辣", "辣椒")]
)
def test_general_foods_cover_their_kinds(kind, general):
    assert LEXICON.food(general).key in LEXICON.ancestors(LEXICON.food(kind).key)


def test_every_starter_ingredient_is_recognised():
    files = (settings.FIXTURES_DIR / "starter").glob("*.jsonl")
    recipes = [json.loads(line) for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    assert len(recipes) >= 150
    assert [
        name for recipe in recipes for name in read_contents("", recipe["ingredients"], [], LEXICON).unrecognised
    ] == []


def test_a_new_site_has_just_the_shipped_dictionaries(db):
    site = current_lexicon()
    assert (site.foods, site.words, site.stop_words) == (LEXICON.foods, LEXICON.words, LEXICON.stop_words)
    assert (site.synonyms, site.cues) == (LEXICON.synonyms, LEXICON.cues)


def test_shipped_foods_pass_the_admins_own_checks(db):
    for food in Food.objects.all():
        food.clean_fields(exclude=["parent"])


def test_each_name_belongs_to_one_dish():
    dishes = LEXICON.rows(KnownDish)
    owners = Counter(name for dish in dishes for name in {*map(normalise, (dish.name, *dish.names, *dish.english))})
    assert [name for name, count in owners.items() if count > 1 or len(name) < 2] == []


def test_dishes_use_only_known_values():
    for dish in LEXICON.rows(KnownDish):
        values = {"category": [dish.course], "flavour": [dish.flavour], "technique": [dish.technique]}
        values |= {"cuisine": dish.cuisines, "season": dish.seasons, "occasion": dish.occasions, "suits": dish.suits}
        assert [value for attribute in values for value in values[attribute] if value not in FACTS[attribute]] == []


def test_a_cue_rests_only_on_a_known_fact_that_is_settled_before_its_own():
    for cue in LEXICON.cues:
        if cue.place == "facts":
            attribute, _, value = cue.word.partition(":")
            assert value in FACTS[attribute], cue
            assert ATTRIBUTES.index(attribute) < ATTRIBUTES.index(cue.attribute), cue
