"""Serve the cooking view, and record that a dish has been cooked."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from accounts import feedback
from accounts.outbox import day_of_tap
from accounts.requests import MemberRequest
from kitchen.cooking.batch import BatchSize
from kitchen.cooking.scaled import ScaledRecipe
from kitchen.cooking.steps import read_steps
from kitchen.forms import FinishForm, cleaned
from kitchen.menu.changes import mark_cooked
from kitchen.models import MenuItem
from recipes.dictionary.current import current_lexicon
from recipes.models import Recipe
from recipes.restrictions import restrictions_of
from recipes.summary import warnings_for
from recipes.views import step_photos


def cook(request: HttpRequest, pk: int) -> HttpResponse:
    recipe, lexicon = get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk), current_lexicon()
    batch = BatchSize.of(request.GET, recipe)
    scaled, restrictions = ScaledRecipe(recipe, batch, lexicon), restrictions_of(request)
    steps = read_steps(scaled.steps, scaled.lines, lexicon)
    context = {
        "recipe": recipe,
        "batch": batch,
        "conflicts": warnings_for(recipe, restrictions),
        "lines": scaled.lines,
        "steps": list(zip(steps, step_photos(recipe), strict=False)),
    }
    return render(request, "kitchen/cook.html", context)


@login_required
@require_POST
@transaction.atomic
def finish(request: MemberRequest, pk: int) -> HttpResponse:
    """Record the dish as cooked on the day of the tap, with stars if any were given."""
    recipe, given = get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk), cleaned(FinishForm(request.POST))
    if dish := MenuItem.objects.filter(
        pk=given["dish"], meal__household=request.user.household_id, recipe=recipe
    ).first():
        mark_cooked(dish, request.user, day_of_tap(request))
    else:
        dish = MenuItem.objects.filter(cooking=feedback.record_cooking(request.user, pk, day_of_tap(request))).first()
    if given["rating"]:
        feedback.rate(request.user, pk, given["rating"])
    messages.success(request, gettext("Noted: you cooked %(dish)s. Enjoy your meal.") % {"dish": recipe.title})
    return redirect("menu" if dish else recipe)
