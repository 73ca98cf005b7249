"""Work out penalties on a member's taste for dishes that go against their answers: in heat, richness or region.

The home page can afford a surprise, since it is only looked at. A menu is cooked, so it keeps closer to the answers.
"""

from collections.abc import Collection, Iterable

import numpy as np

from accounts.models import Member
from common.fixtures import word_lists
from food.dishes.facts import HOME_COOKING
from kitchen.menu.features import features_of
from kitchen.menu.foods import conventions, described_as, holding_any, led_by
from kitchen.planning.courses import MAIN_COURSES, Course
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment
from recommender.personal.profile import Profile

# These are on the scale of a member's taste, and were set by reading the menus of benchmarks/menus.py.
HEAT_IF_UNSAID = np.array([0, 0, 0.7, 2.5])  # This penalises each degree of heat, for a member without answers.
HEAT_IF_NOT_CHOSEN = np.array([0, 2, 7, 9])  # This does so for a member whose answers name nothing hot.
STRONG_IF_MILD = 11.0  # A hot or rich dish loses this much with a member who prefers mild food.
MOSTLY_HOT = 0.6  # From this share of hot answers, a member finds meat without heat dull.
MILD_IF_HOT, BLAND_IF_HOT = 5.0, 9.0  # A meat dish without heat loses the first, or the second if it is bland or sweet.
SEAFOOD_IF_INLAND = 3.0  # Seafood loses this much with a member from inland.
FAR_SPECIALITY, FAR_EVERYDAY = 8.5, 1.5  # A dish from another part of China loses one of these.
STRANGE_FOOD = 9.0  # A dish loses this much for a food that is seldom cooked in the member's part of China.
FOREIGN = 5.0  # A dish from abroad loses this much, unless the member named its cuisine.
WIDELY_KNOWN = 4  # A side dish of less fame, such as 老奶洋芋, is a speciality of its region.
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
        far = np.min([_far_from(profile.catalogue, part) for part in parts], axis=0)
        costs = costs + far * ~of_loved_foods(profile)
        foreign = {*conventions()["cuisines"]["foreign"]} - cuisines
        costs += FOREIGN * profile.catalogue.terms("cuisine").any_of(foreign)
    if cuisines and cuisines <= {*conventions()["cuisines"]["inland"]}:
        costs = costs + SEAFOOD_IF_INLAND * led_by(profile.catalogue, *conventions()["foods"]["seafood"])
    return costs


def of_loved_foods(profile: Profile) -> np.ndarray:
    """Return a mask of the rows that are named for a food that the member loves."""
    return named_for(profile.catalogue, profile.stated["food"])


def named_for(catalogue: Catalogue, foods: Iterable[str]) -> np.ndarray:
    """Return a mask of the rows whose title names one of these foods, or a kind of one."""
    return catalogue.terms("named").any_of(key for name in foods for key in catalogue.lexicon.kinds(name))


def names_heat(answers: Iterable[str]) -> bool:
    """Return whether any of these flavours and cuisines is a hot one."""
    return not {*word_lists("suggestions")["hot_answers"]}.isdisjoint(answers)


def hot_share(profile: Profile) -> float:
    """Return the share of hot ones among the flavours and cuisines that a member named."""
    answers = _answers(profile) - {HOME_COOKING}
    return sum(names_heat([answer]) for answer in answers) / max(len(answers), 1)


def eats_heat(profile: Profile) -> bool:
    """Return whether a member named a hot flavour or cuisine, or likes a hot dish."""
    return names_heat(_answers(profile)) or bool((profile.catalogue.facts.heat[profile.liked_rows] > 1).any())


def asks_for_mild(profile: Profile) -> bool:
    return not _answers(profile).isdisjoint(word_lists("suggestions")["mild_answers"]) and not eats_heat(profile)


@per_segment
def is_hot(catalogue: Catalogue) -> np.ndarray:
    """Return a mask of the rows whose flavour is a hot one."""
    return catalogue.terms("flavour").any_of(word_lists("suggestions")["hot_answers"])


@per_segment
def too_strong(catalogue: Catalogue) -> np.ndarray:
    """Return what each row loses with someone who asks for mild food."""
    return STRONG_IF_MILD * (described_as(catalogue, "strong") | (catalogue.facts.heat > 0) | is_hot(catalogue))


def _answers(profile: Profile) -> set[str]:
    return {*profile.answers.get("flavours", ()), *profile.answers.get("cuisines", ())}


def _wrong_strength(profile: Profile) -> np.ndarray:
    """Return the cost of each row's heat and fat, or of its mildness if the member named mostly hot flavours."""
    catalogue, answers = profile.catalogue, _answers(profile)
    if profile.answers.get("flavours") and hot_share(profile) >= MOSTLY_HOT:
        return _too_mild(catalogue)
    if eats_heat(profile):
        return np.zeros(catalogue.size)
    if not answers:
        return HEAT_IF_UNSAID[catalogue.facts.heat]
    if asks_for_mild(profile):
        return too_strong(catalogue)
    return HEAT_IF_NOT_CHOSEN[catalogue.facts.heat] * ~catalogue.terms("cuisine").any_of(answers - {HOME_COOKING})


@per_segment
def _too_mild(catalogue: Catalogue) -> np.ndarray:
    facts = catalogue.facts
    bland = facts.sure(*conventions()["bland"]["facts"]) & ~is_hot(catalogue) & (facts.heat <= 1)
    return features_of(catalogue).courses[Course.MEAT] * np.where(bland, BLAND_IF_HOT, MILD_IF_HOT * (facts.heat == 0))


@per_segment
def _far_from(catalogue: Catalogue, part: str) -> np.ndarray:
    """Return what each row loses in one part of China for belonging to another."""
    facts, features, parts = catalogue.facts, features_of(catalogue), conventions()["parts"]
    others = {cuisine for each in parts.values() for cuisine in each["cuisines"]} - {*parts[part]["cuisines"]}
    is_local_side = (facts.fame < WIDELY_KNOWN) & ~facts.sure("trait:green", "flavour:清淡")
    is_side = ~features.of_any_course(*MAIN_COURSES, Course.SOUP, Course.STAPLE)
    far = catalogue.terms("cuisine").any_of(others) & (~is_side | is_local_side)
    everyday, famous = facts.sure("occasion:weekday"), facts.fame >= KNOWN_EVERYWHERE
    is_speciality = np.where(features.courses[Course.STAPLE], ~(everyday & famous), ~everyday)
    costs = far * np.where(is_speciality | is_side, FAR_SPECIALITY, FAR_EVERYDAY * ~famous)
    is_own = catalogue.terms("cuisine").any_of(parts[part]["cuisines"])
    return np.maximum(costs, STRANGE_FOOD * (holding_any(catalogue, conventions()["strange_foods"][part]) & ~is_own))
