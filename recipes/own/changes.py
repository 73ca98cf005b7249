"""These functions save, copy and delete a household's recipes, for the pages and the API alike."""

from copy import deepcopy

from django.db import transaction

from recipes import quota, signals
from recipes.importing.records import CONTENT, record_of
from recipes.models import Recipe
from recipes.photo_store import PhotoStore


@transaction.atomic
def save_recipe(recipe: Recipe, *, counts_in_quota: bool = True) -> None:
    """Save a private recipe within its household's quota, and delete the photos that it no longer has."""
    assert recipe.household_id
    stored = Recipe.objects.filter(pk=recipe.pk).first() if recipe.pk else None
    if counts_in_quota:
        quota.check_length(record_of(recipe))
        if not stored:
            quota.check_room_for_recipe(recipe.household_id)
    recipe.save()
    if recipe.original and not stored:
        signals.replaced.send(Recipe, household_id=recipe.household_id, old=recipe.original, new=recipe)
    PhotoStore(recipe.household_id).release_unused(record_of(stored).photos if stored else ())


@transaction.atomic
def delete_recipe(recipe: Recipe) -> None:
    """Delete a private recipe with its photos. If it was a version of a public one, that one takes its place again."""
    if recipe.original:
        signals.replaced.send(Recipe, household_id=recipe.household_id, old=recipe, new=recipe.original)
    recipe.delete()
    PhotoStore(recipe.household_id).release_unused(record_of(recipe).photos)


def draft_of(recipe: Recipe, household_id: int | None) -> Recipe:
    """Return an unsaved recipe of the household with the same content."""
    return Recipe(household_id=household_id, **{name: deepcopy(getattr(recipe, name)) for name in CONTENT})


def copy_photos(recipe: Recipe, store: PhotoStore) -> None:
    """Copy the recipe's private photos into another owner's store, and give the recipe their new names."""
    record = record_of(recipe).with_photos(store.adopt)
    recipe.photo, recipe.step_photos = record.photo, record.step_photos


@transaction.atomic
def keep_copy(shared: Recipe, household_id: int) -> Recipe:
    """Return the household's copy of a recipe that a link shares, and make one if it has none."""
    text = {"title": shared.title, "ingredients": shared.ingredients, "steps": shared.steps}
    if earlier := Recipe.objects.filter(household_id=household_id, **text).first():
        return earlier
    quota.check_room_for_recipe(household_id)  # This comes first, so that no photo is stored in vain.
    copy = draft_of(shared, household_id)
    copy_photos(copy, PhotoStore(household_id))
    save_recipe(copy)
    return copy
