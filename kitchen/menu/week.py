"""Prepare a week of the menu for showing, with each dish's reason and a note on every gap and unsuitable dish."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Member
from accounts.models.member import Diner
from kitchen.menu.objections import objections, suits
from kitchen.menu.queries import meals_between
from kitchen.menu.reasons import reason_text
from kitchen.menu.seating import ruled_out
from kitchen.menu.sharing import is_for_some
from kitchen.models import Meal, MenuItem
from kitchen.planning.courses import Course
from kitchen.planning.pairs import WEEK
from kitchen.planning.requests import Gap
from recipes.labels import duration_name, label_name
from recipes.photos import photo_url
from recipes.restrictions import restriction_names
from recipes.revisions import revisions
from recommender.index.catalogue import Catalogue

COURSES: dict[str, StrOrPromise] = {
    Course.HOT_POT: pgettext_lazy("course", "Hot pot"),
    Course.DUMPLINGS: pgettext_lazy("course", "Dumplings"),
    Course.NOODLES: pgettext_lazy("course", "Noodles"),
    Course.MEAT: pgettext_lazy("course", "Meat or fish"),
    Course.MAIN: pgettext_lazy("course", "Main dish"),
    Course.PROTEIN: pgettext_lazy("course", "Egg or tofu"),
    Course.VEGETABLE: pgettext_lazy("course", "Vegetable"),
    Course.SIDE: pgettext_lazy("course", "Meatless"),
    Course.COLD: pgettext_lazy("course", "Cold starter"),
    Course.SOUP: pgettext_lazy("course", "Soup"),
    Course.STAPLE: pgettext_lazy("course", "Staple"),
    Course.SWEET: pgettext_lazy("course", "Sweet"),
}
GAPS: dict[str, StrOrPromise] = {
    Gap.NONE: gettext_lazy("The site has no such dish yet."),
    Gap.RESTRICTED: gettext_lazy("No such dish suited everyone."),
    Gap.USED: gettext_lazy("The few that suit are on the menu already, just cooked or refused."),
}
_ORDER: dict[str, int] = {course: place for place, course in enumerate(Course)} | {Course.COLD: -1}


@dataclass(slots=True)
class DishRow:
    """A row shows one menu item. Its properties are worked out only for a page whose HTML is not cached."""

    dish: MenuItem = field(repr=False)
    catalogue: Catalogue = field(repr=False)
    row: int | None = None  # of the recipe in the catalogue
    reason: str = ""
    not_for: tuple[str, ...] = ()  # These diners have a dish of their own instead.
    warnings: tuple[str, ...] = ()
    gap: str = ""

    @property
    def course(self) -> str:
        return course_name(self.dish.course) or _("Empty place")

    @property
    def photo(self) -> str:
        return photo_url(self.dish.recipe.photo, "card") if self.dish.recipe else ""

    @property
    def colour(self) -> str:
        leads = self.catalogue.lead_foods(self.row) if self.row is not None else []
        return self.catalogue.lexicon.colour(leads[0].key) if leads else ""

    @property
    def facts(self) -> str:
        """Return the line under the title: the course, the time, and any unusual size."""
        dish, recipe, batch = self.dish, self.dish.recipe, self.dish.batch
        assert recipe
        minutes = recipe.minutes or (self.catalogue.minutes.item(self.row) if self.row is not None else 0)
        course = course_name(dish.course) or label_name(recipe.category)
        facts = [course, duration_name(minutes, estimated=not recipe.minutes)]
        if not batch.servings:
            facts.append(f"×{batch.factor}")
        elif dish.times:
            facts.append(_("serves %(servings)s") % {"servings": batch.servings})
        elif dish.packed:
            facts.append(_("%(servings)s more to pack for tomorrow") % {"servings": dish.packed})
        return " · ".join(filter(None, facts))

    @property
    def query(self) -> str:
        """Return the query string that ties the recipe's pages to the dish and its size."""
        return self.dish.batch.query(dish=self.dish.pk)

    @property
    def not_for_text(self) -> str:
        return _("Not for %(names)s") % {"names": _(", ").join(self.not_for)}


@dataclass(slots=True)
class MealCard:
    """A card shows one meal. `names` are those of its diners, without the reader."""

    meal: Meal
    names: str
    rows: list[DishRow]


@dataclass(slots=True)
class Day:
    date: date
    cards: list[MealCard]
    unplanned: list[Meal.Kind]


def week_of(member: Member, start: date, catalogue: Catalogue) -> list[Day]:
    meals = meals_between(member.household, start, start + timedelta(WEEK - 1), recipes=True, known=[member])
    cards, days = [meal_card(meal, member, catalogue) for meal in meals], []
    for day in (start + timedelta(offset) for offset in range(WEEK)):
        planned = [card for card in cards if card.meal.date == day]
        days.append(Day(day, planned, [kind for kind in Meal.Kind if all(card.meal.kind != kind for card in planned)]))
    return days


def cache_key(days: list[Day], catalogue: Catalogue) -> str:
    """Return a text that changes with anything that these days show, under which their HTML can be cached."""
    shown: list[object] = [revisions(), catalogue.generation, *(day.date for day in days)]
    for card in (card for day in days for card in day.cards):
        shown += [_stored(card.meal), card.names]
        shown += [(_stored(row.dish), row) for row in card.rows]
    return repr(shown)


def unsuitable(days: list[Day]) -> list[MenuItem]:
    return [row.dish for day in days for card in day.cards for row in card.rows if row.warnings]


def meal_card(meal: Meal, reader: Member, catalogue: Catalogue) -> MealCard:
    dishes, diners = sorted(meal.dishes.all(), key=lambda dish: _ORDER.get(dish.course, len(Course))), meal.diners
    names, restrictions = _(", ").join(str(diner) for diner in diners if diner != reader), ruled_out(diners)
    rows = catalogue.rows_of([dish.recipe_id or 0 for dish in dishes]).tolist()
    card, members = MealCard(meal, names, []), meal.seated_members
    for dish, row in zip(dishes, [row if row >= 0 else None for row in rows], strict=True):
        if dish.recipe is None:
            card.rows.append(DishRow(dish, catalogue, gap=why_empty(dish, diners)))
            continue
        shown = DishRow(dish, catalogue, row, reason_text(dish.reason, reader, members))
        if not suits(row, restrictions, catalogue) and meal.date >= timezone.localdate() and not dish.cooking_id:
            if is_for_some(row, meal, catalogue):
                left_out = [diner for diner in diners if not suits(row, ruled_out([diner]), catalogue)]
                shown.not_for = tuple(_("you") if diner == reader else str(diner) for diner in left_out)
            else:
                shown.warnings = tuple(objections(dish.recipe, diners, reader, catalogue))
        card.rows.append(shown)
    return card


def course_name(course: str) -> str:
    return str(COURSES[course]) if course else ""


def why_empty(dish: MenuItem, diners: Iterable[Diner]) -> str:
    if dish.gap not in GAPS:
        return _("This recipe has been deleted.")
    if dish.gap == Gap.NONE or not (restrictions := ruled_out(diners)):
        return str(GAPS[dish.gap])
    avoided = _("This table avoids: %(avoided)s.") % {"avoided": _(", ").join(restriction_names(restrictions))}
    return f"{GAPS[dish.gap]} {avoided}"


def _stored(row: Meal | MenuItem) -> list[object]:
    return [getattr(row, column.attname) for column in row._meta.concrete_fields]
