"""Explain to an editor why a recipe got each of its facts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from food.dishes.facts import ATTRIBUTES, STATED, SURE, Facts, RecipeText, fact_name
from food.dishes.infer import infer_facts
from food.dishes.learning import FOOD, TITLE
from food.lexicon import Cue as PlainCue
from recipes.labels import DIFFICULTIES, HEATS, duration_name, fact_label
from recipes.models import Cue, KnownDish, Recipe
from recommender.index.current import public_catalogue
from recommender.index.learned_cues import unpack_cues

PLACES = {
    **dict(Cue.Place.choices),
    "dish": _("The table of well-known dishes"),
    "minutes": _("The total time in minutes"),
    TITLE: _("Learned from the titles of this site's labelled recipes"),
    FOOD: _("Learned from the foods of this site's labelled recipes"),
}


@dataclass(frozen=True)
class Evidence:
    """This is one cue that spoke for or against a fact, with the address at which an editor can change it."""

    word: str
    place: str
    weight: float
    url: str


@dataclass(frozen=True)
class Explanation:
    """This is one fact of a recipe, with what it rests on."""

    attribute: str
    value: str
    confidence: float
    evidence: list[Evidence]

    @property
    def is_stated(self) -> bool:
        return self.confidence == STATED

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE


class RecipeChoiceForm(forms.Form):
    recipe = forms.CharField(label=_("A recipe's number or title"), max_length=300)

    def clean_recipe(self) -> Recipe:
        typed, recipes = self.cleaned_data["recipe"], Recipe.objects.public()
        by_number = recipes.filter(pk=typed).first() if typed.isdecimal() and len(typed) < 10 else None
        recipe = by_number or recipes.filter(title=typed).first() or recipes.filter(title__icontains=typed).first()
        if recipe is None:
            raise forms.ValidationError(_("No recipe has this number or title."))
        return recipe


def explain_facts(recipe: Recipe) -> dict[str, Any]:
    """Return the context that lists a recipe's facts, as the dictionaries now give them."""
    catalogue = public_catalogue()
    facts = infer_facts(RecipeText.of(recipe), catalogue.lexicon, learned=unpack_cues(catalogue.base.learned_cues))
    untimed = [cue for cues, _ in facts.votes for cue in cues if cue.attribute == "minutes"]
    return {
        "recipe": recipe,
        "figures": list(_figures(recipe, facts)),
        "times": [_evidence(cue, cue.weight) for cue in untimed],
        "explanations": list(_explanations(facts)),
    }


def _figures(recipe: Recipe, facts: Facts) -> Iterator[tuple[str, object]]:
    time = duration_name(facts.minutes, estimated=not recipe.minutes)
    yield gettext("Time"), time if facts.minutes_confidence >= SURE else f"{time} ({gettext('weak guess')})"
    yield gettext("Hands-on time"), duration_name(facts.hands_on_minutes, estimated=True)
    yield gettext("Difficulty"), DIFFICULTIES.get(facts.difficulty, "—")
    yield gettext("heat"), HEATS[facts.heat]
    yield gettext("well-known dish"), facts.known_dish.name if facts.known_dish else "—"
    yield gettext("fame"), dict(KnownDish.Fame.choices).get(facts.fame, "—")


def _explanations(facts: Facts) -> Iterator[Explanation]:
    """Yield each fact that has a confidence, and each that some cue spoke for but that others outweighed."""
    spoken_for = (fact_name(cue.attribute, cue.value) for cues, _ in facts.votes for cue in cues if cue.weight >= 1)
    confidences = dict.fromkeys(spoken_for, 0.0) | facts.confidence
    for attribute in ATTRIBUTES:
        names = [name for name in confidences if name.startswith(f"{attribute}:") and attribute != "minutes"]
        for name in sorted(names, key=lambda name: -confidences[name]):
            evidence = [_evidence(cue, weight) for cue, weight in facts.evidence(name)]
            yield Explanation(str(Cue.Attribute(attribute).label), fact_label(name), confidences[name], evidence)


def _evidence(cue: PlainCue, weight: float) -> Evidence:
    url = ""
    if cue.place == "dish":
        url = reverse("admin:recipes_knowndish_changelist", query={"q": cue.word})
    elif cue.place in Cue.Place.values:
        url = reverse("admin:recipes_cue_changelist", query={"word": cue.word, "attribute": cue.attribute})
    return Evidence(fact_label(cue.word) if cue.place == "facts" else cue.word, str(PLACES[cue.place]), weight, url)
