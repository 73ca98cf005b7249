"""Say in a cook's words why a dish is suggested. Each reason is true, and none reveals what one other member did."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice

import numpy as np
from django.utils.translation import gettext

from browse.similar.reasons import SimilarityExplainer, citable_label
from common.dates import day_of
from common.fixtures import word_lists
from food.dishes.calendar import festivals_around, season_of
from food.dishes.facts import HOME_COOKING, fact_name
from recipes.dictionary.names import food_name, typed_food_name
from recipes.labels import fact_label, label_name
from recommender.engine.models.blend import MULTINOMIAL, RANDOM_WALK
from recommender.index.catalogue import Catalogue
from recommender.index.groups import version_counts
from recommender.index.kinds import has_firm_time, ready_within, sweets
from recommender.index.support import is_citable, is_made_of, is_supported
from recommender.personal.circumstances import Circumstances
from recommender.personal.item_features import item_vectors
from recommender.personal.pipeline import Pipeline
from recommender.personal.profile import Profile

MOST_REASONS = 2
ALIKE = 0.25  # From this cosine of their item vectors, a dish is said to be like another.
LATEST_LIKES = 200  # A similar liked dish is looked for among this many.
FEWEST_LIKES = 5  # This many members must like a recipe before a reason speaks of them.
LIKE_TASTES = 0.2  # The multinomial must add this much, in log-odds, before a reason speaks of similar tastes.
QUICK_MINUTES = 30
FAMOUS = 4  # From this fame, a dish is called a classic.
MANY_VERSIONS = 4
EASY = 2
LONGEST_TITLE = 30  # A reason quotes this many characters of a title.
MOST_ANSWERS = 3


def reasons_for(pipeline: Pipeline, rows: Sequence[int]) -> list[list[str]]:
    """Return one or two reasons for each row."""
    profile, catalogue, found = pipeline.profile, pipeline.catalogue, []
    for row, of_taste in zip(rows, personal_reasons(pipeline, rows), strict=True):
        personal = list(islice(chain(of_taste, _circumstances_met(profile, row)), MOST_REASONS))
        found.append(
            personal or [next(chain(_of_others(pipeline, row), _of_day(profile, row), _of_dish(catalogue, row)))]
        )
    return found


def personal_reasons(pipeline: Pipeline, rows: Sequence[int]) -> list[list[str]]:
    """Return for each row the reasons that rest on the person's taste answers and liked dishes. There may be none."""
    profile = pipeline.profile
    likes = _like_dishes(profile, rows)
    return [list(filter(None, [_answers_met(profile, row), like])) for row, like in zip(rows, likes, strict=True)]


def quoted_title(catalogue: Catalogue, row: int) -> str:
    """Return a row's title, shortened for quoting."""
    title = catalogue.heading(row).title
    return title if len(title) <= LONGEST_TITLE else title[:LONGEST_TITLE] + "…"


def time_reason(catalogue: Catalogue, row: int) -> str:
    """Return how long a dish takes, as an upper bound unless its time is firm."""
    words = {"minutes": catalogue.facts.ample_minutes[row]}
    if has_firm_time(catalogue, row):
        return gettext("On the table in about %(minutes)d minutes") % words
    return gettext("On the table within %(minutes)d minutes") % words


def _answers_met(profile: Profile, row: int) -> str:
    catalogue, answers = profile.catalogue, profile.answers
    met = [
        label_name(value)
        for label, question in (("flavour", "flavours"), ("cuisine", "cuisines"))
        for value in answers.get(question, ())
        if is_citable(catalogue, row, fact_name(label, value))
    ]
    met += [typed_food_name(name) for name in answers.get("loved_foods", ()) if is_made_of(catalogue, row, name)]
    return gettext("To your taste: %(answers)s") % {"answers": gettext(", ").join(met[:MOST_ANSWERS])} if met else ""


def _like_dishes(profile: Profile, rows: Sequence[int]) -> list[str]:
    """Return for each row a sentence about the nearest dish that the member liked, or ""."""
    liked, vectors = profile.liked[:LATEST_LIKES], item_vectors(profile.catalogue)
    if not len(liked) or not len(rows):
        return [""] * len(rows)
    cosines = vectors[np.asarray(rows)] @ vectors[profile.rows[liked]].T
    nearest = [int(liked[near.argmax()]) if near.max() >= ALIKE else None for near in cosines.toarray()]
    explainer_of = cache(partial(SimilarityExplainer, profile.catalogue))
    return [
        "" if place is None else _like(profile, row, place, explainer_of)
        for row, place in zip(rows, nearest, strict=True)
    ]


