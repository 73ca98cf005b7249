"""These form fields are answered by tapping chips."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.validators import ProhibitNullCharactersValidator
from django.utils.translation import gettext_lazy as _

from food.refusals.answers import read_answers
from recipes.dictionary.current import current_lexicon
from recipes.dictionary.names import typed_food_name

MOST_FOODS = 80
LONGEST_NAME = 40


class Chips(forms.CheckboxSelectMultiple):
    template_name = "forms/chips.html"


class ChipsField(forms.MultipleChoiceField):
    widget = Chips

    def __init__(self, choices: Mapping[str, Any], **options: Any) -> None:
        super().__init__(choices=list(choices.items()), required=False, **options)


class FoodChips(Chips):
    """This widget shows chips for the suggested and the chosen foods, and a box in which to type more."""

    template_name = "forms/food_chips.html"

    def optgroups(self, name: str, value: list[str], attrs: dict[str, Any] | None = None) -> list[Any]:
        self.choices = [(food, typed_food_name(food)) for food in dict.fromkeys([*dict(self.choices), *value]) if food]
        return super().optgroups(name, value, attrs)


class FoodsField(forms.Field):
    """This field takes foods in any words, and cleans them to a list of the names that the person used."""

    def __init__(self, suggested: Iterable[str] = (), **options: Any) -> None:
        super().__init__(widget=FoodChips(choices=[(food, food) for food in suggested]), required=False, **options)

    def to_python(self, value: list[str] | None) -> list[str]:
        typed = "".join(value or ())
        ProhibitNullCharactersValidator()(typed)
        if len(typed) <= MOST_FOODS * LONGEST_NAME:
            names = [name.text for name in read_answers(value or (), current_lexicon())]
            if len(names) <= MOST_FOODS and all(len(name) <= LONGEST_NAME for name in names):
                return names
        message = _("Name at most %(foods)d foods, of at most %(length)d characters each.")
        raise forms.ValidationError(message, params={"foods": MOST_FOODS, "length": LONGEST_NAME})
