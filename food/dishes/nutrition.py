"""Estimate the energy and nutrients in one serving of a recipe. docs/nutrition.md gives the method and its accuracy."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from common.fixtures import read_toml
from food.composition import Composition
from food.contents import find_foods
from food.lexicon import Food, Lexicon
from food.lines.scaling import is_oversized
from food.lines.weights import Weighed, weigh_line
from food.lines.wording import wording_of
from food.text.normalise import has_han, normalise

NUTRIENTS = ("kcal", "protein", "fat", "carbohydrate", "sodium_mg")

# Grams in one serving of a food without an amount.
SEASONING_GRAMS = 2
TOPPING_GRAMS = 5
SIDE_GRAMS = 25
MAIN_GRAMS = 90

OIL_TAKEN_UP = 0.08  # of the weight of what is deep-fried
OIL_IN_A_PAN = 0.25  # of the food's weight; more than this is a bath, unless it is baked into dough
LEAST_BATH_GRAMS = 120
MOST_BRINED_SODIUM = 7  # mg in a gram of brined food, which is 1.8% of salt
SAUCE_SODIUM, SALT_SODIUM = 3000, 30_000  # mg in 100 g; salty sauces exceed the first, and only salt the second
MOST_GUESSED = 0.35  # the share of the energy or the weight that may rest on guesses
# Outside these limits for one serving, the list is incomplete or an amount has been misread.
LEAST_KCAL, MOST_KCAL, MOST_SODIUM = 15, 2200, 5000

# An unknown food is taken to be an average one.
_UNKNOWN = Composition("", kcal=170, protein=6, fat=8, carbohydrate=18, sodium_mg=250, purine_mg=40)


@dataclass(slots=True)
class Share:
    """A share is what one ingredient adds to one serving."""

    name: str
    food: Food | None
    composition: Composition
    grams: float
    guessed: bool = False  # the food is unknown, or a main food has no amount

    def amount(self, nutrient: str) -> float:
        """Return how much of a nutrient, named as in `Composition`, the ingredient adds."""
        return total(nutrient, [self])


def total(nutrient: str, shares: Iterable[Share]) -> float:
    """Return how much of a nutrient, named as in `Composition`, these shares add up to."""
    return sum([(getattr(share.composition, nutrient) or 0) * share.grams / 100 for share in shares])


@dataclass(frozen=True)
class Nutrition:
    """This holds the figures of one serving.

    Unless it is `reliable`, an estimate may help to rank but is never shown.
    """

    figures: Mapping[str, float]  # by the names in NUTRIENTS
    reliable: bool
    shares: Sequence[Share] = ()
    published: Mapping[str, float] = field(default_factory=dict)  # the recipe's own figures, which are among `figures`

    @property
    def shown(self) -> dict[str, float | None] | None:
        """Return each nutrient's figure for a reader, or None where too much is unknown.

        Published figures are not mixed with estimated ones. An estimate is rounded to what it can claim.
        """
        if self.published:
            return {name: self.published.get(name) for name in NUTRIENTS}
        return {name: rounded(name, self.figures[name]) for name in NUTRIENTS} if self.reliable else None


class FoodGroups(NamedTuple):
    """These are the keys of the foods that the estimate treats in a way of their own."""

    oils: frozenset[str]
    sugars: frozenset[str]
    waters: frozenset[str]


@lru_cache(maxsize=1)
def food_groups(lexicon: Lexicon) -> FoodGroups:
    words = read_toml("nutrition.toml")["groups"]
    return FoodGroups(*(frozenset().union(*map(lexicon.kinds, words[group])) for group in FoodGroups._fields))


def rounded(nutrient: str, figure: float) -> float:
    """Round energy and sodium to tens and grams to whole ones, with one place more for small figures."""
    if nutrient in ("kcal", "sodium_mg"):
        return int(round(figure, -1 if figure >= 50 else 0))
    return round(figure) if figure >= 3 else round(figure, 1)


def estimate_nutrition(
    title: str,
    lines: Sequence[str],
    steps: Sequence[str],
    servings: int,
    lexicon: Lexicon,
    published: Mapping[str, float] | None = None,
) -> Nutrition:
    """Return the figures of one serving. Those that the recipe has `published` take the place of the estimate."""
    if is_oversized(lines):
        lines, steps = (), ()
    weighed = [item for line in lines for item in weigh_line(line, lexicon)]
    leading = _leading_keys(title, weighed, lexicon)
    shares = [_share(item, servings, leading) for item in weighed]
    groups = food_groups(lexicon)
    solids = [share for share in shares if _is_solid(share.food, groups)]
    in_title = wording_of(normalise(title))
    wording = in_title | wording_of(normalise("\n".join(steps)))
    wording = wording.union(*[item.wording for item in weighed])
    _leave_oil_in_pan(shares, solids, groups, servings, is_fried="deep_frying" in wording)
    if wording & {"brining", "salting"} and "soups" not in in_title:
        _leave_salt_in_brine(shares, solids, SAUCE_SODIUM if "brining" in wording else SALT_SODIUM)
    figures = {name: total(name, shares) for name in NUTRIENTS}
    measured = [item for item in weighed if item.grams]
    has_amounts = any(_is_solid(item.food, groups) for item in measured) or len(measured) > len(weighed) / 2
    estimate = Nutrition(figures, has_amounts and _is_reliable(shares, groups, figures), shares)
    return replace(estimate, figures=figures | dict(published), published=published) if published else estimate


def _leading_keys(title: str, weighed: list[Weighed], lexicon: Lexicon) -> set[str]:
    """Return the keys of the unweighed foods that make the dish: those of the title, or all if none has an amount."""
    mains = [item for item in weighed if item.food and item.food.role != "seasoning"]
    unweighed = {item.food.key for item in mains if item.food and item.grams is None}
    if len(unweighed) in (0, len(mains)):
        return unweighed
    weighed_keys = {key for item in mains if item.food and item.grams for key in _lineage(item.food.key, lexicon)}
    named = find_foods(title, lexicon).keys() - weighed_keys
    return {key for key in unweighed if not named.isdisjoint(_lineage(key, lexicon))}


def _lineage(key: str, lexicon: Lexicon) -> tuple[str, ...]:
    return key, *lexicon.ancestors(key)


def _share(item: Weighed, servings: int, leading: set[str]) -> Share:
    ingredient, food, composition, grams, wording = item
    name = ingredient.name
    if grams is not None:
        return Share(name, food, composition or _UNKNOWN, grams / servings, guessed=composition is None)
    is_garnish = "garnishes" in wording
    if composition is None:
        weight = SIDE_GRAMS if ingredient.quantity else SEASONING_GRAMS
        return Share(name, food, _UNKNOWN, weight, guessed=not is_garnish)
    if is_garnish:
        return Share(name, food, composition, min(composition.to_taste or SEASONING_GRAMS, SEASONING_GRAMS))
    is_leading = food is not None and food.key in leading
    if (food and food.role == "seasoning") or (composition.to_taste and not is_leading):
        edible = 1 if composition.edible_percent is None else composition.edible_percent / 100
        return Share(name, food, composition, (composition.to_taste or SEASONING_GRAMS) * edible)
    # Chinese recipes leave the amounts of real ingredients to taste, but English ones only those of toppings.
    if not ingredient.amount and not has_han(ingredient.text) and not is_leading:
        return Share(name, food, composition, TOPPING_GRAMS)
    weight = MAIN_GRAMS if is_leading else SIDE_GRAMS
    return Share(name, food, composition, weight / (composition.swells or 1), guessed=True)


def _is_solid(food: Food | None, groups: FoodGroups) -> bool:
    return food is None or (food.role != "seasoning" and food.key not in groups.waters)


def _leave_oil_in_pan(
    shares: list[Share], solids: list[Share], groups: FoodGroups, servings: int, *, is_fried: bool
) -> None:
    """Bring a bath of oil down to what the food takes up, and a vague amount for deep-frying up to it."""
    solid_grams = sum(share.grams for share in solids)
    oils = [share for share in shares if share.food and share.food.key in groups.oils]
    if not oils or not solid_grams:
        return
    oil, taken_up = max(oils, key=lambda share: share.grams), solid_grams * OIL_TAKEN_UP
    is_dough = any(share.food and share.food.role == "staple" for share in solids)
    is_bath = oil.grams * servings >= LEAST_BATH_GRAMS and oil.grams > solid_grams * OIL_IN_A_PAN
    if is_bath and (is_fried or not is_dough):
        oil.grams = taken_up
    elif is_fried and oil.grams == oil.composition.to_taste:
        oil.grams = max(oil.grams, taken_up)


def _leave_salt_in_brine(shares: list[Share], solids: list[Share], least_sodium: float) -> None:
    """Reduce the seasonings that are saltier than `least_sodium` to what the food can take up."""
    salty = [share for share in shares if (share.composition.sodium_mg or 0) > least_sodium and share not in solids]
    sodium = total("sodium_mg", salty)
    most = MOST_BRINED_SODIUM * sum(share.grams for share in solids)
    if 0 < most < sodium:
        for share in salty:
            share.grams *= most / sodium


def _is_reliable(shares: list[Share], groups: FoodGroups, figures: Mapping[str, float]) -> bool:
    foods = [share for share in shares if not (share.food and share.food.key in groups.waters)]
    guessed = [share for share in foods if share.guessed]
    return (
        LEAST_KCAL <= figures["kcal"] <= MOST_KCAL
        and figures["sodium_mg"] <= MOST_SODIUM
        and total("kcal", guessed) <= MOST_GUESSED * figures["kcal"]
        and sum(share.grams for share in guessed) <= MOST_GUESSED * sum(share.grams for share in foods)
    )
