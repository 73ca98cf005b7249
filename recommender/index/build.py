"""Build a generation of the index from nothing but the database, and publish it."""

import time
from collections.abc import Iterator
from dataclasses import asdict

from django.conf import settings
from django.db.models import QuerySet
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from common.garbage import rare_collections
from food.dishes.learning import LearnedCues
from food.lexicon import Lexicon
from recipes.dictionary.current import current_lexicon
from recipes.models import Recipe
from recipes.revisions import fresh_revisions
from recommender.engine.content import ContentModel
from recommender.engine.tfidf import Bounds
from recommender.index.learned_cues import learn_from_site, pack_cues
from recommender.index.lexicon_snapshot import LexiconSnapshot
from recommender.index.readers import read_all
from recommender.index.reading import ParsedRecipes, RecipeFields
from recommender.index.segments import BaseIndex
from recommender.index.status import (
    IndexMetadata,
    Progress,
    current_bounds,
    discard_household_stores,
    index_store,
    published_metadata,
)
from recommender.models.attributes import current_word_classes

CHUNK = 500  # This many recipes are fetched and read at a time.


def rebuild(*, only_if_stale: bool = False, show_progress: bool = False) -> IndexMetadata:
    """Build the index in this process, and return its metadata. A second caller waits for the first."""
    with index_store().lock():
        metadata = published_metadata(verify=True) if only_if_stale else None
        if metadata and metadata.is_current(fresh_revisions()):
            return metadata
        try:
            return _build(show_progress)
        except Exception as problem:
            Progress(failure=str(problem) or repr(problem)).record()
            raise


def fields_of(recipes: QuerySet[Recipe]) -> list[RecipeFields]:
    return [RecipeFields(*values) for values in recipes.values_list(*RecipeFields._fields)]


def base_index(parsed: ParsedRecipes, lexicon: Lexicon, learned: LearnedCues | None = None) -> BaseIndex:
    """Fit the content model on parsed recipes, and return their index."""
    with threadpool_limits(1):  # The matrices are too small to gain from threads, which would slow the web workers.
        model, vectors = ContentModel.fit(parsed.features(lexicon), Bounds(settings.MIN_DF, settings.MAX_DF))
    return BaseIndex(
        parsed.to_segment(vectors), model, LexiconSnapshot.of(lexicon), pack_cues(learned or LearnedCues())
    )


@rare_collections()
def _build(show_progress: bool) -> IndexMetadata:
    # The revisions come first: whatever changes from here on is newer than the metadata, and so joins the overlay.
    started, now = time.monotonic(), fresh_revisions()
    lexicon = current_lexicon()
    learned = learn_from_site(lexicon)
    batch = _read_catalogue(lexicon, learned, show_progress)
    base = base_index(batch, lexicon, learned)
    seconds = time.monotonic() - started
    metadata = IndexMetadata(
        now.epoch, now.recipes, now.dictionary, current_bounds(), base.segment.size, time.time(), seconds
    )
    index_store().publish({"base": base}, asdict(metadata))
    discard_household_stores(set(Recipe.objects.values_list("household_id", flat=True).distinct()))
    return metadata


def _read_catalogue(lexicon: Lexicon, learned: LearnedCues, show_progress: bool) -> ParsedRecipes:
    batches, read, total = [], 0, Recipe.objects.public().count()
    Progress(read, total).record()
    with tqdm(total=total, desc="index", unit=" recipes", delay=1, leave=False, disable=not show_progress) as bar:
        for batch in read_all(_chunks(), total, lexicon, current_word_classes(), learned):
            batches.append(batch)
            read += batch.size
            bar.update(batch.size)
            Progress(read, total).record()
    return ParsedRecipes.stack(batches)


def _chunks() -> Iterator[list[RecipeFields]]:
    """Yield the public recipes by id, in short queries that hold no transaction open. The last chunk may be empty."""
    recipes = Recipe.objects.public().order_by("id")
    yield (chunk := fields_of(recipes[:CHUNK]))
    while len(chunk) == CHUNK:
        yield (chunk := fields_of(recipes.filter(id__gt=chunk[-1].id)[:CHUNK]))
