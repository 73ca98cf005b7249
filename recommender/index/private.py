"""Add a household's private recipes to the public catalogue, as a segment that no other viewer's catalogue has.

Private recipes are in no generation, so they cannot show in its vocabulary or counts, nor in the models trained on it.
Saving one starts no rebuild, and costs each other household one small query on its next page.
"""

from functools import lru_cache
from typing import NamedTuple

from recipes.models import Recipe
from recipes.revisions import Revisions
from recommender.index.catalogue import Catalogue
from recommender.index.small_segments import Versions, small_part
from recommender.index.status import household_store

# Each process keeps this many of each. A part of 20 recipes takes about 0.2 MB. A joined catalogue takes a few MB of a
# large site, and is cheap to join again.
KEPT_LISTINGS, KEPT_PARTS, KEPT_CATALOGUES = 512, 64, 8


class _Listing(NamedTuple):
    versions: Versions
    originals: tuple[tuple[int, int], ...]  # Each pair is the id of a copy and of the recipe that it replaces.


def with_private_recipes(public: Catalogue, household_id: int, now: Revisions) -> Catalogue:
    """Return the public catalogue joined with a household's recipes, or unchanged if the household has none."""
    listing = _listing(household_id, now.epoch, now.private)
    if not listing.versions:
        return public
    part = _part(public.base_part, household_id, listing.versions, now.epoch, now.dictionary)
    return _joined(public, part, listing.originals)


def forget_parts() -> None:
    """Drop the cached parts and catalogues, which would keep a replaced generation in memory."""
    _part.cache_clear()
    _joined.cache_clear()


@lru_cache(KEPT_LISTINGS)
def _listing(household_id: int, epoch: str, revision: int) -> _Listing:
    """Return which recipes a household has. `epoch` and `revision` only key the cache."""
    recipes = Recipe.objects.filter(household_id=household_id).order_by("id")
    found = list(recipes.values_list("id", "revision", "original_id"))
    return _Listing(tuple(row[:2] for row in found), tuple((pk, original) for pk, _, original in found if original))


@lru_cache(KEPT_PARTS)
def _part(base_part: Catalogue, household_id: int, versions: Versions, epoch: str, dictionary: int) -> Catalogue:
    recipes = Recipe.objects.filter(household_id=household_id)
    return small_part(household_store(household_id), recipes, versions, base_part, (epoch, dictionary))


@lru_cache(KEPT_CATALOGUES)
def _joined(public: Catalogue, part: Catalogue, originals: tuple[tuple[int, int], ...]) -> Catalogue:
    return public.joined(part, originals=dict(originals))
