"""Build the sections of the home page as cards with reasons."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext, ngettext

from accounts.models import Member
from browse.cards import Card, cards
from browse.home.reasons import QUICK_MINUTES, quoted_title, reasons_for, time_reason
from browse.similar.reasons import SimilarityExplainer
from food.restrictions import Restrictions
from recipes.dictionary.names import food_name
from recommender.engine.history import Mask
from recommender.index.current import catalogue_for
from recommender.index.kinds import ready_within
from recommender.models.outcomes import SECTION_TITLES
from recommender.personal.pipeline import ROW_LENGTH, Pipeline

SHORT_ROW = 5
GRID_SIZE = 18


@dataclass
class Section:
    name: str
    reasons: dict[int, list[str]]  # The keys are rows, in the order shown.
    title: str = ""
    cards: list[Card] = field(default_factory=list)


def pipeline_for(user: Member | AnonymousUser, restrictions: Restrictions) -> Pipeline:
    return Pipeline.of(user if isinstance(user, Member) else None, catalogue_for(user), restrictions)


def for_you(pipeline: Pipeline, count: int = ROW_LENGTH) -> list[Card]:
    ranking = pipeline.for_you(count)
    return cards(pipeline.catalogue, ranking, reasons_for(pipeline, list(ranking)), ranking.values())


def dealt_card(pipeline: Pipeline, passed_ids: Sequence[int], again: Sequence[int] = ()) -> Card | None:
    """Return the card of a dinner dish: that of the id in `again` if it may still be offered, or else a new draw."""
    catalogue = pipeline.catalogue
    passed, kept = ([row for row in catalogue.rows_of(ids).tolist() if row >= 0] for ids in (passed_ids, again))
    row = kept[0] if kept and pipeline.candidates.dinners[kept[0]] else pipeline.draw_dinner(passed)
    return None if row is None else next(iter(cards(catalogue, [row], reasons_for(pipeline, [row]))), None)


def grid_cards(pipeline: Pipeline, picked_ids: Collection[int]) -> list[Card]:
    """Return the cards of the taste form. Earlier picks are always among them, since saving the form replaces them."""
    catalogue = pipeline.catalogue
    picked = [row for row in catalogue.rows_of(sorted(picked_ids)).tolist() if row >= 0]
    return cards(catalogue, dict.fromkeys([*pipeline.taste_samples(GRID_SIZE), *picked]))


def home_sections(pipeline: Pipeline) -> list[Section]:
    """Return the sections that have any dish. No dish stands in two of them."""
    profile, sections = pipeline.profile, list(_sections(pipeline))
    wanted = {row: why for section in sections for row, why in section.reasons.items()}
    found = {card.row: card for card in cards(profile.catalogue, wanted, wanted.values())}
    for section in sections:
        section.title = section.title or str(SECTION_TITLES[section.name])
        section.cards = [found[row] for row in section.reasons if row in found]
    return [section for section in sections if section.cards]


def _sections(pipeline: Pipeline) -> Iterator[Section]:
    profile, rows = pipeline.profile, list(pipeline.for_you())
    title = "" if profile.member_id else gettext("Today’s picks")
    yield Section("for-you", dict(zip(rows, reasons_for(pipeline, rows), strict=True)), title)
    left = pipeline.candidates.without(pipeline.candidates.novel, rows)
    for build in (_because, _overdue, _something_new) if len(profile.rows) else (_quick,):
        yield (section := build(pipeline, left))
        left = pipeline.candidates.without(left, list(section.reasons))


def _because(pipeline: Pipeline, left: Mask) -> Section:
    """Return the section that follows the latest dish which the member cooked or liked, and may still eat."""
    profile = pipeline.profile
    places = profile.liked[pipeline.candidates.edible[profile.rows[profile.liked]]]
    if not len(places):
        return Section("because", {})
    row, cooked = int(profile.rows[places[0]]), profile.interactions.times_cooked[places[0]] > 0
    heading = gettext("Because you cooked “%(title)s”") if cooked else gettext("Because you liked “%(title)s”")
    explainer, title = SimilarityExplainer(profile.catalogue, row), quoted_title(profile.catalogue, row)
    explained = ((other, explainer.reasons(other)) for other in pipeline.similar_to(row, left, ROW_LENGTH))
    reasons = dict(islice(((other, why) for other, why in explained if why), SHORT_ROW))
    return Section("because", reasons, heading % {"title": title})


def _overdue(pipeline: Pipeline, left: Mask) -> Section:
    profile, places = pipeline.profile, pipeline.overdue(SHORT_ROW)
    days = (profile.today - profile.interactions.last_cooked[places]).astype(int).tolist()
    reasons = [
        [ngettext("Last cooked %(days)d day ago", "Last cooked %(days)d days ago", n) % {"days": n}] for n in days
    ]
    return Section("overdue", dict(zip(profile.rows[places].tolist(), reasons, strict=True)))


def _something_new(pipeline: Pipeline, left: Mask) -> Section:
    catalogue, sentence = pipeline.catalogue, gettext("You have not tried %(food)s here yet")
    foods = {row: catalogue.lead_foods(row)[0] for row in pipeline.something_new(left, SHORT_ROW)}
    return Section("new", {row: [sentence % {"food": food_name(food)}] for row, food in foods.items()})


def _quick(pipeline: Pipeline, left: Mask) -> Section:
    catalogue, limit = pipeline.catalogue, pipeline.profile.circumstances.weekday_minutes or QUICK_MINUTES
    rows = pipeline.best_of(left & ready_within(catalogue, min(limit, QUICK_MINUTES)), ROW_LENGTH)
    return Section("quick", {row: [time_reason(catalogue, row)] for row in rows})
