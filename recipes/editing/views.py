"""These views add and change a recipe."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from common.stale_forms import BASELINE
from recipes.editing.forms import RecipeForm
from recipes.editing.repeats import find_earlier_save, remember_added
from recipes.editing.step_photos import BaseStepPhotos, StepPhotos
from recipes.models import Recipe


@login_required
@permission_required("recipes.add_recipe", raise_exception=True)
def add(request: HttpRequest) -> HttpResponse:
    return _edit(request, Recipe())


@login_required
@permission_required("recipes.change_recipe", raise_exception=True)
def change(request: HttpRequest, pk: int) -> HttpResponse:
    return _edit(request, get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk))


def _edit(request: HttpRequest, recipe: Recipe) -> HttpResponse:
    if request.method != "POST":
        return blank_page(request, recipe)
    is_new, earlier = recipe.pk is None, None
    with transaction.atomic():
        form, photos = RecipeForm(request.POST, request.FILES, instance=recipe), StepPhotos(request.POST, request.FILES)
        is_valid = form.is_valid() & photos.is_valid() and _place_photos(form, photos)
        if is_valid and is_new and "as_new" not in request.POST:
            earlier = find_earlier_save(request, recipe)
        if is_valid and not earlier:
            form.save()
    if earlier:
        return _answer_repeat(request, form, photos, earlier)
    if not is_valid:
        return _page(request, form, photos)
    if is_new:
        remember_added(request, recipe)
    messages.success(request, _("The recipe is saved."))
    if warning := form.dropped_photos_warning():
        messages.warning(request, warning)
    return redirect(recipe)


def _place_photos(form: RecipeForm, photos: BaseStepPhotos) -> bool:
    """Tell the form where its step photos belong, and return whether each of them has a step."""
    shown = form.stored_steps.unsigned_or_same(form.cleaned_data["shown_steps"])
    stored = form.stored_steps if form.instance.pk else shown  # a pasted draft is stored nowhere but in its page
    form.photo_placements = photos.place(shown, stored, form.instance.steps)
    return form.photo_placements is not None


def _answer_repeat(request: HttpRequest, form: RecipeForm, photos: BaseStepPhotos, earlier: Recipe) -> HttpResponse:
    """Go to the earlier recipe if the form adds nothing to it, and otherwise ask whether to update it."""
    new = form.save(commit=False)
    new.photo, new.step_photos = (
        new.photo or earlier.photo,
        new.step_photos or earlier.step_photos,
    )  # Back empties uploads
    if all(getattr(new, name) == getattr(earlier, name) for name in [*form.Meta.fields, "step_photos"]):
        messages.info(request, _("This recipe is saved already."))
        return redirect(earlier)
    form.data = form.data.copy()  # type: ignore[attr-defined]
    form.data["photo"], form.data[BASELINE] = new.photo, RecipeForm(instance=earlier)[BASELINE].value()
    return _page(request, form, photos, earlier)


def blank_page(request: HttpRequest, recipe: Recipe) -> HttpResponse:
    form = RecipeForm(instance=recipe)
    return _page(request, form, StepPhotos(initial=form.stored_steps.rows()))


def _page(
    request: HttpRequest, form: RecipeForm, photos: BaseStepPhotos, earlier: Recipe | None = None
) -> HttpResponse:
    context = {
        "earlier": earlier,
        "form": form,
        "photos": photos,
        "labels": [form[name] for name in form.LABELS],
        "credit": [form[name] for name in form.CREDIT],
        "action": reverse("recipe_edit", args=[form.instance.pk]) if form.instance.pk else reverse("recipe_add"),
    }
    return render(request, "recipes/editing/form.html", context)
