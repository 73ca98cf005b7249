"""The kitchen's parts of a recipe's page, none of which queries the database, and the menu's filters."""

from datetime import date
from typing import Any

from django import template
from django.http import HttpRequest, QueryDict
from django.utils import dateformat
from django.utils.translation import pgettext

from food.lines.scaling import scale_line, scale_step
from kitchen.cooking.batch import MOST_SERVINGS, MULTIPLES, BatchSize
from kitchen.cooking.columns import Columns, in_columns
from kitchen.menu.repertoire import customs
from recipes.dictionary.current import current_lexicon
from recipes.models import Recipe

register = template.Library()


@register.simple_tag
def batch_of(request: HttpRequest, recipe: Recipe) -> BatchSize:
    return BatchSize.of(request.GET, recipe.servings)


@register.simple_tag
def scaling_choices(recipe: Recipe, batch: BatchSize) -> dict[str, Any]:
    if not recipe.servings:
        return {"multiples": MULTIPLES}
    servings = batch.servings or max(round(batch.times * recipe.servings), 1)
    fewer, more = min(servings - 1, MOST_SERVINGS), servings + 1 if servings < MOST_SERVINGS else 0
    return {"servings": servings, "fewer": fewer, "more": more}


@register.filter
def query_for(batch: BatchSize, query: QueryDict) -> str:
    """Passes on which dish of the menu is being cooked."""
    return batch.query(dish=query.get("dish"))


@register.filter
def scaled_columns(lines: list[str], batch: BatchSize) -> list[Columns]:
    lexicon = current_lexicon()
    return [in_columns(scale_line(line, batch.times, lexicon), lexicon) for line in lines]


@register.filter
def scaled_step(step: str, batch: BatchSize) -> str:
    return scale_step(step, batch.times, current_lexicon()) if batch.times != 1 else step


@register.filter
def shares_a_table(recipe: Recipe) -> bool:
    return recipe.category not in customs()["stands_alone"]


@register.filter
def month_and_day(day: date) -> str:
    return dateformat.format(day, pgettext("date format", "M j"))
