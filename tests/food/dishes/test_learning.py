from food.dishes.facts import RecipeText
from food.dishes.infer import infer_facts
from food.dishes.learning import FEWEST_RECIPES, learn_cues
from recipes.models import Recipe
from recommender.index.current import public_catalogue

NUMERALS = "甲乙丙丁戊己庚辛壬癸"
PREFIXES = [first + second for first in NUMERALS for second in NUMERALS]


def examples(count, title, cuisine):
    return [RecipeText(prefix + title, cuisine=cuisine) for prefix in PREFIXES[:count]]


OTHERS = examples(FEWEST_RECIPES, "杂拌", "粤菜")


def cuisine(title, recipes, lexicon):
    return infer_facts(RecipeText(title), lexicon, learned=learn_cues(recipes, lexicon)).labels["cuisine"]


def test_a_word_that_the_sites_authors_agree_on_is_learned(lexicon):
    assert cuisine("莜面鱼鱼", [*OTHERS, *examples(20, "莜面", "晋菜")], lexicon) == "晋菜"


def test_a_stated_value_is_learned_in_the_dictionarys_spelling(lexicon):
    assert cuisine("缙云土面", [*OTHERS, *examples(20, "缙云", "浙江菜")], lexicon) == "浙菜"


def test_nothing_is_learned_from_few_repeated_or_divided_examples(lexicon):
    for recipes in (
        examples(20, "莜面", "晋菜"),
        [*OTHERS, *examples(4, "莜面", "晋菜")],
        [*OTHERS, *examples(1, "莜面", "晋菜") * 20],
        [*OTHERS, *examples(20, "莜面", "晋菜"), *examples(15, "莜面", "西北菜")],
    ):
        assert cuisine("莜面鱼鱼", recipes, lexicon) == ""


def test_the_index_applies_what_it_learned_to_old_and_new_recipes(make_recipe):
    taught = [*examples(100, "杂拌", "粤菜"), *examples(100, "小碗", "鲁菜"), *examples(20, "莜面", "晋菜")]
    Recipe.objects.bulk_create(Recipe(title=recipe.title, cuisine=recipe.cuisine) for recipe in taught)
    recipes = [make_recipe("莜面鱼鱼")]
    generation = public_catalogue().generation
    recipes.append(make_recipe("莜面栲栳"))
    catalogue = public_catalogue()
    assert catalogue.generation == generation
    assert [catalogue.labels(catalogue.row_of(recipe.pk))["cuisine"] for recipe in recipes] == ["晋菜", "晋菜"]
