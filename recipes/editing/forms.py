"""These forms edit one recipe, on the site and in the admin."""

from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from common.messages import BadInputError
from common.stale_forms import MergingForm, Values
from food.dishes.published import read_published
from recipes import labels, revisions
from recipes.editing.fields import LinesField, PhotoForm, StepsField, SuggestingInput, TagsField
from recipes.editing.step_photos import IllustratedSteps, Placement, by_step
from recipes.formats.record import FIELD_CHARACTERS, FIELD_NUMBERS, INFERABLE, check_number, is_link, tidy_field
from recipes.importing.records import guessed_labels
from recipes.models import Recipe
from recipes.photo_store import PhotoStore

LABEL_FIELDS = ["servings", "minutes", "difficulty", "category", "cuisine", "flavour", "technique", "tags", "nutrition"]
CREDIT_FIELDS = ["source", "author", "url", "licence"]


class RecipeForm(PhotoForm, MergingForm):
    LABELS, CREDIT = LABEL_FIELDS, CREDIT_FIELDS

    ingredients = LinesField(
        label=_("Ingredients"), required=False, help_text=_("One a line, with its amount: 豆腐 400克")
    )
    steps = StepsField(label=_("Steps"), required=False, help_text=_("One a line. They are numbered for you."))
    tags = TagsField(label=_("Tags"), required=False)
    difficulty = forms.TypedChoiceField(
        label=_("Difficulty"),
        choices=[("", "—"), *labels.DIFFICULTIES.items()],
        coerce=int,
        empty_value=None,
        required=False,
    )
    url = forms.URLField(label=_("Link"), required=False, assume_scheme="https")
    shown_steps = forms.CharField(required=False, widget=forms.HiddenInput)  # what the step photos' numbers refer to

    class Meta:
        model = Recipe
        fields = ["title", "description", "photo", "ingredients", "steps", "notes", *LABEL_FIELDS, *CREDIT_FIELDS]
        widgets = {
            "description": forms.Textarea({"rows": 2}),
            "nutrition": forms.TextInput({"placeholder": _("Left empty, it is estimated")}),
            "notes": forms.Textarea({"rows": 2}),
            "category": SuggestingInput(labels.CATEGORIES),
            "cuisine": SuggestingInput(labels.CUISINES),
            "flavour": SuggestingInput(labels.FLAVOURS),
            "technique": SuggestingInput(labels.TECHNIQUES),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.photo_store = PhotoStore(self.instance.household_id)
        self.stored_steps = IllustratedSteps(self.instance.steps, self.instance.step_photos)
        self.initial["shown_steps"] = self.stored_steps.signed
        self.photo_placements: list[Placement] | None = None  # left unset, each photo follows its step
        guesses = guessed_labels(self.instance)
        for name in self.fields.keys() & {*INFERABLE, "cuisine", "minutes"}:
            hint = gettext("Left empty, it is inferred")
            if name in self.instance.inferred:
                del self.initial[name]
            if guesses.get(name):
                hint = gettext("Inferred: %(value)s") % {"value": labels.label_name(guesses[name])}
            self.fields[name].widget.attrs["placeholder"] = hint

    def lock_instance(self) -> None:
        revisions.lock()
        super().lock_instance()

    def stored_values(self) -> dict[str, Values]:
        """Leave `shown_steps` out of the merge, since it must go on describing the page."""
        return {name: values for name, values in super().stored_values().items() if name != "shown_steps"}

    def clean_tags(self) -> list[str]:
        """An imported tag may hold a comma, and is split only once the box has been changed."""
        is_untouched = self["tags"].data == self.fields["tags"].prepare_value(self.instance.tags)
        return self.instance.tags if is_untouched else self.cleaned_data["tags"]

    def clean_nutrition(self) -> str:
        text = self.cleaned_data["nutrition"]
        if text and "nutrition" in self.changed_data and not read_published(text):
            raise forms.ValidationError(_("Give at least the energy of one serving, as in “350 kcal, protein 20 g”."))
        return text

    def clean_url(self) -> str:
        if (url := self.cleaned_data["url"]) and not is_link(url):
            raise forms.ValidationError(_("The link must start with http:// or https://."))
        return url

    def clean(self) -> None:
        """Apply the limits of an import, so that every recipe can be exported and read back."""
        for name, value in list(self.cleaned_data.items()):
            try:
                if name in FIELD_CHARACTERS:
                    self.cleaned_data[name] = tidy_field(name, value)
                elif name in FIELD_NUMBERS:
                    check_number(name, value)
            except BadInputError as error:
                self.add_error(name, error.translated(gettext))
        if self.cleaned_data.get("title") == "":
            self.add_error("title", self.fields["title"].error_messages["required"])
        self.cleaned_data["photo"] = self.chosen_photo()
        if "photo" in self.changed_meanwhile and self.cleaned_data["photo"] != self.instance.photo:
            self.add_error("upload", _("Someone changed the photo meanwhile. Save again to replace theirs."))

    def save(self, commit: bool = True) -> Recipe:
        recipe = self.instance
        if self.photo_placements is None:
            self.photo_placements = self.stored_steps.placements(recipe.steps)
        recipe.step_photos = by_step(self.photo_placements, len(recipe.steps))
        recipe.inferred = []
        return super().save(commit)

    def dropped_photos_warning(self) -> str:
        """Return, after saving, a sentence about the photos that went with deleted steps, or an empty string."""
        count = sum(place is None for place, _name in self.photo_placements or ())
        wording = ngettext(
            "%(count)d photo was removed with its step.", "%(count)d photos were removed with their steps.", count
        )
        return wording % {"count": count} if count else ""
