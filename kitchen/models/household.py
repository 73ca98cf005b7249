"""A household is the members who share a menu, a shopping list, a pantry, companions and private recipes."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models.member import Diner

MOST_PEOPLE = 30
MOST_BURNERS = 6
PEOPLE = [MinValueValidator(1), MaxValueValidator(MOST_PEOPLE)]
MINUTES = [MinValueValidator(10), MaxValueValidator(240)]


class Household(models.Model):
    """Every member belongs to one household.

    `people`, `soup` and `lunches` are the defaults for a week not yet planned.
    """

    people = models.PositiveSmallIntegerField(_("people at the table"), default=2, validators=PEOPLE)
    soup = models.BooleanField(_("with a soup"), default=False)
    lunches = models.BooleanField(_("lunches too"), default=False)
    equipment = models.JSONField(_("kitchen equipment"), default=list, blank=True)  # Empty means not answered.
    burners = models.PositiveSmallIntegerField(default=2)
    weekday_minutes = models.PositiveSmallIntegerField(
        _("minutes for a weekday meal"), null=True, blank=True, validators=MINUTES
    )
    cooks_for = models.JSONField(_("we cook for"), default=list, blank=True)  # These are keys of AGE_GROUPS.
    packed_lunches = models.PositiveSmallIntegerField(
        _("packed lunches"), default=0, validators=[MaxValueValidator(MOST_PEOPLE)]
    )
    dish_for_each = models.BooleanField(_("a dish for each"), default=False)
    allergens_for_all = models.BooleanField(_("keep allergens off the whole table"), default=True)
    pantry = models.JSONField(_("pantry"), default=list, blank=True)
    lacking = models.JSONField(_("basics not at home"), default=list, blank=True)
    aisle_order = models.JSONField(default=list, blank=True)
    shopping_token = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)

    def __str__(self) -> str:
        return f"Household {self.pk}"

    @property
    def household_id(self) -> int:
        """Return the household's own id, which lets it stand as the viewer of recipes as its members do."""
        return self.pk

    @property
    def age_groups(self) -> set[str]:
        """Return the age groups that the household usually cooks for, by its own answer and by its regular diners."""
        regulars = [*self.members.filter(regular=True), *self.companions.filter(regular=True)]
        return {*self.cooks_for, *(diner.age_group for diner in regulars)} - {""}

    def lock(self) -> None:
        """Reload the household and hold its row until the transaction ends, so that its changes take turns."""
        self.refresh_from_db(from_queryset=Household.objects.select_for_update())


class Companion(Diner):
    """A companion eats with a household and has no account."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="companions")
    name = models.CharField(pgettext_lazy("of a person", "name"), max_length=40)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
