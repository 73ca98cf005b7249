"""A household's shopping list as it is shown: by aisle, in the reader's language."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Member
from food.lexicon import Lexicon
from kitchen.menu.warnings import UnsafeDish, unsafe_dishes
from kitchen.models import Household, MenuItem, OwnLine, ShoppingRecipe
from kitchen.pantry import foods_at_home
from kitchen.shopping.lines import Line, Need, Purchase, Use, gather
from kitchen.shopping.ticks import own_key, sign_item
from kitchen.shopping.totals import Total
from recipes.models.dictionary import Aisle
from recommender.index.catalogue import Catalogue


@dataclass(slots=True)
class Item:
    key: str
    name: str
    signed: str  # what ticking it sends
    ticked: bool
    amount: str = ""
    dishes: str = ""
    more: bool = False  # some was bought, and `amount` is the rest


@dataclass
class ShoppingList:
    aisles: dict[str, list[Item]]
    at_home: list[Item]
    extras: list[ShoppingRecipe]
    has_own: bool
    unsafe: list[UnsafeDish]
    to_stock: list[str]  # the ticked seasonings, of which a jar will outlast the week

    @property
    def items(self) -> list[Item]:
        return [item for items in self.aisles.values() for item in items]

    @property
    def ticked(self) -> int:
        return sum(item.ticked for item in self.items)

    @property
    def text(self) -> str:
        """What is left to buy, for pasting into a chat."""
        parts = [
            "\n".join([f"【{aisle}】", *left])
            for aisle, items in self.aisles.items()
            if (left := [f"{item.name} {item.amount}".strip() for item in items if not item.ticked])
        ]
        return "\n\n".join(parts)


def lines_of(household: Household, extras: Iterable[ShoppingRecipe], catalogue: Catalogue) -> list[Line]:
    """For the meals from today on, and the extra recipes."""
    today = timezone.localdate()
    ticks = household.ticks.filter(until__gte=today).values_list("key", *Purchase._fields)
    bought = {key: Purchase(*values) for key, *values in ticks}
    needs = _planned(household, min((purchase.day for purchase in bought.values()), default=today), today)
    for extra in extras:
        recipe, cooked = extra.recipe, extra.cooking and extra.cooking.date
        needs.append(Need(recipe.title, recipe.ingredients, extra.batch.times, cooked or today, done=bool(cooked)))
    lines = gather(needs, catalogue.lexicon)
    for line in lines:
        line.bought = bought.get(line.key)
    return lines


def shopping_list(household: Household, catalogue: Catalogue, reader: Member | None = None) -> ShoppingList:
    extras, at_home = (
        list(household.shopping_recipes.select_related("recipe", "cooking")),
        foods_at_home(household, catalogue),
    )
    to_buy: list[Line] = []
    set_aside: list[Line] = []
    for line in _in_shelf_order(lines_of(household, extras, catalogue), catalogue.lexicon):
        there = line.key.removeprefix("food:") in at_home or line.names[0] in household.pantry
        (set_aside if there else to_buy).append(line)
    own = [_own_item(household, line) for line in household.own_lines.all()]
    aisles = {str(aisle.label): [_item(household, line) for line in to_buy if line.aisle == aisle] for aisle in Aisle}
    bought = [line.food for line in to_buy if line.ticked and line.food]
    return ShoppingList(
        aisles={name: items for name, items in (aisles | {gettext("Added by hand"): own}).items() if items},
        at_home=[_item(household, line) for line in set_aside],
        extras=[extra for extra in extras if not extra.cooking],
        unsafe=unsafe_dishes(household, [extra.recipe for extra in extras if not extra.cooking], reader, catalogue),
        has_own=bool(own),
        to_stock=[food.name for food in bought if food.role == "seasoning" and not food.perishable],
    )


def _in_shelf_order(lines: list[Line], lexicon: Lexicon) -> list[Line]:
    """The dictionary keeps like foods together."""
    order = {key: place for place, key in enumerate(lexicon.foods)}
    return sorted(lines, key=lambda line: (order[line.food.key] if line.food else len(order), line.key))


def _planned(household: Household, since: date, today: date) -> list[Need]:
    dishes = MenuItem.objects.filter(meal__household=household, meal__date__gte=min(since, today)).order_by(
        "meal__date", "pk"
    )
    needs = []
    for dish in dishes.select_related("meal", "recipe"):
        if recipe := dish.recipe:
            done = dish.meal.date < today or dish.cooking_id is not None
            needs.append(Need(recipe.title, recipe.ingredients, dish.batch.times, dish.meal.date, done))
    return needs


def _item(household: Household, line: Line) -> Item:
    name = _name(line)
    more = line.bought is not None and not line.ticked and line.missing != list(line.totals.values())
    amount = _amount(line.missing, False) if more else _amount(line.totals.values(), line.to_taste)
    if line.optional:
        amount = gettext("%(amount)s (optional)") % {"amount": amount}
    dishes = gettext(", ").join(dict.fromkeys(_dish(use, name) for use in line.coming))
    return Item(
        line.key,
        name,
        sign_item(household, line.key, line.purchase(timezone.localdate())),
        line.ticked,
        amount,
        dishes,
        more,
    )


def _name(line: Line) -> str:
    """As the recipes wrote it, or where they differ, the dictionary's name in their language."""
    commonest, *others = line.names
    if not (others and line.food and line.key.startswith("food:")):
        return commonest
    return line.food.english[0] if commonest.isascii() and line.food.english else line.food.name


def _own_item(household: Household, line: OwnLine) -> Item:
    return Item(own_key(line), line.text, sign_item(household, own_key(line)), line.ticked)


def _amount(totals: Iterable[Total], to_taste: bool) -> str:
    return " + ".join([*map(str, totals), *[gettext("as needed")] * to_taste])


def _dish(use: Use, name: str) -> str:
    """With the name that its recipe used, where that differs: 干香菇 is not bought where 鲜香菇 is."""
    written = use.ingredient.name
    return use.need.title if written == name or written in use.need.title else f"{use.need.title}（{written}）"
