"""Build a generation of the index from nothing but the database, and publish it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict

from django.conf import settings
from django.db.models import QuerySet
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from common.garbage import rare_collections
from food.long_steps import are_too_long, steps_to_read
from recipes.dictionary.current import current_lexicon
from recipes.models import Recipe
from recipes.revisions import fresh_revisions
from recommender.engine.content import ContentFitter
from recommender.engine.tfidf import Bounds
from recommender.index.learned_cues import learn_from_site, pack_cues
from recommender.index.lexicon_snapshot import LexiconSnapshot
from recommender.index.readers import FactQueue, children_for, reader_pool
from recommender.index.reading import FactReader, ParsedRecipes, RecipeFields, WordReader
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

CHUNK = 1000  # This many recipes are fetched and read at a time.
PROGRESS_SECONDS = 0.5  # The progress is written at most this often, since each write waits for the disk.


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
    stored = map(RecipeFields._make, recipes.values_list(*RecipeFields._fields))
    return [each._replace(steps=steps_to_read(each.steps)) if are_too_long(each.steps) else each for each in stored]


@rare_collections()
def _build(show_progress: bool) -> IndexMetadata:
    # The revisions come first: whatever changes from here on is newer than the metadata, and so joins the overlay.
    started, now = time.monotonic(), fresh_revisions()
    base = _base_index(show_progress)
    seconds = time.monotonic() - started
    metadata = IndexMetadata(
        now.epoch, now.recipes, now.dictionary, current_bounds(), base.segment.size, time.time(), seconds
    )
    index_store().publish({"base": base}, asdict(metadata))
    discard_household_stores(set(Recipe.objects.values_list("household_id", flat=True).distinct()))
    return metadata


@threadpool_limits.wrap(1)  # The matrices are too small to gain from threads, which would slow the web workers.
def _base_index(show_progress: bool) -> BaseIndex:
    """Read the public recipes and fit the content model on them.

    The model needs nothing of the facts but the labels. So this process reads the words and fits on them while its
    children read the facts, and then helps with those.
    """
    total = Recipe.objects.public().count()
    with reader_pool(children_for(total)) as pool, _progress(total, show_progress) as advance:
        lexicon = current_lexicon()
        learned = learn_from_site(lexicon)
        queue = FactQueue(FactReader(lexicon, learned), pool, advance)
        word_reader, batches = WordReader(lexicon, current_word_classes()), []
        for chunk in _chunks():
            queue.put(chunk)
            batches.append(word_reader.read(chunk))
        words = ParsedRecipes.stack(batches)
        fitter = ContentFitter(words.features(lexicon), Bounds(settings.MIN_DF, settings.MAX_DF))
        facts = word_reader.with_label_words(queue.finish())
    fitter.add(facts.features(lexicon))
    model, vectors = fitter.finish()
    segment = facts.with_words(words).to_segment(vectors)
    return BaseIndex(segment, model, LexiconSnapshot.of(lexicon), pack_cues(learned))


@contextmanager
def _progress(total: int, show: bool) -> Iterator[Callable[[int], None]]:
    """Give a function that counts more recipes as read, for the admin and, with `show`, on the terminal."""
    read, due = 0, 0.0

    def advance(count: int) -> None:
        nonlocal read, due
        read += count
        bar.update(count)
        if time.monotonic() >= due or read >= total:
            Progress(read, total).record()
            due = time.monotonic() + PROGRESS_SECONDS

    with tqdm(total=total, desc="index", unit=" recipes", delay=1, leave=False, disable=not show) as bar:
        advance(0)
        yield advance


def _chunks() -> Iterator[list[RecipeFields]]:
    """Yield the public recipes by id, in short queries that hold no transaction open. The last chunk may be empty."""
    recipes = Recipe.objects.public().order_by("id")
    yield (chunk := fields_of(recipes[:CHUNK]))
    while len(chunk) == CHUNK:
        yield (chunk := fields_of(recipes.filter(id__gt=chunk[-1].id)[:CHUNK]))
