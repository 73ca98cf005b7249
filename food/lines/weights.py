"""Work out how many grams of each food an ingredient line puts on the plate."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from common.fixtures import any_of, read_toml
from food.composition import Composition, composition_of
from food.lexicon import Food, Lexicon
from food.lines.amounts import Amount, find_amounts
from food.lines.ingredients import CACHED_LINES, LONGEST_CACHED, Ingredient, read_line
from food.lines.states import State
from food.lines.units import is_measure, unit_of
from food.lines.wording import wording_of
from food.text.normalise import has_han, normalise

SPOON, CUP = 15, 240  # millilitres
A_FEW = 3  # the count that 几片 stands for
MOST_DRY_GRAMS = 60  # 木耳200克 is soaked, though the line does not say so
MUCH_SWELLING = 6
LONGEST_LABEL = 20  # characters
LEAST_BARE_GRAMS = 40
MOST_COUNTED_GRAMS = 3000  # A count that comes to more has been misread.
LARGE_PIECE, MOST_LARGE_PIECES = 800, 3  # grams and a count; "8 chicken tenders" are parts, not eight chickens
LOW_FAT_SHARE, NO_FAT_SHARE, LOW_SALT_SHARE = 0.55, 0.05, 0.55  # of the usual figure
MOSTLY_FAT = 85  # grams in 100; "light olive oil" has all its fat
DRIED_KCAL = 280  # in 100 g of dried fruit, vegetables or seafood
KCAL_IN_FAT = 9  # in a gram

_RULES = read_toml("nutrition.toml")
_NO_FIGURES = Composition("")
_CONCENTRATED = ("kcal", "protein", "fat", "carbohydrate", "sodium_mg", "purine_mg")
_FRESH_AISLES = {"meat", "seafood", "vegetables", "fruit", "eggs-dairy", "mushrooms"}
_SIZE = re.compile(rf"(?<![a-z]){any_of(_RULES['sizes'])}(?![a-z])")
_SHARED_LAST_WORD = re.compile(r"(?:^| )[a-z]+ or [a-z]+ [a-z]+$")


class Weighed(NamedTuple):
    """This is one food of a line. `composition` is None for an unknown food, and `grams` is None without an amount."""

    ingredient: Ingredient
    food: Food | None
    composition: Composition | None
    grams: float | None  # of the edible part, in the state that the composition describes
    wording: frozenset[str]  # as `wording_of` gives it


def read_ahead(lines: Iterable[str], lexicon: Lexicon) -> None:
    """Fill the caches with lines that are about to be asked for, recipe by recipe.

    Lines of one length mostly take the same path through the code, so reading them in a row is quicker.
    """
    short = sorted({line for line in lines if len(line) <= LONGEST_CACHED}, key=len)[: CACHED_LINES // 2]
    for step in (read_line, weigh_line):
        for line in short:
            step(line, lexicon)


@lru_cache(maxsize=CACHED_LINES)
def weigh_line(line: str, lexicon: Lexicon) -> tuple[Weighed, ...]:
    """Return the foods of a line with their weights. Tools, remarks and optional foods are left out."""
    ingredients = [each for each in read_line(line, lexicon) if each.is_food]
    if len(ingredients) == 1:
        wording = wording_of(normalise(line))
        return tuple(_weigh(each, wording, lexicon, is_alone=True) for each in ingredients if not each.optional)
    of_all = wording_of(normalise(line[:LONGEST_LABEL])) & {"garnishes"}  # A label such as "to serve:" holds for all.
    return tuple(
        _weigh(each, of_all | wording_of(normalise(f"{each.name} {each.note}")), lexicon, is_alone=False)
        for each in ingredients
        if not each.optional
    )


def _weigh(ingredient: Ingredient, wording: frozenset[str], lexicon: Lexicon, *, is_alone: bool) -> Weighed:
    food = _food_used(ingredient)
    composition = composition_of(food, lexicon, ingredient.name)
    figures = composition or _NO_FIGURES
    is_ratio = ingredient.unit == "份" and food is not None and food.role == "seasoning"  # 生抽1份，醋2份
    grams = None if is_ratio else _bought_grams(ingredient, figures, lexicon, is_alone=is_alone)
    if grams is not None and food:
        grams *= _edible_share(ingredient, food, figures, wording) / _swelling(ingredient, figures, wording, grams)
    composition = composition and _dried(_reduced(composition, wording), ingredient)
    return Weighed(ingredient, food, composition, grams, wording)


def grams_per_millilitre(composition: Composition, millilitres: float) -> float:
    """Return a food's density. A spoon's weight serves for small volumes, and water's where nothing is known."""
    if composition.spoon and (millilitres < CUP / 4 or not composition.cup):
        return composition.spoon / SPOON
    return (composition.cup or CUP) / CUP


def _food_used(ingredient: Ingredient) -> Food | None:
    """Return the first of a line's alternatives, unless they share their last word: "chicken or beef stock"."""
    choices = ingredient.choices
    if len(choices) > 1 and choices[-1].aisle != choices[0].aisle and _SHARED_LAST_WORD.search(ingredient.name.lower()):
        return choices[-1]
    for food in choices + ingredient.foods:
        if food.edible:
            return food
    return None


def _reduced(composition: Composition, wording: frozenset[str]) -> Composition:
    """Return the figures of the low-fat or low-salt kind of a food, if the line asks for that."""
    if "low_salt" in wording and composition.sodium_mg:
        composition = composition._replace(sodium_mg=composition.sodium_mg * LOW_SALT_SHARE)
    kept = NO_FAT_SHARE if "no_fat" in wording else LOW_FAT_SHARE if "low_fat" in wording else 1
    if kept == 1 or not composition.fat or composition.fat > MOSTLY_FAT:
        return composition
    kcal = (composition.kcal or 0) - KCAL_IN_FAT * composition.fat * (1 - kept)
    return composition._replace(fat=composition.fat * kept, kcal=max(kcal, 0))


