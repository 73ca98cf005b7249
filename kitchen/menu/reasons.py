"""Find the reason for each planned dish, and word it for a reader."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from accounts.models import Member
from browse.similar.reasons import citable_label
from food.dishes.calendar import season_of
from kitchen.menu.constraints import MealConstraints, rule_reason
from kitchen.menu.preferences import Tastes
from kitchen.models import MenuRule
from kitchen.planning.courses import MAIN_COURSES, Course
from kitchen.planning.requests import Reason
from recipes.dictionary.names import typed_food_name
from recipes.labels import fact_label, label_name
from recommender.index.catalogue import Catalogue
from recommender.index.kinds import has_firm_time, ready_within
from recommender.index.support import is_citable, is_made_of, is_supported

LEAST_TASTE = 1.0  # A dish that a member likes less than this is not said to follow their taste.
LEAST_COSINE = 0.6  # A liked dish that is less near than this is not named as similar.
KNOWN = 4  # From this fame a dish is called familiar.
QUICK_MINUTES = 30
WELL_MET = 0.7  # A dish that meets a need less well is not said to meet it.
MINOR_NEEDS = ("greens", "protein")
# A need is a reason only if the dish's recipe supports this fact. The keys are kinds of reason, or age groups.
SUPPORT = {
    "greens": "trait:green",
    "packed-lunch": "occasion:packed-lunch",
    "toddler": "suits:infants",
    "child": "suits:children",
    "elderly": "suits:elderly",
}
ABOUT_A_FACT = ("label", "goal", "occasion", "classic", "flavour")
ABOUT_A_FOOD = ("food", "pantry")

WORDINGS = {
    "collection": gettext_lazy("From your collection"),
    "own-dish": gettext_lazy("A main dish that %(about)s can eat"),
    "packed-lunch": gettext_lazy("Keeps well in a lunch box"),
    "favourite": gettext_lazy("One of your favourites"),
    "food": gettext_lazy("You love %(about)s"),
    "label": gettext_lazy("To your taste: %(about)s"),
    "similar": gettext_lazy("Like %(about)s, which you liked"),
    "pantry": gettext_lazy("Uses the %(about)s at home"),
    "goal": gettext_lazy("Estimated to suit the goal: %(about)s"),
    "season": gettext_lazy("Suits the time of year"),
    "occasion": gettext_lazy("Chosen for: %(about)s"),
    "greens": gettext_lazy("Something green for the table"),
    "protein": gettext_lazy("The meal's protein"),
    "quick": gettext_lazy("Ready in %(about)s minutes"),
    "within": gettext_lazy("Ready within %(about)s minutes"),
    "classic": gettext_lazy("A classic: %(about)s"),
    "with-rice": gettext_lazy("Good with rice"),
    "flavour": gettext_lazy("For a change of flavour: %(about)s"),
    "known": gettext_lazy("A familiar dish"),
    "variety": gettext_lazy("A change from the week's other dishes"),
}
AGE_GROUP_WORDINGS = {
    "toddler": gettext_lazy("Soft enough for the toddler, if lightly salted"),
    "child": gettext_lazy("Mild, and popular with children"),
    "elderly": gettext_lazy("Soft, and easy for an old person to chew"),
}


def reason_for(row: int, course: str, meal_rows: Sequence[int], meal: MealConstraints, tastes: Tastes) -> Reason:
    """Return the most telling reason for one row of a meal. Only stated and sure facts are given."""
    return next(_reasons(row, course, meal_rows, meal, tastes), Reason("variety"))


def reason_text(stored: Mapping[str, Any], reader: Member, members: Sequence[Member]) -> str:
    """Return a stored reason in words. Ratings are personal, so others only learn whose taste it follows."""
    if not stored:
        return ""
    reason = Reason(**stored)
    if reason.member and reason.member != reader.pk:
        name = next((str(member) for member in members if member.pk == reason.member), "")
        return name and gettext("To the taste of %(name)s") % {"name": name}
    if reason.kind == "rule":
        return rule_text(*reason.about.split())
    if reason.kind == "age-group":
        return str(AGE_GROUP_WORDINGS[reason.about])
    if reason.kind in ABOUT_A_FOOD:
        return WORDINGS[reason.kind] % {"about": typed_food_name(reason.about)}
    about = fact_label(reason.about) if reason.kind in ABOUT_A_FACT else reason.about
    return WORDINGS[reason.kind] % {"about": about}


def rule_text(days: str, kind: str, minutes: object = None) -> str:
    """Return a rule in words, such as "On Fridays: a fish dish"."""
    what = gettext("ready within %(minutes)s minutes") % {"minutes": minutes} if minutes else MenuRule.Kind(kind).label
    return gettext("%(days)s: %(what)s") % {"days": MenuRule.Days(days).label, "what": what}


def _reasons(
    row: int, course: str, meal_rows: Sequence[int], meal: MealConstraints, tastes: Tastes
) -> Iterator[Reason]:
    catalogue = meal.catalogue
    best_for = [need for need in meal.needs if max(meal_rows, key=need.met.__getitem__) == row]
    met = [need.reason for need in best_for if need.met[row] >= WELL_MET]
    met = [reason for reason in met if is_supported(catalogue, row, SUPPORT.get(reason.about or reason.kind, ""))]
    if course in meal.rules:
        yield rule_reason(meal.rules[course])
    yield from (reason for reason in met if reason.kind not in MINOR_NEEDS)
    if course in MAIN_COURSES and (rule := meal.rules.get(MenuRule.Kind.MEATLESS)):
        yield rule_reason(rule)
    if tastes.collection[row]:
        yield Reason("collection")
    yield from _taste_reasons(row, tastes)
    at_home = [food.name for food in catalogue.lead_foods(row) if food.key in tastes.pantry_foods]
    yield from (Reason("pantry", name) for name in at_home)
    yield from (Reason("goal", f"goal:{goal}") for goal in meal.goals if is_citable(catalogue, row, f"goal:{goal}"))
    if is_citable(catalogue, row, f"season:{season_of(meal.meal.date)}"):
        yield Reason("season")
    if course != Course.MEAT:
        yield from (reason for reason in met if reason.kind == "greens" or course == Course.PROTEIN)
    yield from _dish_reasons(catalogue, row)


def _dish_reasons(catalogue: Catalogue, row: int) -> Iterator[Reason]:
    """Yield the reasons that rest on the dish alone, best first."""
    is_known = catalogue.facts.fame[row] >= KNOWN
    if is_known and (cuisine := citable_label(catalogue, row, "cuisine")):
        yield Reason("classic", f"cuisine:{cuisine}")
    if ready_within(catalogue, QUICK_MINUTES)[row]:
        yield Reason("quick" if has_firm_time(catalogue, row) else "within", str(catalogue.facts.ample_minutes[row]))
    if is_citable(catalogue, row, "occasion:with-rice"):
        yield Reason("with-rice")
    if flavour := citable_label(catalogue, row, "flavour"):
        yield Reason("flavour", f"flavour:{flavour}")
    if is_known:
        yield Reason("known")


def _taste_reasons(row: int, tastes: Tastes) -> Iterator[Reason]:
    """Yield the reasons that come from the members' feedback and answers, first for whoever likes the dish most."""
    catalogue = tastes.catalogue
    if member := tastes.member_by_favourite.get(row):
        yield Reason("favourite", member=member)
    for member, taste in sorted(tastes.by_member.items(), key=lambda item: -item[1][row]):
        profile = tastes.pipelines[member].profile
        if taste[row] < LEAST_TASTE:
            return
        for name in profile.stated["food"]:
            if is_made_of(catalogue, row, name):
                yield Reason("food", name, member)
        for label in ("cuisine", "flavour"):
            value = catalogue.labels(row)[label]
            if label_name(value) in profile.stated[label] and is_citable(catalogue, row, f"{label}:{value}"):
                yield Reason("label", f"{label}:{value}", member)
        if len(liked := profile.liked_rows[profile.liked_rows != row]):
            cosines = catalogue.vectors(liked) @ catalogue.vectors([row])[0]
            if cosines.max() >= LEAST_COSINE:
                yield Reason("similar", catalogue.texts("title")[int(liked[cosines.argmax()])], member)
