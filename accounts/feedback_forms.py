"""These forms take a member's ratings, marks and cookings."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.cooking_photos import reduced_photo, set_photo
from accounts.models import Cooking
from common.messages import BadInputError
from common.stale_forms import MergingForm
from recipes.formats.files import check_size
from recipes.formats.limits import PHOTO_MEGABYTES

MOST_NOTES = 10_000  # of one member; three notes a day reach this in nine years
MOST_PHOTOS = 2000  # of one member, at about 200 kB each
EARLIEST_COOKING = date(1970, 1, 1)  # an earlier date is a slip, such as 26 for 2026


class FeedbackForm(forms.Form):
    """This form reads one button: a rating, where 0 takes it back, or a mark that is set on or off."""

    rating = forms.IntegerField(min_value=0, max_value=5, required=False)
    favourite = forms.NullBooleanField(widget=forms.HiddenInput)
    refused = forms.NullBooleanField(widget=forms.HiddenInput)


class CookingForm(MergingForm):
    upload = forms.FileField(label=_("Photo"), required=False, widget=forms.FileInput({"accept": "image/*"}))
    remove_photo = forms.BooleanField(label=_("Remove this photo"), required=False)

    class Meta:
        model = Cooking
        fields = ["date", "note"]
        widgets = {
            "date": forms.DateInput({"type": "date", "min": EARLIEST_COOKING.isoformat()}, format="%Y-%m-%d"),
            "note": forms.Textarea({"rows": 4}),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not self.instance.photo:
            del self.fields["remove_photo"]

    def save_photo(self, cooking: Cooking) -> None:
        if self.cleaned_data["upload"] or self.cleaned_data.get("remove_photo"):
            set_photo(cooking, self.cleaned_data["upload"])

    def clean_upload(self) -> bytes | None:
        if not (upload := self.cleaned_data["upload"]):
            return None
        if not self.instance.photo and self.instance.member.cookings.exclude(photo="").count() >= MOST_PHOTOS:
            message = _("You can keep at most %(limit)d photos. Delete an old one first.")
            raise forms.ValidationError(message, params={"limit": MOST_PHOTOS})
        try:
            check_size(upload.size, PHOTO_MEGABYTES)
            return reduced_photo(upload.read())
        except BadInputError as error:
            raise forms.ValidationError(error.translated(gettext)) from error

    def clean_date(self) -> date | None:
        day = self.cleaned_data["date"]
        if day and day > timezone.localdate() + timedelta(days=1):  # the cook may live east of the server
            raise forms.ValidationError(_("That day has not come yet."))
        if day and day < EARLIEST_COOKING:
            raise forms.ValidationError(_("That is too long ago. Give the year with all four digits."))
        return day

    def clean_note(self) -> str:
        note = self.cleaned_data["note"]
        if note and not self.instance.note and self.instance.member.cookings.exclude(note="").count() >= MOST_NOTES:
            message = _("You can keep at most %(limit)d notes. Delete an old one first.")
            raise forms.ValidationError(message, params={"limit": MOST_NOTES})
        return note
