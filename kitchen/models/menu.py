"""A menu is made of meals, and a meal of menu items."""

import datetime as dt
from fractions import Fraction
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Cooking, Member
from browse.estimates import servings_of
from kitchen.cooking.batch import BatchSize
from kitchen.models.household import MINUTES, PEOPLE, Companion, Household
from recipes.models import Recipe

SATURDAY = 5
USUAL_TIMES = {"lunch": dt.time(12), "dinner": dt.time(18, 30)}
# A feast has many dishes, so each person eats only this share of a serving of one.
FEAST_SHARE, FEAST_SHARE_BY_COURSE = 0.35, {"soup": 0.6, "staple": 0.6, "sweet": 0.6}


class Meal(models.Model):
    """A meal seats members and companions. `people` counts everyone, guests without a seat of their own too."""

    class Kind(models.TextChoices):
        LUNCH = "lunch", _("Lunch")
        DINNER = "dinner", _("Dinner")

    household = models.ForeignKey(Household, models.CASCADE, related_name="meals", db_index=False)
    date = models.DateField(_("date"))
    kind = models.CharField(_("meal"), max_length=10, choices=Kind, default=Kind.DINNER)
    people = models.PositiveSmallIntegerField(_("people at the table"), validators=PEOPLE)
    soup = models.BooleanField(_("with a soup"), default=False)
    time = models.TimeField(null=True, blank=True)  # This is the hour of eating; null is the usual one for its kind.
    occasion = models.CharField(max_length=20, blank=True)  # A feast has one of those in fixtures/feasts.toml.
    members = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="meals", blank=True)
    companions = models.ManyToManyField(Companion, related_name="meals", blank=True, verbose_name=_("who is eating"))

    class Meta:
        ordering = ["date", "-kind"]  # lunch first
        constraints = [models.UniqueConstraint(fields=["household", "date", "kind"], name="one_meal_a_sitting")]

    def __str__(self) -> str:
        return f"{self.date} {self.kind}"

    @cached_property
    def diners(self) -> list[Member | Companion]:
        """Return who is seated, members first. `meals_between` fills this in for many meals at once."""
        return [*self.members.order_by("pk"), *self.companions.all()]

    @property
    def seated_members(self) -> list[Member]:
        return [diner for diner in self.diners if isinstance(diner, Member)]

    @property
    def starts_at(self) -> dt.datetime:
        """Return the hour of eating, on the household's own clock and so without a time zone."""
        return dt.datetime.combine(self.date, self.time or USUAL_TIMES[self.kind])

    @property
    def leisurely(self) -> bool:
        """Return whether the meal falls on a weekend, when there is more time to cook."""
        return self.date.weekday() >= SATURDAY


class MenuItem(models.Model):
    """A menu item is one dish of a meal, or an empty place, for which `gap` says why unless its recipe was deleted."""

    meal = models.ForeignKey(Meal, models.CASCADE, related_name="dishes")
    recipe = models.ForeignKey(Recipe, models.SET_NULL, null=True, related_name="+")
    course = models.CharField(max_length=10, blank=True)  # This is blank for a drink, a sauce and the like.
    gap = models.CharField(max_length=10, blank=True)
    times = models.FloatField(null=True)  # This multiplies the recipe; null follows the number of people.
    locked = models.BooleanField(default=False)
    cooking = models.ForeignKey(Cooking, models.SET_NULL, null=True, related_name="+")
    reason = models.JSONField(default=dict)  # This says why the planner chose the dish; menu/reasons.py words it.
    # So many extra servings are cooked for tomorrow's lunch boxes.
    packed = models.PositiveSmallIntegerField(default=0)
    # These are the ids of recipes swapped away, which a swap does not bring back.
    passed_over = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.meal} · {self.recipe}"

    @property
    def batch(self) -> BatchSize:
        if self.recipe is None:
            return BatchSize(Fraction(1), self.meal.people)
        if self.times:
            return BatchSize.multiple(self.times, self.recipe)
        return BatchSize.serving(self.usual_servings, self.recipe)

    @property
    def usual_servings(self) -> int:
        """Return the servings that the dish has unless it was given a size of its own."""
        if self.meal.occasion and self.recipe:  # Whole multiples keep a fish or a chicken whole.
            written_for, share = servings_of(self.recipe), FEAST_SHARE_BY_COURSE.get(self.course, FEAST_SHARE)
            return written_for * max(round(share * self.meal.people / written_for), 1)
        return self.meal.people + self.packed

    @property
    def settled(self) -> bool:
        """Return whether planning the meal again leaves this dish alone."""
        return self.recipe_id is not None and (self.locked or self.cooking_id is not None)


class MenuRule(models.Model):
    """A rule says what a household's dinners are like on certain days, such as fish on Fridays."""

    class Days(models.TextChoices):
        MONDAY = "0", _("On Mondays")
        TUESDAY = "1", _("On Tuesdays")
        WEDNESDAY = "2", _("On Wednesdays")
        THURSDAY = "3", _("On Thursdays")
        FRIDAY = "4", _("On Fridays")
        SATURDAY = "5", _("On Saturdays")
        SUNDAY = "6", _("On Sundays")
        WEEKDAYS = "weekdays", _("From Monday to Friday")
        WEEKEND = "weekend", _("At the weekend")
        LUNAR = "lunar", _("On the lunar 1st and 15th")
        DAILY = "daily", _("Every day")

    class Kind(models.TextChoices):
        FISH = "fish", _("a fish dish")
        MEATLESS = "meatless", _("no meat or fish")
        MINUTES = "minutes", _("ready within some minutes")
        MILD = "mild", _("nothing hot")
        SOUP = "soup", _("a soup")
        NOODLES = "noodles", _("a noodle night")
        DUMPLINGS = "dumplings", _("a dumpling night")
        HOT_POT = "hot-pot", _("a hot-pot night")
        RICE = "rice", _("dishes that go with rice")

    household = models.ForeignKey(Household, models.CASCADE, related_name="menu_rules", db_index=False)
    days = models.CharField(_("on which days"), max_length=10, choices=Days)
    kind = models.CharField(_("what we eat"), max_length=10, choices=Kind)
    minutes = models.PositiveSmallIntegerField(_("minutes"), null=True, blank=True, validators=MINUTES)

    class Meta:
        ordering = ["days", "pk"]
        constraints = [models.UniqueConstraint(fields=["household", "days", "kind"], name="one_rule_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.days} {self.kind}"


class MenuChange(models.Model):
    """A change to the menu can be undone with this record of its meals, as long as they still stand as it left them."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="menu_changes")
    before = models.JSONField()  # The day and kind of each changed meal map to its meal and dishes, serialised.
    after = models.JSONField()

    def __str__(self) -> str:
        return f"Change to {', '.join(self.before)}"
