"""This is the admin's page for the needs that search understands."""

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.messages import BadInputError
from food.needs import read_sign
from food.text.normalise import normalise
from recipes.admin.dictionary import EntryAdmin, NamesField, ranked_matches
from recipes.models import Need

LISTED_CHARACTERS = 60


class SignsField(forms.CharField):
    """This field takes one sign on each line."""

    widget = forms.Textarea({"rows": 5})

    def prepare_value(self, value: str | list[str] | None) -> str | None:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: str) -> list[str]:
        signs = [normalise(line).strip() for line in super().clean(value).splitlines() if line.strip()]
        try:
            for sign in signs:
                read_sign(sign)
        except BadInputError as problem:
            raise forms.ValidationError(problem.translated(gettext)) from problem
        return signs


class NeedForm(forms.ModelForm):
    words = NamesField(label=_("Words"), required=False)
    lone_words = NamesField(
        label=_("Words that must stand alone"), required=False, help_text=_("汤 counts alone, but not in 排骨汤.")
    )
    refusals = NamesField(
        label=_("Words whose refusal asks for it"), required=False, help_text=_("With 洗碗 here, 不想洗碗 asks for it.")
    )
    requires = SignsField(
        label=_("Required signs"),
        required=False,
        help_text=_(
            "One on each line, such as <code>category:汤羹</code>, <code>minutes:30</code> or "
            "<code>-equipment:oven</code>. Other dishes are left out."
        ),
    )
    prefers = SignsField(
        label=_("Preferred signs"),
        required=False,
        help_text=_(
            "These only rank, such as <code>season:winter</code>, <code>title:粥/羹*0.5</code> or "
            "<code>-food:五花肉*0.3</code>."
        ),
    )

    class Meta:
        help_texts = {"collection": _("The list of recipes offers it in this place. With 0 it is not offered.")}

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("requires") == self.cleaned_data.get("prefers") == []:
            self.add_error("prefers", _("Give at least one sign."))


@admin.register(Need)
class NeedAdmin(EntryAdmin):
    form = NeedForm
    fields = ["name", "english", "words", "lone_words", "refusals", "requires", "prefers", "collection"]
    list_display = ["name", "english", "first_words", "collection"]
    search_fields = ["name"]
    ordering = ["pk"]

    @admin.display(description=_("words"))
    def first_words(self, need: Need) -> str:
        return Truncator(gettext(", ").join([*need.words, *need.lone_words])).chars(LISTED_CHARACTERS)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        return ranked_matches(queryset, term, "name", "english", "words", "lone_words", "refusals"), False
