"""These are the forms of the menu."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.fields import Chips
from common.messages import BadInputError
from common.stale_forms import BaseMergingForm, MergingForm
from kitchen.models import Household, Meal
from kitchen.models.household import MOST_PEOPLE

REACH = timedelta(days=366)  # A day may lie this far before or after today.
SEATS = ("members", "companions")


class DayField(forms.DateField):
    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and abs(value - timezone.localdate()) > REACH:
            raise forms.ValidationError(_("Choose a day within a year of today."))


class WeekForm(forms.Form):
    """This form reads the day on which the week on show begins."""

    start = DayField(required=False)

    def clean_start(self) -> date:
        return self.cleaned_data["start"] or timezone.localdate()


class PlanForm(BaseMergingForm, forms.ModelForm):
    """This form reads the choices with which a week is planned. Its initial values are that week's habits."""

    class Meta:
        model = Household
        fields = ["people", "soup", "lunches"]


class MealTimeForm(forms.Form):
    """This form reads one button of a grid of days and meals, whose value is like "2027-01-04 dinner"."""

    day = DayField()
    kind = forms.ChoiceField(choices=Meal.Kind)

    def __init__(self, value: str) -> None:
        super().__init__(dict(zip(("day", "kind"), value.split(), strict=False)))


class DishForm(forms.Form):
    dish = forms.IntegerField()


class RowForm(forms.Form):
    """This form reads the id of a row, which may be left out."""

    id = forms.IntegerField(min_value=1, required=False)


class MealForm(MergingForm):
    """This form asks who is at a meal. A member who is alone in the household always is."""

    class Meta:
        model = Meal
        fields = ["members", "companions", "people", "soup"]
        widgets = {"members": Chips, "companions": Chips}
        help_texts = {"people": _("Count yourself and any guests. The amounts follow this number.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in SEATS:
            field = self.fields[name]
            assert isinstance(field, forms.ModelMultipleChoiceField)
            field.queryset = getattr(self.instance.household, name).order_by("pk")
        if self.instance.household.members.count() == 1:
            del self.fields["members"]
        self.fields["people"].widget.attrs.update(min=1, max=MOST_PEOPLE)

    def clean(self) -> None:
        """Count someone in or out when they are ticked on or off, unless the number was changed too."""
        if self.errors:
            return
        seated = sum(len(self.cleaned_data.get(name, self.initial[name])) for name in SEATS)
        people = self.cleaned_data["people"]
        if "people" not in self.changed_data:
            people += seated - sum(len(self.initial[name]) for name in SEATS)
        self.cleaned_data["people"] = min(max(people, seated, 1), MOST_PEOPLE)


class FinishForm(forms.Form):
    """This form reads the last screen of the cooking view."""

    rating = forms.IntegerField(min_value=1, max_value=5, required=False)
    dish = forms.IntegerField(required=False)


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """Return the values of a form that has no field on show, or raise BadInputError with its errors."""
    if not form.is_valid():
        raise BadInputError("%(cause)s", cause=" ".join(str(errors[0]) for errors in form.errors.values()))
    return form.cleaned_data
