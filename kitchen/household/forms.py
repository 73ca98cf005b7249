"""This form asks about a companion."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.fields import FoodsField
from accounts.forms import OFTEN_DISLIKED, RestrictionsForm, goal_field
from kitchen.models import Companion
from kitchen.models.household import MOST_PEOPLE

MOST_COMPANIONS = MOST_PEOPLE - 1


class CompanionForm(RestrictionsForm):
    disliked_foods = FoodsField(OFTEN_DISLIKED, label=_("Foods they would rather not have"))
    goal = goal_field()

    class Meta:
        model = Companion
        fields = ["name", "regular", "age_group", "allergens", "diet", "avoided_foods", "disliked_foods", "goal"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["allergens"].label = _("Allergies, and what they never eat")
        self.fields["allergens"].help_text = _(
            "Meals that they join are planned without these. Search and suggestions still show such dishes. "
            "Do still read the labels on packets."
        )
        self.fields["avoided_foods"].label = _("Other foods they cannot eat")

    def clean(self) -> None:
        super().clean()
        if not self.instance.pk and self.instance.household.companions.count() >= MOST_COMPANIONS:
            raise forms.ValidationError(_("At most %(limit)d people can be listed."), params={"limit": MOST_COMPANIONS})