def _dried(composition: Composition, ingredient: Ingredient) -> Composition:
    """Return the figures of a fresh food's dried form, if the line weighs out that: 芒果干50克."""
    if ingredient.state is not State.DRIED or not is_measure(ingredient.unit) or not composition.kcal:
        return composition
    factor = max(DRIED_KCAL / composition.kcal, 1)
    figures: dict[str, Any] = {name: (getattr(composition, name) or 0) * factor for name in _CONCENTRATED}
    return composition._replace(**figures)


def _bought_grams(ingredient: Ingredient, figures: Composition, lexicon: Lexicon, *, is_alone: bool) -> float | None:
    amount = ingredient.amount
    if amount is None or (amount.quantity is None and not amount.unit):
        return None
    if is_alone and unit_of(amount.unit).dimension != "mass" and (stated := _stated_grams(ingredient, amount, lexicon)):
        return stated
    count = _count(amount)
    each = _unit_grams(amount.unit, figures, count)
    if is_measure(amount.unit) or each is None:
        return each and each * count
    if not amount.unit:
        if count >= LEAST_BARE_GRAMS and each * count > MOST_COUNTED_GRAMS / 3:  # 面粉 120 has lost its unit
            return count
        each = _bare_piece_grams(ingredient, figures, each, count)
    return each * count if each * count <= MOST_COUNTED_GRAMS else None


def _bare_piece_grams(ingredient: Ingredient, figures: Composition, piece: float, count: float) -> float:
    """Return the weight of one of what a count without a unit counts, as in "2 large onions"."""
    if piece >= LARGE_PIECE and count > MOST_LARGE_PIECES:
        return _counted_grams("片", figures) or piece
    size = _SIZE.search(ingredient.text.lower())
    return piece * _RULES["sizes"][size[0]] if size and size[0].isascii() else piece


def _count(amount: Amount) -> float:
    """Return an amount's number, which for a range is its middle."""
    if amount.quantity is None:
        return A_FEW
    least = float(amount.quantity)
    return (least + float(amount.quantity_max)) / 2 if amount.quantity_max else least


def _stated_grams(ingredient: Ingredient, amount: Amount, lexicon: Lexicon) -> float | None:
    """Return the weight that a line gives beside its count or volume: 土豆2个（约400克）, "2 (15 oz) cans"."""
    if not ingredient.note and len(amount.suffix) <= len(amount.unit) + 1:
        return None
    beside = normalise(f"{amount.suffix.lstrip('x× ')} | {ingredient.note}").replace("- ", " ")
    weight = next((each for each in find_amounts(beside, lexicon) if unit_of(each.unit).dimension == "mass"), None)
    if weight is None or weight.quantity is None:
        return None
    is_pack = _RULES["same_as"].get(unit_of(amount.unit).name) in _RULES["units"]["packs"]
    times = _count(amount) if is_pack or "each" in wording_of(beside) else 1
    return _count(weight) * float(unit_of(weight.unit).size) * times


def _unit_grams(written: str, figures: Composition, count: float) -> float | None:
    """Return the weight of one of a unit, or None where it is not known for this food."""
    unit = unit_of(written)
    if is_measure(written):
        size = float(unit.size)
        return size if unit.dimension == "mass" else size * grams_per_millilitre(figures, size * count)
    size_word = _SIZE.match(unit.name)
    name = unit_of(unit.name.lstrip("小大中满平整薄厚细粗").rpartition(" ")[2]).name
    if is_measure(name):  # 一平大勺, a heaped teaspoon
        return _unit_grams(name, figures, count)
    grams = _counted_grams(name, figures)
    return grams and grams * (_RULES["sizes"][size_word[0]] if size_word else 1)


def _counted_grams(name: str, figures: Composition) -> float | None:
    usual = _RULES["same_as"].get(name, name)
    if own := figures.weight_of(name) or figures.weight_of(usual):
        return own
    if millilitres := _RULES["millilitres"].get(usual):
        return millilitres * grams_per_millilitre(figures, millilitres)
    if usual in _RULES["units"]["pieces"] or name == "piece":
        return figures.piece
    grams = _RULES["grams"].get(usual)
    is_part = usual in _RULES["units"]["parts"]  # no part outweighs the whole, and 3块饼干 are whole
    return min(grams, figures.piece) if is_part and figures.piece else grams


def _edible_share(ingredient: Ingredient, food: Food, figures: Composition, wording: frozenset[str]) -> float:
    share = 1 if figures.edible_percent is None else figures.edible_percent / 100
    if food.aisle not in _FRESH_AISLES or share == 1:
        return share
    dimension = unit_of(ingredient.unit).dimension
    if dimension == "volume" or dimension in ("片", "slice", "勺", "杯", "碗"):
        return 1
    is_weighed = dimension == "mass"
    if "trimmed" in wording and (is_weighed or food.aisle in ("meat", "seafood")):
        return 1
    return 1 if is_weighed and not has_han(ingredient.name) and "untrimmed" not in wording else share


def _swelling(ingredient: Ingredient, figures: Composition, wording: frozenset[str], grams: float) -> float:
    """Return by how much the stated amount outweighs the dry food that the composition describes."""
    if not figures.swells or unit_of(ingredient.unit).name in _RULES["units"]["pieces"]:
        return 1
    if "dry" in wording:
        return 1
    is_too_much = figures.swells >= MUCH_SWELLING and grams > MOST_DRY_GRAMS
    return figures.swells if is_too_much or ingredient.state is State.SOAKED or "swollen" in wording else 1
