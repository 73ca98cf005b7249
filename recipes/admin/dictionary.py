"""The admin's pages for custom words, stop words, synonyms and cues, and the upload that all dictionaries share."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.messages import BadInputError
from food.text.normalise import normalise
from recipes.dictionary.current import current_lexicon
from recipes.dictionary.food_table import split_names
from recipes.dictionary.importing import KINDS, Report, import_dictionary
from recipes.dictionary.word_lists import Kind
from recipes.models import Cue, CustomWord, StopWord, SynonymGroup


class NamesField(forms.CharField):
    """A list of words, typed in one box."""

    widget = forms.Textarea({"rows": 3})

    def prepare_value(self, value: str | list[str] | None) -> str | None:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: str) -> list[str]:
        return split_names(super().clean(value))

    def has_changed(self, initial: list[str] | None, data: str | None) -> bool:
        return (initial or []) != split_names(data or "")


class UploadForm(forms.Form):
    file = forms.FileField(label=_("File"))
    kind = forms.TypedChoiceField(label=_("Kind of file"), coerce=Kind)

    def __init__(self, *arguments: Any, kinds: list[Kind]) -> None:
        super().__init__(*arguments)
        self.fields["kind"].choices = [(kind.value, KINDS[kind]) for kind in kinds]  # type: ignore[attr-defined]

    def load(self) -> Report | None:
        """None where the whole file is refused, with the cause at its field."""
        with TemporaryDirectory() as folder:
            copy = Path(folder, "upload")
            with copy.open("wb") as stream:
                stream.writelines(self.cleaned_data["file"].chunks())
            try:
                return import_dictionary(copy, self.cleaned_data["kind"])
            except BadInputError as problem:
                self.add_error("file", problem.translated(gettext))
                return None


class EntryAdmin(admin.ModelAdmin):
    """A dictionary that takes uploads of some `kinds` of file."""

    kinds: list[Kind] = []
    search_fields = ["word"]
    change_list_template = "admin/recipes/dictionary/change_list.html"

    class Media:
        css = {"all": ["css/dictionary.css"]}

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        return super().get_search_results(request, queryset, normalise(term))

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_upload"
        upload = [path("upload/", self.admin_site.admin_view(self.upload), name=name)] if self.kinds else []
        return [*upload, *super().get_urls()]

    def upload(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied
        posted = (request.POST, request.FILES) if request.method == "POST" else ()
        form = UploadForm(*posted, kinds=self.kinds)
        context = {
            **self.admin_site.each_context(request),
            "title": _("Upload %(entries)s") % {"entries": self.opts.verbose_name_plural},
            "opts": self.opts,
            "media": self.media,
            "form": form,
            "report": form.load() if form.is_valid() else None,
        }
        return render(request, "admin/recipes/dictionary/upload.html", context)


def holding(queryset: QuerySet, term: str, *fields: str) -> list[int]:
    """The entries with a word that holds the term, exact matches first. SQLite cannot search Chinese inside JSON."""
    wanted, found = normalise(term).strip(), []
    for pk, *values in queryset.values_list("pk", *fields):
        words = [normalise(word) for value in values for word in (value if isinstance(value, list) else [value])]
        if lengths := [len(word) for word in words if wanted in word]:
            found.append((min(lengths), pk))
    return [pk for _, pk in sorted(found)]


@admin.register(CustomWord)
class CustomWordAdmin(EntryAdmin):
    kinds = [Kind.WORDS]
    list_display = ["word", "tag"]
    list_filter = ["tag"]


@admin.register(StopWord)
class StopWordAdmin(EntryAdmin):
    kinds = [Kind.STOP_WORDS]


class SynonymGroupForm(forms.ModelForm):
    words = NamesField(label=_("Words"), help_text=_("Divided by commas, spaces or line breaks."))

    def clean_words(self) -> list[str]:
        words = [normalise(word) for word in self.cleaned_data["words"]]
        if len(words) < 2:
            raise forms.ValidationError(_("A synonym group needs at least two different words."))
        return words


@admin.register(SynonymGroup)
class SynonymGroupAdmin(EntryAdmin):
    kinds = [Kind.SYNONYMS, Kind.CILIN]
    form = SynonymGroupForm
    fields = ["words", "weight", "borrowed"]
    list_display = ["__str__", "weight", "borrowed"]
    list_filter = ["borrowed"]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        return queryset.filter(pk__in=holding(queryset, term, "words")) if term else queryset, False


class CueForm(forms.ModelForm):
    def clean_word(self) -> str:
        word = normalise(self.cleaned_data["word"]).strip()
        unknown = [name for name in word.split("+") if not current_lexicon().food(name)]
        if unknown and self.cleaned_data.get("place") == Cue.Place.FOODS:
            raise forms.ValidationError(_("“%(name)s” is not a known food."), params={"name": unknown[0]})
        return word

    def clean_value(self) -> str:
        value, place = self.cleaned_data["value"], self.cleaned_data.get("place")
        is_food = self.cleaned_data.get("attribute") == Cue.Attribute.FOOD
        if place != Cue.Place.TITLE and is_food != (place == Cue.Place.LINE):
            raise forms.ValidationError(_("Only a title or a line speaks for a food, and a line for nothing else."))
        if is_food and not current_lexicon().food(value):
            raise forms.ValidationError(_("“%(name)s” is not a known food."), params={"name": value})
        return value


@admin.register(Cue)
class CueAdmin(EntryAdmin):
    form = CueForm
    fields = ["place", "word", "attribute", "value", "weight"]
    list_display = ["word", "place", "attribute", "value", "weight"]
    list_filter = ["attribute", "place", "value"]
    search_fields = ["word", "value"]
    ordering = ["attribute", "value", "place", "-weight"]
