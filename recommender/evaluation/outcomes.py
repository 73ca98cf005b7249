"""Sum up how often the suggestions in each section of the home page were shown, opened, saved and cooked."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Q, Sum
from django.utils import timezone

from recommender.models.outcomes import SECTION_TITLES, Click, Impression


class Outcome(NamedTuple):
    """An outcome counts the dishes that one section showed, and those that were then opened, saved and cooked."""

    title: str
    shown: int
    opened: int
    saved: int
    cooked: int


def section_outcomes(days: int = 30) -> list[Outcome]:
    """Return an outcome for each section that showed any suggestion in the last `days` days."""
    recent = Q(day__gt=timezone.localdate() - timedelta(days))
    shown = dict(Impression.objects.filter(recent).values_list("section").annotate(Sum("dishes")))
    counts = {
        "all": Count("pk"),
        "saves": Count("pk", filter=Q(saved=True)),
        "cooks": Count("pk", filter=Q(cooked=True)),
    }
    clicks = {name: rest for name, *rest in Click.objects.filter(recent).values_list("section").annotate(**counts)}
    return [
        Outcome(str(SECTION_TITLES[name]), shown[name], *clicks.get(name, (0, 0, 0)))
        for name in SECTION_TITLES
        if name in shown
    ]
