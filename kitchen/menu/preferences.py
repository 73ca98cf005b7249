"""Gather what a household would like on its menu: its members' tastes, their favourites, and its pantry."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from django.db.models import Q

from accounts.models import Feedback, Member
from food.dishes.facts import ACQUIRED_TASTE
from kitchen.menu.features import features_of, flaws, unusualness
from kitchen.menu.foods import conventions
from kitchen.pantry import foods_at_home
from kitchen.planning.requests import Preferences
from recommender.engine.history import LIKED_FROM
from recommender.index.appeal import appeal
from recommender.index.catalogue import Catalogue
from recommender.index.groups import dish_groups
from recommender.personal.pipeline import Pipeline
from recommender.personal.profile import Profile

# These are on the scale of the planner's costs, and were set by reading the menus of benchmarks/menus.py.
CHANCE = 2.5  # Each dish gains up to this much, drawn evenly, so that no dish wins every week.
LIKING, STRONGEST_LIKING = 3.0, 8.0  # The first applies for each unit of score above the member's median.
AVERSION, STRONGEST_AVERSION = 8.0, 12.0  # One dish that is disliked spoils more than one that is liked gives.
APPEAL = 0.4
IN_PANTRY = 1.5
IN_COLLECTION = 22.0
# These give the cost of each degree of heat, from none to very hot.
HEAT_IF_MILD, HEAT_IF_UNSAID = np.array([0, 5, 10, 12]), np.array([0, 0, 0.7, 2.5])
RICH_IF_MILD = 5.0
RICH_FROM = 30  # grams of fat in a serving


class Tastes:
    """This class reads the preferences of some members of one household. Without members it only judges recipes."""

    def __init__(self, members: Sequence[Member], catalogue: Catalogue, recipe_ids: Collection[int] = ()) -> None:
        self.members, self.catalogue = members, catalogue
        self.pipelines = {member.pk: Pipeline.of(member, catalogue) for member in members}
        self.collection = np.isin(catalogue.ids, list(recipe_ids))

    def preferences(self, chance: np.random.Generator) -> Preferences:
        catalogue, asked_for = self.catalogue, self._asked_for
        is_acquired_taste = (catalogue.facts.fame == ACQUIRED_TASTE) | catalogue.facts.sure("trait:acquired-taste")
        welcome = catalogue.live & (asked_for | ~is_acquired_taste)
        for pipeline in self.pipelines.values():
            welcome &= ~pipeline.candidates.unwanted
        worth = APPEAL * appeal(catalogue) - flaws(catalogue) - unusualness(catalogue) * ~asked_for
        worth += IN_PANTRY * catalogue.terms("listed").any_of(self.pantry_foods) + IN_COLLECTION * self.collection
        worth += chance.uniform(0, CHANCE, catalogue.size)[dish_groups(catalogue)]
        at_home = np.isin(features_of(catalogue).foods, list(self._at_home))
        return Preferences(worth, welcome, self.favourite & ~self.collection, at_home, self.by_member)

    @cached_property
    def by_member(self) -> dict[int, np.ndarray]:
        """Return each member's taste for every row. Those who have told nothing are left out, unless all have."""
        if not self.catalogue.size:
            return {}
        known = {pk: pipeline for pk, pipeline in self.pipelines.items() if not pipeline.profile.is_empty}
        return {pk: _taste(pipeline) for pk, pipeline in (known or self.pipelines).items()}

    @cached_property
    def member_by_favourite(self) -> dict[int, int]:
        """Return for each row that is a favourite or was rated high the id of a member who said so."""
        liked = Feedback.objects.filter(Q(favourite=True) | Q(rating__gte=LIKED_FROM), member__in=self.members)
        members = dict(liked.values_list("recipe_id", "member_id"))
        rows = self.catalogue.rows_of(members).tolist()
        return {row: member for row, member in zip(rows, members.values(), strict=True) if row >= 0}

    @cached_property
    def favourite(self) -> np.ndarray:
        return np.isin(np.arange(self.catalogue.size), list(self.member_by_favourite))

    @cached_property
    def pantry_foods(self) -> list[str]:
        """Return the keys of the main foods that are at home, which are worth using up."""
        foods = self.catalogue.lexicon.foods
        return sorted(key for key in self._at_home & foods.keys() if foods[key].role == "main")

    @cached_property
    def is_northern(self) -> bool:
        """Return whether a member's answers say that the household often eats noodles and dumplings."""
        signs, groups, lexicon = conventions()["northern"], conventions()["foods"], self.catalogue.lexicon
        loved = {name for member in self.members for name in member.loved_foods}
        return bool(
            any(member.region in signs["regions"] for member in self.members)
            or {cuisine for member in self.members for cuisine in member.cuisines} & {*signs["cuisines"]}
            or loved & {*signs["loved_words"]}
            or {key for name in loved for key in lexicon.kinds(name)} & {*groups["noodles"], *groups["wrappers"]}
        )

    @cached_property
    def _at_home(self) -> set[str]:
        return foods_at_home(self.members[0].household, self.catalogue) if self.members else set()

    @cached_property
    def _asked_for(self) -> np.ndarray:
        """Return a mask of the rows that someone likes, collected, or named by their food or their foreign cuisine."""
        catalogue, asked_for = self.catalogue, self.favourite | self.collection
        foreign = set(conventions()["cuisines"]["foreign"])
        for member in self.members:
            asked_for |= catalogue.terms("cuisine").any_of(foreign.intersection(member.cuisines))
            for food in filter(None, map(catalogue.lexicon.food, member.loved_foods)):
                asked_for |= catalogue.terms("named").any_of([food.key]) & _is_unusual_food(catalogue, food.key)
        return asked_for


