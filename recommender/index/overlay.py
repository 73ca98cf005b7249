"""Find the public recipes that were saved or deleted since the base index was built. They form the overlay."""

from typing import NamedTuple, Self

from django.db.models import Count

from recipes.models import Recipe, Removal
from recipes.revisions import Revisions
from recommender.index.catalogue import Catalogue
from recommender.index.segments import BaseIndex
from recommender.index.small_segments import Versions, small_part
from recommender.index.status import overlay_store

MOST_READ = 200  # With more recipes waiting, as in an import, they are left to the rebuild.
MOST_READ_IN_BULK = 20  # During an import, this many recipes that were saved singly still join the overlay.


class Changes(NamedTuple):
    """These are the differences between the base index and the database.

    If `complete`, the overlay covers all of them.
    """

    to_read: Versions = ()
    removed: tuple[int, ...] = ()
    unread: tuple[int, ...] = ()
    complete: bool = True

    @classmethod
    def since(cls, revision: int, base: BaseIndex) -> Self:
        removed = tuple(Removal.objects.filter(revision__gt=revision).values_list("recipe_id", flat=True))
        saved = Recipe.objects.public().filter(revision__gt=revision).order_by("-revision")
        to_read = tuple(saved.values_list("id", "revision")[: MOST_READ + 1])
        if len(to_read) <= MOST_READ:
            return cls(to_read, removed)
        # What a person saves by hand has a revision to itself, and so does not wait behind an import's batches.
        by_hand = saved.values("revision").annotate(size=Count("id")).filter(size=1).values_list("revision", flat=True)
        to_read = tuple(saved.filter(revision__in=list(by_hand[:MOST_READ_IN_BULK])).values_list("id", "revision"))
        indexed = saved.filter(id__lte=int(base.segment.columns["id"].max(initial=0))).values_list("id", flat=True)
        return cls(to_read, removed, tuple(sorted(set(indexed) - dict(to_read).keys())), complete=False)

    def applied_to(self, base_part: Catalogue, now: Revisions) -> Catalogue:
        """Return the catalogue of the base index with these changes."""
        recipes, dictionary = Recipe.objects.public(), (now.epoch, now.dictionary)
        added = [small_part(overlay_store(), recipes, self.to_read, base_part, dictionary)] if self.to_read else []
        return base_part.joined(*added, removed=self.removed, unread=self.unread)
