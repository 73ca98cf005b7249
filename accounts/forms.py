"""These forms ask for a diner's taste and restrictions."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.fields import ChipsField, FoodsField
from accounts.models import Member
from common.fixtures import word_lists
from common.stale_forms import MergingForm
from food.contents import find_foods
from food.refusals.answers import MOST_UNKNOWN
from food.restrictions import is_known
from recipes.dictionary.current import current_lexicon
from recipes.labels import CUISINES, FLAVOURS, GOALS
from recipes.restrictions import CLASSES, DIETS, stored_names

OFTEN_LOVED = word_lists("suggestions")["often_loved"]
OFTEN_DISLIKED = word_lists("suggestions")["often_disliked"]
ABOUT_YOU = ("age_band", "gender", "region", "occupation")
LONGEST_ID = 15  # digits


def goal_field() -> forms.ChoiceField:
    """Return the field that asks for a diner's dietary goal."""
    return forms.ChoiceField(
        label=_("Eating toward a goal?"),
        choices=[("", _("No particular goal")), *GOALS.items()],
        required=False,
        help_text=_("Suggestions and menus lean that way. Nothing is hidden."),
    )


class RestrictionsForm(MergingForm):
    """This form asks what a diner cannot eat. A subclass may name any model that extends Diner.

    A new name that the dictionary lacks is an error at first, which says so. Sending the form again keeps it as text.
    """

    REFUSING_FIELDS = ("avoided_foods", "disliked_foods")
    merges_unsaved = True

    allergens = ChipsField(
        CLASSES,
        label=_("Allergies, and what you never eat"),
        help_text=_("Dishes that may hold these are hidden. Do still read the labels on packets."),
    )
    diet = forms.ChoiceField(label=_("diet"), choices=[("", _("I eat everything")), *DIETS.items()], required=False)
    avoided_foods = FoodsField(label=_("Other foods you cannot eat"))
    questioned = forms.Field(widget=forms.MultipleHiddenInput, required=False)  # unknown names that were pointed out

    class Meta:
        model = Member
        fields = ["allergens", "diet", "avoided_foods"]

    def clean(self) -> None:
        super().clean()
        for field in self.REFUSING_FIELDS:
            if field in self.cleaned_data:
                self._question_unknown_names(field)

    def _question_unknown_names(self, field: str) -> None:
        names, lexicon = self.cleaned_data[field], current_lexicon()
        unknown = [name for name in names if not is_known(name, lexicon)]
        added = [name for name in unknown if name not in stored_names(self.initial.get(field, []))]
        questioned = self["questioned"].data or []
        if added and len(unknown) > MOST_UNKNOWN:
            message = _("At most %(limit)d names that the food dictionary lacks can be avoided.")
            self.add_error(field, message % {"limit": MOST_UNKNOWN})
        elif new := [name for name in added if name not in questioned]:
            # The page shows a chip for each name as it was read, and offers the foods that stand in the unknown ones.
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data.setlist(field, names)
            self.data.setlist("questioned", questioned + new)
            self.fields[field].widget.choices += [(word, word) for word in find_foods(" ".join(new), lexicon).values()]
            message = _(
                "Not saved yet: the food dictionary lacks “%(names)s”. Try another name, or save again to hide only "
                "the recipes with these very words."
            )
            self.add_error(field, message % {"names": _(", ").join(new)})


class TasteForm(RestrictionsForm):
    flavours = ChipsField(FLAVOURS, label=_("Which flavours do you like?"))
    cuisines = ChipsField(CUISINES, label=_("Which cuisines?"))
    loved_foods = FoodsField(OFTEN_LOVED, label=_("Foods you love"))
    disliked_foods = FoodsField(OFTEN_DISLIKED, label=_("Foods you would rather not have"))
    goal = goal_field()
    picked = forms.Field(widget=forms.MultipleHiddenInput, required=False)  # The taste grid renders this field.

    class Meta:
        model = Member
        fields = [
            *("flavours", "cuisines", "loved_foods", "disliked_foods", "goal"),
            *RestrictionsForm.Meta.fields,
            *ABOUT_YOU,
        ]

    def __init__(self, *args: Any, instance: Member, **options: Any) -> None:
        picked = list(instance.feedback.filter(picked=True).values_list("recipe_id", flat=True))
        super().__init__(*args, instance=instance, initial={"picked": picked}, **options)

    def questions(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in ABOUT_YOU]

    def about_you(self) -> list[forms.BoundField]:
        return [self[name] for name in ABOUT_YOU]

    def picked_ids(self) -> list[int]:
        """Return the ids of the dishes that are ticked in the taste grid."""
        values = map(str, self["picked"].value() or ())
        return [int(value) for value in values if value.isdecimal() and len(value) <= LONGEST_ID]
