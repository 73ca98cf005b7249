"""Say in words why a diner cannot eat a dish, or would rather not."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.models.member import Diner
from food.restrictions import Restrictions
from recipes.conflicts import Conflict, conflicts
from recipes.models import Recipe
from recommender.index.catalogue import Catalogue


def objections(
    recipe: Recipe, diners: Iterable[Diner], reader: Member | None, catalogue: Catalogue, *, dislikes: bool = True
) -> Iterator[str]:
    """Yield a sentence for each diner who cannot eat a dish or, with `dislikes`, would rather not, and say why."""
    row = catalogue.row_of(recipe.pk)
    for diner in diners:
        name = _("you") if diner == reader else str(diner)
        if not suits(row, diner.restrictions, catalogue):
            why = _causes(recipe, diner.restrictions, catalogue) or _("it has yet to be checked")
            yield _("Not safe for %(name)s: %(why)s") % {"name": name, "why": why}
        elif dislikes and (why := _causes(recipe, diner.dislikes, catalogue)):
            yield _("Not to the taste of %(name)s: %(why)s") % {"name": name, "why": why}


def _causes(recipe: Recipe, restrictions: Restrictions, catalogue: Catalogue) -> str:
    """Return the conflicting ingredients in words. Each is named once, though pork belly is both meat and pork."""
    causes: dict[str, str] = {}
    for conflict in conflicts(restrictions, recipe, catalogue.lexicon):
        causes.setdefault(conflict.word, _cause(conflict))
    return _(", ").join(causes.values())


def _cause(conflict: Conflict) -> str:
    if conflict.unread:
        return _("steps too long to check")
    if not conflict.avoided:
        return _("%(word)s (contents unknown)") % conflict._asdict() if conflict.word else _("no ingredients listed")
    if conflict.word == conflict.avoided:
        return conflict.word
    wording = _("%(word)s (%(avoided)s)") if conflict.certain else _("%(word)s (often holds %(avoided)s)")
    return wording % conflict._asdict()


def suits(row: int | None, restrictions: Restrictions, catalogue: Catalogue) -> bool:
    """Return whether a row surely meets the restrictions. A recipe that has no row yet meets none."""
    return not restrictions or (row is not None and bool(catalogue.suitable(restrictions)[row]))
