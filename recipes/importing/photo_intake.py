"""Turn a record's references to photos into the names of stored photos."""

import base64
import binascii
from typing import TYPE_CHECKING

from common.messages import BadInputError, Message, gettext_noop
from recipes.formats.files import File, Found, Remark, check_size, read_bytes
from recipes.formats.limits import PHOTO_MEGABYTES
from recipes.formats.record import is_link
from recipes.importing.records import record_of
from recipes.models import Recipe
from recipes.photo_store import PhotoStore
from recipes.photos import exported_photo, is_stored, photo_path

if TYPE_CHECKING:
    from recipes.formats.fetching import Fetcher


class PhotoIntake:
    """This stores the photos of one import.

    A photo that cannot be had becomes a remark: the recipe loads without it, or keeps the photo that it has.
    """

    def __init__(self, fetcher: "Fetcher | None", *, dry_run: bool, household_id: int | None = None) -> None:
        self.fetcher = None if dry_run else fetcher
        self.photo_store = PhotoStore(household_id)
        self.store = self.photo_store.name_of if dry_run else self.photo_store.store
        self.remarks: dict[tuple[str, str], Remark] = {}
        self._fetched: dict[str, str] = {}

    def photos(self, found: Found, recipe: Recipe | None) -> tuple[str, list[list[str]]]:
        """Return the names of the cover and step photos. Links are not fetched again for a recipe with photos."""
        record = found.record
        old_cover = recipe.photo if recipe else ""
        old_steps = recipe.step_photos if recipe and recipe.steps == record.steps else []
        held = dict(zip(record.photos, record_of(recipe).photos, strict=False)) if recipe else {}
        cover = self._name(found, record.photo, held, fetch=not old_cover)
        steps = [
            [name for photo in photos if (name := self._name(found, photo, held, fetch=not old_steps))]
            for photos in record.step_photos
        ]
        return cover or old_cover, steps if any(steps) else old_steps

    def _name(self, found: Found, reference: str, held: dict[str, str], *, fetch: bool) -> str:
        """Return a photo's stored name, or nothing. `held` maps a reference to the photo now in its place."""
        try:
            if is_link(reference):
                return self._fetch(reference) if fetch else ""
            return reference and self._local(found.file, reference, held.get(reference, ""))
        except BadInputError as error:
            shown = reference.partition(",")[0] if reference.startswith("data:") else reference
            message = Message(
                gettext_noop("The photo %(photo)s is left out. %(cause)s"), photo=shown[:200], cause=error
            )
            self.remarks[found.place, reference] = Remark(found.place, message)
            return ""

    def _fetch(self, link: str) -> str:
        if self.fetcher and link not in self._fetched:
            self._fetched[link] = self.store(self.fetcher.fetch(link, PHOTO_MEGABYTES).content)
        return self._fetched.get(link, "")

    def _local(self, file: File, reference: str, present: str) -> str:
        if reference.startswith("data:"):
            return self.store(_embedded(reference))
        if path := file.beside(reference):
            content = read_bytes(path, PHOTO_MEGABYTES)
            return present if _is_copy_of(present, content) else self.store(content)
        # An export of this site without its photos names them.
        if self.photo_store.holds(name := reference.rpartition("/")[2]):
            return name
        raise BadInputError(gettext_noop("There is no such file inside the recipe's folder."))


def _is_copy_of(name: str, content: bytes) -> bool:
    """Return whether the bytes are a stored photo, or its exported copy, which must not replace the original."""
    return is_stored(name) and (photo_path(name).read_bytes() == content or exported_photo(name)[1] == content)


def _embedded(uri: str) -> bytes:
    check_size(len(uri) * 3 // 4, PHOTO_MEGABYTES)
    try:
        return base64.b64decode(uri.partition(",")[2])
    except (binascii.Error, ValueError):
        raise BadInputError(gettext_noop("It is not valid Base64.")) from None
