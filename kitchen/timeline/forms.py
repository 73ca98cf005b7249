"""This form sets the hour of a meal and the number of burners in its kitchen."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from kitchen.models import Household, Meal
from kitchen.models.household import MOST_BURNERS


class TimelineForm(forms.Form):
    time = forms.TimeField(label=_("We eat at"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    burners = forms.TypedChoiceField(
        label=_("Burners"), coerce=int, choices=[(count, count) for count in range(1, MOST_BURNERS + 1)]
    )

    def __init__(self, *args: Any, meal: Meal, **options: Any) -> None:
        self.meal = meal
        options["initial"] = {"time": meal.starts_at.time(), "burners": meal.household.burners}
        super().__init__(*args, **options)

    def save(self) -> None:
        Meal.objects.filter(pk=self.meal.pk).update(time=self.cleaned_data["time"].replace(second=0, microsecond=0))
        Household.objects.filter(pk=self.meal.household_id).update(burners=self.cleaned_data["burners"])
