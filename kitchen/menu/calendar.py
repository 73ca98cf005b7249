"""Write a menu as an iCalendar file (RFC 5545)."""

from collections.abc import Callable, Iterable
from datetime import datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext

from kitchen.models import Meal

STARTS = {Meal.Kind.LUNCH.value: time(12), Meal.Kind.DINNER.value: time(18, 30)}


def to_calendar(meals: Iterable[Meal], host: str, absolute: Callable[[str], str]) -> bytes:
    """Return an event for each meal. Times have no zone, so that dinner is in the evening wherever the reader is."""
    from icalendar import Calendar, Event

    calendar = Calendar(prodid="-//Zhiwei//Menu//ZH", version="2.0")
    for meal in meals:
        if recipes := [dish.recipe for dish in meal.dishes.all() if dish.recipe]:
            titles = gettext(", ").join(recipe.title for recipe in recipes)
            start = datetime.combine(meal.date, STARTS[meal.kind])
            event = Event()
            event.add("uid", f"{meal.household_id}-{meal.date}-{meal.kind}@{host}")
            event.add("dtstamp", timezone.now())
            event.add("dtstart", start)
            event.add("dtend", start + timedelta(hours=1))
            event.add("summary", f"{meal.get_kind_display()} · {titles}")
            event.add("description", "\n".join(f"{r.title} {absolute(r.get_absolute_url())}" for r in recipes))
            event.add("transp", "TRANSPARENT")
            calendar.add_component(event)
    return calendar.to_ical()
