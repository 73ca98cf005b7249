"""Show on a recipe's page the figures of a serving, and what can stand in for its foods."""

from functools import lru_cache
from typing import Any

from django import template
from django.utils.translation import get_language

from browse.nutrition.figures import serving_figures, worded
from food.dishes.facts import fact_name
from food.dishes.published import read_published
from food.lexicon import Lexicon
from food.lines.ingredients import read_lines
from food.lines.scaling import is_oversized
from food.restrictions import Restrictions
from food.substitutes import substitutes_by_food
from recipes.dictionary.names import food_name
from recipes.labels import GOALS
from recipes.models import Recipe
from recipes.restrictions import restrictions_of
from recipes.substitutes import allowed_substitutes, substitute_method, substitute_name
from recommender.index.current import catalogue_for

register = template.Library()


@register.inclusion_tag("browse/nutrition.html", takes_context=True)
def nutrition(context: template.Context, recipe: Recipe) -> dict[str, Any]:
    """Render the figures of one serving and the goals that it meets, or nothing where too much is unknown."""
    catalogue = catalogue_for(context["request"].user)
    row = catalogue.row_of(recipe.pk)
    if row is None or (figures := serving_figures(catalogue, row)) is None:
        return {}
    facts = catalogue.facts.of(row)
    return {
        "recipe": recipe,
        "figures": worded(figures),
        "is_published": bool(read_published(recipe.nutrition)),
        "goals": [(goal, name) for goal, name in GOALS.items() if fact_name("goal", goal) in facts],
    }


@register.inclusion_tag("browse/substitutes.html", takes_context=True)
def substitutes(context: template.Context, recipe: Recipe) -> dict[str, Any]:
    """Render the substitutes for a recipe's foods that the reader may eat."""
    request = context["request"]
    lexicon, restrictions = catalogue_for(request.user).lexicon, restrictions_of(request)
    lines = () if is_oversized(recipe.ingredients) else recipe.ingredients
    known = substitutes_by_food(lexicon)
    foods = {food.key: food for each in read_lines(lines, lexicon) if (food := each.food)}
    offers = (_offer(key, restrictions, lexicon, get_language()) for key in foods if key in known)
    return {"offers": [(name, ways) for name, ways in offers if ways]}


@lru_cache(maxsize=2048)
def _offer(key: str, restrictions: Restrictions, lexicon: Lexicon, language: str) -> tuple[str, list[tuple[str, str]]]:
    """Return a food's name, and the name and method of each allowed substitute. `language` is the active one."""
    allowed = allowed_substitutes(key, restrictions, lexicon)
    ways = [(substitute_name(each, lexicon), substitute_method(each)) for each in allowed]
    return food_name(lexicon.foods[key]), ways
