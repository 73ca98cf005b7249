"""Write a menu as an iCalendar file (RFC 5545) that updates the events of an earlier one when it is imported."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from kitchen.feasts.customs import feast_name
from kitchen.menu.queries import meals_between
from kitchen.models import ExportedEvent, Household, Meal

LENGTH = timedelta(hours=1)


def to_calendar(household: Household, first: date, host: str, absolute: Callable[[str], str]) -> bytes:
    """Return an event for each meal from a day on, and a cancelled one for each that is gone since its export.

    Times have no zone, so that dinner is in the evening wherever the reader is.
    """
    from icalendar import Calendar, Event, Timezone

    calendar = Calendar(prodid="-//Zhiwei//Menu//ZH", version="2.0")
    for exported in _record_export(household, first, absolute):
        event, start = Event(), datetime.fromisoformat(exported.content["start"])
        event.add("uid", f"{household.pk}-{exported.date}-{exported.kind}@{host}")
        event.add("sequence", exported.sequence)
        event.add("dtstamp", timezone.now())
        event.add("dtstart", start)
        event.add("dtend", start + LENGTH)
        event.add("transp", "TRANSPARENT")
        for name in ("summary", "description", "status"):
            event.add(name, exported.content[name])
        calendar.add_component(event)
    if not calendar.subcomponents:  # A calendar must have a component, and a time zone adds nothing to an agenda.
        calendar.add_component(Timezone.from_tzid("UTC"))
    return calendar.to_ical()


@transaction.atomic
def _record_export(household: Household, first: date, absolute: Callable[[str], str]) -> list[ExportedEvent]:
    """Bring the exported events from a day on up to date with the menu, and return them in their order."""
    household.lock()
    events = {(event.date, event.kind): event for event in household.exported_events.filter(date__gte=first)}
    contents = {time: event.content | {"status": "CANCELLED"} for time, event in events.items()}
    for meal in meals_between(household, first, date.max, recipes=True):
        if any(dish.recipe for dish in meal.dishes.all()):
            contents[meal.date, meal.kind] = _content(meal, absolute)
    for (day, kind), content in contents.items():
        event = events.setdefault((day, kind), ExportedEvent(household=household, date=day, kind=kind))
        if event.content != content:
            event.content, event.sequence = content, event.sequence + 1
            event.save()
    return sorted(events.values(), key=lambda event: event.content["start"])


def _content(meal: Meal, absolute: Callable[[str], str]) -> dict[str, str]:
    recipes = [dish.recipe for dish in meal.dishes.all() if dish.recipe]
    name = feast_name(meal.occasion) if meal.occasion else meal.get_kind_display()
    links = [(recipe.title, recipe.get_absolute_url()) for recipe in recipes]
    links.append((gettext("Timeline"), reverse("meal_timeline", args=[meal.pk])))
    return {
        "start": meal.starts_at.isoformat(),
        "summary": f"{name} · {gettext(', ').join(recipe.title for recipe in recipes)}",
        "description": "\n".join(f"{text} {absolute(path)}" for text, path in links),
        "status": "CONFIRMED",
    }
