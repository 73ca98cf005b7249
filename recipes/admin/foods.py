"""These are the admin's pages for foods."""

from collections.abc import Iterable
from functools import partial

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from recipes.admin.dictionary import EntryAdmin, NamesField, ranked_matches
from recipes.dictionary.current import current_lexicon
from recipes.dictionary.word_lists import Kind
from recipes.models import Food
from recipes.restrictions import CLASSES

NAMES_IN_LIST = 6

ClassesField = partial(
    forms.MultipleChoiceField, choices=CLASSES.items(), required=False, widget=forms.CheckboxSelectMultiple
)


class FoodForm(forms.ModelForm):
    names = NamesField(
        label=_("Other names"),
        required=False,
        help_text=_("Regional names and common slips, divided by commas. Cuts such as 姜丝 are understood anyway."),
    )
    english = NamesField(
        label=_("English names"),
        required=False,
        help_text=_("The first is shown on English pages. Plurals are understood."),
    )
    contains = ClassesField(label=_("Contains"), help_text=_("Its kinds contain these too."))
    may_contain = ClassesField(
        label=_("May contain"), help_text=_("For mixtures that vary by maker. Such a recipe is withheld all the same.")
    )
    covers = NamesField(
        label=_("Avoided with it"),
        required=False,
        help_text=_("What is made of it, for those who cannot eat it: foods (番茄酱) or whole classes (peanut)."),
    )

    class Meta:
        help_texts = {
            "parent": _("Whoever avoids the parent is not offered this food either."),
            "role": _("“Not a food” is for tools, brands and words that only look like food, such as 鱼香."),
            "perishable": _("The weekly menu tries to use it up."),
            "assumed": _("Like salt and oil, it is not reported as missing. Tick it for a tool too."),
            "distinct": _("Having 猪肝 at home is not having 猪肉."),
            "colour": _("For cards without a photo. Empty means the parent's."),
        }


class ClassFilter(admin.SimpleListFilter):
    title = _("contains or may contain")
    parameter_name = "class"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, StrOrPromise]]:
        return list(CLASSES.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if not self.value():
            return queryset
        lexicon = current_lexicon()
        keys = [key for key in lexicon.foods if self.value() in lexicon.classes(key) | lexicon.doubtful_classes(key)]
        return queryset.filter(key__in=keys)


@admin.register(Food)
class FoodAdmin(EntryAdmin):
    kinds = [Kind.FOODS]
    form = FoodForm
    fieldsets = [
        (None, {"fields": ["name", "names", "english", "parent", "role"]}),
        (_("Allergens and diets"), {"fields": ["inherited", "contains", "may_contain", "covers"]}),
        (_("In the kitchen"), {"fields": ["aisle", "perishable", "assumed", "distinct", "colour"]}),
    ]
    readonly_fields = ["inherited"]
    autocomplete_fields = ["parent"]
    list_display = ["name", "other_names", "parent", "role", "classes"]
    list_filter = ["aisle", "role", ClassFilter]
    list_select_related = ["parent"]
    search_fields = ["name"]
    ordering = ["pk"]

    @admin.display(description=_("other names"))
    def other_names(self, food: Food) -> str:
        return gettext(", ").join(food.names[:NAMES_IN_LIST]) + "…" * (len(food.names) > NAMES_IN_LIST)

    @admin.display(description=_("contains (? in doubt)"))
    def classes(self, food: Food) -> str:
        lexicon = current_lexicon()
        if food.key not in lexicon.foods:
            return ""
        doubts = [f"{label}?" for label in _labels(lexicon.doubtful_classes(food.key))]
        return gettext(", ").join([*_labels(lexicon.classes(food.key)), *doubts])

    @admin.display(description=_("from its parent"))
    def inherited(self, food: Food) -> str:
        classes = current_lexicon().classes(food.parent_id) if food.parent_id else ()
        return gettext(", ").join(_labels(classes)) or self.get_empty_value_display()

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        return ranked_matches(queryset, term, "name", "names", "english"), False


def _labels(classes: Iterable[str]) -> list[str]:
    return [str(label) for name, label in CLASSES.items() if name in classes]
