"""These views add and change a recipe. A new one is its household's, unless an editor asks to publish it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from common.messages import BadInputError
from common.stale_forms import BASELINE
from recipes.access import may_edit, may_publish
from recipes.editing.forms import RecipeForm
from recipes.editing.repeats import find_earlier_save, remember_added
from recipes.editing.step_photos import BaseStepPhotos, StepPhotos
from recipes.models import Recipe
from recipes.own.changes import copy_photos, draft_of, save_recipe
from recipes.own.publishing import publish
from recipes.pasting.originals import keep_original
from recipes.photo_store import PhotoStore
from recipes.viewers import household_id_of


@login_required
def add(request: HttpRequest) -> HttpResponse:
    return _edit(request, Recipe(household_id=household_id_of(request.user)))


@login_required
def change(request: HttpRequest, pk: int) -> HttpResponse:
    recipe = Recipe.objects.visible_to(request.user).filter(pk=pk).first()
    if recipe and may_edit(request.user, recipe):
        return _edit(request, recipe)
    if "title" in request.POST:
        return _offer_as_new(request, status=403 if recipe else 404)
    raise PermissionDenied if recipe else Http404


@login_required
def make_version(request: HttpRequest, pk: int) -> HttpResponse:
    """Open a copy of a public recipe in the editor. Once saved, it takes the original's place for the household."""
    original = Recipe.objects.public().filter(pk=pk).first()
    if original is None:
        if "title" in request.POST:
            return _offer_as_new(request, status=404)
        raise Http404
    if request.method != "POST" and (version := Recipe.objects.owned_by(request.user).filter(original=pk).last()):
        messages.info(request, _("Your household has its own version already. Here it is."))
        return redirect(version)
    draft = draft_of(original, household_id_of(request.user))
    draft.original = original
    return _edit(request, draft)


def _edit(request: HttpRequest, recipe: Recipe) -> HttpResponse:
    if request.method != "POST":
        return blank_page(request, recipe)
    is_new, earlier = recipe.pk is None, None
    publishes = is_new and "publish" in request.POST and may_publish(request.user)
    with transaction.atomic():
        form, photos = _bound_forms(request, recipe)
        if not may_edit(request.user, recipe):  # Binding read it again, and it may just have been published.
            raise PermissionDenied
        is_valid = form.is_valid() & photos.is_valid() and _place_photos(form, photos)
        if is_valid and is_new and "as_new" not in request.POST:
            earlier = find_earlier_save(request, recipe, will_be_public=publishes)
        if is_valid and not earlier:
            is_valid = _save(form, publishes=publishes)
    if earlier:
        return _answer_repeat(request, form, photos, earlier)
    if not is_valid:
        form.photo_store.release_unused()  # Abandoned drafts may be what fills the quota.
        return _page(request, form, photos)
    keep_original(request, recipe)
    if is_new:
        remember_added(request, recipe)
    messages.success(request, _("The recipe is published.") if publishes else _("The recipe is saved."))
    if warning := form.dropped_photos_warning():
        messages.warning(request, warning)
    return redirect(recipe)


def _bound_forms(request: HttpRequest, recipe: Recipe) -> tuple[RecipeForm, BaseStepPhotos]:
    form = RecipeForm(request.POST, request.FILES, instance=recipe)
    return form, StepPhotos(request.POST, request.FILES, form_kwargs={"household_id": recipe.household_id})


def _save(form: RecipeForm, *, publishes: bool) -> bool:
    """Save the recipe and return True, or put on the form why the household's quota does not allow that."""
    recipe = form.save(commit=False)
    if recipe.is_public:
        recipe.save()
        return True
    try:
        save_recipe(recipe, counts_in_quota=not publishes)
    except BadInputError as error:
        form.add_error(None, error.translated(_))
        return False
    if publishes:
        publish(recipe, str(recipe.revision))
    return True


def _offer_as_new(request: HttpRequest, status: int) -> HttpResponse:
    """Show what was typed as a new recipe, because the one that it was meant for is gone or is no longer theirs."""
    form, photos = _bound_forms(request, Recipe(household_id=household_id_of(request.user)))
    form.add_error(None, _("That recipe can no longer be changed. Save again to keep your text as a new recipe."))
    response = _page(request, form, photos)
    response.status_code = status
    return response


def _place_photos(form: RecipeForm, photos: BaseStepPhotos) -> bool:
    """Tell the form where its step photos belong, and return whether each of them has a step."""
    shown = form.stored_steps.unsigned_or_same(form.cleaned_data["shown_steps"])
    stored = form.stored_steps if form.instance.pk else shown  # a pasted draft is stored nowhere but in its page
    form.photo_placements = photos.place(shown, stored, form.instance.steps)
    return form.photo_placements is not None


def _answer_repeat(request: HttpRequest, form: RecipeForm, photos: BaseStepPhotos, earlier: Recipe) -> HttpResponse:
    """Go to the earlier recipe if the form adds nothing to it, and otherwise ask whether to update it."""
    new = form.save(commit=False)
    if earlier.is_public:  # Its editor takes only public photos.
        copy_photos(new, PhotoStore())
        for row in photos:
            row.carry(PhotoStore().adopt(row.chosen_photo()))
    new.photo = new.photo or earlier.photo  # Back empties the uploads.
    new.step_photos = new.step_photos or earlier.step_photos
    if all(getattr(new, name) == getattr(earlier, name) for name in [*form.Meta.fields, "step_photos"]):
        messages.info(request, _("This recipe is saved already."))
        return redirect(earlier)
    form.carry(new.photo)
    form.data[BASELINE] = RecipeForm(instance=earlier)[BASELINE].value()  # type: ignore[index]
    return _page(request, form, photos, earlier)


def blank_page(request: HttpRequest, recipe: Recipe) -> HttpResponse:
    """Show the editor for a stored recipe, or for a draft, which will be the household's."""
    if recipe.pk is None:
        recipe.household_id = household_id_of(request.user)
    form = RecipeForm(instance=recipe)
    photos = StepPhotos(initial=form.stored_steps.rows(), form_kwargs={"household_id": recipe.household_id})
    return _page(request, form, photos)


def _page(
    request: HttpRequest, form: RecipeForm, photos: BaseStepPhotos, earlier: Recipe | None = None
) -> HttpResponse:
    context = {
        "earlier": earlier,
        "form": form,
        "photos": photos,
        "labels": [form[name] for name in form.LABELS],
        "credit": [form[name] for name in form.CREDIT],
        "action": _address(form.instance),
        "may_publish": may_publish(request.user),
    }
    return render(request, "recipes/editing/form.html", context)


def _address(recipe: Recipe) -> str:
    """Return the address that saves the recipe."""
    if recipe.pk:
        return reverse("recipe_edit", args=[recipe.pk])
    return reverse("recipe_version", args=[recipe.original_id]) if recipe.original_id else reverse("recipe_add")
