"""Show on a recipe's page what the site knows of the dish."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.translation import gettext

from browse.estimates import with_estimates
from food.dishes.facts import HOME_COOKING, fact_name
from recipes.labels import DIFFICULTIES, FACTS, HEATS, duration_name, fact_label, label_name
from recipes.models import Recipe
from recommender.index.catalogue import Catalogue
from recommender.index.current import catalogue_for

MOST_FURTHER_CHIPS = 4
LEAST_WAIT = 15  # minutes; the hands-on time is shown where the total exceeds it by this much
SHOWN_FACTS = [
    *(fact_name("equipment", value) for value in FACTS["equipment"] if value not in ("stove", "blender")),
    "trait:deep-fried",
    *(fact_name(attribute, value) for attribute in ("suits", "season", "occasion") for value in FACTS[attribute]),
]

register = template.Library()


class Chip(NamedTuple):
    """A chip shows a fact or a tag, and links to the list of the dishes that share it."""

    name: str
    url: str
    inferred: bool


@register.inclusion_tag("browse/dish_facts.html", takes_context=True)
def dish_facts(context: template.Context, recipe: Recipe) -> dict[str, Any]:
    """Render a recipe's time, difficulty and heat in a line, and its labels and other facts as chips."""
    user = context["request"].user
    catalogue = catalogue_for(user)
    row = catalogue.row_of(recipe.pk)
    fields = with_estimates(vars(recipe), catalogue, row)
    chips = list(_chips(recipe, fields, catalogue.facts.of(row) if row is not None else []))
    can_see_why = user.is_staff and not recipe.household_id and user.has_perm("recommender.view_attribute")
    return {
        "summary": " · ".join(str(part) for part in _summary(fields, catalogue, row) if part),
        "chips": chips,
        "why": reverse("admin:dish_facts", query={"recipe": recipe.pk}) if can_see_why else "",
        "has_guesses": any(chip.inferred for chip in chips),
    }


def _summary(fields: dict[str, Any], catalogue: Catalogue, row: int | None) -> Iterator[object]:
    yield duration_name(fields["minutes"], estimated="minutes" in fields["inferred"])
    if row is None:
        yield DIFFICULTIES.get(fields["difficulty"])
        return
    hands_on = catalogue.facts.hands_on_minutes.item(row)
    if catalogue.step_counts[row] and (fields["minutes"] or 0) >= hands_on + LEAST_WAIT:
        yield gettext("%(time)s hands-on") % {"time": duration_name(hands_on, estimated=True)}
    yield DIFFICULTIES.get(fields["difficulty"])
    if heat := catalogue.facts.heat.item(row):
        yield HEATS[heat]
    if months := catalogue.facts.infant_months.item(row):
        yield gettext("From about %(months)d months") % {"months": months}


def _chips(recipe: Recipe, fields: dict[str, Any], facts: list[str]) -> Iterator[Chip]:
    listing = reverse("recipe_list")
    shown = [
        (label, fields[label], label_name(fields[label]), label in fields["inferred"])
        for label in ("cuisine", "category", "flavour", "technique")
        if fields[label] and not (fields[label] == HOME_COOKING and label in fields["inferred"])
    ]
    shown += [("tag", tag, label_name(tag), False) for tag in recipe.tags]
    names = {name for _, _, name, _ in shown}
    further = [fact for fact in SHOWN_FACTS if fact in facts and fact_label(fact) not in names]
    if fields["technique"] == "炸" and "trait:deep-fried" in further:
        further.remove("trait:deep-fried")
    for fact in further[:MOST_FURTHER_CHIPS]:
        attribute, _, value = fact.partition(":")
        shown.append((attribute, value, fact_label(fact), True))
    for parameter, value, name, inferred in shown:
        yield Chip(name, f"{listing}?{urlencode({parameter: value})}", inferred)
