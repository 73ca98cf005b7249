"""These are the admin's pages for the well-known dishes and for the cues, from which a recipe's facts are inferred."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from food.dishes.facts import ATTRIBUTES
from food.dishes.titles import dishes_by_name
from food.text.normalise import normalise
from recipes import labels
from recipes.admin.dictionary import EntryAdmin, NamesField, ranked_matches
from recipes.dictionary.current import current_lexicon
from recipes.editing.fields import SuggestingInput
from recipes.models import Cue, KnownDish

SHORTEST_DISH_NAME = 2  # characters; a single one would be found in most titles

TickedField = partial(forms.MultipleChoiceField, required=False, widget=forms.CheckboxSelectMultiple)


class KnownDishForm(forms.ModelForm):
    names = NamesField(
        label=_("Other names"), required=False, help_text=_("A recipe is this dish when its title holds one of them.")
    )
    english = NamesField(label=_("English names"), required=False)
    cuisines = NamesField(
        label=_("Cuisines"), required=False, help_text=_("The best first, as in: 川菜, 湘菜"), widget=forms.TextInput
    )
    seasons = TickedField(label=_("Seasons"), choices=labels.SEASONS.items())
    occasions = TickedField(label=_("Occasions"), choices=labels.OCCASIONS.items())
    suits = TickedField(label=_("For whom"), choices=labels.EATERS.items())

    class Meta:
        widgets = {
            "course": SuggestingInput(labels.CATEGORIES),
            "flavour": SuggestingInput(labels.FLAVOURS),
            "technique": SuggestingInput(labels.TECHNIQUES),
        }

    def clean(self) -> None:
        super().clean()
        known = dishes_by_name(current_lexicon())
        for field in {"name", "names", "english"} & self.cleaned_data.keys():
            names = self.cleaned_data[field]
            for name in names if isinstance(names, list) else [names]:
                other = known.get(normalise(name))
                if len(name) < SHORTEST_DISH_NAME:
                    self.add_error(field, gettext("“%(name)s” is too short to tell a dish by.") % {"name": name})
                elif other and other.name != self.instance.name:
                    message = gettext("“%(name)s” is already a name of %(food)s.")
                    self.add_error(field, message % {"name": name, "food": other.name})


@admin.register(KnownDish)
class KnownDishAdmin(EntryAdmin):
    form = KnownDishForm
    fieldsets = [
        (None, {"fields": ["name", "names", "english", "fame"]}),
        (_("Labels"), {"fields": ["cuisines", "course", "flavour", "heat", "technique", "minutes"]}),
        (_("When and for whom"), {"fields": ["seasons", "occasions", "suits"]}),
    ]
    list_display = ["name", "other_names", "cuisine_names", "course", "fame"]
    list_filter = ["fame", "course", "heat"]
    search_fields = ["name"]
    ordering = ["-fame", "pk"]

    @admin.display(description=_("other names"))
    def other_names(self, dish: KnownDish) -> str:
        return gettext(", ").join(dish.names)

    @admin.display(description=_("cuisines"))
    def cuisine_names(self, dish: KnownDish) -> str:
        return gettext(", ").join(map(labels.label_name, dish.cuisines))

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        return ranked_matches(queryset, term, "name", "names", "english", "cuisines"), False


class CueForm(forms.ModelForm):
    class Meta:
        help_texts = {
            "word": _("汤$ must end the title. 花椒+辣椒 needs both foods. A fact is written as in category:汤羹."),
            "value": _("Such as 川菜 or winter. Its name on the site's pages will do too."),
            "weight": _("A fact is sure from a sum of 1. A negative weight speaks against it. A time is in minutes."),
        }

    def clean_word(self) -> str:
        word, place = normalise(self.cleaned_data["word"]).strip(), self.cleaned_data.get("place")
        if place in (Cue.Place.FOODS, Cue.Place.MAIN):
            for name in word.split("+"):
                _require_food(name)
        attribute, _colon, value = word.partition(":")
        if place == Cue.Place.FACTS and not (attribute in labels.FACTS and value):
            raise forms.ValidationError(_("Write the fact as attribute:value, as in category:汤羹."))
        return word

    def clean_value(self) -> str:
        value, place = self.cleaned_data["value"], self.cleaned_data.get("place")
        attribute = self.cleaned_data.get("attribute", "")
        is_food = attribute == Cue.Attribute.FOOD
        if place != Cue.Place.TITLE and is_food != (place == Cue.Place.LINE):
            raise forms.ValidationError(_("Only a title or a line speaks for a food, and a line for nothing else."))
        if is_food:
            _require_food(value)
        by_shown_name = {str(name): stored for stored, name in labels.FACTS.get(attribute, {}).items()}
        return by_shown_name.get(value, value)

    def clean(self) -> dict[str, Any] | None:
        attribute, word = self.cleaned_data.get("attribute"), self.cleaned_data.get("word")
        if self.cleaned_data.get("place") == Cue.Place.FACTS and word and attribute in ATTRIBUTES:
            earlier = ATTRIBUTES[: ATTRIBUTES.index(attribute)]
            if word.partition(":")[0] not in earlier:
                message = gettext("This attribute can rest only on those that are settled before it: %(attributes)s")
                self.add_error("word", message % {"attributes": ", ".join(earlier) or "—"})
        return super().clean()


@admin.register(Cue)
class CueAdmin(EntryAdmin):
    form = CueForm
    fields = ["place", "word", "attribute", "value", "weight"]
    list_display = ["word", "place", "attribute", "speaks_for", "weight"]
    list_filter = ["attribute", "place"]
    search_fields = ["word", "value"]
    ordering = ["attribute", "value", "place", "-weight"]

    @admin.display(description=_("speaks for"), ordering="value")
    def speaks_for(self, cue: Cue) -> str:
        return labels.fact_label(f"{cue.attribute}:{cue.value}")


def _require_food(name: str) -> None:
    if not current_lexicon().food(name):
        raise forms.ValidationError(_("“%(name)s” is not a known food."), params={"name": name})
