"""These template tags render the kitchen's parts of a recipe's page, and parts of the menu."""

from dataclasses import replace
from datetime import date
from math import ceil, floor
from typing import Any

from django import template
from django.http import HttpRequest, QueryDict
from django.utils import dateformat, timezone
from django.utils.translation import gettext, pgettext

from food.lines.ingredients import read_line
from kitchen.cooking.batch import MOST_SERVINGS, BatchSize
from kitchen.cooking.scaled import ScaledRecipe
from kitchen.feasts.customs import feast_name
from kitchen.menu.foods import conventions
from kitchen.menu.warnings import companions_objections
from recipes.dictionary.current import current_lexicon
from recipes.dictionary.names import translated_name
from recipes.models import Recipe

register = template.Library()
register.filter(feast_name)


@register.simple_tag
def batch_of(request: HttpRequest, recipe: Recipe) -> BatchSize:
    return BatchSize.of(request.GET, recipe)


@register.simple_tag
def scaling_choices(batch: BatchSize) -> dict[str, int]:
    """Return the next smaller and the next larger number of servings, each of which is 0 if there is none."""
    servings = batch.times * batch.written_for
    more = floor(servings) + 1
    return {"fewer": min(ceil(servings) - 1, MOST_SERVINGS), "more": more if more <= MOST_SERVINGS else 0}


@register.filter
def query_for_other_units(batch: BatchSize, query: QueryDict) -> str:
    """Return the query string that switches between metric units and those that the recipe wrote."""
    return query_for(replace(batch, is_metric=not batch.is_metric), query)


@register.filter
def query_for(batch: BatchSize, query: QueryDict) -> str:
    """Return the query string that keeps both the batch size and the menu item that is being cooked."""
    return batch.query(dish=query.get("dish"))


@register.simple_tag
def scaled_recipe(recipe: Recipe, batch: BatchSize) -> ScaledRecipe:
    return ScaledRecipe(recipe, batch, current_lexicon())


@register.inclusion_tag("kitchen/companion_warnings.html")
def companion_warnings(request: HttpRequest, recipe: Recipe) -> dict[str, Any]:
    """Warn of what the companions cannot eat, where the recipe was opened from the menu."""
    return {"warnings": companions_objections(request, recipe)}


@register.filter
def shares_a_table(recipe: Recipe) -> bool:
    return recipe.category not in conventions()["categories"]["stands_alone"]


@register.filter
def translated_foods(line: str) -> str:
    """Return the English names of the foods in a Chinese ingredient line, for a reader who uses English."""
    found = read_line(line, current_lexicon())
    return ", ".join(filter(None, (translated_name(each.name, each.food) for each in found)))


@register.filter
def month_and_day(day: date) -> str:
    return dateformat.format(day, pgettext("date format", "M j"))


@register.filter
def day_with_weekday(day: date) -> str:
    return dateformat.format(day, pgettext("date format", "l, M j"))


@register.filter
def week_title(start: date) -> str:
    if start == timezone.localdate():
        return gettext("This week's menu")
    return gettext("The week from %(day)s") % {"day": month_and_day(start)}
