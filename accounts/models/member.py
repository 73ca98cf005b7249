"""This table holds who a member is, what they like, and what they cannot eat."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from food.restrictions import Restrictions
from recipes.labels import GOALS
from recipes.restrictions import DIETS, answered_restrictions, restriction_names, stored_names

AGE_BANDS = {
    "under-18": _("Under 18"),
    "18-24": "18–24",
    "25-34": "25–34",
    "35-44": "35–44",
    "45-59": "45–59",
    "60-plus": _("60 or over"),
}
AGE_GROUPS = {"toddler": _("A toddler"), "child": _("A child"), "elderly": _("An old person")}
GENDERS = {"female": _("Female"), "male": _("Male"), "other": _("Another gender")}
REGIONS = {
    "north": _("North China"),
    "north-east": _("North-east China"),
    "east": _("East China"),
    "central": _("Central China"),
    "south": _("South China"),
    "south-west": _("South-west China"),
    "north-west": _("North-west China"),
    "hk-macao-taiwan": _("Hong Kong, Macao or Taiwan"),
    "elsewhere": _("Elsewhere"),
}
OCCUPATIONS = {
    "student": _("Student"),
    "office": _("Office work"),
    "physical": _("Physical work"),
    "self-employed": _("Self-employed"),
    "home": _("Running a home"),
    "retired": _("Retired"),
}


class Diner(models.Model):
    """A diner is anyone who sits at the table. Their foods are lists of names as they were typed."""

    allergens = models.JSONField(_("allergens"), default=list, blank=True)
    diet = models.CharField(_("diet"), max_length=20, choices=DIETS, blank=True)
    avoided_foods = models.JSONField(_("foods to avoid"), default=list, blank=True)
    disliked_foods = models.JSONField(_("disliked foods"), default=list, blank=True)
    goal = models.CharField(_("goal"), max_length=20, choices=GOALS, blank=True)
    age_group = models.CharField(_("needs a dish for"), max_length=20, choices=AGE_GROUPS, blank=True)
    regular = models.BooleanField(_("usually eats with us"), default=True)

    class Meta:
        abstract = True

    @property
    def restrictions(self) -> Restrictions:
        """Return what no list may offer to this diner."""
        return answered_restrictions(self.allergens, self.diet, self.avoided_foods)

    @property
    def restriction_names(self) -> list[str]:
        return restriction_names(self.restrictions)

    @property
    def dislikes(self) -> Restrictions:
        """Return what the site does not suggest to this diner, though it can still be looked up."""
        return Restrictions.disliking(stored_names(self.disliked_foods))

    def adopt_restrictions(self, other: "Diner") -> None:
        """Add what another diner cannot eat or dislikes to this one's answers, without saving."""
        self.diet = self.diet or other.diet
        second_diet = [other.diet] if other.diet not in ("", self.diet) else []  # Avoided foods may name a diet.
        self.allergens = list(dict.fromkeys(self.allergens + other.allergens))
        self.avoided_foods = list(dict.fromkeys(self.avoided_foods + other.avoided_foods + second_diet))
        self.disliked_foods = list(dict.fromkeys(self.disliked_foods + other.disliked_foods))


class Member(AbstractUser, Diner):
    household = models.ForeignKey("kitchen.Household", models.PROTECT, related_name="members", editable=False)
    flavours = models.JSONField(_("flavours"), default=list, blank=True)
    cuisines = models.JSONField(_("cuisines"), default=list, blank=True)
    loved_foods = models.JSONField(_("loved foods"), default=list, blank=True)

    age_band = models.CharField(_("age"), max_length=20, choices=AGE_BANDS, blank=True)
    gender = models.CharField(_("gender"), max_length=20, choices=GENDERS, blank=True)
    region = models.CharField(_("home region"), max_length=20, choices=REGIONS, blank=True)
    occupation = models.CharField(_("occupation"), max_length=20, choices=OCCUPATIONS, blank=True)

    imported_as = models.CharField(
        _("name in an imported history"), max_length=255, unique=True, null=True, blank=True, editable=False
    )

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")

    def __str__(self) -> str:
        return self.username

    @transaction.atomic
    def save(self, **options: Any) -> None:
        with_households([self])
        super().save(**options)


def with_households(members: Iterable[Member]) -> list[Member]:
    """Return the members, after giving a new household to each who has none. Call this before `bulk_create`."""
    model: Any = Member._meta.get_field("household").related_model
    members = list(members)
    alone = [member for member in members if member.household_id is None]
    for member, household in zip(alone, model.objects.bulk_create([model() for _member in alone]), strict=True):
        member.household = household
    return members
