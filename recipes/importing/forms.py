"""The forms of an import in the admin: what to upload, and what its columns hold."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.core.validators import URLValidator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.messages import BadInputError
from recipes.formats.files import check_size
from recipes.formats.headings import IGNORE
from recipes.formats.limits import FILE_MEGABYTES
from recipes.formats.record import FIELD_CHARACTERS, FIELDS
from recipes.models import ImportJob, Recipe

MOST_COLUMNS = 100  # that are offered for mapping
LONGEST_NAME = 240  # bytes; file systems allow 255


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class SeveralFilesField(forms.FileField):
    widget = SeveralFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        return [super(SeveralFilesField, self).clean(upload, initial) for upload in data or ()]


class UploadForm(forms.Form):
    uploads = SeveralFilesField(
        label=_("Files"),
        required=False,
        help_text=_(
            "Excel, CSV, JSON, Markdown, Cooklang, plain text, a saved web page, or an export of Mealie, Tandoor, "
            "Paprika or Nextcloud Cookbook. To bring photos along, zip the whole folder."
        ),
    )
    link = forms.CharField(
        label=_("Or a link"),
        required=False,
        max_length=FIELD_CHARACTERS["url"],
        validators=[URLValidator(["http", "https"])],
        widget=forms.URLInput,
    )
    source = forms.CharField(
        label=_("Source"),
        required=False,
        max_length=FIELD_CHARACTERS["source"],
        help_text=_("For recipes that name none. Left empty, it is the file's name."),
    )

    def clean_uploads(self) -> list[UploadedFile]:
        uploads = self.cleaned_data["uploads"]
        try:
            check_size(sum(upload.size for upload in uploads), FILE_MEGABYTES)
        except BadInputError as error:
            raise forms.ValidationError(error.translated(gettext)) from error
        names = [upload.name.encode() for upload in uploads]
        if len(set(names)) < len(names) or any(len(name) > LONGEST_NAME for name in names):
            raise forms.ValidationError(_("Give each file a short name of its own."))
        return uploads

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["uploads"] or self.cleaned_data["link"]):
            self.add_error("uploads", _("Choose a file, or give a link."))

    def job(self) -> ImportJob:
        links = [self.cleaned_data["link"]] if self.cleaned_data["link"] else []
        name = ", ".join([*(upload.name for upload in self.cleaned_data["uploads"]), *links])
        return ImportJob(name=name[:300], links=links, source=self.cleaned_data["source"])


class ChoicesForm(forms.Form):
    """What a preview leaves open: each column that was unclear or ignored, and whether editors' changes give way."""

    overwrite = forms.BooleanField(
        label=_("Replace the changes made on this site, and bring back deleted recipes"), required=False
    )

    def __init__(self, job: ImportJob, data: Any = None) -> None:
        super().__init__(data, initial={"overwrite": job.overwrite})
        self.job, chosen = job, dict(job.columns)
        self.headings = list(dict.fromkeys([*chosen, *job.report.get("headings", [])]))[:MOST_COLUMNS]
        for number, heading in enumerate(self.headings):
            self.fields[f"column-{number}"] = forms.ChoiceField(
                label=heading, choices=_targets, required=False, initial=chosen.get(heading)
            )

    def columns(self) -> list[forms.BoundField]:
        return [self[f"column-{number}"] for number in range(len(self.headings))]

    def apply(self) -> None:
        chosen = ((heading, self.cleaned_data[f"column-{number}"]) for number, heading in enumerate(self.headings))
        self.job.columns = [[heading, field] for heading, field in chosen if field]
        self.job.overwrite = self.cleaned_data["overwrite"]


def _targets() -> list[tuple[str, Any]]:
    labels = {field.name: field.verbose_name for field in Recipe._meta.fields} | {"id": _("id")}
    named = [(name, labels[name]) for name in FIELDS if name not in {"step_photos", "inferred"}]
    return [("", _("Automatic")), *named, (IGNORE, _("Ignore"))]
