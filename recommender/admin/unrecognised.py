"""Show the admin's queue of ingredients that the dictionary does not know, and let an editor settle each."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from food import lexicon
from food.lines.ingredients import read_line
from food.lines.names import read_name
from food.text.normalise import normalise
from recipes.admin.foods import FoodAdmin
from recipes.dictionary.current import current_lexicon
from recipes.models import Food, Recipe
from recipes.models.dictionary import LONGEST_WORD, Role, validate_name
from recommender.index.catalogue import Catalogue
from recommender.index.current import public_catalogue
from recommender.index.reading import LONGEST_NAME
from recommender.models.unrecognised import Unrecognised

SHOWN = 100


class QueueEntry(NamedTuple):
    """This is an unknown name, with a recipe and a line of it in which the name stands."""

    name: str
    recipes: int
    example: Recipe
    line: str
    guess: lexicon.Food | None  # the known food inside the name


def queue_entries(catalogue: Catalogue) -> Iterator[QueueEntry]:
    """Yield the commonest unknown names, without those that the dictionary has learnt since the index was built."""
    names, known = catalogue.terms("unrecognised"), current_lexicon()
    commonest = dict(islice(names.frequencies.items(), SHOWN))
    example_ids = {name: int(catalogue.ids[names.rows(name)[0]]) for name in commonest}
    examples = Recipe.objects.only("title", "ingredients").in_bulk(example_ids.values())
    for name, count in commonest.items():
        if example := examples.get(example_ids[name]):
            unknown = (each for line in example.ingredients for each in read_line(line, known) if not each.recognised)
            if found := next((each for each in unknown if each.name[:LONGEST_NAME] == name), None):
                yield QueueEntry(found.name, count, example, found.text, found.foods[-1] if found.foods else None)


class OtherNameForm(forms.Form):
    """This form makes an unknown name another name of a known food."""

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

    def save(self) -> tuple[Food, str]:
        """Save the food, and return it with a sentence that says what was done."""
        self.cleaned_data["food"].save()
        return self.cleaned_data["food"], _("“%(name)s” is now a name of %(food)s.") % self.cleaned_data


class NotFoodForm(forms.Form):
    """This form marks an unknown name as a tool or a remark, so that its recipes are no longer withheld."""

    name = forms.CharField(max_length=LONGEST_WORD, validators=[validate_name])

    def clean_name(self) -> str:
        """Refuse a name with an allergen in it, since the longer entry would hide that food from every check."""
        name, known = self.cleaned_data["name"], current_lexicon()
        for food in read_name(normalise(name), known).foods:
            if known.food(name) or known.classes(food.key) or known.doubtful_classes(food.key):
                message = _("“%(name)s” mentions %(food)s, which some people avoid. Give it as another name of a food.")
                raise ValidationError(message, params={"name": name, "food": food.name})
        return name

    @transaction.atomic
    def save(self) -> tuple[Food, str]:
        """Give the name an entry of its own, and return that with a sentence that says what was done."""
        name = self.cleaned_data["name"]
        known = current_lexicon().food(name)  # such as a brand, which is unknown only where it stands alone
        food = Food.objects.select_for_update().filter(key=known.key).first() if known else None
        if food and normalise(food.name) != normalise(name):
            food.names, food.english = (
                [other for other in names if normalise(other) != normalise(name)]
                for names in (food.names, food.english)
            )
            food.save()
            food = None
        food = food or Food(name=name, role=Role.OTHER)
        food.assumed = True
        food.save()
        return food, _("“%(name)s” is now known to be no food.") % {"name": name}


@admin.register(Unrecognised)
class UnrecognisedAdmin(FoodAdmin):
    """This admin shows the queue in place of a list.

    Its form for a new food is the foods' own, and leads back to the queue.
    """

    kinds = []

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            self._settle(request, NotFoodForm if "not_food" in request.POST else OtherNameForm)
            return redirect(request.path)
        catalogue = public_catalogue()
        context = {
            **self.admin_site.each_context(request),
            "title": _("Unrecognised ingredients"),
            "opts": self.opts,
            "media": self.media,
            "queue": list(queue_entries(catalogue)),
            "withheld": int((catalogue.live & (catalogue.unrecognised_counts > 0)).sum()),
            "foods": [food.name for food in catalogue.lexicon.foods.values()],
        }
        return render(request, "admin/recommender/unrecognised/queue.html", context)

    def save_model(self, request: HttpRequest, obj: Food, form: forms.ModelForm, change: bool) -> None:
        obj.assumed |= obj.role == Role.OTHER  # only then does an entry that is no food release its recipes
        super().save_model(request, obj, form, change)

    def _settle(self, request: HttpRequest, form_class: type[OtherNameForm | NotFoodForm]) -> None:
        form = form_class(request.POST)
        if not form.is_valid():
            messages.error(request, " ".join(str(message) for errors in form.errors.values() for message in errors))
            return
        food, done = form.save()
        self.log_change(request, food, done)
        messages.success(request, done)
