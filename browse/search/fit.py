"""Measure how well every dish of a catalogue meets the needs of a query."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from datetime import date

import numpy as np
from django.utils import timezone

from browse.search.needs import AskedNeed
from common.fixtures import word_lists
from food.dishes.calendar import next_festival, season_of
from food.dishes.facts import SURE, fact_name
from food.dishes.titles import END
from food.lexicon import Lexicon
from food.needs import FACT_KINDS, Sign, read_sign
from food.restrictions import Restrictions
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment

# These were set with the benchmark of needs in docs/search.md, and by reading results.
OWN_WORD = 0.3  # This is added to the fit of a dish whose title or tags hold the very word that was typed.
LISTED_FOOD = 0.4  # This is the strength of a `food:` test for an ingredient that the title does not name.
WEAK_TIME = 0.4  # This is the most strength of a `minutes:` test where the time is a weak guess.
LEAST_STRENGTH = 0.2  # A fainter sign does not meet a requirement.
LEAST_FIT = 0.2  # A dish with less does not answer a search that only has preferences.


@dataclass(frozen=True)
class Fit:
    """Each array has one entry for each row."""

    scores: np.ndarray  # These are about 1 for a perfect fit.
    meeting: np.ndarray  # This masks the rows that show every required sign.
    ruled_out: np.ndarray  # This masks the rows that surely show a sign which the need forbids.


def fit_of(asked: Sequence[AskedNeed], catalogue: Catalogue, *, is_whole_query: bool) -> Fit:
    """Return the fit to all the needs together. Where they are the whole query, a dish must fit one a little."""
    today = timezone.localdate()
    fits = [_asked_fit(each, catalogue, today) for each in asked]
    scores = np.array([fit.scores for fit in fits])
    meeting = np.all([fit.meeting for fit in fits], axis=0)
    if is_whole_query and meeting.all() and any(each.need.prefers and not each.is_refused for each in asked):
        meeting &= (scores >= LEAST_FIT).any(axis=0)
    # The square root puts a dish that meets every need fairly well before one that meets a single need perfectly.
    together = np.sqrt(scores.clip(min=0)).mean(axis=0) + scores.clip(max=0).mean(axis=0)
    usual = _fit(catalogue, (), _signs(word_lists("needs")["always_preferred"], today)).scores
    return Fit(together + usual, meeting, np.any([fit.ruled_out for fit in fits], axis=0))


def without_objections(asked: AskedNeed, foods: Set[str], lexicon: Lexicon) -> AskedNeed:
    """Return a need without its preferences against foods that were asked for, as 省钱 has one against 海鲜."""

    def objects(sign: Sign) -> bool:
        kinds = (key for kind, name in sign.tests if kind == "food" for key in lexicon.kinds(name))
        return sign.weight < 0 and not foods.isdisjoint(kinds)

    prefers = tuple(text for text in asked.need.prefers if not objects(read_sign(text)))
    return asked._replace(need=asked.need._replace(prefers=prefers))


def _asked_fit(asked: AskedNeed, catalogue: Catalogue, today: date) -> Fit:
    requires, prefers = _signs(asked.need.requires, today), _signs(asked.need.prefers, today)
    if asked.is_refused:
        return _fit(catalogue, tuple(sign._replace(weight=-sign.weight) for sign in requires if sign.weight > 0), ())
    fit = _fit(catalogue, requires, prefers)
    if len(asked.word) < 2:
        return fit
    says_so = catalogue.texts("title").holding(asked.word) | catalogue.terms("tags").any_of([asked.word])
    return Fit(fit.scores + np.float32(OWN_WORD) * says_so, fit.meeting | says_so, fit.ruled_out)


def _signs(texts: Iterable[str], today: date) -> tuple[Sign, ...]:
    """Read signs, with the current season and the next festival in place of `season:now` and `occasion:next`."""
    return tuple(read_sign(_dated(text, today)) for text in texts)


def _dated(text: str, today: date) -> str:
    if "occasion:next" in text:
        text = text.replace("occasion:next", next_festival(today).fact)
    return text.replace("season:now", fact_name("season", season_of(today))) if "season:now" in text else text


@per_segment
def _fit(catalogue: Catalogue, requires: tuple[Sign, ...], prefers: tuple[Sign, ...]) -> Fit:
    scores = np.zeros(catalogue.size, np.float32)
    meeting, ruled_out = np.ones(catalogue.size, bool), np.zeros(catalogue.size, bool)
    for sign in requires:
        strength = _strength(sign, catalogue)
        if sign.weight > 0:
            meeting &= strength >= LEAST_STRENGTH
            scores += sign.weight * strength
        else:
            ruled_out |= strength >= SURE
            scores += -sign.weight * (SURE - strength) / len(requires)
    for sign in prefers:
        scores += sign.weight * _strength(sign, catalogue)
    return Fit(scores, meeting, ruled_out)


def _strength(sign: Sign, catalogue: Catalogue) -> np.ndarray:
    """Return how clearly each row shows a sign, from 0 to 1."""
    strength = np.zeros(catalogue.size, np.float32)
    for kind, value in sign.tests:
        np.maximum(strength, _test(kind, value, catalogue), out=strength)
    return strength


def _test(kind: str, value: str, catalogue: Catalogue) -> np.ndarray:
    if kind in FACT_KINDS:
        return catalogue.facts.confidence(fact_name(kind, value))
    match kind:
        case "title":
            return catalogue.texts("title").holding(value.removesuffix(END), end=value.endswith(END))
        case "text":
            return catalogue.texts("whole").holding(value)
        case "food":
            kinds = catalogue.lexicon.kinds(value)
            listed, named = (catalogue.terms(field).any_of(kinds) for field in ("listed", "named"))
            return np.where(named, 1, LISTED_FOOD * listed)
        case "contains":
            return ~catalogue.suitable(Restrictions.disliking([value]))
        case "cookable":
            return catalogue.facts.cookable_with([value])
    return _number_test(kind, int(value), catalogue)


def _number_test(kind: str, limit: int, catalogue: Catalogue) -> np.ndarray:
    facts = catalogue.facts
    match kind:
        case "minutes":
            guessed = WEAK_TIME * (limit / facts.likely_minutes).clip(max=1) ** 2
            return np.where(catalogue.minutes > 0, catalogue.minutes <= limit, guessed)
        case "heat":
            return facts.heat >= limit
        case "fame":
            return (facts.fame / limit).clip(max=1)
    column = {
        "hands-on": facts.hands_on_minutes,
        "difficulty": catalogue.difficulty,
        "ingredients": catalogue.ingredient_counts,
        "kcal": facts.nutrient("kcal"),
        "months": facts.infant_months,
    }[kind]
    return (column > 0) & (column <= limit)
