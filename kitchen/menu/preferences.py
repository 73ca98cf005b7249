"""Gather what a household would like on its menu: its members' tastes, their favourites, and its pantry."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from django.db.models import Q

from accounts.models import Feedback, Member
from kitchen.menu.features import features_of, flaws, showpieces, unusualness
from kitchen.menu.foods import conventions, led_by
from kitchen.menu.mismatches import asks_for_mild, eats_heat, mismatches, of_loved_foods, parts_of, too_strong
from kitchen.pantry import foods_at_home
from kitchen.planning.courses import Course
from kitchen.planning.requests import Preferences
from recommender.engine.history import LIKED_FROM
from recommender.index.appeal import appeal
from recommender.index.catalogue import Catalogue
from recommender.index.groups import dish_groups
from recommender.index.kinds import acquired_tastes
from recommender.personal.aversions import aversion_scores
from recommender.personal.pipeline import Pipeline
from recommender.personal.profile import Profile

# These are on the scale of the planner's costs, and were set by reading the menus of benchmarks/menus.py.
CHANCE = 2.5  # Each dish gains up to this much, drawn evenly, so that plans differ.
# Taste rises by TASTE for each unit of score above the member's median, and levels off at STRONGEST_TASTE.
TASTE, STRONGEST_TASTE = 3.0, 9.0
LOVED_FOOD = 2.5  # A dish that is named for a food that the member loves gains this much taste beyond its score.
AVERSION = 3.0  # This weighs aversions from low stars, since a disliked dish spoils more than a liked one gives.
GUESSED_TASTE = 0.3  # The scores of members of whom nothing is known are multiplied by this.
INDIFFERENCE = 2.0  # A taste below this may come from no more than a photo or a famous name.
APPEAL = 0.4  # This weighs a recipe's general appeal.
IN_PANTRY = 6.0  # This weighs how well a dish uses the pantry.
IN_COLLECTION = 130.0  # A dish of the collection that the week is planned from gains this much.


class Tastes:
    """This class reads the preferences of some members of one household. Without members it only judges recipes."""

    def __init__(self, members: Sequence[Member], catalogue: Catalogue, recipe_ids: Collection[int] = ()) -> None:
        self.members, self.catalogue = members, catalogue
        self.pipelines = {member.pk: Pipeline.of(member, catalogue) for member in members}
        self.collection = np.isin(catalogue.ids, list(recipe_ids))

    def preferences(self, chance: np.random.Generator) -> Preferences:
        catalogue, asked_for = self.catalogue, self._asked_for
        welcome, unasked = catalogue.live.copy(), acquired_tastes(catalogue) & ~self.collection
        for pipeline in self.pipelines.values():
            welcome &= ~pipeline.candidates.unwanted
            unasked &= pipeline.candidates.unasked
        worth = APPEAL * appeal(catalogue) - flaws(catalogue) - unusualness(catalogue) * ~asked_for
        worth -= self._too_strong
        worth += IN_PANTRY * self._uses_pantry + IN_COLLECTION * self.collection
        worth += chance.uniform(0, CHANCE, catalogue.size)[dish_groups(catalogue)]
        at_home = np.isin(features_of(catalogue).foods, list(self._at_home))
        return Preferences(worth, welcome & ~unasked, self.favourite & ~self.collection, at_home, self.by_member)

    @cached_property
    def by_member(self) -> dict[int, np.ndarray]:
        """Return each member's taste for every row. Those who have told nothing are left out, unless all have."""
        if not self.catalogue.size:
            return {}
        weight = 1 if self._known else GUESSED_TASTE
        return {pk: weight * (_liking(self.pipelines[pk]) - costs) for pk, costs in self._mismatches.items()}

    @cached_property
    def enthusiasm(self) -> np.ndarray:
        """Return how much each row is liked by whoever likes it most, or 0 if that is too little to tell."""
        return np.maximum(self._best_taste - INDIFFERENCE, 0)

    @cached_property
    def drawbacks(self) -> np.ndarray:
        """Return what each row loses by its flaws, by being unusual, and by going against the table's taste."""
        unusual = unusualness(self.catalogue) * ~self._asked_for
        # A high score does not make up for going against everyone's answers.
        against_all = np.min([*self._mismatches.values()], axis=0) * ~self.favourite if self._known else 0
        distaste = np.maximum(np.maximum(against_all, self._too_strong), -self._best_taste)
        return flaws(self.catalogue) + unusual + distaste

    @cached_property
    def wanted_now(self) -> np.ndarray:
        """Return a mask of the rows that wait for no turn: favourites and the collection."""
        return self.favourite | self.collection

    @cached_property
    def of_loved_meats(self) -> np.ndarray:
        """Return a mask of the meat dishes that are named for a food that a member loves."""
        return self._of_loved_foods & led_by(self.catalogue, *conventions()["foods"]["meat"])

    @cached_property
    def rows_by_pantry_food(self) -> list[np.ndarray]:
        """Return for each of `pantry_foods` the rows of the dinner dishes that are named for it."""
        for_dinner = features_of(self.catalogue).of_any_course(Course.MEAT, Course.SIDE)
        return [rows[for_dinner[rows]] for rows in self.catalogue.terms("named").rows_of_each(self.pantry_foods)]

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
        return sorted(
            key for key in self._at_home & foods.keys() if foods[key].role == "main" and not foods[key].assumed
        )

    @cached_property
    def is_northern(self) -> bool:
        """Return whether a member's answers say that the household often eats noodles and dumplings."""
        signs, groups, lexicon = conventions()["northern"], conventions()["foods"], self.catalogue.lexicon
        loved = {name for member in self.members for name in member.loved_foods}
        return bool(
            any("north" in parts_of(member) for member in self.members)
            or loved & {*signs["loved_words"]}
            or {key for name in loved for key in lexicon.kinds(name)} & {*groups["noodles"], *groups["wrappers"]}
        )

    @cached_property
    def _known(self) -> dict[int, Pipeline]:
        return {pk: pipeline for pk, pipeline in self.pipelines.items() if _has_taste(pipeline.profile)}

    @cached_property
    def _mismatches(self) -> dict[int, np.ndarray]:
        parts = {member.pk: parts_of(member) for member in self.members}
        return {pk: mismatches(each.profile, parts[pk]) for pk, each in (self._known or self.pipelines).items()}

    @cached_property
    def _of_loved_foods(self) -> np.ndarray:
        masks = [of_loved_foods(pipeline.profile) for pipeline in self.pipelines.values()]
        return np.any([np.zeros(self.catalogue.size, bool), *masks], axis=0)

    @cached_property
    def _too_strong(self) -> np.ndarray:
        """Return what each row loses if a member asks for mild food, and nobody asks for heat or for that dish."""
        profiles = [pipeline.profile for pipeline in self.pipelines.values()]
        if any(map(eats_heat, profiles)) or not any(map(asks_for_mild, profiles)):
            return np.zeros(self.catalogue.size)
        loved = self._of_loved_foods & (self.catalogue.facts.heat == 0)
        return too_strong(self.catalogue) * ~(self.wanted_now | loved)

    @cached_property
    def _best_taste(self) -> np.ndarray:
        return np.max([*self.by_member.values()] or [np.zeros(self.catalogue.size)], axis=0)

    @cached_property
    def _uses_pantry(self) -> np.ndarray:
        return self.catalogue.terms("named").any_of(self.pantry_foods)

    @cached_property
    def _at_home(self) -> set[str]:
        return foods_at_home(self.members[0].household, self.catalogue) if self.members else set()

    @cached_property
    def _asked_for(self) -> np.ndarray:
        """Return a mask of the rows that someone likes, collected, or named by their food or by their cuisine."""
        catalogue, asked_for = self.catalogue, self.favourite | self.collection
        foreign = set(conventions()["cuisines"]["foreign"])
        for member in self.members:
            asked_for |= catalogue.terms("cuisine").any_of(foreign.intersection(member.cuisines))
            asked_for |= catalogue.terms("cuisine").any_of(member.cuisines) & showpieces(catalogue)
            for food in filter(None, map(catalogue.lexicon.food, member.loved_foods)):
                asked_for |= catalogue.terms("named").any_of([food.key]) & _is_unusual_food(catalogue, food.key)
        return asked_for


def _is_unusual_food(catalogue: Catalogue, key: str) -> bool:
    """Return whether most dishes of a food are unusual. Loving crab asks for those, but loving pork does not."""
    unusual = catalogue.facts.sure("trait:delicacy", "trait:offal", "trait:acquired-taste")
    of_food = catalogue.terms("named").any_of([key])
    return bool(2 * (unusual & of_food).sum() > of_food.sum())


def _has_taste(profile: Profile) -> bool:
    return bool(len(profile.rows)) or any(profile.stated.values())


def _liking(pipeline: Pipeline) -> np.ndarray:
    """Return a member's scores, which also rank the home page, on the planner's scale. Their median dish gets 0."""
    profile, scores = pipeline.profile, pipeline.scorer.scores - np.median(pipeline.scorer.scores)
    taste = STRONGEST_TASTE * np.tanh(TASTE * scores / STRONGEST_TASTE)
    return taste + LOVED_FOOD * of_loved_foods(profile) + AVERSION * aversion_scores(profile)
