"""A week of the menu as it is shown, with a word on every empty place and every dish that no longer suits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Member
from accounts.models.member import Diner
from food.restrictions import Restrictions
from kitchen.menu.seating import diners_at, meals_between, ruled_out
from kitchen.models import Meal, MenuItem
from kitchen.planning.planner import WEEK, Gap
from kitchen.planning.table import Course
from recipes.conflicts import Conflict, conflicts
from recipes.labels import duration_name, label_name
from recipes.models import Recipe
from recipes.photos import photo_url
from recipes.restrictions import restriction_names
from recommender.index.catalogue import Catalogue

COURSES = {
    Course.MEAT: pgettext_lazy("course", "Meat or fish"),
    Course.MAIN: pgettext_lazy("course", "Main dish"),
    Course.PROTEIN: pgettext_lazy("course", "Egg or tofu"),
    Course.VEGETABLE: pgettext_lazy("course", "Vegetable"),
    Course.SIDE: pgettext_lazy("course", "Meatless"),
    Course.SOUP: pgettext_lazy("course", "Soup"),
}
GAPS: dict[str, StrOrPromise] = {
    Gap.NONE: gettext_lazy("The site has no such dish yet."),
    Gap.RESTRICTED: gettext_lazy("No such dish suited everyone."),
    Gap.USED: gettext_lazy("The few that suit are on the menu already, just cooked or refused."),
}
_ORDER: dict[str, int] = {course: place for place, course in enumerate(Course)}


@dataclass(slots=True)
class Place:
    dish: MenuItem
    course: str
    photo: str = ""
    colour: str = ""
    facts: str = ""
    query: str = ""  # ties the recipe's pages to this table
    warnings: tuple[str, ...] = ()
    gap: str = ""


@dataclass(slots=True)
class Table:
    meal: Meal
    names: str
    places: list[Place]


@dataclass(slots=True)
class Day:
    date: date
    tables: list[Table]
    unplanned: list[Meal.Kind]


def week_of(member: Member, start: date, catalogue: Catalogue) -> list[Day]:
    tables = [
        table_of(meal, member, catalogue)
        for meal in meals_between(member.household, start, start + timedelta(WEEK - 1), recipes=True)
    ]
    days = []
    for day in (start + timedelta(offset) for offset in range(WEEK)):
        laid = [table for table in tables if table.meal.date == day]
        days.append(Day(day, laid, [kind for kind in Meal.Kind if all(table.meal.kind != kind for table in laid)]))
    return days


def unsuitable(days: list[Day]) -> list[MenuItem]:
    return [place.dish for day in days for table in day.tables for place in table.places if place.warnings]


def table_of(meal: Meal, reader: Member, catalogue: Catalogue) -> Table:
    dishes = sorted(meal.dishes.all(), key=lambda dish: _ORDER.get(dish.course, len(_ORDER)))
    names = _(", ").join(str(diner) for diner in diners_at(meal) if diner != reader)
    restrictions = ruled_out(diners_at(meal))
    return Table(meal, names, [_place(dish, meal, reader, restrictions, catalogue) for dish in dishes])


def objections(
    recipe: Recipe, diners: Iterable[Diner], reader: Member | None, catalogue: Catalogue, *, dislikes: bool = True
) -> Iterator[str]:
    """Yield a sentence for each diner who cannot eat a dish or, with `dislikes`, would rather not, and say why."""
    row = catalogue.row_of(recipe.pk)
    for diner in diners:
        name = _("you") if diner == reader else str(diner)
        if not _suits(row, diner.restrictions, catalogue):
            why = _causes(recipe, diner.restrictions, catalogue) or _("it has yet to be checked")
            yield _("Not safe for %(name)s: %(why)s") % {"name": name, "why": why}
        elif dislikes and (why := _causes(recipe, diner.dislikes, catalogue)):
            yield _("Not to the taste of %(name)s: %(why)s") % {"name": name, "why": why}


def _causes(recipe: Recipe, restrictions: Restrictions, catalogue: Catalogue) -> str:
    """Each ingredient once, though pork belly is both meat and pork."""
    causes: dict[str, str] = {}
    for conflict in conflicts(restrictions, recipe, catalogue.lexicon):
        causes.setdefault(conflict.word, _cause(conflict))
    return _(", ").join(causes.values())


def _cause(conflict: Conflict) -> str:
    if not conflict.avoided:
        return _("%(word)s (contents unknown)") % conflict._asdict() if conflict.word else _("no ingredients listed")
    if conflict.word == conflict.avoided:
        return conflict.word
    wording = _("%(word)s (%(avoided)s)") if conflict.certain else _("%(word)s (often holds %(avoided)s)")
    return wording % conflict._asdict()


def course_name(course: str) -> str:
    return str(COURSES[Course(course)]) if course else ""


def why_empty(dish: MenuItem, restrictions: Restrictions) -> str:
    if dish.gap not in GAPS:
        return _("This recipe has been deleted.")
    if dish.gap == Gap.NONE or not restrictions:
        return str(GAPS[dish.gap])
    avoided = _("This table avoids: %(avoided)s.") % {"avoided": _(", ").join(restriction_names(restrictions))}
    return f"{GAPS[dish.gap]} {avoided}"


def _size(dish: MenuItem) -> str:
    """Said only where the amounts do not simply follow the table."""
    batch = dish.batch
    if batch.servings:
        return _("serves %(servings)s") % {"servings": batch.servings} if dish.times else ""
    return f"×{batch.factor}"


def _suits(row: int | None, restrictions: Restrictions, catalogue: Catalogue) -> bool:
    return not restrictions or (row is not None and bool(catalogue.suitable(restrictions)[row]))


def _place(dish: MenuItem, meal: Meal, reader: Member, restrictions: Restrictions, catalogue: Catalogue) -> Place:
    recipe, course = dish.recipe, course_name(dish.course)
    if recipe is None:
        return Place(dish, course or _("Empty place"), gap=why_empty(dish, restrictions))
    row = catalogue.row_of(recipe.pk)
    leads = catalogue.lead_foods(row) if row is not None else []
    to_come = meal.date >= timezone.localdate() and not dish.cooking_id
    facts = [course or label_name(recipe.category), duration_name(recipe.minutes), _size(dish)]
    return Place(
        dish,
        course,
        photo=photo_url(recipe.photo, "card"),
        colour=catalogue.lexicon.colour(leads[0].key) if leads else "",
        facts=" · ".join(filter(None, facts)),
        query=dish.batch.query(dish=dish.pk),
        warnings=tuple(objections(recipe, diners_at(meal), reader, catalogue))
        if to_come and not _suits(row, restrictions, catalogue)
        else (),
    )
