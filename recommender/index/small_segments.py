"""Keep the small segments on disk: the public recipes saved since the rebuild, and each household's private ones.

Making a segment costs as much as several pages, or dozens if the segmenter must load. So the first process that needs
one stores it, and the others load it. The parsed recipes are stored beside it, so that a later save reads only the
recipe that changed, and a new generation needs only new vectors.
"""

import logging
from contextlib import ExitStack
from typing import Any

import numpy as np
from django.db.models import QuerySet

from recipes.models import Recipe
from recommender.fingerprint import index_fingerprint
from recommender.index.build import fields_of
from recommender.index.catalogue import Catalogue
from recommender.index.learned_cues import unpack_cues
from recommender.index.reading import ParsedRecipes, Reader
from recommender.index.segments import IndexSegment
from recommender.index.store import Generation, Store
from recommender.models.attributes import current_word_classes

logger = logging.getLogger(__name__)

Versions = tuple[tuple[int, int], ...]  # Each pair is a recipe's id and its revision.


def small_part(
    store: Store, recipes: QuerySet[Recipe], versions: Versions, catalogue: Catalogue, dictionary: tuple[str, int]
) -> Catalogue:
    """Return a part for the catalogue that holds these versions of some of the recipes, from the store if it can.

    `dictionary` is the epoch and the revision of the catalogue's dictionary.
    """
    facts = {
        "read_with": [index_fingerprint(), *dictionary],
        "generation": catalogue.generation,
        "versions": sorted(map(list, versions)),
    }
    stored = store.load(verify=True)
    is_current = stored and stored.facts == facts
    return catalogue.part_for(stored["segment"] if stored and is_current else _renew(store, recipes, facts, catalogue))


def _renew(store: Store, recipes: QuerySet[Recipe], facts: dict[str, Any], catalogue: Catalogue) -> IndexSegment:
    with ExitStack() as held:
        try:
            held.enter_context(store.lock())
        except OSError as problem:
            logger.warning("A segment of the index is served from memory: %s", problem)
            return _indexed(_parsed(None, recipes, facts, catalogue), catalogue)
        stored = store.load(verify=True)
        if stored and stored.facts == facts:  # Another process made it while this one waited for the lock.
            return stored["segment"]
        parsed = _parsed(stored, recipes, facts, catalogue)
        segment = _indexed(parsed, catalogue)
        try:
            store.publish({"segment": segment, "parsed": parsed}, facts)
        except OSError as problem:
            logger.warning("A segment of the index is served from memory: %s", problem)
        return segment


def _parsed(
    stored: Generation | None, recipes: QuerySet[Recipe], facts: dict[str, Any], catalogue: Catalogue
) -> ParsedRecipes:
    """Return the recipes that `facts` names, in the order of their ids. Only those that `stored` lacks are read."""
    wanted, parts = dict(facts["versions"]), []
    if stored and stored.facts["read_with"] == facts["read_with"]:
        earlier: ParsedRecipes = stored["parsed"]
        unchanged = [pk for pk, revision in stored.facts["versions"] if wanted.get(pk) == revision]
        parts.append(_take(earlier, np.flatnonzero(np.isin(earlier.columns["id"], unchanged))))
    if missing := wanted.keys() - {pk for part in parts for pk in part.columns["id"].tolist()}:
        reader = Reader(catalogue.lexicon, current_word_classes(), unpack_cues(catalogue.base.learned_cues))
        parts.append(reader.read(fields_of(recipes.filter(id__in=missing))))
    parsed = ParsedRecipes.stack(parts)
    return _take(parsed, np.argsort(parsed.columns["id"]))


def _take(parsed: ParsedRecipes, rows: np.ndarray) -> ParsedRecipes:
    return ParsedRecipes(
        {name: column[rows] for name, column in parsed.columns.items()},
        {name: counts.take(rows) for name, counts in parsed.terms.items()},
        {name: texts.take(rows) for name, texts in parsed.texts.items()},
        parsed.confidences.take(rows),
    )


def _indexed(parsed: ParsedRecipes, catalogue: Catalogue) -> IndexSegment:
    return parsed.to_segment(catalogue.base.model.vectors(parsed.features(catalogue.lexicon)))
