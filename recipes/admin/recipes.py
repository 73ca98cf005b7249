"""This is the admin of recipes. Its list avoids DISTINCT and a second count, which grow slow with the catalogue."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import FileResponse, HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from recipes import labels
from recipes.editing.forms import RecipeForm
from recipes.importing.exporting import download
from recipes.models import Recipe
from recipes.photos import photo_url

MANY_MATCHES = 2000
NAMED_BEFORE_DELETING = 100


class LabelFilter(admin.SimpleListFilter):
    names: labels.Names

    def lookups(self, request: HttpRequest, model_admin: Any) -> Iterable[tuple[str, Any]]:
        return self.names.items()

    def queryset(self, request: HttpRequest, queryset: QuerySet[Recipe]) -> QuerySet[Recipe]:
        return queryset.filter(**{str(self.parameter_name): self.value()}) if self.value() else queryset


class CategoryFilter(LabelFilter):
    title, parameter_name, names = _("category"), "category", labels.CATEGORIES


class CuisineFilter(LabelFilter):
    title, parameter_name, names = _("cuisine"), "cuisine", labels.CUISINES


class RecipeAdminForm(RecipeForm):
    def clean(self) -> None:
        """Refuse a new recipe whose text is stored already, which is what Save, Back, Save sends."""
        super().clean()
        text = {name: self.cleaned_data.get(name) for name in ("title", "ingredients", "steps")}
        if not self.instance.pk and not self.errors and (copy := Recipe.objects.public().filter(**text).last()):
            link = format_html('<a href="{}">{}</a>', reverse("admin:recipes_recipe_change", args=[copy.pk]), copy)
            self.add_error(None, format_html("{} {}", _("This recipe is saved already."), link))


@admin.register(Recipe)
class RecipeAdmin(admin.ModelAdmin[Recipe]):
    form = RecipeAdminForm
    fieldsets = [
        (None, {"fields": ["title", "description", "ingredients", "steps", "notes"]}),
        (_("Photo"), {"fields": ["present_photo", "upload", "remove_photo", "photo"]}),
        (_("Labels"), {"fields": [*RecipeForm.LABELS]}),
        (_("Credit"), {"fields": [*RecipeForm.CREDIT, "key"]}),
    ]
    readonly_fields = ["key", "present_photo"]
    list_display = ["title", "category", "cuisine", "flavour", "technique", "source"]
    list_filter = [CategoryFilter, CuisineFilter]
    search_fields = ["title"]
    search_help_text = _("Part of a title, or a whole key or source.")
    ordering = ["-pk"]
    sortable_by = ()
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions = ["export_folders", "export_csv", "export_json_lines"]

    class Media:
        css = {"all": ["css/admin-recipes.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Recipe]:
        """Return the public recipes. Not even an admin sees a household's private ones here."""
        return Recipe.objects.public().order_by(*self.get_ordering(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Recipe], search_term: str
    ) -> tuple[QuerySet[Recipe], bool]:
        """Select a few matches by their ids, since otherwise the count and the page would each scan the table."""
        if not (term := search_term.strip()):
            return queryset, False
        in_title = Q(title__contains=term) if term.lower() == term.upper() else Q(title__icontains=term)
        exactly, every_id = Q(key=term) | Q(source=term), Recipe.objects.values_list("pk", flat=True)
        ids = list(every_id.filter(in_title).union(every_id.filter(exactly), all=True)[:MANY_MATCHES])
        return queryset.filter(Q(pk__in=ids) if len(ids) < MANY_MATCHES else in_title | exactly), False

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Count what members have stored about the recipes. An editor neither sees it nor needs rights over it."""
        recipes = objs if isinstance(objs, QuerySet) else Recipe.objects.filter(pk__in=[each.pk for each in objs])
        counts = {
            self.opts.verbose_name_plural: recipes.count(),
            _("Members' ratings and favourites, which are deleted too"): recipes.aggregate(n=Count("feedback"))["n"],
            _("Members' cookings and notes, which are kept"): recipes.aggregate(n=Count("cookings"))["n"],
        }
        titles = [recipe.title for recipe in objs[:NAMED_BEFORE_DELETING]]
        return titles, {str(label): count for label, count in counts.items() if count}, set(), []

    def save_model(self, request: HttpRequest, obj: Recipe, form: RecipeForm, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if warning := form.dropped_photos_warning():
            self.message_user(request, warning, messages.WARNING)

    @admin.display(description=_("The present photo"))
    def present_photo(self, recipe: Recipe) -> str:
        return (
            format_html('<img src="{}" alt="" height="160">', photo_url(recipe.photo, "card")) if recipe.photo else "—"
        )

    @admin.action(description=_("Export with photos (zip)"), permissions=["view"])
    def export_folders(self, request: HttpRequest, queryset: QuerySet[Recipe]) -> FileResponse:
        return download(queryset, ".zip")

    @admin.action(description=_("Export for Excel (CSV)"), permissions=["view"])
    def export_csv(self, request: HttpRequest, queryset: QuerySet[Recipe]) -> FileResponse:
        return download(queryset, ".csv")

    @admin.action(description=_("Export as JSON Lines"), permissions=["view"])
    def export_json_lines(self, request: HttpRequest, queryset: QuerySet[Recipe]) -> FileResponse:
        return download(queryset, ".jsonl")
