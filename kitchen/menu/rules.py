"""Tell which of a household's rules hold for a meal."""

from collections.abc import Iterable
from datetime import date

from food.dishes.calendar import lunar_day
from kitchen.models import Meal, MenuRule
from kitchen.models.menu import SATURDAY

LUNAR_DAYS = (1, 15)
ALL_DAY = (MenuRule.Kind.MEATLESS, MenuRule.Kind.MILD, MenuRule.Kind.MINUTES)  # Other rules hold for dinner alone.
_GENERALITY: dict[str, int] = {MenuRule.Days.DAILY: 2, MenuRule.Days.WEEKDAYS: 1, MenuRule.Days.WEEKEND: 1}


def rules_for(meal: Meal, rules: Iterable[MenuRule]) -> dict[str, MenuRule]:
    """Return the rule of each kind that holds for a meal. A rule for fewer days wins, and comes first."""
    found: dict[str, MenuRule] = {}
    for rule in sorted(rules, key=lambda rule: _GENERALITY.get(rule.days, 0)):
        if _holds_on(rule, meal.date) and (meal.kind == Meal.Kind.DINNER or rule.kind in ALL_DAY):
            found.setdefault(rule.kind, rule)
    return found


def _holds_on(rule: MenuRule, day: date) -> bool:
    if rule.days == MenuRule.Days.LUNAR:
        return lunar_day(day) in LUNAR_DAYS
    part_of_week = MenuRule.Days.WEEKEND if day.weekday() >= SATURDAY else MenuRule.Days.WEEKDAYS
    return rule.days in (str(day.weekday()), part_of_week, MenuRule.Days.DAILY)
