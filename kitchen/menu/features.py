"""Read a catalogue into the features that the planner needs, and judge how good an everyday dish each recipe is."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from food.families import family_of
from kitchen.menu.courses import course_masks
from kitchen.menu.foods import FoodMatrices, conventions, holding
from kitchen.planning.courses import Course
from kitchen.planning.features import DishFeatures
from recommender.index.appeal import median_title_length
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_catalogue, per_generation, per_segment

EVERYDAY_SHARE = 0.005  # A food that leads this share of the recipes is an everyday one.
LONGEST_TITLE = 2  # A title longer than this many times the median tends to be an advertisement.
FEWEST_INGREDIENTS = 3  # A recipe with fewer has probably left out its seasonings.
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
        (5, np.any(meagre, axis=0)),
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
        (6, facts.sure("occasion:late-night", "occasion:snack") & ~facts.sure("category:主食")),
        (6, facts.sure("occasion:birthday") & facts.sure("category:主食")),
        (6, foreign),
        (1, facts.sure("trait:deep-fried")),
        (1, rarities.max(axis=1).toarray()),
    ]
    return sum((cost * sign for cost, sign in signs), np.zeros(catalogue.size, np.float32))


@per_segment
def _food_features(catalogue: Catalogue) -> dict[str, Any]:
    """Return the fields of DishFeatures that follow from each recipe's foods."""
    foods = FoodMatrices(catalogue)
    families = foods.onto([family_of(food.key, foods.lexicon) for food in foods.foods])
    groups = {key: foods.kind_of([key]) for key in conventions()["foods"]["best_once"]}
    in_groups = foods.onto([next((key for key, test in groups.items() if test(food)), "") for food in foods.foods])
    mains = foods.only(foods.listed + foods.named, lambda food: food.role == "main")
    return {
        "courses": course_masks(catalogue, foods),
        "leads": foods.leads @ families,
        "mains": mains @ families + foods.leads @ in_groups,
        "perishables": foods.only(foods.listed, lambda food: food.perishable),
    }


@per_generation
def _food_keys(catalogue: Catalogue) -> np.ndarray:
    return np.array(list(catalogue.lexicon.foods), str)


@per_generation
def _rarity(catalogue: Catalogue) -> np.ndarray:
    """Return for each family how far it falls short of leading an everyday share of the recipes, as a logarithm."""
    families = _food_features(catalogue)["leads"]
    counts = np.bincount(families.indices, minlength=families.shape[1])
    return np.log(np.maximum(EVERYDAY_SHARE * families.shape[0] / np.maximum(counts, 1), 1))
