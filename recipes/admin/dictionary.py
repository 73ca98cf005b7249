"""These are the admin's pages for custom words, stop words and synonyms, and what all dictionaries' pages share."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.messages import BadInputError
from food.text.normalise import normalise
from recipes import revisions
from recipes.dictionary import uploads
from recipes.dictionary.food_table import split_names
from recipes.dictionary.importing import KINDS, DictionaryReport, import_dictionary
from recipes.dictionary.word_lists import Kind
from recipes.models import CustomWord, StopWord, SynonymGroup
from recipes.models.dictionary import Word, validate_words

RANKED_MATCHES = 20  # the best matches of a search, which lead its results


class NamesField(forms.CharField):
    """This field takes a list of words that are typed in one box."""

    widget = forms.Textarea({"rows": 3})

    def prepare_value(self, value: str | list[str] | None) -> str | None:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: str) -> list[str]:
        return split_names(super().clean(value))

    def has_changed(self, initial: str | list[str] | None, data: str | None) -> bool:
        return split_names(self.prepare_value(initial) or "") != split_names(data or "")


class UploadForm(forms.Form):
    """An upload takes two steps: a file is previewed, and then the token of that file loads it."""

    file = forms.FileField(label=_("File"), required=False)
    kind = forms.TypedChoiceField(label=_("Kind of file"), coerce=Kind)
    token = forms.RegexField(uploads.TOKEN_PATTERN, required=False, widget=forms.HiddenInput)

    def __init__(self, *arguments: Any, kinds: list[Kind]) -> None:
        super().__init__(*arguments)
        self.fields["kind"].choices = [(kind.value, KINDS[kind]) for kind in kinds]  # type: ignore[attr-defined]
        self.previewed_token = ""

    def clean(self) -> None:
        token = self.cleaned_data.get("token")
        if token and not uploads.upload_path(token).exists():
            self.add_error("file", _("That file was loaded already, or its preview is too old. Choose it again."))
        elif not (token or self.cleaned_data.get("file") or self.has_error("file")):
            self.add_error("file", self.fields["file"].error_messages["required"])

    def run(self) -> DictionaryReport | None:
        """Preview or load the file. Return None where all of it is refused, with the cause at its field."""
        is_preview = not self.cleaned_data["token"]
        token = self.cleaned_data["token"] or uploads.keep_upload(self.cleaned_data["file"].chunks())
        report = None
        try:
            report = import_dictionary(uploads.upload_path(token), self.cleaned_data["kind"], dry_run=is_preview)
        except BadInputError as problem:
            self.add_error("file", problem.translated(gettext))
        if is_preview and report and (report.added or report.changed):
            self.previewed_token = token
        else:
            uploads.upload_path(token).unlink(missing_ok=True)
        return report


class EntryAdmin(admin.ModelAdmin):
    """This is the base of each dictionary's admin. It offers an upload if the dictionary lists `kinds` of file."""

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
            "report": form.run() if form.is_valid() else None,
        }
        return render(request, "admin/recipes/dictionary/upload.html", context)


def ranked_matches(queryset: QuerySet, term: str, *fields: str) -> QuerySet:
    """Return the entries in which a word of these fields holds the term, the closest matches first.

    The search runs in Python, because SQLite cannot search Chinese inside JSON.
    """
    if not term.strip():
        return queryset
    wanted, found = normalise(term).strip(), []
    for pk, *values in queryset.values_list("pk", *fields):
        words = [normalise(word) for value in values for word in (value if isinstance(value, list) else [value])]
        if lengths := [len(word) for word in words if wanted in word]:
            found.append((min(lengths), pk))
    pks = [pk for _, pk in sorted(found)]
    rank = Case(*(When(pk=pk, then=place) for place, pk in enumerate(pks[:RANKED_MATCHES])), default=len(pks))
    return queryset.filter(pk__in=pks).order_by(rank, "pk")


class WordForm(forms.ModelForm):
    """This form takes several words at once. It saves the first, and leaves the others in `further_words`."""

    word = NamesField(label=_("Word"), widget=forms.TextInput, help_text=_("Divide several by commas."))

    def clean_word(self) -> str:
        words = [normalise(word) for word in self.cleaned_data["word"]]
        if self.instance.pk and "word" not in self.changed_data:
            words = [self.instance.word]
        if not words:  # A punctuation mark can be a stop word.
            words = [normalise(self["word"].data).strip()]
        validate_words(words)
        others = type(self.instance).objects.exclude(pk=self.instance.pk)
        known = set(others.filter(word__in=words).values_list("word", flat=True))
        first, *self.further_words = [word for word in words if word not in known] or words[:1]
        return first


class WordAdmin(EntryAdmin):
    form = WordForm

    def save_model(self, request: HttpRequest, entry: Word, form: WordForm, change: bool) -> None:
        super().save_model(request, entry, form, change)
        shared = {name: value for name, value in form.cleaned_data.items() if name == "tag"}
        self.model.objects.bulk_create([self.model(word=word, **shared) for word in form.further_words])
        if form.further_words:
            words = gettext(", ").join(form.further_words)
            self.message_user(request, gettext("Also added: %(words)s") % {"words": words})


@admin.register(CustomWord)
class CustomWordAdmin(WordAdmin):
    kinds = [Kind.WORDS]
    list_display = ["word", "tag"]
    list_filter = ["tag"]


@admin.register(StopWord)
class StopWordAdmin(WordAdmin):
    kinds = [Kind.STOP_WORDS]


class SynonymGroupForm(forms.ModelForm):
    words = NamesField(label=_("Words"), help_text=_("Divided by commas, spaces or line breaks."))

    def clean_words(self) -> list[str]:
        words = [normalise(word) for word in self.cleaned_data["words"]]
        if len(words) < 2:
            raise forms.ValidationError(_("A synonym group needs at least two different words."))
        revisions.lock()  # The lock makes the second request of a double click wait.
        others = SynonymGroup.objects.exclude(pk=self.instance.pk).values_list("words", flat=True)
        if "words" in self.changed_data and set(words) in map(set, others):
            raise forms.ValidationError(_("There already is a group of just these words."))
        return words


@admin.register(SynonymGroup)
class SynonymGroupAdmin(EntryAdmin):
    kinds = [Kind.SYNONYMS, Kind.CILIN]
    form = SynonymGroupForm
    fields = ["words", "weight", "borrowed"]
    list_display = ["__str__", "weight", "borrowed"]
    list_filter = ["borrowed"]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        return ranked_matches(queryset, term, "words"), False
