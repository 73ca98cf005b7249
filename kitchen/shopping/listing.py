"""Arrange a household's shopping list for showing: by aisle, and in the reader's language."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import get_language, gettext

from food.lexicon import Lexicon
from kitchen.models import Household, OwnLine, ShoppingRecipe, Tick
from kitchen.pantry import foods_at_home
from kitchen.shopping.lines import Line, Purchase, RecipeNeed, Use, gather
from kitchen.shopping.needs import DayRange, extras_of, needs_of
from kitchen.shopping.ticks import own_key, sign_item
from kitchen.shopping.totals import Total
from recipes.dictionary.names import translated_name
from recipes.models.dictionary import Aisle
from recommender.index.catalogue import Catalogue

REMEMBERED_LISTS = 64
MOST_UNITS = 2  # A sum in more units, such as 3瓣 + 1头 + 40克, is shown as one estimated weight.

_TICKS = Tick.objects.order_by("key").values_list("key", *Purchase._fields)


class Item(NamedTuple):
    """This is one line of the list. With `more`, some was bought already, and `amount` and `totals` are the rest."""

    key: str
    name: str
    signed: str  # The form posts this signed value when the item is ticked.
    ticked: bool
    aisle: str = ""
    translation: str = ""
    totals: tuple[Total, ...] = ()
    amount: str = ""
    dishes: str = ""
    more: bool = False
    pantry_name: str = ""  # A seasoning that keeps joins the pantry under this name.


_shown = attrgetter(*(name for name in Item._fields if name != "totals"))  # `amount` is the totals in words.


@dataclass
class ShoppingList:
    days: DayRange
    aisles: dict[str, list[Item]]
    at_home: tuple[Item, ...]
    extras: list[ShoppingRecipe]
    has_own: bool

    @cached_property
    def items(self) -> list[Item]:
        return [item for items in self.aisles.values() for item in items]

    @cached_property
    def cache_key(self) -> str:
        """Return a text that changes with anything that the items show, under which their HTML can be cached."""
        return repr([*self.aisles, len(self.at_home), *map(_shown, (*self.items, *self.at_home))])

    @cached_property
    def ticked(self) -> int:
        return sum(item.ticked for item in self.items)

    @property
    def to_stock(self) -> list[str]:
        """Return the names of the ticked seasonings, of which a jar will outlast the week."""
        return [item.pantry_name for item in self.items if item.ticked and item.pantry_name]

    @cached_property
    def text(self) -> str:
        """Return what is left to buy, for pasting into a chat."""
        parts = [
            "\n".join([f"【{aisle}】", *left])
            for aisle, items in self.aisles.items()
            if (left := [" ".join(filter(None, [i.name, i.translation, i.amount])) for i in items if not i.ticked])
        ]
        return "\n\n".join(parts)


class _Inputs(NamedTuple):
    """These values decide the items of a list, so they can key its cache."""

    household_id: int
    needs: tuple[RecipeNeed, ...]
    ticks: tuple[tuple[str, date, date, tuple[tuple[str, str], ...]], ...]
    at_home: frozenset[str]
    first_day: date
    today: date
    language: str | None


def aisle_order(household: Household) -> list[Aisle]:
    """Return all aisles in the order in which the household walks them."""
    chosen = [Aisle(value) for value in household.aisle_order if value in Aisle.values]
    return list(dict.fromkeys([*chosen, *Aisle]))


def shopping_list(household: Household, catalogue: Catalogue, days: DayRange | None = None) -> ShoppingList:
    """Return the list for these days, or else for the coming week."""
    today = timezone.localdate()
    days = days or DayRange(today)
    extras = extras_of(household)
    stored = _TICKS.filter(household=household, until__gte=today)
    ticks = tuple((key, day, until, tuple(amounts.items())) for key, day, until, amounts in stored)
    needs = needs_of(household, days, extras, since=min((day for _, day, _, _ in ticks), default=days.first))
    at_home = frozenset({*foods_at_home(household, catalogue), *household.pantry})
    inputs = _Inputs(household.pk, tuple(needs), ticks, at_home, days.first, today, get_language())
    to_buy, set_aside = _items(inputs, catalogue.lexicon)
    aisles = {str(aisle.label): list(to_buy[aisle]) for aisle in aisle_order(household) if aisle in to_buy}
    if own := [_own_item(line) for line in household.own_lines.all()]:
        aisles[gettext("Added by hand")] = own
    return ShoppingList(days, aisles, set_aside, [extra for extra in extras if not extra.cooking], bool(own))


@lru_cache(maxsize=REMEMBERED_LISTS)  # Every open phone asks for its list again every ten seconds.
def _items(inputs: _Inputs, lexicon: Lexicon) -> tuple[Mapping[str, Sequence[Item]], tuple[Item, ...]]:
    """Return the items to buy, by aisle, and those that should be at home. Like foods stand together."""
    bought = {key: Purchase(day, until, dict(amounts)) for key, day, until, amounts in inputs.ticks}
    order = {key: place for place, key in enumerate(lexicon.foods)}
    lines = gather(inputs.needs, lexicon)
    to_buy: dict[str, list[Item]] = {}
    set_aside: list[Item] = []
    for line in sorted(lines, key=lambda line: (order[line.food.key] if line.food else len(order), line.key)):
        line.bought = bought.get(line.key)
        is_at_home = not inputs.at_home.isdisjoint([line.key.removeprefix("food:"), line.names[0]])
        is_enough = is_at_home and not line.exceeds_stock(lexicon)
        (set_aside if is_enough else to_buy.setdefault(line.aisle, [])).append(_item(line, inputs, lexicon))
    return to_buy, tuple(set_aside)


def _item(line: Line, inputs: _Inputs, lexicon: Lexicon) -> Item:
    name = _name(line)
    more = line.bought is not None and not line.ticked and line.missing != list(line.totals.values())
    totals = tuple(line.missing if more else line.totals.values())
    if line.is_a_little:
        amount = gettext("a little")
    elif len(totals) > MOST_UNITS and not more and (weight := line.weight(lexicon)):
        amount = gettext("about %(amount)s") % {"amount": _amount([weight], line.to_taste)}
    else:
        amount = _amount(totals, line.to_taste and not (more and totals))
    return Item(
        key=line.key,
        name=name,
        signed=sign_item(inputs.household_id, line.key, line.purchase(inputs.first_day, inputs.today)),
        ticked=line.ticked,
        aisle=line.aisle,
        translation=translated_name(name, line.food),
        totals=totals,
        amount=gettext("%(amount)s (optional)") % {"amount": amount} if line.optional else amount,
        dishes=gettext(", ").join(dict.fromkeys(_dish(use, name) for use in line.coming)),
        more=more,
        pantry_name=line.food.name if line.food and line.keeps else "",
    )


def _name(line: Line) -> str:
    """Return the name that the recipes wrote or, where they differ, the dictionary's name in their language."""
    commonest, *others = line.names
    if not (others and line.food and line.key.startswith("food:")):
        return commonest
    return line.food.english[0] if commonest.isascii() and line.food.english else line.food.name


def _own_item(line: OwnLine) -> Item:
    return Item(own_key(line), line.text, sign_item(line.household_id, own_key(line)), line.ticked)


def _amount(totals: Iterable[Total], to_taste: bool) -> str:
    in_letters = not (get_language() or "").startswith("zh")
    return " + ".join(
        [*(str(total.respelt(in_letters=in_letters)) for total in totals), *[gettext("as needed")] * to_taste]
    )


def _dish(use: Use, name: str) -> str:
    """Return the dish's title, with the name that its recipe used for the food where that differs."""
    written = use.ingredient.name
    return use.need.title if written == name or written in use.need.title else f"{use.need.title}（{written}）"
