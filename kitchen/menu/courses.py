"""Tell which courses each recipe fits, from its facts and its main foods."""

import numpy as np

from food.dishes.facts import STATED
from food.lexicon import Food
from kitchen.menu.foods import FoodMatrices, conventions, holding, is_flesh, title_ends
from kitchen.planning.courses import Course
from recommender.index.catalogue import Catalogue

WIDELY_KNOWN = 4  # A dish of this fame is family food even though it suits infants too, as 蒸水蛋 does.


def course_masks(catalogue: Catalogue, foods: FoodMatrices) -> dict[Course, np.ndarray]:
    """Return for each course a mask of the rows that fit it."""
    facts, groups = catalogue.facts, conventions()["foods"]
    is_other_vegetable = foods.kind_of(groups["other_vegetables"])

    def is_vegetable(food: Food) -> bool:
        return food.aisle in conventions()["aisles"]["vegetables"] or is_other_vegetable(food)

    flesh, vegetable = foods.has(foods.listed, is_flesh), foods.has(foods.leads, is_vegetable)
    protein = foods.has(foods.leads, foods.kind_of(groups["proteins"]))
    sweet = (facts.sure("trait:sweet") | (holding(catalogue, "sugary") & ~holding(catalogue, "salty"))) & ~flesh
    family_food = ~facts.sure("suits:infants") | (facts.fame >= WIDELY_KNOWN)
    savoury = (flesh | vegetable | protein) & ~sweet & family_food

    staple = _of_category(catalogue, "staple") & ~_filed_as(catalogue, "stands_alone") & family_food
    hot_pot = savoury & facts.sure("style:火锅") & ~staple & ~_filed_as(catalogue, "stands_alone")
    wheat = staple & facts.sure("style:面食")
    with_noodles = foods.has(foods.listed, foods.kind_of(groups["noodles"]))
    is_rolled_by_hand = wheat & title_ends(catalogue, conventions()["endings"]["noodles"])
    noodles = savoury & wheat & (with_noodles | is_rolled_by_hand)
    dumplings = savoury & wheat & ~noodles & foods.has(foods.listed, foods.kind_of(groups["wrappers"]))
    dumplings &= flesh | protein

    shared = savoury & ~hot_pot & ~_of_category(catalogue, "not_shared") & ~(facts.sure("style:面食") & with_noodles)
    soup = shared & _of_category(catalogue, "soup") & ~title_ends(catalogue, conventions()["endings"]["no_soup"])
    # Greens with a little ham remain a vegetable dish, if they are filed as one and the title is silent on the ham.
    garnished = _filed_as(catalogue, "meatless") & ~foods.has(foods.named, is_flesh) & vegetable
    meat = shared & ~soup & flesh & ~garnished
    side = shared & ~soup & ~meat
    # A dish that its author filed under meat, such as 豆豉鲮鱼油麦菜, does not stand as a meal's vegetable.
    filings = [facts.confidence(f"category:{category}") for category in conventions()["categories"]["flesh"]]
    said_to_be_meat = np.max(filings, axis=0) >= STATED
    return {
        Course.HOT_POT: hot_pot,
        Course.DUMPLINGS: dumplings,
        Course.NOODLES: noodles,
        Course.MEAT: meat,
        Course.MAIN: (noodles | (savoury & staple & facts.sure("style:米饭"))) & (flesh | protein),
        Course.PROTEIN: side & protein,
        Course.VEGETABLE: side & vegetable & ~said_to_be_meat,
        Course.SIDE: side,
        Course.COLD: shared & ~soup & (facts.sure("trait:cold") | facts.sure("technique:拌")),
        Course.SOUP: soup,
        Course.STAPLE: (staple | facts.sure("style:粥")) & ~sweet & ~facts.sure("technique:烤"),
        Course.SWEET: (_filed_as(catalogue, "sweet") | (sweet & ~_filed_as(catalogue, "stands_alone"))) & family_food,
    }


def _filed_as(catalogue: Catalogue, group: str) -> np.ndarray:
    return catalogue.terms("category").any_of(conventions()["categories"][group])


def _of_category(catalogue: Catalogue, group: str) -> np.ndarray:
    """Return a mask of the rows that are filed under a group of categories, or whose title ends as such dishes do."""
    categories = conventions()["categories"]
    cues = (cue for cue in catalogue.lexicon.cues if cue.place == "title" and cue.value in categories[group])
    endings = [cue.word.removesuffix("$") for cue in cues if cue.weight >= categories["telling_cue"]]
    return _filed_as(catalogue, group) | title_ends(catalogue, endings)
