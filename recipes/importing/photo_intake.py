"""Turn a record's references to photos into the names of stored photos."""

import base64
import binascii

from common.messages import BadInputError, Message, gettext_noop
from recipes.formats.fetching import Fetcher
from recipes.formats.files import File, Found, Remark, check_size, read_bytes
from recipes.formats.limits import PHOTO_MEGABYTES
from recipes.formats.record import is_link
from recipes.models import Recipe
from recipes.photos import is_stored, photo_name, store_photo


class PhotoIntake:
    """A photo that cannot be had is a remark: the recipe loads without it, or keeps the one that it has."""

    def __init__(self, fetcher: Fetcher | None, *, dry_run: bool) -> None:
        self.fetcher = None if dry_run else fetcher
        self.keep = photo_name if dry_run else store_photo
        self.remarks: dict[tuple[str, str], Remark] = {}
        self._fetched: dict[str, str] = {}

    def photos(self, found: Found, recipe: Recipe | None) -> tuple[str, list[list[str]]]:
        """The photo and the step photos. Links are not fetched again for a recipe that has theirs."""
        record = found.record
        cover, of_steps = (
            (recipe.photo, recipe.step_photos if recipe.steps == record.steps else []) if recipe else ("", [])
        )
        steps = [[self._name(found, photo, fetch=not of_steps) for photo in photos] for photos in record.step_photos]
        steps = [[name for name in names if name] for names in steps]
        return self._name(found, record.photo, fetch=not cover) or cover, steps if any(steps) else of_steps

    def _name(self, found: Found, reference: str, *, fetch: bool) -> str:
        try:
            if is_link(reference):
                return self._fetch(reference) if fetch else ""
            return reference and self._local(found.file, reference)
        except BadInputError as error:
            shown = reference.partition(",")[0] if reference.startswith("data:") else reference
            message = Message(
                gettext_noop("The photo %(photo)s is left out. %(cause)s"), photo=shown[:200], cause=error
            )
            self.remarks[found.place, reference] = Remark(found.place, message)
            return ""

    def _fetch(self, link: str) -> str:
        if self.fetcher and link not in self._fetched:
            self._fetched[link] = self.keep(self.fetcher.fetch(link, PHOTO_MEGABYTES).content)
        return self._fetched.get(link, "")

    def _local(self, file: File, reference: str) -> str:
        if reference.startswith("data:"):
            return self.keep(_embedded(reference))
        if path := file.beside(reference):
            return self.keep(read_bytes(path, PHOTO_MEGABYTES))
        if is_stored(name := reference.rpartition("/")[2]):  # an export of this site, without its photos
            return name
        raise BadInputError(gettext_noop("There is no such file inside the recipe's folder."))


def _embedded(uri: str) -> bytes:
    check_size(len(uri) * 3 // 4, PHOTO_MEGABYTES)
    try:
        return base64.b64decode(uri.partition(",")[2])
    except (binascii.Error, ValueError):
        raise BadInputError(gettext_noop("It is not valid Base64.")) from None
