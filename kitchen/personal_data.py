"""Collect all that the kitchen holds of one member, as plain values for their own download."""

from datetime import date
from typing import Any

from django.forms import model_to_dict

from accounts.models import Member
from kitchen.menu.queries import meals_between
from kitchen.models import Companion, Meal


def kitchen_data(member: Member) -> dict[str, Any]:
    """Return the member's data as values that `json.dumps` accepts.

    The shopping link is left out, being a credential.
    """
    household = member.household
    diner = ("name", "regular", "allergens", "diet", "avoided_foods", "disliked_foods", "goal", "age_group")
    return {
        "household": model_to_dict(household, exclude=["id"]),
        "menu_rules": list(household.menu_rules.values("days", "kind", "minutes")),
        "companions": list(household.companions.values(*diner)),
        "meals": [_meal(meal) for meal in meals_between(household, date.min, date.max, recipes=True)],
        "shopping": {
            "recipes": [
                {"key": extra.recipe.key, "title": extra.recipe.title, "times": extra.times}
                for extra in household.shopping_recipes.filter(cooking=None).select_related("recipe")
            ],
            "own_lines": list(household.own_lines.values("text", "ticked")),
            "bought": [{"line": t.key, "date": t.day.isoformat(), "amounts": t.amounts} for t in household.ticks.all()],
        },
    }


def _meal(meal: Meal) -> dict[str, Any]:
    return {
        "date": meal.date.isoformat(),
        "kind": meal.kind,
        "time": meal.starts_at.time().isoformat("minutes"),
        "occasion": meal.occasion,
        "people": meal.people,
        "soup": meal.soup,
        "companions": [diner.name for diner in meal.diners if isinstance(diner, Companion)],
        "dishes": [
            {"key": dish.recipe.key, "title": dish.recipe.title, "locked": dish.locked, "cooked": bool(dish.cooking_id)}
            for dish in meal.dishes.all()
            if dish.recipe
        ],
    }
