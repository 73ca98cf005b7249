"""Say what a dish loses with a member because it goes against their answers: in heat, in richness or in its region.

The home page can afford a surprise, since it is only looked at. A menu is cooked, so it keeps closer to the answers.
"""

from collections.abc import Collection

import numpy as np

from accounts.models import Member
from common.fixtures import word_lists
from food.dishes.facts import HOME_COOKING
from kitchen.menu.features import features_of
from kitchen.menu.foods import conventions, led_by
from kitchen.planning.courses import MAIN_COURSES, Course
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment
from recommender.personal.profile import Profile

# These are on the scale of a member's taste, and were set by reading the menus of benchmarks/menus.py.
HEAT_IF_UNSAID = np.array([0, 0, 0.7, 2.5])  # This is the cost of each degree of heat, from none to very hot.
HEAT_IF_OTHERWISE = np.array([0, 1, 5, 7])  # So is this, if the member named only flavours and cuisines without heat.
STRONG_IF_MILD = 8.0  # A hot or rich dish loses this much with a member who prefers mild food.
RICH_FROM = 36  # grams of fat in a serving
MILD_IF_HOT, BLAND_IF_HOT = 5.0, 9.0  # A meat dish without heat loses the first, or the second if it is bland or sweet.
SEAFOOD_IF_INLAND = 3.0  # Seafood loses this much with a member from inland.
FAR_SPECIALITY, FAR_EVERYDAY = 6.5, 1.5  # A dish from another part of China loses one of these.
FOREIGN = 5.0  # So much more is lost by a dish from abroad, unless the member named its cuisine.
KNOWN_EVERYWHERE = 5  # An everyday dish of this fame, such as 宫保鸡丁, is at home in every region.


def parts_of(member: Member) -> list[str]:
    """Return the parts of China whose food a member is used to, by their home region and their cuisines."""
    return [
        name
        for name, part in conventions()["parts"].items()
        if member.region in part["regions"] or not {*member.cuisines}.isdisjoint(part["cuisines"])
    ]


def mismatches(profile: Profile, parts: Collection[str]) -> np.ndarray:
    """Return what each row loses with a member who is used to the food of some parts of China."""
    cuisines = set(profile.answers.get("cuisines", ()))
    costs = _wrong_strength(profile)
    if parts:
        costs = costs + np.min([_far_from(profile.catalogue, part) for part in parts], axis=0)
        foreign = {*conventions()["cuisines"]["foreign"]} - cuisines
        costs += FOREIGN * profile.catalogue.terms("cuisine").any_of(foreign)
    if cuisines and cuisines <= {*conventions()["cuisines"]["inland"]}:
        costs = costs + SEAFOOD_IF_INLAND * led_by(profile.catalogue, *conventions()["foods"]["seafood"])
    return costs


def _wrong_strength(profile: Profile) -> np.ndarray:
    """Return the cost of each row's heat and fat, or of its mildness if the member named only hot flavours."""
    catalogue, words, facts = profile.catalogue, word_lists("suggestions"), profile.catalogue.facts
    hot, flavours = {*words["hot_answers"]}, {*profile.answers.get("flavours", ())}
    answers = flavours.union(profile.answers.get("cuisines", ()))
    if flavours and answers <= hot:
        return _too_mild(catalogue)
    if answers & hot or (facts.heat[profile.liked_rows] > 1).any():
        return np.zeros(catalogue.size)
    if not answers:
        return HEAT_IF_UNSAID[facts.heat]
    if answers.isdisjoint(words["mild_answers"]):
        return HEAT_IF_OTHERWISE[facts.heat] * ~catalogue.terms("cuisine").any_of(answers - {HOME_COOKING})
    is_rich = facts.sure("trait:deep-fried") | (facts.nutrient("fat") > RICH_FROM)
    return STRONG_IF_MILD * (is_rich | (facts.heat > 0) | catalogue.terms("flavour").any_of(hot))


@per_segment
def _too_mild(catalogue: Catalogue) -> np.ndarray:
    facts = catalogue.facts
    not_hot = ~catalogue.terms("flavour").any_of(word_lists("suggestions")["hot_answers"])
    bland = facts.sure(*conventions()["bland"]["facts"]) & not_hot & (facts.heat <= 1)
    return features_of(catalogue).courses[Course.MEAT] * np.where(bland, BLAND_IF_HOT, MILD_IF_HOT * (facts.heat == 0))


@per_segment
def _far_from(catalogue: Catalogue, part: str) -> np.ndarray:
    """Return what each main dish, soup and staple loses in one part of China for belonging to another."""
    facts, features, parts = catalogue.facts, features_of(catalogue), conventions()["parts"]
    others = {cuisine for each in parts.values() for cuisine in each["cuisines"]} - {*parts[part]["cuisines"]}
    far = catalogue.terms("cuisine").any_of(others) & features.of_any_course(*MAIN_COURSES, Course.SOUP, Course.STAPLE)
    everyday, famous = facts.sure("occasion:weekday"), facts.fame >= KNOWN_EVERYWHERE
    is_speciality = np.where(features.courses[Course.STAPLE], ~(everyday & famous), ~everyday)
    return far * np.where(is_speciality, FAR_SPECIALITY, FAR_EVERYDAY * ~famous)