def _like(profile: Profile, row: int, place: int, explainer_of: Callable[[int], SimilarityExplainer]) -> str:
    liked, cooked = int(profile.rows[place]), profile.interactions.times_cooked[place] > 0
    if liked == row:
        return gettext("You have cooked it before") if cooked else gettext("You liked this one")
    is_sweet = sweets(profile.catalogue)
    if is_sweet[liked] != is_sweet[row] or not (shared := explainer_of(liked).reasons(row, most=1)):
        return ""
    words = {"title": quoted_title(profile.catalogue, liked), "shared": shared[0]}
    if cooked:
        return gettext("Like “%(title)s”, which you cooked: %(shared)s") % words
    return gettext("Like “%(title)s”, which you liked: %(shared)s") % words


def _circumstances_met(profile: Profile, row: int) -> Iterator[str]:
    """Yield the reasons that rest on the member's goal and on their household's answers."""
    catalogue, circumstances = profile.catalogue, profile.circumstances
    if circumstances == Circumstances():
        return
    if circumstances.goal and is_citable(catalogue, row, circumstances.goal_fact):
        yield gettext("Estimated to fit your goal: %(goal)s") % {"goal": fact_label(circumstances.goal_fact)}
    yield from islice(_supported(catalogue, row, circumstances.table_facts), 1)
    if ready_within(catalogue, circumstances.weekday_minutes or 0)[row]:
        yield time_reason(catalogue, row)
    lacks_stove = circumstances.equipment and "stove" not in circumstances.equipment
    if lacks_stove and "rice-cooker" in circumstances.equipment:
        yield from _supported(catalogue, row, ["trait:rice-cooker-friendly"])


def _supported(catalogue: Catalogue, row: int, facts: Iterable[str]) -> Iterator[str]:
    """Yield the names of those of the facts that a row surely has, and that its recipe supports."""
    sure = catalogue.facts.of(row)
    return (fact_label(fact) for fact in facts if fact in sure and is_supported(catalogue, row, fact))


def _of_others(pipeline: Pipeline, row: int) -> Iterator[str]:
    """Yield the reasons that rest on what other members like."""
    shares = pipeline.scorer.collaborative_shares
    if pipeline.collaborative.likes[row] >= FEWEST_LIKES:
        # The multinomial alone may rest on nothing but text.
        if shares[MULTINOMIAL][row] >= LIKE_TASTES and shares[RANDOM_WALK][row] > 0:
            yield gettext("Liked by cooks with tastes like yours")
        yield gettext("Liked by many cooks here")


def _of_day(profile: Profile, row: int) -> Iterator[str]:
    """Yield the reasons that rest on a festival or on the season."""
    catalogue, day = profile.catalogue, day_of(profile.today)
    for festival in festivals_around(day):
        if is_citable(catalogue, row, festival.fact):
            yield gettext("For %(festival)s") % {"festival": fact_label(festival.fact)}
    if is_citable(catalogue, row, season := fact_name("season", season_of(day))):
        yield gettext("%(season)s is the time for it") % {"season": fact_label(season)}


def _of_dish(catalogue: Catalogue, row: int) -> Iterator[str]:
    """Yield the reasons that rest on the dish alone, best first. The last holds for any dish."""
    facts, is_famous = catalogue.facts.of(row), catalogue.facts.fame[row] >= FAMOUS
    if cuisine := citable_label(catalogue, row, "cuisine"):
        sentence = gettext("A %(cuisine)s classic") if is_famous else gettext("%(cuisine)s cooking, for a change")
        yield sentence % {"cuisine": label_name(cuisine)}
    if ready_within(catalogue, QUICK_MINUTES)[row]:
        yield time_reason(catalogue, row)
    if is_famous and fact_name("cuisine", HOME_COOKING) in facts:
        yield gettext("A classic of home cooking")
    if flavour := citable_label(catalogue, row, "flavour"):
        yield gettext("For a change of flavour: %(flavour)s") % {"flavour": label_name(flavour)}
    yield from (
        fact_label(fact) for fact in word_lists("suggestions")["telling_facts"] if is_citable(catalogue, row, fact)
    )
    if 0 < catalogue.difficulty[row] <= EASY:
        yield gettext("Easy enough for a beginner")
    if (versions := version_counts(catalogue)[row]) >= MANY_VERSIONS:
        yield gettext("One of %(count)d ways to make this dish") % {"count": versions}
    for food in catalogue.lead_foods(row):
        yield gettext("One way with %(food)s") % {"food": food_name(food)}
    yield gettext("Today’s pot luck")
