"""The sections of the home page, as cards with reasons."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext, ngettext

from accounts.models import Member
from browse.cards import Card, cards
from browse.home.reasons import QUICK_MINUTES, quick, reasons_for, titles_of
from browse.similar.reasons import Likeness
from recipes.dictionary.names import food_name
from recipes.restrictions import Restrictions
from recommender.engine.history import Mask
from recommender.index.current import current_catalogue
from recommender.models.outcomes import SECTION_TITLES
from recommender.personal.lists import ROW_LENGTH, Lists
from recommender.personal.taste import Taste

SHORT_ROW = 5
GRID_SIZE = 18


@dataclass
class Section:
    name: str
    reasons: dict[int, list[str]]  # by row, in their order
    title: str = ""
    cards: list[Card] = field(default_factory=list)


def lists_for(user: Member | AnonymousUser, restrictions: Restrictions) -> Lists:
    return Lists(Taste.of(user if isinstance(user, Member) else None, current_catalogue()), restrictions)


def for_you(lists: Lists, count: int = ROW_LENGTH) -> list[Card]:
    ranking = lists.for_you(count)
    return cards(lists.taste.catalogue, ranking, reasons_for(lists.taste, list(ranking)), ranking.values())


def dealt_card(lists: Lists, passed_ids: Sequence[int]) -> Card | None:
    taste = lists.taste
    row = lists.deal([row for row in taste.catalogue.rows_of(passed_ids).tolist() if row >= 0])
    return None if row is None else next(iter(cards(taste.catalogue, [row], reasons_for(taste, [row]))), None)


def grid_cards(lists: Lists, picked_ids: Collection[int]) -> list[Card]:
    """Earlier picks are always there, since saving the form replaces them."""
    catalogue = lists.taste.catalogue
    picked = [row for row in catalogue.rows_of(sorted(picked_ids)).tolist() if row >= 0]
    return cards(catalogue, dict.fromkeys([*lists.grid(GRID_SIZE), *picked]))


def home_sections(lists: Lists) -> list[Section]:
    """No dish stands in two of them, and an empty one is left out."""
    taste, sections = lists.taste, list(_sections(lists))
    wanted = {row: why for section in sections for row, why in section.reasons.items()}
    found = {card.row: card for card in cards(taste.catalogue, wanted, wanted.values())}
    for section in sections:
        section.title = section.title or str(SECTION_TITLES[section.name])
        section.cards = [found[row] for row in section.reasons if row in found]
    return [section for section in sections if section.cards]


def _sections(lists: Lists) -> Iterator[Section]:
    taste, rows = lists.taste, list(lists.for_you())
    title = "" if taste.member else gettext("Today’s picks")
    yield Section("for-you", dict(zip(rows, reasons_for(taste, rows), strict=True)), title)
    left = lists.without(lists.fresh, rows)
    for build in (_because, _overdue, _something_new) if len(taste.rows) else (_quick,):
        yield (section := build(lists, left))
        left = lists.without(left, list(section.reasons))


def _because(lists: Lists, left: Mask) -> Section:
    """Follows the latest dish that the member cooked or liked, and may still eat."""
    taste = lists.taste
    places = taste.liked[lists.edible[taste.rows[taste.liked]]]
    if not len(places):
        return Section("because", {})
    row, cooked = int(taste.rows[places[0]]), taste.opinions.times_cooked[places[0]] > 0
    heading = gettext("Because you cooked “%(title)s”") if cooked else gettext("Because you liked “%(title)s”")
    likeness, title = Likeness(taste.catalogue, row), titles_of(taste.catalogue, [row]).get(row)
    reasons = {other: likeness.reasons(other) for other in lists.like(row, left, SHORT_ROW) if title}
    return Section("because", reasons, heading % {"title": title})


def _overdue(lists: Lists, left: Mask) -> Section:
    taste, places = lists.taste, lists.overdue(SHORT_ROW)
    days = (taste.today - taste.opinions.last_cooked[places]).astype(int).tolist()
    reasons = [
        [ngettext("Last cooked %(days)d day ago", "Last cooked %(days)d days ago", n) % {"days": n}] for n in days
    ]
    return Section("overdue", dict(zip(taste.rows[places].tolist(), reasons, strict=True)))


def _something_new(lists: Lists, left: Mask) -> Section:
    traits, sentence = lists.taste.traits, gettext("You have not tried %(food)s here yet")
    foods = {row: traits.foods[traits.families[row]] for row in lists.something_new(left, SHORT_ROW)}
    return Section("new", {row: [sentence % {"food": food_name(food)}] for row, food in foods.items()})


def _quick(lists: Lists, left: Mask) -> Section:
    minutes = lists.taste.catalogue.minutes
    rows = lists.choose(lists.scores, left & (minutes > 0) & (minutes <= QUICK_MINUTES), ROW_LENGTH)
    return Section("quick", {row: [quick(minutes[row])] for row in rows})
