"""This form asks whom a member's household cooks for, in how much time, and with what."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.fields import ChipsField
from accounts.models.member import AGE_GROUPS
from common.stale_forms import BaseMergingForm
from recipes.labels import EQUIPMENT_CHOICES, duration_name

OFFERED_MINUTES = (15, 20, 30, 45, 60, 90)


class HouseholdAnswersForm(BaseMergingForm):
    """Every question may be skipped. All members of a household share the answers, so lock it before binding."""

    prefix = "household"

    people = forms.IntegerField(label=_("How many do you usually cook for?"), required=False)
    cooks_for = ChipsField(AGE_GROUPS, label=_("Is any of these at your table?"))
    weekday_minutes = forms.IntegerField(
        label=_("How long do you have for a weekday meal?"), required=False, widget=forms.Select
    )
    equipment = ChipsField(
        EQUIPMENT_CHOICES,
        label=_("What does your kitchen have?"),
        help_text=_(
            "Tick all that you have, the stove too: only dishes that you can make with these are suggested. "
            "Leave all unticked to see everything."
        ),
    )

    def __init__(self, *args: Any, household: Any, **options: Any) -> None:
        super().__init__(*args, initial={name: getattr(household, name) for name in self.base_fields}, **options)
        self.household = household
        for name in self.base_fields:
            self.fields[name].validators += household._meta.get_field(name).validators
        offered = sorted({*OFFERED_MINUTES, household.weekday_minutes} - {None})
        times = [(minutes, duration_name(minutes)) for minutes in offered]
        self.fields["weekday_minutes"].widget.choices = [("", _("As long as it takes")), *times]

    def clean_people(self) -> int:
        return self.cleaned_data["people"] or self.household.people

    def leaves_out_stove(self) -> bool:
        """Return whether the equipment has just been set to appliances alone, which is more often a slip than meant."""
        equipment = self.cleaned_data["equipment"]
        return bool(equipment) and "stove" not in equipment and set(equipment) != set(self.initial["equipment"])

    def save(self) -> None:
        for name in self.base_fields:
            setattr(self.household, name, self.cleaned_data[name])
        self.household.save(update_fields=list(self.base_fields))
