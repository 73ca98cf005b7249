"""These forms ask for a household's rules for its menu."""

from django import forms
from django.utils.translation import gettext_lazy as _

from common.stale_forms import MergingForm
from kitchen.models import Household, MenuRule


class SharingForm(MergingForm):
    """This form asks how a household shares its dishes, and how many lunches it packs."""

    class Meta:
        model = Household
        fields = ["packed_lunches", "dish_for_each", "allergens_for_all"]
        help_texts = {
            "packed_lunches": _(
                "From Sunday to Thursday, a dish that keeps well is cooked with so many servings more."
            ),
            "dish_for_each": _(
                "One person's diet or dislike need not hold for everyone. They get a main dish of their own, "
                "and other dishes are marked with whom they are not for."
            ),
            "allergens_for_all": _(
                "Even with a dish for each, nothing is planned that anyone is allergic to or cannot eat. "
                "Turn this off only if you can cook and serve such dishes apart."
            ),
        }


class RuleForm(forms.ModelForm):
    """This form reads one rule. Only a limit of time has minutes."""

    class Meta:
        model = MenuRule
        fields = ["days", "kind", "minutes"]
        labels = {"minutes": _("Minutes, for a time limit")}

    def clean(self) -> None:
        kind, minutes = self.cleaned_data.get("kind"), self.cleaned_data.get("minutes")
        if kind == MenuRule.Kind.MINUTES and not minutes and "minutes" not in self.errors:
            self.add_error("minutes", _("Say how many minutes there are."))
        elif kind and kind != MenuRule.Kind.MINUTES and minutes:
            self.add_error("minutes", _("Only a time limit has minutes. Add it as a rule of its own."))
