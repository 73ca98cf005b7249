"""The sections of the home page, as cards with reasons."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext, ngettext

from accounts.models import Member
from browse.cards import Card, cards
from browse.home.reasons import QUICK_MINUTES, quick, reasons_for, titles_of
from browse.similar.reasons import SimilarityExplainer
from food.restrictions import Restrictions
from recipes.dictionary.names import food_name
from recommender.engine.history import Mask
from recommender.index.current import catalogue_for
from recommender.models.outcomes import SECTION_TITLES
from recommender.personal.ranker import ROW_LENGTH, Ranker
from recommender.personal.taste import Taste

SHORT_ROW = 5
GRID_SIZE = 18


@dataclass
class Section:
    name: str
    reasons: dict[int, list[str]]  # by row, in their order
    title: str = ""
    cards: list[Card] = field(default_factory=list)


def ranker_for(user: Member | AnonymousUser, restrictions: Restrictions) -> Ranker:
    return Ranker(Taste.of(user if isinstance(user, Member) else None, catalogue_for(user)), restrictions)


def for_you(ranker: Ranker, count: int = ROW_LENGTH) -> list[Card]:
    ranking = ranker.for_you(count)
    return cards(ranker.taste.catalogue, ranking, reasons_for(ranker.taste, list(ranking)), ranking.values())


def dealt_card(ranker: Ranker, passed_ids: Sequence[int]) -> Card | None:
    taste = ranker.taste
    row = ranker.deal([row for row in taste.catalogue.rows_of(passed_ids).tolist() if row >= 0])
    return None if row is None else next(iter(cards(taste.catalogue, [row], reasons_for(taste, [row]))), None)


def grid_cards(ranker: Ranker, picked_ids: Collection[int]) -> list[Card]:
    """Earlier picks are always there, since saving the form replaces them."""
    catalogue = ranker.taste.catalogue
    picked = [row for row in catalogue.rows_of(sorted(picked_ids)).tolist() if row >= 0]
    return cards(catalogue, dict.fromkeys([*ranker.grid(GRID_SIZE), *picked]))


def home_sections(ranker: Ranker) -> list[Section]:
    """No dish stands in two of them, and an empty one is left out."""
    taste, sections = ranker.taste, list(_sections(ranker))
    wanted = {row: why for section in sections for row, why in section.reasons.items()}
    found = {card.row: card for card in cards(taste.catalogue, wanted, wanted.values())}
    for section in sections:
        section.title = section.title or str(SECTION_TITLES[section.name])
        section.cards = [found[row] for row in section.reasons if row in found]
    return [section for section in sections if section.cards]


def _sections(ranker: Ranker) -> Iterator[Section]:
    taste, rows = ranker.taste, list(ranker.for_you())
    title = "" if taste.member else gettext("Today’s picks")
    yield Section("for-you", dict(zip(rows, reasons_for(taste, rows), strict=True)), title)
    left = ranker.without(ranker.fresh, rows)
    for build in (_because, _overdue, _something_new) if len(taste.rows) else (_quick,):
        yield (section := build(ranker, left))
        left = ranker.without(left, list(section.reasons))


def _because(ranker: Ranker, left: Mask) -> Section:
    """Follows the latest dish that the member cooked or liked, and may still eat."""
    taste = ranker.taste
    places = taste.liked[ranker.edible[taste.rows[taste.liked]]]
    if not len(places):
        return Section("because", {})
    row, cooked = int(taste.rows[places[0]]), taste.interactions.times_cooked[places[0]] > 0
    heading = gettext("Because you cooked “%(title)s”") if cooked else gettext("Because you liked “%(title)s”")
    explainer, title = SimilarityExplainer(taste.catalogue, row), titles_of(taste.catalogue, [row]).get(row)
    reasons = {other: explainer.reasons(other) for other in ranker.like(row, left, SHORT_ROW) if title}
    return Section("because", reasons, heading % {"title": title})


def _overdue(ranker: Ranker, left: Mask) -> Section:
    taste, places = ranker.taste, ranker.overdue(SHORT_ROW)
    days = (taste.today - taste.interactions.last_cooked[places]).astype(int).tolist()
    reasons = [
        [ngettext("Last cooked %(days)d day ago", "Last cooked %(days)d days ago", n) % {"days": n}] for n in days
    ]
    return Section("overdue", dict(zip(taste.rows[places].tolist(), reasons, strict=True)))


def _something_new(ranker: Ranker, left: Mask) -> Section:
    features, sentence = ranker.taste.features, gettext("You have not tried %(food)s here yet")
    foods = {row: features.foods[features.families[row]] for row in ranker.something_new(left, SHORT_ROW)}
    return Section("new", {row: [sentence % {"food": food_name(food)}] for row, food in foods.items()})


def _quick(ranker: Ranker, left: Mask) -> Section:
    minutes = ranker.taste.catalogue.minutes
    rows = ranker.choose(ranker.scores, left & (minutes > 0) & (minutes <= QUICK_MINUTES), ROW_LENGTH)
    return Section("quick", {row: [quick(minutes[row])] for row in rows})
