"""Count how often each section's suggestions to members are shown, opened, saved and cooked.

A cookie for each section names the dishes that it last showed, so the links stay plain and need no script.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.db import DatabaseError, transaction
from django.db.models import Case, F, When
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from accounts.feedback import recipe_cooked, recipe_saved
from accounts.models import Member
from recommender.models.outcomes import SECTION_TITLES, Click, Impression

CREDIT_DAYS = 14  # Saving or cooking a dish counts for its section within this many days of the click.
SUGGESTING_PAGES = ("home", "today")


class CountedResponse(HttpResponse):
    """This response counts its impressions after it has been sent, so that nobody waits for the write."""

    def __init__(self, content: str, shown: Mapping[str, Sequence[int]]) -> None:
        super().__init__(content)
        self._counts = {section: len(ids) for section, ids in shown.items() if ids}
        path = _cookie_path()
        for section, ids in shown.items():
            self.set_cookie(f"shown-{section}", ".".join(map(str, ids)), path=path, httponly=True, samesite="Lax")

    def close(self) -> None:
        if self._counts:
            with suppress(DatabaseError):  # A lost count is better than an error from a busy or absent database.
                _count_impressions(self._counts)
        super().close()


def record_clicks(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response, page = get_response(request), request.resolver_match
        if page and page.url_name == "recipe" and response.status_code == 200:
            _record_click(request, page.kwargs["pk"])
        elif page and page.url_name in ("logout", "leave"):
            for section in SECTION_TITLES:
                response.delete_cookie(f"shown-{section}", _cookie_path())
        return response

    return middleware


@receiver([recipe_saved, recipe_cooked])
def credit_section(signal: object, member: Member, recipe_id: int, **kwargs: Any) -> None:
    since = timezone.localdate() - timedelta(CREDIT_DAYS)
    latest = Click.objects.filter(member=member, recipe_id=recipe_id, day__gte=since).order_by("-day")[:1]
    Click.objects.filter(pk__in=latest).update(**{"saved" if signal is recipe_saved else "cooked": True})


def _cookie_path() -> str:
    """Return the path that every recipe's page is under."""
    return reverse("recipe_list")


@transaction.atomic
def _count_impressions(counts: Mapping[str, int]) -> None:
    today = timezone.localdate()
    Impression.objects.bulk_create(
        [Impression(day=today, section=section) for section in counts], ignore_conflicts=True
    )
    added = Case(*(When(section=section, then=count) for section, count in counts.items()))
    Impression.objects.filter(day=today, section__in=counts).update(dishes=F("dishes") + added)


def _record_click(request: HttpRequest, recipe_id: int) -> None:
    sections = (
        name for name in SECTION_TITLES if str(recipe_id) in request.COOKIES.get(f"shown-{name}", "").split(".")
    )
    if (section := next(sections, None)) and _came_from_suggestions(request) and request.user.is_authenticated:
        click = Click(member=request.user, recipe_id=recipe_id, day=timezone.localdate(), section=section)
        with suppress(DatabaseError):
            Click.objects.bulk_create([click], ignore_conflicts=True)


def _came_from_suggestions(request: HttpRequest) -> bool:
    with suppress(ValueError):
        return urlsplit(request.headers.get("Referer", "")).path in map(reverse, SUGGESTING_PAGES)
    return False
