"""This form takes the text, link or pictures of a recipe."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.messages import BadInputError
from recipes.access import User, may_fetch_links
from recipes.formats.files import check_size
from recipes.formats.limits import PHOTO_MEGABYTES
from recipes.formats.pictures import can_read_pictures
from recipes.models import Paste
from recipes.pasting.pastes import paste_pictures, paste_text

LONGEST_PASTE = 100_000  # characters
MOST_PICTURES = 9
MOST_WAITING = 3  # pastes of one member whose pictures are still to be read
PICTURE_SIDE = 2000  # pixels, which keep a printed page legible

NEEDS_OCR = _(
    'To read screenshots and photos, whoever runs this site can add the extra “ocr”: pip install "zhiwei[ocr]"'
)


class PicturesInput(forms.FileInput):
    allow_multiple_selected = True


class PicturesField(forms.Field):
    """This field takes several pictures, and cleans them into WebP copies without metadata."""

    widget = PicturesInput({"accept": "image/*"})

    def to_python(self, value: Any) -> list[bytes]:
        uploads: list[UploadedFile] = value or []
        if uploads and not can_read_pictures():
            raise forms.ValidationError(NEEDS_OCR)
        if len(uploads) > MOST_PICTURES:
            raise forms.ValidationError(gettext("Choose at most %(limit)d pictures.") % {"limit": MOST_PICTURES})
        try:
            return [self._copy(upload) for upload in uploads]
        except BadInputError as error:
            raise forms.ValidationError(error.translated(gettext)) from error

    def _copy(self, upload: UploadedFile) -> bytes:
        from recipes import images  # Pillow is loaded only once there is a picture.

        check_size(upload.size or 0, PHOTO_MEGABYTES)
        content = upload.read()
        images.check_complete(content)
        return images.resized(content, PICTURE_SIDE)


class PasteForm(forms.Form):
    text = forms.CharField(
        label=_("The recipe's text, or a link to it"),
        max_length=LONGEST_PASTE,
        required=False,
        widget=forms.Textarea({"rows": 10}),
    )
    pictures = PicturesField(label=_("Or screenshots and photos of it, in their order"), required=False)

    def __init__(self, user: User, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.user = user
        if not may_fetch_links(user):
            self.fields["text"].label = _("The recipe's text")

    def clean_pictures(self) -> list[bytes]:
        pictures, unread = self.cleaned_data["pictures"], Paste.objects.filter(user_id=self.user.pk, is_read=False)
        if pictures and sum(paste.is_waiting for paste in unread) >= MOST_WAITING:
            raise forms.ValidationError(gettext("Your earlier pictures are still being read. Try again in a minute."))
        return pictures

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["text"] or self.cleaned_data["pictures"]):
            self.add_error("text", self.fields["text"].error_messages["required"])

    def save(self) -> Paste | None:
        """Return the stored paste, or add an error and return None if the text holds no recipe."""
        text, pictures = self.cleaned_data["text"], self.cleaned_data["pictures"]
        try:
            return paste_pictures(self.user, text, pictures) if pictures else paste_text(self.user, text)
        except BadInputError as error:
            self.add_error("text", error.translated(gettext))
            return None
