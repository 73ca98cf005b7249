"""Store the photos of recipes for their owner, which is a household or the public."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain

from django.db.models import Q, QuerySet
from django.utils import timezone

from recipes.models import PrivatePhoto, Recipe
from recipes.photos import is_private, is_stored, photo_name, photo_path, store_photo
from recipes.quota import check_room_for_photo

DRAFTS_KEPT = timedelta(days=1)  # A photo is stored before its recipe is saved, and may never be used.


@dataclass(frozen=True)
class PhotoStore:
    """This stores the photos of one household or, without a household, the public ones."""

    household_id: int | None = None

    def name_of(self, content: bytes) -> str:
        return photo_name(content, private=self.household_id is not None)

    def store(self, content: bytes) -> str:
        """Store a photo and return its name. Raise an error if it is no photo, or if the quota has no room for it."""
        if self.household_id is None:
            return store_photo(content)
        name = self.name_of(content)
        if not self._rows.filter(name=name).update(stored=timezone.now()):
            check_room_for_photo(self.household_id, len(content))
            PrivatePhoto.objects.get_or_create(
                household_id=self.household_id, name=name, defaults={"size": len(content)}
            )
        return store_photo(content, private=True)

    def adopt(self, name: str) -> str:
        """Return the name under which this owner holds a copy of a stored photo. A public one needs no copy."""
        if not is_private(name):
            return name
        return self.store(photo_path(name).read_bytes()) if is_stored(name) else ""

    def holds(self, name: str) -> bool:
        """Return whether the owner may see and use the photo. Knowing the name of a private one is not enough."""
        return is_stored(name) and (not is_private(name) or self._rows.filter(name=name).exists())

    def release_unused(self, dropped: Iterable[str] = ()) -> None:
        """Delete the photos that a recipe has just dropped, and those of abandoned drafts, unless a recipe has them."""
        if self.household_id is None:
            return
        candidates = self._rows.filter(Q(name__in=list(dropped)) | Q(stored__lt=timezone.now() - DRAFTS_KEPT))
        if names := set(candidates.values_list("name", flat=True)):
            recipes = Recipe.objects.filter(household_id=self.household_id)
            for cover, of_steps in recipes.values_list("photo", "step_photos"):
                names.difference_update([cover], chain(*of_steps))
            self._rows.filter(name__in=names).delete()

    @property
    def _rows(self) -> QuerySet[PrivatePhoto]:
        rows = PrivatePhoto.objects
        return rows.none() if self.household_id is None else rows.filter(household_id=self.household_id)
