"""These views show and change the menu: its week, one meal and one dish."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Collection
from accounts.requests import MemberRequest
from browse.cards import cards
from browse.filters import Filters
from browse.search.query import read_query
from browse.search.results import find_recipes
from common.navigation import back
from food.dishes.calendar import next_festival
from kitchen.balance import balance_of
from kitchen.cooking.batch import BatchSize
from kitchen.forms import DishForm, MealForm, MealTimeForm, PlanForm, RowForm, WeekForm, cleaned
from kitchen.menu import changes, proposals
from kitchen.menu.calendar import to_calendar
from kitchen.menu.objections import objections
from kitchen.menu.queries import meals_between
from kitchen.menu.seating import MealTime, habits_of, ruled_out, week_start
from kitchen.menu.undo import undo, undoable
from kitchen.menu.week import cache_key, meal_card, unsuitable, week_of
from kitchen.missing import not_found_page
from kitchen.models import Meal, MenuItem
from kitchen.planning.pairs import WEEK
from recipes.models import Recipe
from recommender.index.current import catalogue_for

FOUND = 12  # A search for a dish to add shows this many.
DAYS_OFFERED = 14
_COLLECTIONS = Collection.objects.values("pk", "name")
CHANGES: dict[str, Callable[[MenuItem], object]] = {
    "lock": partial(changes.lock_dish, locked=True),
    "unlock": partial(changes.lock_dish, locked=False),
    "uncooked": changes.unmark_cooked,
}


@login_required
@never_cache
def week(request: MemberRequest) -> HttpResponse:
    start, household = cleaned(WeekForm(request.GET))["start"], request.user.household
    catalogue, today = catalogue_for(request.user), timezone.localdate()
    days = week_of(request.user, start, catalogue)
    meals = [card.meal for day in days for card in day.cards]
    habits = habits_of(household, meals)
    context = {
        "days": days,
        "days_key": cache_key(days, catalogue),
        "today": today,
        "start": start,
        "earlier": start - timedelta(WEEK),
        "later": start + timedelta(WEEK),
        "over": days[-1].date < today,
        "planned": any(day.cards for day in days),
        "flagged": len(unsuitable(days)),
        "habits": habits,
        "plan_form": partial(PlanForm, initial=habits._asdict()),  # The template calls this unless it has the HTML.
        "balance": balance_of(meals, catalogue),
        "festival": next_festival(max(start, today)),
        "collections": _COLLECTIONS.filter(member_id=request.user.pk) if days[-1].date >= today else (),
        "sizes": sorted({*range(1, 13), habits.people}),
    }
    return render(request, "kitchen/week.html", context)


@login_required
@require_POST
def plan_week(request: MemberRequest) -> HttpResponse:
    """Plan the week on show. Days that are past stay as they were."""
    start, household = cleaned(WeekForm(request.POST))["start"], request.user.household
    usual = habits_of(household, meals_between(household, start, start + timedelta(WEEK - 1)))
    chosen = cleaned(PlanForm(request.POST, initial=usual._asdict()))
    habits = {name: chosen[name] for name in usual._fields}
    collection = request.user.collections.filter(
        pk=cleaned(RowForm({"id": request.POST.get("collection")}))["id"]
    ).first()
    recipe_ids = set(collection.favourites().values_list("recipe", flat=True)) if collection else set()
    first = max(start, timezone.localdate())
    if (days := WEEK - (first - start).days) > 0:
        with offering_undo(request, gettext("Planned."), _days_from(first, days)):
            proposals.plan_days(household, first, days, recipe_ids=recipe_ids, **habits)
    return to_week(request, start)


@login_required
@require_POST
def change(request: MemberRequest) -> HttpResponse:
    """Handle one button of the week, which names either a meal to plan or a change and its dish."""
    if "sitting" in request.POST:
        day, kind = _meal_time(request)
        _plan_meal(request, day, kind)
        return to_week(request, day)
    name = next((name for name in ["swap", "remove", "cooked", *CHANGES] if name in request.POST), "")
    dish = _own_dishes(request).filter(pk=cleaned(DishForm({"dish": request.POST.get(name)}))["dish"]).first()
    if dish is None:
        messages.warning(request, gettext("The menu had changed meanwhile. This is how it stands now."))
    elif name == "cooked":
        changes.mark_cooked(dish, request.user)
    elif name == "swap":
        with offering_undo(request, gettext("Swapped."), [dish.meal.date]):
            if not proposals.swap(dish):
                messages.warning(request, gettext("No other dish of this kind fits this meal."))
    elif name == "remove":
        with offering_undo(request, gettext("Removed."), [dish.meal.date]):
            dish.delete()
    else:
        CHANGES[name](dish)
        if name == "uncooked" and request.user.cookings.filter(pk=dish.cooking_id or 0).exclude(note=""):
            messages.info(request, gettext("Your note is kept under “Cooked”, where you can edit or delete it."))
    return to_week(request, dish.meal.date if dish else timezone.localdate())


@login_required
@require_POST
def swap_unsuitable(request: MemberRequest) -> HttpResponse:
    start = cleaned(WeekForm(request.POST))["start"]
    dishes = unsuitable(week_of(request.user, start, catalogue_for(request.user)))
    with offering_undo(request, gettext("Swapped."), _days_from(start, WEEK)):
        for dish in dishes:
            if not dish.locked:
                proposals.swap(dish)
    if any(dish.locked for dish in dishes):
        messages.warning(request, gettext("Locked dishes were kept. Unlock or swap them yourself."))
    return to_week(request, start)


@login_required
@require_POST
def undo_change(request: MemberRequest) -> HttpResponse:
    if day := undo(request.user.household, cleaned(RowForm({"id": request.POST.get("change")}))["id"]):
        messages.success(request, gettext("Undone."))
    else:
        messages.warning(request, gettext("This can no longer be undone, because the menu has changed since."))
    return to_week(request, day or timezone.localdate())


@login_required
def calendar(request: MemberRequest) -> HttpResponse:
    start = cleaned(WeekForm(request.GET))["start"]
    content = to_calendar(request.user.household, start, request.get_host(), request.build_absolute_uri)
    headers = {"Content-Disposition": f'attachment; filename="menu-{start}.ics"'}
    return HttpResponse(content, content_type="text/calendar; charset=utf-8", headers=headers)


@login_required
@never_cache
@not_found_page("kitchen/not_on_menu.html")
def edit_meal(request: MemberRequest, pk: int) -> HttpResponse:
    meal = get_object_or_404(request.user.household.meals, pk=pk)
    if "remove" in request.POST:
        with offering_undo(request, gettext("Removed."), [meal.date]):
            meal.delete()
        return to_week(request, meal.date)
    with transaction.atomic():
        form = MealForm(request.POST if request.method == "POST" else None, instance=meal)
        if form.is_valid():
            form.save()
    if form.is_valid():
        if "plan" in request.POST:
            _plan_meal(request, meal.date, meal.kind)
        return to_week(request, meal.date)
    return render(request, "kitchen/meal.html", {"form": form, "meal": meal})


@login_required
@never_cache
@not_found_page("kitchen/not_on_menu.html")
def choose_addition(request: MemberRequest, pk: int) -> HttpResponse:
    """Offer dishes that would complete the meal, or those that a search finds among all that the table eats."""
    meal, catalogue = get_object_or_404(request.user.household.meals, pk=pk), catalogue_for(request.user)
    if typed := request.GET.get("q", "").strip():
        results = find_recipes(catalogue, ruled_out(meal.diners), Filters(), read_query(typed, catalogue))
        found = {"cards": results.cards(slice(FOUND)), "hidden": results.hidden, "typed": typed}
    else:
        found = {"cards": cards(catalogue, proposals.additions(meal, catalogue))}
    return render(request, "kitchen/addition.html", {"meal": meal, **found})


@login_required
@never_cache
def add_recipe(request: MemberRequest, pk: int) -> HttpResponse:
    recipe = get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk)
    if request.method != "POST":
        return render(
            request, "kitchen/add.html", {"recipe": recipe, "days": _days_from(timezone.localdate(), DAYS_OFFERED)}
        )
    meal = changes.add_dish(request.user.household, *_meal_time(request), pk)
    return _after_placing(request, recipe, meal)


@login_required
@never_cache
@not_found_page("kitchen/not_on_menu.html")
def edit_dish(request: MemberRequest, pk: int) -> HttpResponse:
    dish = get_object_or_404(_own_dishes(request), pk=pk)
    if request.method == "POST" and dish.recipe:
        if "sitting" not in request.POST:
            changes.resize_dish(dish, BatchSize.of(request.POST, dish.recipe))
            return redirect("dish", pk)
        day, kind = _meal_time(request)
        with offering_undo(request, gettext("Moved."), [dish.meal.date, day]):
            meal = changes.move_dish(dish, day, kind)
        return _after_placing(request, dish.recipe, meal)
    row = next(row for row in meal_card(dish.meal, request.user, catalogue_for(request.user)).rows if row.dish == dish)
    return render(
        request,
        "kitchen/dish.html",
        {"row": row, "meal": dish.meal, "days": _days_from(timezone.localdate(), DAYS_OFFERED)},
    )


def _own_dishes(request: MemberRequest) -> QuerySet[MenuItem]:
    return MenuItem.objects.filter(meal__household=request.user.household_id).select_related(
        "meal__household", "recipe"
    )


def _meal_time(request: MemberRequest) -> MealTime:
    values = cleaned(MealTimeForm(request.POST.get("sitting", "")))
    return values["day"], values["kind"]


def _days_from(first: date, count: int) -> list[date]:
    return [first + timedelta(offset) for offset in range(count)]


def _plan_meal(request: MemberRequest, day: date, kind: str) -> None:
    with offering_undo(request, gettext("Planned."), [day]):
        household = request.user.household
        if feast := household.meals.filter(date=day, kind=kind).exclude(occasion="").first():
            proposals.plan_feast(household, day, kind, feast.occasion, feast.people)
        else:
            proposals.plan_meals(household, [(day, kind)])


@contextmanager
def offering_undo(request: MemberRequest, summary: str, days: Iterable[date]) -> Iterator[None]:
    """Say what the block did to these days, if anything, with a button that undoes it."""
    catalogue_for(request.user)  # A wait for the index must not hold the household's lock.
    with undoable(request.user.household, days) as change:
        yield
    if change.pk:
        button = '{} <button form="undo" name="change" value="{}">{}</button>'
        messages.info(request, format_html(button, summary, change.pk, gettext("Undo")))


def _after_placing(request: MemberRequest, recipe: Recipe, meal: Meal) -> HttpResponse:
    for objection in objections(recipe, meal.diners, request.user, catalogue_for(request.user)):
        messages.warning(request, f"{recipe.title} · {objection}")
    return to_week(request, meal.date)


def to_week(request: MemberRequest, day: date) -> HttpResponse:
    """Redirect to where the form was, or else to the day, in its week as counted from today."""
    today, start = timezone.localdate(), week_start(day)
    return back(request, reverse("menu") + f"?start={start}" * (start != today) + f"#day-{day}" * (day != start))
