"""Read a catalogue into the features that the planner needs, and judge how good an everyday dish each recipe is."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from food.families import family_of
from food.lexicon import Food, Lexicon
from kitchen.menu.courses import course_masks
from kitchen.menu.foods import conventions, described_as, food_matrices, holding, title_ends
from kitchen.planning.courses import Course
from kitchen.planning.features import DishFeatures
from recommender.index.appeal import median_title_length
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_catalogue, per_generation, per_segment

EVERYDAY_SHARE = 0.005  # A food that leads this share of the recipes is an everyday one.
LONGEST_TITLE = 2  # A title longer than this many times the median tends to be an advertisement.
FEWEST_INGREDIENTS = 3  # A recipe with fewer has probably left out its seasonings.
LONGEST_ALONE = 100  # minutes
LEAST_PROTEIN = {
    Course.MEAT: 10,
    Course.MAIN: 14,
    Course.PROTEIN: 6,
}  # grams in a serving of a dish that can lead a meal


@per_catalogue
def features_of(catalogue: Catalogue) -> DishFeatures:
    return DishFeatures(
        **_food_features(catalogue),
        dishes=catalogue.dishes,
        techniques=catalogue.terms("technique").firsts + 1,
        flavours=catalogue.terms("flavour").firsts + 1,
        minutes=catalogue.facts.likely_minutes,
        hands_on_minutes=catalogue.facts.hands_on_minutes,
        foods=_food_keys(catalogue),
        vectors=catalogue.vectors,
        names=catalogue.texts("dish").__getitem__,
    )


@per_segment
def flaws(catalogue: Catalogue) -> np.ndarray:
    """Return for each row the summed costs of the signs that its recipe is incomplete, or that its dish is slight."""
    facts, courses = catalogue.facts, _food_features(catalogue)["courses"]
    meagre = [courses[course] & (facts.nutrient("protein") < least) for course, least in LEAST_PROTEIN.items()]
    signs = [
        (16, catalogue.step_counts == 0),
        (8, ~holding(catalogue, "salty") & ~courses[Course.SWEET] & ~courses[Course.STAPLE]),
        (10, facts.sure("trait:ready-made")),
        (6, catalogue.terms("technique").sizes == 0),
        (6, np.any(meagre, axis=0)),
        (4, courses[Course.MAIN] & (facts.nutrient("protein") < LEAST_PROTEIN[Course.MEAT])),
        (5, courses[Course.MEAT] & catalogue.terms("category").any_of(conventions()["categories"]["meatless"])),
        (1, catalogue.unrecognised_counts > 0),
        (1, catalogue.ingredient_counts < FEWEST_INGREDIENTS),
        (1, catalogue.terms("category").sizes == 0),
        (2, catalogue.texts("title").lengths > LONGEST_TITLE * median_title_length(catalogue)),
    ]
    return sum((cost * sign for cost, sign in signs), np.zeros(catalogue.size, np.float32))


@per_segment
def unusualness(catalogue: Catalogue) -> np.ndarray:
    """Return for each row the cost of its not being everyday food, such as crab, liver or a snack to go with beer."""
    facts, leads = catalogue.facts, _food_features(catalogue)["leads"]
    rarities = csr_array((_rarity(catalogue)[leads.indices], leads.indices, leads.indptr), leads.shape)
    foreign = catalogue.terms("cuisine").any_of(conventions()["cuisines"]["foreign"])
    signs = [
        (10, facts.sure("trait:delicacy", "trait:offal")),
        (9, title_ends(catalogue, conventions()["endings"]["nibbles"])),
        (9, showpieces(catalogue)),
        (5, facts.sure("occasion:late-night", "occasion:snack") & ~facts.sure("category:主食", "occasion:weekday")),
        (11, described_as(catalogue, "rare_equipment")),
        (30, title_ends(catalogue, conventions()["endings"]["ceremonial"])),
        (6, foreign),
        (1, facts.sure("trait:deep-fried")),
        (1, rarities.max(axis=1).toarray()),
    ]
    return sum((cost * sign for cost, sign in signs), np.zeros(catalogue.size, np.float32))


@per_segment
def showpieces(catalogue: Catalogue) -> np.ndarray:
    """Return a mask of the dishes that belong in a restaurant or at a feast, such as 龙井虾仁."""
    return title_ends(catalogue, conventions()["endings"]["showpieces"])


@per_segment
def for_days_off(catalogue: Catalogue) -> np.ndarray:
    """Return a mask of the dishes that are too fine or too much trouble for a working day, however quick they are."""
    facts = catalogue.facts
    troublesome = facts.sure("trait:deep-fried") & facts.sure("occasion:guests") & ~facts.sure("occasion:weekday")
    return showpieces(catalogue) | facts.sure("trait:delicacy") | troublesome


@per_segment
def for_company(catalogue: Catalogue) -> np.ndarray:
    """Return a mask of the slow dishes for guests, such as 东坡肉, which nobody cooks to eat alone."""
    return catalogue.facts.sure("occasion:guests") & (catalogue.facts.likely_minutes > LONGEST_ALONE)


@per_segment
def _food_features(catalogue: Catalogue) -> dict[str, Any]:
    """Return the fields of DishFeatures that follow from each recipe's foods."""
    foods = food_matrices(catalogue)
    families = foods.onto([family_of(food.key, foods.lexicon) for food in foods.foods])
    groups = {keys[0]: foods.kind_of(keys) for keys in conventions()["best_once"]["groups"]}
    in_groups = foods.onto([next((key for key, test in groups.items() if test(food)), "") for food in foods.foods])
    mains = foods.only(foods.listed + foods.named, lambda food: food.role == "main")
    courses = course_masks(catalogue, foods)
    # The egg or tofu in a bowl of noodles counts, whatever its title says.
    toppings = foods.only(foods.listed, foods.kind_of(conventions()["foods"]["proteins"]))
    is_one_bowl = courses[Course.MAIN] | courses[Course.NOODLES]
    endings = conventions()["once_a_week"]["groups"]
    return {
        "courses": courses,
        "kinds": np.select([title_ends(catalogue, group) for group in endings], list(range(1, len(endings) + 1))),
        "leads": csr_array(foods.leads + toppings.multiply(is_one_bowl[:, None])) @ families,
        "occasional_leads": foods.leads @ foods.onto([_occasional_key(food, foods.lexicon) for food in foods.foods]),
        "mains": mains @ families + foods.leads @ in_groups,
        "perishables": foods.only(foods.listed, lambda food: food.perishable),
    }


def _occasional_key(food: Food, lexicon: Lexicon) -> str:
    """Return the key under which the meals of a food are counted, or "" if it may come every day."""
    family, groups = family_of(food.key, lexicon), conventions()["foods"]
    return "" if family in groups["mainstays"] else food.key if family in groups["varied"] else family


@per_generation
def _food_keys(catalogue: Catalogue) -> np.ndarray:
    return np.array(list(catalogue.lexicon.foods), str)


@per_generation
def _rarity(catalogue: Catalogue) -> np.ndarray:
    """Return for each family how far it falls short of leading an everyday share of the recipes, as a logarithm."""
    families = _food_features(catalogue)["leads"]
    counts = np.bincount(families.indices, minlength=families.shape[1])
    return np.log(np.maximum(EVERYDAY_SHARE * families.shape[0] / np.maximum(counts, 1), 1))
