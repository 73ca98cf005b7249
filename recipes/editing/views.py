"""Add, change and paste a recipe."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from recipes.editing.forms import PasteForm, RecipeForm
from recipes.editing.step_photos import BaseStepPhotos, StepPhotos, initial_of
from recipes.models import Recipe


@login_required
@permission_required("recipes.add_recipe", raise_exception=True)
def add(request: HttpRequest) -> HttpResponse:
    return _edit(request, Recipe())


@login_required
@permission_required("recipes.change_recipe", raise_exception=True)
def change(request: HttpRequest, pk: int) -> HttpResponse:
    return _edit(request, get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk))


@login_required
@permission_required("recipes.add_recipe", raise_exception=True)
def paste(request: HttpRequest) -> HttpResponse:
    form = PasteForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "recipes/editing/paste.html", {"form": form})
    messages.info(request, _("This is what was read. Correct it, then save."))
    for remark in form.remarks:
        messages.warning(request, remark.translated(_))
    return _blank_page(request, form.draft)


def _edit(request: HttpRequest, recipe: Recipe) -> HttpResponse:
    if request.method != "POST":
        return _blank_page(request, recipe)
    form, photos = RecipeForm(request.POST, request.FILES, instance=recipe), StepPhotos(request.POST, request.FILES)
    if form.is_valid() & photos.is_valid() and (placed := photos.place(form.old_steps, recipe.steps)) is not None:
        form.save(commit=False).step_photos = placed
        recipe.save()
        messages.success(request, _("The recipe is saved."))
        return redirect(recipe)
    return _page(request, form, photos)


def _blank_page(request: HttpRequest, recipe: Recipe) -> HttpResponse:
    return _page(request, RecipeForm(instance=recipe), StepPhotos(initial=initial_of(recipe.step_photos)))


def _page(request: HttpRequest, form: RecipeForm, photos: BaseStepPhotos) -> HttpResponse:
    context = {
        "form": form,
        "photos": photos,
        "labels": [form[name] for name in form.LABELS],
        "credit": [form[name] for name in form.CREDIT],
        "action": reverse("recipe_edit", args=[form.instance.pk]) if form.instance.pk else reverse("recipe_add"),
    }
    return render(request, "recipes/editing/form.html", context)
