"""In this form a member keeps a pantry and says which basics are at home."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.validators import ProhibitNullCharactersValidator
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.fields import ChipsField, FoodsField
from accounts.models import Member
from browse.fridge.available import read_foods
from browse.fridge.coverage import coverage_of
from browse.search.suggestions import stock_foods
from common.messages import BadInputError
from common.stale_forms import BaseMergingForm
from recipes.dictionary.names import food_name
from recommender.index.catalogue import Catalogue

FOODS_TO_PICK = 30


class PantryField(FoodsField):
    """This field reads foods as the fridge does, so amounts are dropped and pinyin is understood."""

    def __init__(self, catalogue: Catalogue, suggested: Iterable[str], **options: Any) -> None:
        super().__init__(suggested, **options)
        self.catalogue = catalogue

    def to_python(self, value: list[str] | None) -> list[str]:
        ProhibitNullCharactersValidator()("".join(value or ()))
        try:
            return read_foods(value or (), self.catalogue)
        except BadInputError as problem:
            raise forms.ValidationError(problem.translated(_)) from problem


class PantryForm(BaseMergingForm):
    def __init__(self, member: Member, catalogue: Catalogue, data: QueryDict | None = None) -> None:
        self.member, self.lexicon = member, catalogue.lexicon
        self.basics = {food.name: food_name(food) for food in coverage_of(catalogue.lexicon).basics}
        at_home = [name for name in self.basics if name not in member.household.lacking]
        super().__init__(data, initial={"pantry": member.household.pantry, "basics": at_home})
        self.fields["basics"] = ChipsField(
            self.basics, label=_("Basics"), help_text=_("These count as at home. Tap any that you do not have.")
        )
        self.fields["pantry"] = PantryField(
            catalogue,
            map(food_name, stock_foods(catalogue, member.restrictions, FOODS_TO_PICK)),
            label=_("Also in stock"),
            help_text=_("Tap or type what else you keep at home."),
        )

    @property
    def unknown_names(self) -> list[str]:
        """Return the names in the cleaned pantry that the dictionary does not know."""
        return [name for name in self.cleaned_data["pantry"] if not self.lexicon.food(name)]

    def save(self) -> None:
        self.member.household.pantry = self.cleaned_data["pantry"]
        self.member.household.lacking = [name for name in self.basics if name not in self.cleaned_data["basics"]]
        self.member.household.save(update_fields=["pantry", "lacking"])
