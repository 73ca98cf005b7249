import pytest
from django.utils import translation

from food.restrictions import Restrictions
from recipes.conflicts import Conflict, conflicts
from recipes.dictionary.shipped import shipped_lexicon
from recipes.models import Recipe
from recipes.restrictions import CLASSES
from recommender.index.current import public_catalogue

RECIPES = {
    "青菜": (["青菜 300克", "耗油 1勺"], ["撒上香葱"]),
    "香锅": (["五花肉 200克", "火锅底料 1块"], []),
    "秘方": (["龙涎酱 1勺", "盐"], []),
    "煎饼": (["面粉 100克", "花生油 1勺", "番茄酱 1勺"], []),
    "白水": ([], ["烧开"]),
}


def reasons(title, *avoid):
    recipe = Recipe(title=title, ingredients=RECIPES[title][0], steps=RECIPES[title][1])
    with translation.override("en"):
        return conflicts(Restrictions.of(avoid), recipe, shipped_lexicon())


def test_a_conflict_names_the_word_and_the_certain_ones_lead():
    assert reasons("青菜", "soy", "allium") == [
        Conflict("onion and garlic", "香葱", True),
        Conflict("soy", "耗油", False),
    ]


def test_an_avoided_food_covers_its_kinds_and_an_unknown_one_is_sought_as_text():
    assert reasons("香锅", "猪肉") == [Conflict("猪肉", "五花肉", True)]
    assert reasons("秘方", "龙涎") == [Conflict("龙涎", "龙涎", True)]


@pytest.mark.parametrize(
    ("avoided", "products"),
    {
        "花生": "花生油 花生酱 火锅底料",
        "虾": "虾皮 虾酱 虾油 XO酱",
        "鸡蛋": "蛋黄酱 蛋清 日本豆腐 蛋",
        "牛奶": "黄油 芝士 酸奶",
        "芝麻": "香油 麻酱",
        "猪肉": "猪油 火腿 肉末 肉 骨汤",
        "牛肉": "牛肉丸 牛油 牛骨汤",
        "羊肉": "羊油 羊汤",
        "蒜": "蒜粉 蒜蓉酱 蒜苔",
        "香菇": "香菇酱 香菇粉",
        "芒果": "芒果酱",
        "番茄": "番茄酱 意面酱",
        "海鲜": "蚝油 鱼露 虾片",
        "黄豆": "生抽 豆腐",
    }.items(),
)
def test_a_food_that_cannot_be_eaten_covers_what_is_made_of_it(avoided, products):
    def found(line):
        return conflicts(Restrictions.of([avoided]), Recipe(title="菜", ingredients=[line]), shipped_lexicon())

    assert [found(product)[0][:2] for product in products.split()] == [(avoided, name) for name in products.split()]
    assert found("草莓酱") == []


@pytest.mark.django_db
def test_a_dislike_spares_what_is_made_of_the_food(make_recipe):
    recipe = make_recipe("煎饼", *RECIPES["煎饼"])
    catalogue, dislike = public_catalogue(), Restrictions.disliking(["花生", "番茄"])
    assert conflicts(dislike, recipe, catalogue.lexicon) == []
    assert catalogue.allowed(dislike).all()
    assert not catalogue.allowed(dislike | Restrictions.of(["花生"])).any()


@pytest.mark.django_db
@pytest.mark.parametrize("avoided", ["peanut", "香菜"])
def test_steps_too_long_to_read_suit_nobody_who_avoids_anything(make_recipe, client, avoided):
    stirring = ["搅拌" * 5000] * 5
    longest = make_recipe("白菜", ["白菜 1棵"], stirring)
    too_long = make_recipe("青菜", ["青菜 1棵"], [*stirring, "静置", "撒上花生和香菜"])
    catalogue, restrictions = public_catalogue(), Restrictions.of([avoided])
    assert catalogue.ids[catalogue.allowed(restrictions)].tolist() == [longest.pk]
    assert conflicts(restrictions, longest, catalogue.lexicon) == []
    page = client.get(too_long.get_absolute_url(), {"avoid": avoided}).text
    assert "步骤太长" in page
    assert "撒上花生和香菜" in page
    assert "peanut" in client.get(f"/api/v1/recipes/{too_long.pk}").json()["may_contain"]


def test_every_shipped_product_is_a_food_or_a_class_and_no_kind():
    lexicon = shipped_lexicon()
    covered = {name for food in lexicon.foods.values() for name in food.covers}
    assert [name for name in covered if name not in CLASSES and not lexicon.kinds(name)] == []
    assert lexicon.food("花生油").key not in lexicon.kinds("花生")


def test_what_is_unknown_is_a_doubt_for_classes_only():
    assert reasons("秘方", "egg") == [Conflict("", "龙涎酱", False)]
    assert reasons("白水", "egg") == [Conflict("", "", False)]
    assert reasons("秘方", "香菜") == []


@pytest.mark.django_db
def test_a_page_warns_just_where_the_lists_withhold(make_recipe):
    saved = {title: make_recipe(title, *body) for title, body in RECIPES.items()}
    catalogue = public_catalogue()
    for avoided in (*CLASSES, "猪肉", "葱", "龙涎", "香菜", "花生", "番茄", "黄豆"):
        allowed = catalogue.allowed(Restrictions.of([avoided]))
        for title, recipe in saved.items():
            assert allowed[catalogue.row_of(recipe.pk)] == (not reasons(title, avoided)), (avoided, title)
