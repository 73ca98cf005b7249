"""These forms ask for a diner's taste and restrictions."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.fields import ChipsField, FoodsField
from accounts.models import Member
from recipes.labels import CUISINES, FLAVOURS
from recipes.restrictions import CLASSES, DIETS

OFTEN_LOVED = ["猪肉", "牛肉", "羊肉", "鸡肉", "鱼", "虾", "鸡蛋", "豆腐", "土豆", "西红柿", "茄子", "蘑菇"]
OFTEN_DISLIKED = ["香菜", "芹菜", "苦瓜", "韭菜", "胡萝卜", "青椒", "洋葱", "茄子", "羊肉", "内脏", "皮蛋"]


class RestrictionsForm(forms.ModelForm):
    """What a diner cannot eat. A subclass may name any model that extends Diner."""

    allergens = ChipsField(
        CLASSES,
        label=_("Allergies, and what you never eat"),
        help_text=_("Dishes that may hold these are hidden. Do still read the labels on packets."),
    )
    diet = forms.ChoiceField(label=_("diet"), choices=[("", _("I eat everything")), *DIETS.items()], required=False)
    avoided_foods = FoodsField(label=_("Other foods you cannot eat"))

    class Meta:
        model = Member
        fields = ["allergens", "diet", "avoided_foods"]


class TasteForm(RestrictionsForm):
    flavours = ChipsField(FLAVOURS, label=_("Which flavours do you like?"))
    cuisines = ChipsField(CUISINES, label=_("Which cuisines?"))
    loved_foods = FoodsField(OFTEN_LOVED, label=_("Foods you love"))
    disliked_foods = FoodsField(OFTEN_DISLIKED, label=_("Foods you would rather not have"))

    class Meta:
        model = Member
        fields = [
            *("flavours", "cuisines", "loved_foods", "disliked_foods"),
            *RestrictionsForm.Meta.fields,
            *("age_band", "gender", "region", "occupation"),
        ]

    def questions(self) -> list[forms.BoundField]:
        return list(self)[:-4]

    def about_you(self) -> list[forms.BoundField]:
        return list(self)[-4:]
