"""A planned dish is given only a reason that its recipe supports."""

import pytest
from django.utils import translation

from kitchen.menu.proposals import plan_days
from kitchen.menu.reasons import reason_text


@pytest.fixture
def reason_of(member, monday):
    """Plan a dinner from the one recipe that there is, after giving these answers, and return its reason in words."""

    def planned(recipe, **answers):
        household = member.household
        for name, value in answers.items():
            setattr(member if hasattr(member, name) else household, name, value)
        member.save()
        household.save()
        plan_days(household, monday, 1, people=3, soup=False, lunches=False, seed=0)
        return reason_text(household.meals.get().dishes.get(recipe=recipe).reason, member, [member])

    return planned


@pytest.mark.parametrize(
    ("group", "added", "wording", "is_said"),
    [
        ("toddler", "盐 1克", "给宝宝吃", True),
        ("toddler", "白胡椒粉 5克", "给宝宝吃", False),
        ("elderly", "盐 1克", "老人好嚼", True),
        ("elderly", "盐 12克", "老人好嚼", False),
        ("child", "盐 1克", "孩子大多爱吃", True),
        ("child", "芹菜 50克", "孩子大多爱吃", False),
    ],
)
def test_a_dish_is_for_an_age_group_only_if_its_foods_allow(make_recipe, reason_of, group, added, wording, is_said):
    recipe = make_recipe("肉末蒸蛋", ["猪肉末 150克", "鸡蛋 3个", added], ["蒸12分钟。"], servings=3)
    assert (wording in reason_of(recipe, cooks_for=[group])) is is_said


@pytest.mark.parametrize(("side", "keeps"), [("土豆", True), ("芥蓝", False)])
def test_leafy_greens_are_not_said_to_keep_in_a_lunch_box(make_recipe, reason_of, side, keeps):
    recipe = make_recipe("炒牛肉", ["牛肉 300克", f"{side} 200克"], ["炒熟。"], tags=["便当"])
    assert (reason_of(recipe, packed_lunches=1) == "适合明天带饭") is keeps


@pytest.mark.parametrize(("stated", "said"), [(15, "约 15 分钟就能上桌"), (None, "30 分钟内能上桌")])
def test_an_estimated_time_is_given_as_an_upper_bound(make_recipe, reason_of, stated, said):
    assert reason_of(make_recipe("炒鸭胸", ["鸭胸 300克", "盐 2克"], ["炒8分钟。"], minutes=stated)) == said


@pytest.mark.parametrize(("food", "is_loved"), [("五花肉", True), ("猪肝", False)])
def test_a_loved_food_is_named_only_as_a_cook_would(make_recipe, reason_of, food, is_loved):
    recipe = make_recipe(f"炒{food}", [f"{food} 300克", "盐 2克"], ["炒熟。"])
    assert ("猪肉" in reason_of(recipe, loved_foods=["猪肉"])) is is_loved


def test_a_reason_from_another_members_taste_names_only_that_member(member):
    stored = {"kind": "food", "about": "猪肉", "member": member.pk}
    text = reason_text(stored, type(member)(pk=member.pk + 1), [member])
    assert str(member) in text
    assert "猪肉" not in text


@pytest.mark.parametrize(
    ("stored", "language", "said"),
    [
        ({"kind": "pantry", "about": "五花肉"}, "en", "Uses the pork belly at home"),
        ({"kind": "food", "about": "五花肉"}, "en", "You love pork belly"),
        ({"kind": "food", "about": "pork belly"}, "zh-hans", "你爱吃五花肉"),
    ],
)
def test_a_reason_names_its_food_in_the_readers_language(member, stored, language, said):
    with translation.override(language):
        assert reason_text(stored, member, [member]) == said
