"""Serve a meal's timeline, on which its hour and the kitchen's burners are set."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.requests import MemberRequest
from kitchen.missing import not_found_page
from kitchen.timeline.forms import TimelineForm
from kitchen.timeline.meals import timeline_of
from recommender.index.current import catalogue_for


@login_required
@never_cache
@not_found_page("kitchen/not_on_menu.html")
def timeline(request: MemberRequest, pk: int) -> HttpResponse:
    household = request.user.household
    meal = get_object_or_404(household.meals.prefetch_related("dishes__recipe"), pk=pk)
    form = TimelineForm(request.POST if request.method == "POST" else None, meal=meal)
    if form.is_valid():
        form.save()
        return redirect("meal_timeline", pk)
    planned = timeline_of(meal, catalogue_for(request.user), household.burners)
    return render(request, "kitchen/timeline.html", {"meal": meal, "form": form, "timeline": planned})
