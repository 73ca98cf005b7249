"""The photo of a cooking is personal. Only a small copy without metadata is kept, and it goes with its cooking."""

from functools import partial
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import Cooking
from recipes.photos import LONGEST_SIDE, PRIVATE_PREFIX, delete_photo, photo_path


def reduced_photo(content: bytes) -> bytes:
    """Return the copy that is kept of an uploaded photo. Raise an error if it is no photo."""
    from recipes import images  # Pillow would add to the memory of every web worker.

    images.check_complete(content)
    return images.resized(content, LONGEST_SIDE["page"])


def set_photo(cooking: Cooking, reduced: bytes | None) -> None:
    """Replace a saved cooking's photo with the result of `reduced_photo`, or remove it."""
    discard_photo(cooking)
    cooking.photo = f"{PRIVATE_PREFIX}{uuid4().hex}.webp" if reduced else ""
    if reduced:
        path = photo_path(cooking.photo)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(reduced)
    cooking.save(update_fields=["photo"])


@receiver(post_delete, sender=Cooking)
def discard_photo(instance: Cooking, **kwargs: Any) -> None:
    """Delete the file of a cooking's photo once the transaction has succeeded."""
    if instance.photo:
        transaction.on_commit(partial(delete_photo, instance.photo))
