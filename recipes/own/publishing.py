"""A household offers a private recipe, and an editor publishes or declines it."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from common.messages import BadInputError, gettext_noop
from recipes import revisions, signals
from recipes.access import User, may_publish
from recipes.importing.records import record_of
from recipes.models import Offer, Origin, Recipe
from recipes.own.changes import copy_photos
from recipes.photo_store import PhotoStore


def offer(recipe: Recipe) -> None:
    Offer.objects.update_or_create(recipe=recipe, defaults={"declined": False, "made": timezone.now()})


def offered_to(user: User) -> QuerySet[Recipe]:
    """Return the recipes that wait for the user's decision. An editor reads no other household's private recipes."""
    offered = Recipe.objects.filter(offer__declined=False).order_by("offer__made")
    return offered if may_publish(user) else offered.none()


@transaction.atomic
def publish(recipe: Recipe, revision_read: str) -> None:
    """Make a private recipe public under the same id, provided that it has not changed since the editor read it."""
    revisions.lock()
    recipe.refresh_from_db(from_queryset=Recipe.objects.select_for_update(no_key=True))
    if recipe.is_public or str(recipe.revision) != revision_read:
        raise BadInputError(gettext_noop("The recipe has changed since you opened it. Read it again."))
    store, private_photos = PhotoStore(recipe.household_id), record_of(recipe).photos
    copy_photos(recipe, PhotoStore())
    recipe.household_id = recipe.original_id = None
    recipe.save()
    Offer.objects.filter(recipe=recipe).delete()
    Origin.objects.filter(recipe=recipe).delete()  # It would tie the household's file to imports of public recipes.
    store.release_unused(private_photos)
    signals.published.send(Recipe, recipe=recipe)
