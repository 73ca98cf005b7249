"""These functions measure a household's private recipes and photos against its quota."""

import json
from typing import NamedTuple

from django.conf import settings
from django.db.models import Sum

from common.messages import BadInputError, gettext_noop
from recipes.formats.limits import MEGABYTE
from recipes.formats.record import Record
from recipes.models import PrivatePhoto, Recipe

RECIPE_CHARACTERS = 30_000  # of all the text of one private recipe, which a web worker reads for the index


class Usage(NamedTuple):
    recipes: int
    most_recipes: int
    photo_megabytes: float
    most_photo_megabytes: int


def usage_of(household_id: int) -> Usage:
    megabytes = _photo_bytes(household_id) / MEGABYTE
    return Usage(_recipe_count(household_id), settings.RECIPE_QUOTA, megabytes, settings.PHOTO_QUOTA_MB)


def free_places(household_id: int) -> int:
    """Return how many more recipes the household may add. Joining two households can leave one over its quota."""
    return max(settings.RECIPE_QUOTA - _recipe_count(household_id), 0)


def too_many_recipes() -> BadInputError:
    template = gettext_noop("Your household can keep %(limit)d recipes. Delete some to make room.")
    return BadInputError(template, limit=settings.RECIPE_QUOTA)


def check_room_for_recipe(household_id: int) -> None:
    if not free_places(household_id):
        raise too_many_recipes()


def check_room_for_photo(household_id: int, size: int) -> None:
    if _photo_bytes(household_id) + size > settings.PHOTO_QUOTA_MB * MEGABYTE:
        template = gettext_noop("Your household's photos can take %(limit)d MB. Remove some to make room.")
        raise BadInputError(template, limit=settings.PHOTO_QUOTA_MB)


def check_length(record: Record) -> None:
    if len(json.dumps(list(record.authored.values()), ensure_ascii=False)) > RECIPE_CHARACTERS:
        template = gettext_noop("A household's recipe can have about %(limit)d characters in all.")
        raise BadInputError(template, limit=RECIPE_CHARACTERS)


def _recipe_count(household_id: int) -> int:
    return Recipe.objects.filter(household_id=household_id).count()


def _photo_bytes(household_id: int) -> int:
    return PrivatePhoto.objects.filter(household_id=household_id).aggregate(total=Sum("size", default=0))["total"]
