"""These pages sort a member's favourites into named collections."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from accounts import feedback
from accounts.fields import Chips
from accounts.models import Collection, Member
from accounts.requests import MemberRequest
from accounts.views.feedback import render_records
from common.navigation import back
from common.stale_forms import BaseMergingForm
from recipes.models import Recipe

MOST_COLLECTIONS = 100


class SortingForm(BaseMergingForm):
    """This form asks which of a member's collections hold one recipe."""

    collections = forms.ModelMultipleChoiceField(
        Collection.objects.none(), widget=Chips, required=False, label=_("Collections")
    )
    new = forms.CharField(label=_("A new collection"), max_length=40, required=False)

    def __init__(self, member: Member, recipe: Recipe, data: QueryDict | None) -> None:
        self.member, self.recipe = member, recipe
        holding = list(member.collections.filter(recipes=recipe).values_list("pk", flat=True))
        super().__init__(data, initial={"collections": holding})
        self.fields["collections"].queryset = member.collections.all()  # type: ignore[attr-defined]
        if not member.collections.exists():
            self.fields["collections"].widget = forms.MultipleHiddenInput()

    def clean_new(self) -> str:
        name = self.cleaned_data["new"]
        if name and self.member.collections.exclude(name=name).count() >= MOST_COLLECTIONS:
            message = _("You can have at most %(limit)d collections.")
            raise forms.ValidationError(message, params={"limit": MOST_COLLECTIONS})
        return name

    def save(self) -> None:
        chosen = list(self.cleaned_data["collections"])
        if name := self.cleaned_data["new"]:
            chosen.append(self.member.collections.get_or_create(name=name)[0])
        for collection in self.member.collections.filter(recipes=self.recipe):
            collection.recipes.remove(self.recipe)
        for collection in chosen:
            collection.recipes.add(self.recipe)
        if chosen:
            feedback.set_mark(self.member, self.recipe.pk, "favourite", True)


class RenamingForm(forms.ModelForm):
    class Meta:
        model = Collection
        fields = ["name"]

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        if self.instance.member.collections.exclude(pk=self.instance.pk).filter(name=name).exists():
            raise forms.ValidationError(_("You have a collection of this name already."))
        return name


@login_required
def sort_recipe(request: MemberRequest, pk: int) -> HttpResponse:
    """Ask which collections a recipe belongs in. Putting it into one makes it a favourite."""
    recipe = get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk)
    with transaction.atomic():
        form = SortingForm(request.user, recipe, request.POST if request.method == "POST" else None)
        if form.is_valid():
            form.save()
            messages.success(request, _("Saved."))
            return back(request, recipe.get_absolute_url())
    return render(request, "accounts/sort_recipe.html", {"form": form, "recipe": recipe})


@login_required
def collection(request: MemberRequest, pk: int) -> HttpResponse:
    """List a collection, rename it, or delete it, which leaves its recipes among the favourites."""
    found = get_object_or_404(request.user.collections, pk=pk)
    if "remove" in request.POST:
        found.delete()
        return redirect("favourites")
    form = RenamingForm(request.POST if request.method == "POST" else None, instance=found)
    if form.is_valid():
        return redirect(form.save())
    return render_records(
        request, found.favourites().order_by("-updated", "-pk"), "favourites", collection=found, form=form
    )
