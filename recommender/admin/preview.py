"""Show how a text or a recipe is segmented, and why each word was kept or dropped."""

from typing import NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from food.segment import Verdict
from food.text.normalise import normalise
from recipes.dictionary.current import current_lexicon
from recipes.models import Recipe
from recommender.engine.signals import TEXT_ATTRIBUTES, meanings
from recommender.index.build import fields_of
from recommender.index.reading import segmenter_of
from recommender.models.attributes import DEFAULTS, Attribute

LONGEST_TEXT = 400  # The text travels in the address, where a Chinese character takes nine bytes.

WHY = {
    Verdict.FOOD: _("Kept: a food in the dictionary"),
    Verdict.SITE_WORD: _("Kept: one of the site's own words"),
    Verdict.WORD_CLASS: _("Kept: this attribute keeps its word class"),
    Verdict.LATIN: _("Kept: words in Latin letters have no class"),
    Verdict.STOP_WORD: _("Dropped: a stop word"),
    Verdict.OTHER_CLASS: _("Dropped: this attribute does not keep its word class"),
    Verdict.AMOUNT: _("Dropped: a number or a unit"),
    Verdict.PUNCTUATION: _("Dropped: punctuation"),
}


class Word(NamedTuple):
    word: str
    tag: str
    kept: bool
    why: StrOrPromise  # This is the reason at the word's first appearance.
    counts_as: str


class PreviewForm(forms.Form):
    text = forms.CharField(
        label=_("A text"), max_length=LONGEST_TEXT, required=False, widget=forms.Textarea({"rows": 4})
    )
    attribute = forms.ChoiceField(
        label=_("Read as"), choices=[(name, DEFAULTS[name].label) for name in TEXT_ATTRIBUTES], required=False
    )
    recipe = forms.ModelChoiceField(
        Recipe.objects.public(), label=_("Or a whole recipe, by its number"), required=False, widget=forms.NumberInput
    )

    def segmented(self) -> list[tuple[Attribute, list[Word]]]:
        if recipe := self.cleaned_data["recipe"]:
            (source,) = fields_of(Recipe.objects.filter(pk=recipe.pk))
            texts = {name: source.text(name) for name in TEXT_ATTRIBUTES}
        else:
            texts = {self.cleaned_data["attribute"] or "steps": self.cleaned_data["text"]}
        return [(row, _explain(texts[row.name], row)) for row in Attribute.objects.all() if texts.get(row.name)]


def _explain(text: str, attribute: Attribute) -> list[Word]:
    lexicon, words, seen = current_lexicon(), [], set()
    for word in segmenter_of(lexicon).explain(text, attribute.classes):
        terms = meanings(normalise(word.word), lexicon) if word.kept else {}
        weighted = (term if weight == 1 else f"{term} ({weight:g})" for term, weight in terms.items())
        why = "" if word.word in seen else WHY[word.verdict]
        words.append(Word(word.word, word.tag, word.kept, why, gettext(", ").join(weighted)))
        seen.add(word.word)
    return words
