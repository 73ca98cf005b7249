"""These form fields take a recipe's lists and photos."""

import re
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.messages import BadInputError
from recipes.formats.files import check_size
from recipes.formats.limits import PHOTO_MEGABYTES
from recipes.formats.lists import split_tags
from recipes.formats.steps import without_numbers
from recipes.photo_store import PhotoStore
from recipes.photos import photo_url


class LinesField(forms.CharField):
    """This field takes a list with one item on each line."""

    widget: type[forms.Widget] = forms.Textarea

    def prepare_value(self, value: Any) -> Any:
        return self.join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        return self.split(super().to_python(value) or "")

    def join(self, items: list[str]) -> str:
        return "\n".join(items)

    def split(self, text: str) -> list[str]:
        return [line.strip() for line in text.splitlines() if line.strip()]


class StepsField(LinesField):
    """This field numbers the steps for the step photos to refer to. An indented line continues the step above."""

    def join(self, items: list[str]) -> str:
        return "\n".join(f"{number}. {step}".replace("\n", "\n    ") for number, step in enumerate(items, 1))

    def split(self, text: str) -> list[str]:
        steps = re.split(r"\n(?! {4})", text.replace("\r\n", "\n"))
        return without_numbers([step.replace("\n    ", "\n").strip() for step in steps if step.strip()])


class TagsField(LinesField):
    widget = forms.TextInput

    def join(self, items: list[str]) -> str:
        return "、".join(items)

    def split(self, text: str) -> list[str]:
        return split_tags(text)


class SuggestingInput(forms.TextInput):
    """This input takes free text, and offers the known values."""

    def __init__(self, suggestions: dict[str, Any]) -> None:
        super().__init__()
        self.suggestions = suggestions

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        box = super().render(name, value, {**(attrs or {}), "list": f"{name}-values"}, renderer)
        options = format_html_join("", '<option value="{}">{}</option>', self.suggestions.items())
        return format_html('{}<datalist id="{}-values">{}</datalist>', box, name, options)


class PhotoForm(forms.Form):
    """An upload is stored at once and carried on by name, so it survives an error in another field."""

    photo = forms.CharField(required=False, widget=forms.HiddenInput)
    upload = forms.FileField(label=_("Photo"), required=False, widget=forms.FileInput({"accept": "image/*"}))
    remove_photo = forms.BooleanField(label=_("Remove this photo"), required=False)

    def __init__(self, *args: Any, household_id: int | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.photo_store = PhotoStore(household_id)

    @property
    def thumbnail(self) -> str:
        name = self["photo"].value() or ""
        return photo_url(name, "card") if self.photo_store.holds(name) else ""

    def clean_upload(self) -> str:
        upload: UploadedFile | None = self.cleaned_data["upload"]
        if not upload:
            return ""
        try:
            check_size(upload.size or 0, PHOTO_MEGABYTES)
            name = self.photo_store.store(upload.read())
        except BadInputError as error:
            raise forms.ValidationError(error.translated(gettext)) from error
        self.carry(name)
        return name

    def carry(self, name: str) -> None:
        """Make the form name this photo when it is shown again."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[self.add_prefix("photo")] = name

    def chosen_photo(self) -> str:
        kept = "" if self.cleaned_data.get("remove_photo") else self.cleaned_data.get("photo", "")
        return self.cleaned_data.get("upload") or (kept if self.photo_store.holds(kept) else "")
