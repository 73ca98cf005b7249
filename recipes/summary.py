"""Summarise one recipe for a page: its picture or colour, and why it may not suit the reader."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from food.contents import read_contents
from food.dishes.main_foods import lead_foods
from food.lines.scaling import is_oversized
from food.restrictions import Restrictions
from recipes.conflicts import Conflict, conflicts
from recipes.dictionary.current import current_lexicon
from recipes.models import Recipe
from recipes.photos import photo_url


class Summary(NamedTuple):
    photo: str
    colour: str
    conflicts: list[str]


def summarise(recipe: Recipe, restrictions: Restrictions) -> Summary:
    lexicon = current_lexicon()
    warnings = warnings_for(recipe, restrictions)
    if recipe.photo:
        return Summary(photo_url(recipe.photo, "card"), "", warnings)
    contents = read_contents(recipe.title, () if is_oversized(recipe.ingredients) else recipe.ingredients, (), lexicon)
    lead = lead_foods(contents)
    return Summary("", lexicon.colour(lead[0].key) if lead else "", warnings)


def warnings_for(recipe: Recipe, restrictions: Restrictions) -> list[str]:
    """Return one sentence for each reason why a recipe may not suit someone with these restrictions."""
    return (
        list(dict.fromkeys(map(_warning, conflicts(restrictions, recipe, current_lexicon())))) if restrictions else []
    )


def _warning(conflict: Conflict) -> str:
    if conflict.unread:
        return _("Its steps are too long to check, so nothing can be ruled out.")
    if not conflict.word:
        return _("It lists no ingredients, so nothing can be ruled out.")
    if not conflict.avoided:
        return _("“%(word)s” is not in the food dictionary, so it could hold anything.") % conflict._asdict()
    if conflict.remarked:
        return _("Its description, notes or labels mention “%(word)s”.") % conflict._asdict()
    wording = _("“%(word)s” contains %(avoided)s.") if conflict.certain else _("“%(word)s” often contains %(avoided)s.")
    return wording % conflict._asdict()
