"""This form asks for the occasion, the day and the size of a feast."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from food.dishes.calendar import next_festival
from kitchen.feasts.customs import customs, feast_name
from kitchen.forms import DayField
from kitchen.models import Meal
from kitchen.models.household import MOST_PEOPLE
from recipes.labels import FESTIVALS


def _occasions() -> list[tuple[str, str]]:
    return [(occasion, feast_name(occasion)) for occasion in customs()["occasions"]]


class FeastForm(forms.Form):
    occasion = forms.ChoiceField(label=_("Occasion"), choices=_occasions, widget=forms.RadioSelect)
    day = DayField(
        label=_("On which day"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_("Leave it empty for the day of the festival."),
    )
    kind = forms.ChoiceField(label=_("meal"), choices=Meal.Kind, initial=Meal.Kind.DINNER, widget=forms.RadioSelect)
    people = forms.IntegerField(label=_("people at the table"), min_value=1, max_value=MOST_PEOPLE)

    def clean(self) -> dict[str, Any]:
        values, today = self.cleaned_data, timezone.localdate()
        if "day" in values and "occasion" in values:
            if values["day"] is None and values["occasion"] in FESTIVALS:
                values["day"] = next_festival(today, values["occasion"]).day
            if values["day"] is None or values["day"] < today:
                self.add_error("day", _("Choose today or a later day."))
        return values
