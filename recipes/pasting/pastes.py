"""Store a paste with its dishes, and read its pictures in the background."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django_tasks import task

from common.messages import BadInputError
from recipes.access import User
from recipes.formats.pictures import read_pictures
from recipes.formats.record import tidy_text
from recipes.models import Paste, PastedDish, PastedPicture

UNSAVED_KEPT = timedelta(days=14)  # for a paste of which no dish was saved
MOST_UNSAVED = 30  # of one member


def paste_text(user: User, text: str) -> Paste:
    """Return the stored paste of a text or link, or raise an error if it holds no recipe."""
    paste = Paste(user_id=user.pk, text=tidy_text(text))
    _read(paste, may_be_link=True)
    _discard_old(user)
    return paste


@transaction.atomic
def paste_pictures(user: User, text: str, pictures: Sequence[bytes]) -> Paste:
    """Return the stored paste of some pictures, which a job will read."""
    paste = Paste(user_id=user.pk, text=tidy_text(text))
    paste.save()
    PastedPicture.objects.bulk_create(PastedPicture(paste=paste, content=content) for content in pictures)
    read_paste.enqueue(paste.pk, translation.get_language() or settings.LANGUAGE_CODE)
    _discard_old(user)
    return paste


@task()
def read_paste(paste_id: int, language: str) -> None:
    if not (paste := Paste.objects.filter(pk=paste_id, is_read=False).first()):
        return
    with translation.override(language):
        remarks = [_("The pictures could not be read.")]
        try:
            seen = read_pictures(bytes(picture.content) for picture in paste.pictures.all())
            paste.text = tidy_text(f"{paste.text}\n{seen}")
            _read(paste, may_be_link=False)
        except BadInputError as error:
            remarks = [error.translated(_)]
        finally:
            Paste.objects.filter(pk=paste_id, is_read=False).update(text=paste.text, remarks=remarks, is_read=True)


def _read(paste: Paste, *, may_be_link: bool) -> None:
    from recipes.pasting.reading import read_pasted  # The readers would add to every web worker's memory.

    records, remarks = read_pasted(paste.text, paste.user, may_be_link=may_be_link)
    paste.remarks, paste.is_read = [remark.translated(_) for remark in remarks], True
    with transaction.atomic():
        paste.save()
        PastedDish.objects.bulk_create(PastedDish(paste=paste, record=asdict(record)) for record in records)


def _discard_old(user: User) -> None:
    unsaved = Paste.objects.exclude(pk__in=PastedDish.objects.filter(recipe__isnull=False).values("paste"))
    unsaved.filter(created__lt=timezone.now() - UNSAVED_KEPT).delete()
    surplus = list(unsaved.filter(user_id=user.pk).values_list("pk", flat=True)[MOST_UNSAVED:])
    Paste.objects.filter(pk__in=surplus).delete()
