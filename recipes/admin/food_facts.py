"""These are the admin's pages for the nutrition figures of foods and for substitutes."""

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from recipes.admin.dictionary import EntryAdmin, NamesField
from recipes.dictionary.current import current_lexicon
from recipes.models import Composition, Substitute


def _main_name(name: str) -> str:
    """Return the main name of the food that goes by a name, or raise a ValidationError."""
    food = current_lexicon().food(name.strip())
    if food is None or not food.edible:
        raise forms.ValidationError(_("“%(name)s” is not among the foods. Add it there first."), params={"name": name})
    return food.name


class FoodRowForm(forms.ModelForm):
    def clean_food(self) -> str:
        name = self.cleaned_data["food"]
        is_checked = not self["is_variant"].value() if "is_variant" in self.fields else True
        return _main_name(name) if is_checked and {"food", "is_variant"} & set(self.changed_data) else name


class CompositionForm(FoodRowForm):
    units = NamesField(label=_("Other units"), required=False, help_text=_("For example: 瓣=5, 头=45"))

    class Meta:
        help_texts = {"is_variant": _("For a name that means the same food but other figures, such as 水淀粉.")}


class SubstituteForm(FoodRowForm):
    class Meta:
        help_texts = {"use": _("Join foods that are needed together with +, as in 生抽+糖.")}

    def clean_use(self) -> str:
        use = self.cleaned_data["use"]
        return "+".join(map(_main_name, use.replace("＋", "+").split("+"))) if "use" in self.changed_data else use


class FoodRowAdmin(EntryAdmin):
    """This admin's search finds a food's row by any name of the food or of its nearest ancestors."""

    search_fields = ["food"]
    ordering = ["pk"]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        lexicon = current_lexicon()
        found, may_repeat = super().get_search_results(request, queryset, term)
        if food := lexicon.food(term):
            found |= queryset.filter(food__in=[lexicon.foods[key].name for key in (food.key, food.parent) if key])
        return found, may_repeat


@admin.register(Composition)
class CompositionAdmin(FoodRowAdmin):
    form = CompositionForm
    fieldsets = [
        (
            None,
            {"fields": ["food", "is_variant"], "description": _("An empty figure is taken from the parent food.")},
        ),
        (
            _("In 100 g of the edible part"),
            {"fields": ["kcal", "protein", "fat", "carbohydrate", "sodium_mg", "purine_mg"]},
        ),
        (
            _("Weights in grams, as bought"),
            {"fields": ["edible_percent", "piece", "spoon", "cup", "units", "to_taste", "swells"]},
        ),
    ]
    list_display = ["food", "kcal", "protein", "fat", "carbohydrate", "sodium_mg", "edible_percent", "piece"]


@admin.register(Substitute)
class SubstituteAdmin(FoodRowAdmin):
    form = SubstituteForm
    list_display = ["food", "use", "how"]
