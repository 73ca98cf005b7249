"""Sum up how often each section's suggestions were shown, opened, saved and cooked."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Q, Sum
from django.utils import timezone

from recommender.models.outcomes import SECTION_TITLES, Click, Impression


class Outcome(NamedTuple):
    title: str
    shown: int
    opened: int
    saved: int
    cooked: int


def row_outcomes(days: int = 30) -> list[Outcome]:
    """Return the counts of each section that showed anything in the last days."""
    recent = Q(day__gt=timezone.localdate() - timedelta(days))
    shown = dict(Impression.objects.filter(recent).values_list("section").annotate(Sum("dishes")))
    counts = {
        "all": Count("pk"),
        "saves": Count("pk", filter=Q(saved=True)),
        "cooks": Count("pk", filter=Q(cooked=True)),
    }
    opened = {name: rest for name, *rest in Click.objects.filter(recent).values_list("section").annotate(**counts)}
    return [
        Outcome(str(SECTION_TITLES[name]), shown[name], *opened.get(name, (0, 0, 0)))
        for name in SECTION_TITLES
        if name in shown
    ]
