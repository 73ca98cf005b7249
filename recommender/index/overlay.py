"""Bridge the gap between a generation and the database, by reading the few recipes saved since."""

from typing import NamedTuple, Self

from django.db.models import Count

from food.lexicon import Lexicon
from recipes.models import Recipe, Removal
from recommender.index.build import fields_of
from recommender.index.reading import Reader, release_segmenter
from recommender.index.segments import BaseIndex, Overlay
from recommender.models.attributes import current_word_classes

MOST_READ = 200  # recipes; a request that meets a change reads them all again, at about 0.5 ms each
MOST_READ_IN_BULK = 20  # while more than that are waiting, as in an import


class Changes(NamedTuple):
    to_read: tuple[tuple[int, int], ...] = ()  # id and revision
    removed: tuple[int, ...] = ()
    unread: tuple[int, ...] = ()
    complete: bool = True

    @classmethod
    def since(cls, revision: int, base: BaseIndex) -> Self:
        removed = tuple(Removal.objects.filter(revision__gt=revision).values_list("recipe_id", flat=True))
        saved = Recipe.objects.filter(revision__gt=revision).order_by("-revision")
        to_read = tuple(saved.values_list("id", "revision")[: MOST_READ + 1])
        if len(to_read) <= MOST_READ:
            return cls(to_read, removed)
        # What a person saves by hand has a revision to itself, and so does not wait behind an import's batches.
        by_hand = saved.values("revision").annotate(size=Count("id")).filter(size=1).values_list("revision", flat=True)
        to_read = tuple(saved.filter(revision__in=list(by_hand[:MOST_READ_IN_BULK])).values_list("id", "revision"))
        indexed = saved.filter(id__lte=int(base.segment.columns["id"].max(initial=0))).values_list("id", flat=True)
        return cls(to_read, removed, tuple(sorted(set(indexed) - dict(to_read).keys())), complete=False)

    def overlay(self, base: BaseIndex, lexicon: Lexicon) -> Overlay:
        if not self.to_read:
            return Overlay(None, self.removed, self.unread)
        recipes = fields_of(Recipe.objects.filter(id__in=dict(self.to_read)).order_by("id"))
        batch = Reader(lexicon, current_word_classes()).read(recipes)
        release_segmenter()
        return Overlay(batch.to_segment(base.model.vectors(batch.features(lexicon))), self.removed, self.unread)
