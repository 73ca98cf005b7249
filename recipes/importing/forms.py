"""These forms ask what to import, and what its columns hold."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.core.validators import URLValidator
from django.utils.html import escape
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.messages import BadInputError
from recipes.formats.column_choices import ColumnPreview
from recipes.formats.files import check_size
from recipes.formats.headings import IGNORE, TARGETS
from recipes.formats.limits import FILE_MEGABYTES
from recipes.formats.record import FIELD_CHARACTERS
from recipes.importing import jobs
from recipes.models import ImportJob, Recipe

LONGEST_NAME = 240  # bytes, where file systems allow 255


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

    def __init__(self, *args: Any, offers_link: bool = True) -> None:
        super().__init__(*args)
        if not offers_link:
            del self.fields["link"]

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
        if not self.errors and not (self.cleaned_data["uploads"] or self.cleaned_data.get("link")):
            self.add_error(
                "uploads", _("Choose a file, or give a link.") if "link" in self.fields else _("Choose a file.")
            )

    def job(self) -> ImportJob:
        links = [self.cleaned_data["link"]] if self.cleaned_data.get("link") else []
        name = ", ".join([*(upload.name for upload in self.cleaned_data["uploads"]), *links])
        return ImportJob(name=name[:300], links=links, source=self.cleaned_data["source"])


class ChoicesForm(forms.Form):
    """This form lets the user remap any column of a preview, and say whether editors' changes give way."""

    overwrite = forms.BooleanField(
        label=_("Replace the changes made on this site, and bring back deleted recipes"), required=False
    )
    no_header = forms.BooleanField(label=_("The first row is a recipe, not a header"), required=False)

    def __init__(self, job: ImportJob, data: Any = None) -> None:
        self.job, chosen, targets = job, dict(job.columns), _targets()
        self.previews = [ColumnPreview(**column) for column in job.report.get("columns", [])]
        no_header = any(preview.is_headerless for preview in self.previews)
        super().__init__(data, initial={"overwrite": job.overwrite, "no_header": no_header})
        for number, preview in enumerate(self.previews):
            automatic = gettext("Automatic")
            if preview.name not in chosen:
                automatic = gettext("Automatic: %(field)s") % {"field": targets.get(preview.field, _("ignored"))}
            self.fields[f"column-{number}"] = forms.ChoiceField(
                label=preview.name,
                help_text=escape(preview.example),
                choices=[("", automatic), *targets.items(), (IGNORE, _("Ignore"))],
                required=False,
                initial=chosen.get(preview.name),
            )

    @property
    def may_lack_header(self) -> bool:
        return any(preview.letter for preview in self.previews)

    def columns(self) -> list[forms.BoundField]:
        return [self[f"column-{number}"] for number in range(len(self.previews))]

    def run_again(self) -> None:
        """Start the job with these choices, as an import or as another preview, unless it is busy or over."""
        if not self.job.can_run:
            return
        by_letter = self.cleaned_data["no_header"]  # Naming columns by letter tells the reader that there is no header.
        self.job.columns = [
            [preview.letter if by_letter and preview.letter else preview.heading, field]
            for number, preview in enumerate(self.previews)
            if (field := self.cleaned_data[f"column-{number}"])
        ]
        self.job.overwrite, self.job.dry_run = self.cleaned_data["overwrite"], "import" not in self.data
        jobs.start(self.job)


def _targets() -> dict[str, Any]:
    """Return the name that the preview shows for each field that a column can be mapped to."""
    labels = {field.name: field.verbose_name for field in Recipe._meta.fields} | {
        "id": _("id"),
        "amounts": _("amount of each ingredient"),
        "units": _("unit of each amount"),
        "prep_minutes": _("preparation time"),
        "cook_minutes": _("cooking time"),
    }
    return {name: labels[name] for name in TARGETS}
