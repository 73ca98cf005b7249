"""Keep each photo with its step while the steps are edited, and read the editor's rows of step photos."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.signing import BadSignature, Signer
from django.utils.translation import gettext_lazy as _

from recipes.editing.fields import PhotoForm
from recipes.editing.step_matching import new_places
from recipes.formats.limits import LIST_ITEMS

MOST_PHOTOS = 90  # Django accepts 100 files and 1,000 fields in one request

Placement = tuple[int | None, str]  # the index of a step, or None if it was deleted, and the name of its photo


@dataclass(frozen=True)
class IllustratedSteps:
    """These are a recipe's steps and the names of each step's photos, as they were at one time."""

    steps: list[str]
    photos: list[list[str]]

    def signed(self) -> str:
        return Signer(salt=__name__).sign_object([self.steps, self.photos], compress=True)

    def unsigned_or_same(self, signed: str) -> "IllustratedSteps":
        """Return the steps that a page carried in `signed`, or these steps if it carried none."""
        try:
            return IllustratedSteps(*Signer(salt=__name__).unsign_object(signed))
        except BadSignature:
            return self

    def rows(self) -> list[dict[str, Any]]:
        """Return the initial values of the editor's rows, one for each photo."""
        return [{"step": number, "photo": name} for number, names in enumerate(self.photos, 1) for name in names]

    def placements(self, new_steps: list[str]) -> list[Placement]:
        """Return where each photo belongs among the new steps, in the order of `rows`."""
        places = new_places(self.steps, new_steps) if any(self.photos) else []
        return [(place, name) for place, names in zip(places, self.photos, strict=False) for name in names]


def by_step(placements: list[Placement], count: int) -> list[list[str]]:
    """Return the photos of each of `count` steps, as a recipe stores them. Those of deleted steps are left out."""
    photos = [[name for place, name in dict.fromkeys(placements) if place == step] for step in range(count)]
    return photos if any(photos) else []


class StepPhotoForm(PhotoForm):
    step = forms.IntegerField(label=_("Of step number"), required=False, min_value=1, max_value=LIST_ITEMS)


class BaseStepPhotos(forms.BaseFormSet[StepPhotoForm]):
    @classmethod
    def get_default_prefix(cls) -> str:
        return "step-photos"

    def place(self, shown: IllustratedSteps, stored: IllustratedSteps, steps: list[str]) -> list[Placement] | None:
        """Return where each photo belongs among `steps`, or None after putting errors on the rows.

        Only the rows that differ from what was shown are applied to the stored photos. The other photos follow their
        steps, so what someone else added, moved or removed meanwhile stays that way.
        """
        placements = stored.placements(steps)
        originals = dict(enumerate(zip(shown.rows(), shown.placements(steps), strict=False)))
        for index, form in enumerate(self.forms):
            row, original = originals.get(index, ({}, (None, "")))
            number, name = form.cleaned_data.get("step") or 0, form.chosen_photo()
            if row == {"step": number, "photo": name}:
                continue
            if same_photo := [each for each in placements if each[1] == original[1]]:
                placements.remove(original if original in same_photo else same_photo[0])
            if name:
                place = original[0] if number == row.get("step") else number - 1
                if place is None or not 0 <= place < len(steps):
                    form.add_error("step", _("Give the number of one of the steps above."))
                placements.append((place, name))
        return None if any(form.errors for form in self.forms) else placements


StepPhotos = forms.formset_factory(StepPhotoForm, BaseStepPhotos, extra=1, max_num=MOST_PHOTOS, absolute_max=LIST_ITEMS)
