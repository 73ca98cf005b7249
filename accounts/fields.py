"""Form fields that are answered by tapping chips."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.validators import ProhibitNullCharactersValidator
from django.utils.translation import gettext_lazy as _

from food.lexicon import Lexicon
from food.text.normalise import HAN
from recipes.dictionary.current import current_lexicon

MOST_FOODS = 80
LONGEST_NAME = 40

# A space parts Chinese names, but not "green onion".
SEPARATOR = re.compile(rf"[、,，;；/。\n]|(?<=[{HAN}])\s+|\s(?=[{HAN}])")
PADDING = re.compile(r"我|不|能|爱|喜欢|吃|要|对|过敏|忌|和|与|及|跟|还有|等|类|\band\b|\bno\b|\s")


def food_names(typed: str, lexicon: Lexicon) -> list[str]:
    """The names in what someone typed: 香菜、芹菜 as well as 不吃香菜和芹菜. An unknown name stays as it is."""
    names = []
    for part in filter(None, map(str.strip, SEPARATOR.split(typed))):
        found = [part[mention.start : mention.end] for mention in lexicon.find(part) if mention.food.edible]
        rest = part
        for name in found:
            rest = rest.replace(name, " ", 1)
        names += found if found and not PADDING.sub("", rest.lower()) else [part]
    return names


class Chips(forms.CheckboxSelectMultiple):
    template_name = "forms/chips.html"


class ChipsField(forms.MultipleChoiceField):
    widget = Chips

    def __init__(self, choices: Mapping[str, Any], **options: Any) -> None:
        super().__init__(choices=list(choices.items()), required=False, **options)


class FoodChips(Chips):
    """Chips for the suggested and the chosen foods, and a box to type more."""

    template_name = "forms/food_chips.html"

    def optgroups(self, name: str, value: list[str], attrs: dict[str, Any] | None = None) -> list[Any]:
        self.choices = [(food, food) for food in dict.fromkeys([*dict(self.choices), *value]) if food]
        return super().optgroups(name, value, attrs)


class FoodsField(forms.Field):
    """A list of foods, by the names that the person used."""

    def __init__(self, suggested: Iterable[str] = (), **options: Any) -> None:
        super().__init__(widget=FoodChips(choices=[(food, food) for food in suggested]), required=False, **options)

    def to_python(self, value: list[str] | None) -> list[str]:
        typed = "\n".join(value or ())
        ProhibitNullCharactersValidator()(typed)
        if len(typed) <= MOST_FOODS * LONGEST_NAME:
            names = list(dict.fromkeys(food_names(typed, current_lexicon())))
            if len(names) <= MOST_FOODS and all(len(name) <= LONGEST_NAME for name in names):
                return names
        message = _("Name at most %(foods)d foods, of at most %(length)d characters each.")
        raise forms.ValidationError(message, params={"foods": MOST_FOODS, "length": LONGEST_NAME})