def _is_unusual_food(catalogue: Catalogue, key: str) -> bool:
    """Return whether most dishes of a food are unusual. Loving crab asks for those, but loving pork does not."""
    unusual = catalogue.facts.sure("trait:delicacy", "trait:offal", "trait:acquired-taste")
    of_food = catalogue.terms("named").any_of([key])
    return bool(2 * (unusual & of_food).sum() > of_food.sum())


def _taste(pipeline: Pipeline) -> np.ndarray:
    """Return a member's scores, which also rank the home page, on the planner's scale. Their median dish gets 0."""
    scores = pipeline.scorer.scores - np.median(pipeline.scorer.scores)
    dislike = _dislike(pipeline)
    liking = STRONGEST_LIKING * np.tanh(LIKING * scores / STRONGEST_LIKING)
    return liking - np.minimum(AVERSION * dislike, STRONGEST_AVERSION) - _too_strong(pipeline.profile)


def _dislike(pipeline: Pipeline) -> np.ndarray | float:
    """Return how far the member's own low ratings put each row below their median dish."""
    if not (pipeline.profile.preference_weights < 0).any():
        return 0
    share = pipeline.scorer.content_share
    return np.maximum(np.median(share) - share, 0)


def _too_strong(profile: Profile) -> np.ndarray | float:
    """Return the cost of each row's heat, and for a member who wants delicate food that of its fat too."""
    catalogue, words, facts = profile.catalogue, conventions()["heat"], profile.catalogue.facts
    flavours, cuisines = (set(profile.answers.get(name, ())) for name in ("flavours", "cuisines"))
    if flavours & {*words["hot_flavours"]}:
        return 0
    if flavours & {*words["mild_flavours"]}:
        heat = np.maximum(facts.heat, catalogue.terms("flavour").any_of(words["hot_flavours"]))
        rich = facts.sure("trait:deep-fried") | (facts.nutrient("fat") > RICH_FROM)
        return HEAT_IF_MILD[heat] + RICH_IF_MILD * rich
    likes_heat = cuisines & {*words["hot_cuisines"]} or (facts.heat[profile.liked_rows] > 1).any()
    return 0 if likes_heat else HEAT_IF_UNSAID[facts.heat]
