"""Select the recipes that may be suggested to one person. This is the first stage of the pipeline."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from food.families import is_too_general
from food.restrictions import Restrictions
from recommender.engine.history import Mask
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_generation, per_segment
from recommender.index.groups import families, family_numbers, numbered_foods, same_dishes
from recommender.index.kinds import acquired_tastes, dinner_dishes, in_group
from recommender.index.main_foods import featuring, named_for_family
from recommender.personal.profile import Profile

JUST_COOKED_DAYS = 14


@dataclass(frozen=True, eq=False)
class Candidates:
    """Each property but `hidden` is a mask over the rows of the profile's catalogue."""

    profile: Profile
    restrictions: Restrictions

    @cached_property
    def edible(self) -> Mask:
        """Return the rows that meet the restrictions and hold no disliked food."""
        catalogue = self.profile.catalogue
        return catalogue.allowed(self.restrictions) & catalogue.allowed(self.profile.dislikes)

    @property
    def hidden(self) -> int:
        """Return how many recipes the restrictions withhold."""
        catalogue = self.profile.catalogue
        return int(np.count_nonzero(catalogue.live) - np.count_nonzero(catalogue.allowed(self.restrictions)))

    @cached_property
    def untried(self) -> Mask:
        """Return the rows of dishes that the person has tried in no version."""
        return ~same_dishes(self.profile.catalogue, self.profile.rows)

    @cached_property
    def unwanted(self) -> Mask:
        """Return all versions of the dishes that were refused, rated low or just cooked."""
        profile = self.profile
        just_cooked = profile.interactions.last_cooked > profile.today - JUST_COOKED_DAYS
        return same_dishes(profile.catalogue, profile.rows[(profile.preference_weights < 0) | just_cooked])

    @cached_property
    def unasked(self) -> Mask:
        """Return the acquired tastes, unless the person has liked the dish, or likes its very main food."""
        profile, catalogue = self.profile, self.profile.catalogue
        unasked = acquired_tastes(catalogue)
        liked = profile.liked_rows[unasked[profile.liked_rows]]
        loved = filter(None, map(catalogue.lexicon.food, profile.answers.get("loved_foods", ())))
        asked = [*(food for row in liked.tolist() for food in catalogue.lead_foods(row)[:1]), *loved]
        for food in asked:
            if food.distinct:  # Loving 牛肉 is not asking for 牛鞭.
                unasked &= ~featuring(catalogue, food.key)
        return unasked & ~same_dishes(catalogue, liked) if len(liked) else unasked

    @cached_property
    def offerable(self) -> Mask:
        """Return the edible rows that the person's kitchen can make, without the acquired tastes not asked for."""
        offerable, equipment = self.edible & ~self.unasked, self.profile.circumstances.equipment
        return offerable & _cookable(self.profile.catalogue, equipment) if equipment else offerable

    @cached_property
    def novel(self) -> Mask:
        """Return the rows that may be suggested as not yet tried."""
        not_dishes = in_group(self.profile.catalogue, "not_dishes")
        return self.offerable & self.untried & ~never_liked(self.profile, not_dishes)

    @property
    def dinners(self) -> Mask:
        """Return the rows, tried or not, that may be suggested for today's dinner."""
        return self.offerable & ~self.unwanted & dinner_dishes(self.profile.catalogue)

    @property
    def of_new_foods(self) -> Mask:
        """Return the rows named for a main food of a family that no tried recipe lists or mentions."""
        catalogue = self.profile.catalogue
        familiar = _never_new(catalogue).copy()
        familiar[_families_held(catalogue)[self.profile.rows].indices] = True
        return ~familiar.take(families(catalogue)) & named_for_family(catalogue)

    def without(self, mask: Mask, rows: Sequence[int]) -> Mask:
        """Return the mask without any version of the given rows' dishes."""
        return mask & ~same_dishes(self.profile.catalogue, np.array(rows, int))


def never_liked(profile: Profile, kind: Mask) -> Mask:
    """Return the mask of a kind of dish, or a mask of no rows if the person has liked one of that kind."""
    return kind & ~kind[profile.liked_rows].any()


@per_segment
def _cookable(catalogue: Catalogue, equipment: frozenset[str]) -> Mask:
    return catalogue.facts.cookable_with(equipment)


@per_segment
def _families_held(catalogue: Catalogue) -> csr_array:
    """Return a matrix of rows by families, with an entry for each food that a row lists or mentions."""
    numbers, shape = family_numbers(catalogue), (catalogue.size, len(numbered_foods(catalogue)) + 1)
    held = []
    for name in ("listed", "mentioned"):
        foods = catalogue.terms(name).counts()
        columns = np.array([numbers.get(key, shape[1] - 1) for key in foods.vocabulary.tolist()], np.int32)
        held.append(csr_array((foods.matrix.data, columns[foods.matrix.indices], foods.matrix.indptr), shape=shape))
    return (held[0] + held[1]).astype(bool)


@per_generation
def _never_new(catalogue: Catalogue) -> Mask:
    """Return a mask of the families that nobody would call a new food. The last entry stands for NO_FAMILY."""
    return np.array([*(food.role != "main" or is_too_general(food.key) for food in numbered_foods(catalogue)), True])
