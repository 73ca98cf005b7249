"""The admin sets the attributes' weights here, and sees the state of the index and a preview of segmenting."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.forms import BaseModelFormSet, ModelForm, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from recommender.admin.dish_facts import RecipeChoiceForm, explain_facts
from recommender.admin.preview import PreviewForm
from recommender.engine.signals import TEXT_ATTRIBUTES
from recommender.models.attributes import DEFAULTS, Attribute, current_weights
from recommender.templatetags.index_status import index_status


class AttributeForm(ModelForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.name in TEXT_ATTRIBUTES:
            self.fields["word_classes"].required = True
        # An attribute without word classes of its own reads the words of the others.
        elif "word_classes" in self.fields:
            self.fields["word_classes"].disabled = True
            self.fields["word_classes"].widget.attrs["hidden"] = True


class SingleAttributeForm(AttributeForm):
    def clean(self) -> None:
        super().clean()
        _require_a_weight([self])


class AttributeFormSet(BaseModelFormSet):
    def clean(self) -> None:
        super().clean()
        _require_a_weight(self.forms)


def _require_a_weight(forms: Iterable[ModelForm]) -> None:
    """Refuse weights under which no two dishes are similar. The penalty for crowding alone compares nothing."""
    weights = current_weights() | {form.instance.name: form.cleaned_data.get("weight") for form in forms}
    if all(weight == 0 for name, weight in weights.items() if name != "crowding"):
        raise ValidationError(_("Keep a weight above 0 for something that dishes are compared by."))


@admin.register(Attribute)
class AttributeAdmin(admin.ModelAdmin):
    form = SingleAttributeForm
    fields = ["meaning", "weight", "word_classes", "default"]
    readonly_fields = ["meaning", "default"]
    list_display = ["__str__", "weight", "word_classes", "default", "meaning"]
    list_editable = ["weight", "word_classes"]
    actions = None

    @admin.display(description=_("what it compares"))
    def meaning(self, attribute: Attribute) -> str:
        return str(DEFAULTS[attribute.name].meaning)

    @admin.display(description=_("default weight"))
    def default(self, attribute: Attribute) -> float:
        return DEFAULTS[attribute.name].weight

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Attribute | None = None) -> bool:
        return False

    def get_changelist_form(self, request: HttpRequest, **options: Any) -> type[ModelForm]:
        return super().get_changelist_form(request, form=AttributeForm, **options)

    def get_changelist_formset(self, request: HttpRequest, **options: Any) -> type[BaseModelFormSet]:
        return super().get_changelist_formset(request, formset=AttributeFormSet, **options)

    def get_urls(self) -> list[URLPattern]:
        return [
            path("status/", self.admin_site.admin_view(self.status), name="index_status"),
            path("preview/", self.admin_site.admin_view(self.preview), name="segment_preview"),
            path("facts/", self.admin_site.admin_view(self.dish_facts), name="dish_facts"),
            *super().get_urls(),
        ]

    def status(self, request: HttpRequest) -> HttpResponse:
        self._require_viewer(request)
        return render(request, "admin/recommender/attribute/status.html", index_status())

    def preview(self, request: HttpRequest) -> HttpResponse:
        self._require_viewer(request)
        form = PreviewForm(request.GET or None)
        context = {
            **self.admin_site.each_context(request),
            "title": _("Preview segmenting"),
            "opts": self.opts,
            "form": form,
            "segmented": form.segmented() if form.is_valid() else [],
        }
        return render(request, "admin/recommender/attribute/preview.html", context)

    def dish_facts(self, request: HttpRequest) -> HttpResponse:
        self._require_viewer(request)
        form = RecipeChoiceForm(request.GET or None)
        context = {
            **self.admin_site.each_context(request),
            "title": _("Why a dish got its facts"),
            "form": form,
            **(explain_facts(form.cleaned_data["recipe"]) if form.is_valid() else {}),
        }
        return render(request, "admin/recommender/attribute/dish_facts.html", context)

    def _require_viewer(self, request: HttpRequest) -> None:
        if not self.has_view_permission(request):
            raise PermissionDenied
