"""The queue of the most frequent ingredients that the dictionary does not know, each a click from being added."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from food import lexicon
from food.lines.names import read_name
from food.text.normalise import normalise
from recipes.admin.foods import FoodAdmin
from recipes.dictionary.current import current_lexicon
from recipes.models import Food, Recipe
from recipes.models.dictionary import LONGEST_WORD, validate_name
from recommender.index.catalogue import Catalogue
from recommender.index.current import public_catalogue
from recommender.models.unrecognised import Unrecognised

SHOWN = 100


class Waiting(NamedTuple):
    name: str
    recipes: int
    example: int  # the id of a recipe that lists it
    guess: lexicon.Food | None  # the known food inside the name


def waiting(catalogue: Catalogue) -> Iterator[Waiting]:
    """Commonest first. A name that the dictionary has, or understands since the index was built, is passed over."""
    names, known = catalogue.terms("unrecognised"), catalogue.lexicon
    for name, count in names.frequencies.items():
        read = read_name(normalise(name), known)
        if not (known.food(name) or (read.foods and read.understood)):
            guess = read.foods[-1] if read.foods else None
            yield Waiting(name, count, int(catalogue.ids[names.rows(name)[0]]), guess)


class OtherNameForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_WORD, validators=[validate_name])
    food = forms.CharField(error_messages={"required": _("Type the food that this is another name of.")})

    def clean_food(self) -> Food:
        known = current_lexicon().food(self.cleaned_data["food"])
        if known is None:
            raise ValidationError(_("“%(name)s” is not a known food."), params={"name": self.cleaned_data["food"]})
        return Food.objects.get(key=known.key)

    def clean(self) -> None:
        if not self.errors:
            name, food = self.cleaned_data["name"], self.cleaned_data["food"]
            field = "english" if name.isascii() else "names"
            setattr(food, field, list(dict.fromkeys([*getattr(food, field), name])))
            try:
                food.clean()
            except ValidationError as problem:
                raise ValidationError(problem.messages) from None


@admin.register(Unrecognised)
class UnrecognisedAdmin(FoodAdmin):
    """The form for a new food is the foods' own, and leads back to the queue."""

    kinds = []

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            self._add_other_name(request)
            return redirect(request.path)
        catalogue = public_catalogue()
        queue = list(islice(waiting(catalogue), SHOWN))
        examples = Recipe.objects.only("title").in_bulk([entry.example for entry in queue])
        context = {
            **self.admin_site.each_context(request),
            "title": _("Unrecognised ingredients"),
            "opts": self.opts,
            "media": self.media,
            "queue": [(entry, examples.get(entry.example)) for entry in queue],
            "withheld": int((catalogue.live & (catalogue.unrecognised_counts > 0)).sum()),
            "foods": [food.name for food in catalogue.lexicon.foods.values()],
        }
        return render(request, "admin/recommender/unrecognised/queue.html", context)

    def _add_other_name(self, request: HttpRequest) -> None:
        form = OtherNameForm(request.POST)
        if not form.is_valid():
            messages.error(request, " ".join(str(message) for errors in form.errors.values() for message in errors))
            return
        form.cleaned_data["food"].save()
        done = _("“%(name)s” is now a name of %(food)s.") % form.cleaned_data
        self.log_change(request, form.cleaned_data["food"], done)
        messages.success(request, done)
