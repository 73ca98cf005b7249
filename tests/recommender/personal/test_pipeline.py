from dataclasses import replace
from datetime import date

import pytest

from accounts.feedback import rate
from common.dates import day_number
from food.restrictions import Restrictions
from recommender.index.current import public_catalogue
from recommender.personal.pipeline import Pipeline
from recommender.personal.profile import Profile

WINTER_MONDAY, SPRING_MONDAY = date(2025, 1, 13), date(2025, 4, 14)


def pipeline_of(member=None, day=WINTER_MONDAY, **household):
    for name, answer in household.items():
        setattr(member.household, name, answer)
    return Pipeline(replace(Profile.of(member, public_catalogue()), today=day_number(day)), None, Restrictions())


def titles(pipeline, rows):
    return [pipeline.catalogue.texts("title")[row] for row in rows]


def for_you(*arguments, count=10, **household):
    pipeline = pipeline_of(*arguments, **household)
    return titles(pipeline, pipeline.for_you(count))


def scores(pipeline):
    return dict(zip(titles(pipeline, range(pipeline.catalogue.size)), pipeline.scorer.scores, strict=True))


def test_a_ticked_cuisine_reaches_dishes_without_labels(ids, make_member, make_recipe):
    make_recipe("水煮鱼", ["草鱼", "豆瓣酱", "花椒"], ["煮熟。"])
    assert "水煮鱼" in for_you(make_member("hot", cuisines=["川菜"]), count=3)


def test_a_dish_waits_for_its_season(ids, make_recipe):
    make_recipe("油焖春笋", ["春笋", "生抽"], ["焖熟。"])
    assert "油焖春笋" in for_you(None, SPRING_MONDAY)
    assert "油焖春笋" not in for_you(None, WINTER_MONDAY, count=20)


def test_the_version_with_a_photo_stands_for_its_dish(make_recipe):
    pictured = [make_recipe("回锅肉", ["五花肉"], ["炒熟。"], photo=photo).pk for photo in ("", "a.jpg", "")][1]
    pipeline = pipeline_of()
    assert pipeline.catalogue.ids[list(pipeline.for_you())].tolist() == [pictured]


def test_an_acquired_taste_must_be_asked_for(ids, make_member, make_recipe):
    make_recipe("牛鞭汤", ["牛鞭"], ["炖熟。"])
    assert "牛鞭汤" not in for_you(make_member("beef", loved_foods=["牛肉"]), count=99)
    assert "牛鞭汤" in for_you(make_member("bold", loved_foods=["牛鞭"]), count=99)


def test_a_rice_cooker_alone_gets_what_it_can_make(member, make_recipe):
    make_recipe("莲藕排骨汤", ["排骨", "莲藕"], ["加水炖一小时。"])
    make_recipe("青椒炒肉", ["猪肉", "青椒"], ["热油，大火翻炒。"])
    make_recipe("烤鸡翅", ["鸡翅"], ["烤箱烤二十分钟。"])
    assert for_you(member, equipment=["rice-cooker"]) == ["莲藕排骨汤"]


def test_little_time_puts_quick_dishes_first(ids, member):
    assert not {title[:2] for title in for_you(member, weekday_minutes=25)} & {"红烧", "宫保"}


def test_a_child_at_the_table_keeps_hot_dishes_down(ids, member):
    assert not [title for title in for_you(member, cooks_for=["child"]) if "麻辣" in title]


def test_a_goal_leads(make_member, make_recipe):
    make_recipe("卤鸡胸", ["鸡胸肉300克", "盐20克"], ["煮熟。"], servings=2, photo="a.jpg")
    make_recipe("煮鸡腿", ["鸡腿300克", "盐0.5克"], ["煮熟。"], servings=2)
    assert for_you(make_member("careful", goal="low_salt")) == ["煮鸡腿", "卤鸡胸"]


def test_low_stars_for_some_seafood_carry_over_to_the_rest(ids, member, make_recipe):
    make_recipe("葱姜炒蟹", ["螃蟹"], ["炒熟。"])
    for title in ("红烧虾", "清蒸鲈鱼", "麻辣虾", "宫保鲈鱼", "红烧鲈鱼"):
        rate(member, ids[title], 1)
    found = scores(pipeline_of(member))
    assert found["葱姜炒蟹"] < min(found[title] for title in ids if title[2:] in ("豆腐", "牛肉", "鸡翅"))


@pytest.mark.parametrize(("cuisines", "is_lower"), [([], True), (["川菜"], False)])
def test_asking_for_mild_food_alone_lowers_hot_dishes(ids, make_member, cuisines, is_lower):
    found = scores(pipeline_of(make_member("mild", flavours=["清淡"], cuisines=cuisines)))
    assert (found["麻辣牛肉"] < found["红烧牛肉"] - 1) == is_lower


def test_only_dinners_are_dealt(make_recipe):
    dishes = {"糖拌西红柿": "西红柿 白糖", "馒头": "面粉 酵母", "披萨饼皮": "面粉 奶酪", "红烧牛肉面": "牛肉 面条"}
    for title, foods in dishes.items():
        make_recipe(title, foods.split(), ["做好。"])
    pipeline = pipeline_of()
    assert titles(pipeline, pipeline.candidates.dinners.nonzero()[0]) == ["红烧牛肉面"]
