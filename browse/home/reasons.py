"""Say in a cook's words why a dish is suggested. Each reason is true, and none reveals what one other member did."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from django.utils.translation import gettext

from common.fixtures import word_lists
from recipes.dictionary.names import food_name
from recipes.labels import CUISINES, FLAVOURS, label_name
from recipes.models import Recipe
from recommender.engine.models.blend import MULTINOMIAL, RANDOM_WALK
from recommender.index.catalogue import Catalogue
from recommender.index.groups import version_counts
from recommender.personal.item_features import item_vectors
from recommender.personal.pipeline import Pipeline
from recommender.personal.profile import Profile

ALIKE = 0.25  # From this cosine of their item vectors, a dish is said to be like another.
LATEST_LIKES = 200  # A similar liked dish is looked for among this many.
FEWEST_LIKES = 5  # This many members must like a recipe before a reason speaks of them.
LIKE_TASTES = 0.2  # The multinomial must add this much, in log-odds, before a reason speaks of similar tastes.
QUICK_MINUTES = 30
CLASSIC_VERSIONS = 4
FEW_INGREDIENTS = 5
EASY = 2
LONGEST_TITLE = 30  # A reason quotes this many characters of a title.
MOST_ANSWERS = 3


def reasons_for(pipeline: Pipeline, rows: Sequence[int]) -> list[list[str]]:
    """Return one or two reasons for each row, in at most one query."""
    profile = pipeline.profile
    likes = _like_dishes(profile, rows)
    personal = [list(filter(None, [_answers_met(profile, row), like])) for row, like in zip(rows, likes, strict=True)]
    return [found or [next(_general(pipeline, row))] for row, found in zip(rows, personal, strict=True)]


def titles_of(catalogue: Catalogue, rows: Collection[int]) -> dict[int, str]:
    """Return the titles of some rows, shortened for quoting. A recipe that was deleted a moment ago has none."""
    row_of = {int(catalogue.ids[row]): row for row in rows}
    stored = Recipe.objects.filter(pk__in=row_of).values_list("pk", "title")
    return {row_of[pk]: title if len(title) <= LONGEST_TITLE else title[:LONGEST_TITLE] + "…" for pk, title in stored}


def quick(minutes: int) -> str:
    return gettext("On the table in %(minutes)d minutes") % {"minutes": minutes}


def _answers_met(profile: Profile, row: int) -> str:
    met = [name for masks in profile.stated.values() for name, mask in masks.items() if mask[row]]
    return gettext("To your taste: %(answers)s") % {"answers": gettext(", ").join(met[:MOST_ANSWERS])} if met else ""


def _like_dishes(profile: Profile, rows: Sequence[int]) -> list[str]:
    """Return for each row a sentence about the nearest dish that the member liked, or ""."""
    liked, vectors = profile.liked[:LATEST_LIKES], item_vectors(profile.catalogue)
    if not len(liked) or not len(rows):
        return [""] * len(rows)
    cosines = vectors[np.asarray(rows)] @ vectors[profile.rows[liked]].T
    nearest = [int(liked[near.argmax()]) if near.max() >= ALIKE else None for near in cosines.toarray()]
    titles = titles_of(profile.catalogue, [profile.rows[place] for place in nearest if place is not None])
    return [
        "" if place is None else _like(profile, row, place, titles) for row, place in zip(rows, nearest, strict=True)
    ]


def _like(profile: Profile, row: int, place: int, titles: dict[int, str]) -> str:
    if not (title := titles.get(profile.rows[place])):
        return ""
    cooked = profile.interactions.times_cooked[place] > 0
    if profile.rows[place] == row:
        return gettext("You have cooked it before") if cooked else gettext("You liked this one")
    sentence = gettext("Like “%(title)s”, which you cooked") if cooked else gettext("Like “%(title)s”, which you liked")
    return sentence % {"title": title}


def _general(pipeline: Pipeline, row: int) -> Iterator[str]:
    """Yield the reasons that do not rest on the member's own answers or dishes, best first.

    The last holds for any dish.
    """
    catalogue, shares = pipeline.catalogue, pipeline.scorer.collaborative_shares
    commonplace = set(word_lists("suggestions")["commonplace_labels"])
    if pipeline.collaborative.likes[row] >= FEWEST_LIKES:
        # The multinomial alone may rest on nothing but text.
        if shares[MULTINOMIAL][row] >= LIKE_TASTES and shares[RANDOM_WALK][row] > 0:
            yield gettext("Liked by cooks with tastes like yours")
        yield gettext("Liked by many cooks here")
    for cuisine in CUISINES.keys() - commonplace & set(catalogue.terms("cuisine").of(row)):
        yield gettext("A taste of %(cuisine)s") % {"cuisine": label_name(cuisine)}
    if 0 < catalogue.minutes[row] <= QUICK_MINUTES:
        yield quick(catalogue.minutes[row])
    if (versions := version_counts(catalogue)[row]) >= CLASSIC_VERSIONS:
        yield gettext("One of %(count)d ways to make this dish") % {"count": versions}
    if 1 < (count := catalogue.ingredient_counts[row]) <= FEW_INGREDIENTS:
        yield gettext("Only %(count)d ingredients") % {"count": count}
    if 0 < catalogue.difficulty[row] <= EASY:
        yield gettext("Easy enough for a beginner")
    for flavour in FLAVOURS.keys() - commonplace & set(catalogue.terms("flavour").of(row)):
        yield gettext("For a change of flavour: %(flavour)s") % {"flavour": label_name(flavour)}
    for food in catalogue.lead_foods(row):
        yield gettext("One way with %(food)s") % {"food": food_name(food)}
    yield gettext("Today’s pot luck")
