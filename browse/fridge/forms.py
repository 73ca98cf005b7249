"""The form in which a member keeps a pantry and says which basics are at home."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.fields import ChipsField, FoodsField
from accounts.models import Member
from browse.fridge.available import basic_foods
from browse.search.suggestions import stock_foods
from recipes.dictionary.names import food_name
from recommender.index.catalogue import Catalogue

FOODS_TO_PICK = 30


class PantryForm(forms.Form):
    def __init__(self, member: Member, catalogue: Catalogue, data: QueryDict | None = None) -> None:
        self.member = member
        self.basics = {food.name: food_name(food) for food in basic_foods(catalogue.lexicon)}
        at_home = [name for name in self.basics if name not in member.lacking]
        super().__init__(data, initial={"pantry": member.pantry, "basics": at_home})
        self.fields["basics"] = ChipsField(
            self.basics, label=_("Basics"), help_text=_("These count as at home. Tap any that you do not have.")
        )
        self.fields["pantry"] = FoodsField(
            map(food_name, stock_foods(catalogue, member.restrictions, FOODS_TO_PICK)),
            label=_("Also in stock"),
            help_text=_("Tap or type what else you keep at home."),
        )

    def save(self) -> None:
        self.member.pantry = self.cleaned_data["pantry"]
        self.member.lacking = [name for name in self.basics if name not in self.cleaned_data["basics"]]
        self.member.save(update_fields=["pantry", "lacking"])
