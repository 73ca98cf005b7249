"""Load a history of ratings and cooking. Loading it again adds nothing, so an interrupted import can be repeated."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import numpy as np
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from tqdm import tqdm

from accounts.models import Cooking, Feedback, Member
from accounts.models.member import with_households
from common.dates import day_of, moment_of
from common.messages import Message, gettext_noop
from recipes.models import Recipe
from recommender.ratings_file import QUOTED, RatingsFile, on_line

BATCH = 5000  # A transaction has this many rows. Short ones leave SQLite free for members' own feedback.
LONGEST_USERNAME = 130  # This is in characters, before any suffix.


class RatingRow(NamedTuple):
    member: int
    recipe: int
    rating: float
    day: float


@dataclass
class RatingsReport:
    members: int = 0
    ratings: int = 0
    cookings: int = 0
    usable: int = 0
    problems: list[Message] = field(default_factory=list)

    def summary(self) -> Message:
        template = gettext_noop(
            "Added %(ratings)d ratings, %(cookings)d cookings and %(members)d members; %(known)d rows held nothing new."
        )
        known = self.usable - self.ratings - self.cookings
        return Message(template, ratings=self.ratings, cookings=self.cookings, members=self.members, known=known)


def import_ratings(file: RatingsFile, source: str = "", show_progress: bool = False) -> RatingsReport:
    """Store a file's ratings and cookings. The same name under the same `source` is the same member in every import."""
    report = RatingsReport(problems=list(file.problems))
    recipes = _recipe_ids(file, report)
    usable = np.flatnonzero((recipes > 0) & _on_our_scale(file, report))
    users, places = np.unique(file.users[usable], return_inverse=True)
    members = np.array(_member_ids(users.tolist(), source, report), int)[places]
    report.usable = len(usable)
    columns = members, recipes[usable], file.ratings[usable], file.days[usable]
    with tqdm(total=len(usable), unit=" rows", delay=1, leave=False, disable=not show_progress) as bar:
        for batch in _batches(members, file.days[usable]):
            _store(list(map(RatingRow, *(column[batch].tolist() for column in columns))), report)
            bar.update(len(batch))
    return report


def _recipe_ids(file: RatingsFile, report: RatingsReport) -> np.ndarray:
    """Return the id of each public recipe by its key, or else by a title that only it has, and 0 if unknown."""
    stored = list(Recipe.objects.public().values_list("pk", "key", "title"))
    titles = Counter(title for _, _, title in stored)
    known = {title: pk for pk, _, title in stored if titles[title] == 1} | {key: pk for pk, key, _ in stored}
    names, firsts, places, sizes = np.unique(file.recipes, return_index=True, return_inverse=True, return_counts=True)
    ids = np.array([known.get(name, 0) for name in names.tolist()], int)
    unknown = gettext_noop("No recipe has the key “%(key)s” (rows left out: %(rows)d).")
    ambiguous = gettext_noop("Several recipes are called “%(key)s”; give the key of one (rows left out: %(rows)d).")
    for number in sorted(np.flatnonzero(ids == 0), key=firsts.__getitem__):
        problem = Message(ambiguous if names[number] in titles else unknown, key=names[number], rows=sizes[number])
        report.problems.append(on_line(file.lines[firsts[number]], problem))
    return ids[places]


def _on_our_scale(file: RatingsFile, report: RatingsReport) -> np.ndarray:
    outside = (file.ratings < 1) | (file.ratings > 5)
    template = gettext_noop("The rating %(rating)g is not between 1 and 5.")
    report.problems += [
        on_line(line, Message(template, rating=rating))
        for line, rating in zip(file.lines[outside], file.ratings[outside], strict=True)
    ]
    if parts := np.count_nonzero(file.ratings[~outside] % 1 > 0):
        report.problems.append(Message(gettext_noop("Ratings rounded to whole stars: %(count)d."), count=parts))
    return ~outside


@transaction.atomic
def _member_ids(users: list[str], source: str, report: RatingsReport) -> list[int]:
    """Return the id of each name's member.

    Only `imported_as` counts, so a registered namesake gets none of the rows.
    """
    names, imported = {user: f"{source}:{user}" if source else user for user in users}, _imported_members()
    taken = {name.casefold() for name in Member.objects.values_list("username", flat=True)}
    newcomers = [user for user in users if names[user] not in imported]
    members = [
        Member(username=_free_username(user, taken), imported_as=names[user], password=make_password(None))
        for user in newcomers
    ]
    Member.objects.bulk_create(with_households(members), BATCH)
    template = gettext_noop("“%(user)s” is imported as “%(username)s”, a new member.")
    report.problems += [
        Message(template, user=user[:QUOTED], username=member.username)
        for user, member in zip(newcomers, members, strict=True)
        if member.username != user
    ]
    report.members = len(members)
    imported |= {names[user]: member.pk for user, member in zip(newcomers, members, strict=True)}
    return [imported[names[user]] for user in users]


def _imported_members() -> dict[str | None, int]:
    return dict(Member.objects.filter(imported_as__isnull=False).values_list("imported_as", "pk"))


def _free_username(user: str, taken: set[str]) -> str:
    stem = user[:LONGEST_USERNAME]
    spellings = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    username = next(spelling for spelling in spellings if spelling.casefold() not in taken)
    taken.add(username.casefold())
    return username


def _batches(members: np.ndarray, days: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the rows by member, oldest first, in batches that are cut only between members."""
    order = np.lexsort((np.nan_to_num(days), members))
    cuts = np.unique(members[order].searchsorted(members[order][::BATCH]))
    return filter(len, np.split(order, cuts))


@transaction.atomic
def _store(entries: list[RatingRow], report: RatingsReport) -> None:
    members = {entry.member for entry in entries}
    report.ratings += _store_ratings(members, (entry for entry in entries if not math.isnan(entry.rating)))
    report.cookings += _store_cookings(members, (entry for entry in entries if math.isnan(entry.rating)))


def _store_ratings(members: set[int], entries: Iterable[RatingRow]) -> int:
    """Store the ratings. A member's latest rating of a recipe stands."""
    latest, now = {(entry.member, entry.recipe): entry for entry in entries}, timezone.now()
    stored = Feedback.objects.filter(member__in=members, rating__isnull=False)
    held = {given[:2]: given[2:] for given in stored.values_list("member_id", "recipe_id", "rating", "updated")}
    changed = []
    for pair, entry in latest.items():
        stars = int(entry.rating + 0.5)
        when = now if math.isnan(entry.day) else moment_of(entry.day, timezone.get_default_timezone())
        if pair not in held or (held[pair][0] != stars and held[pair][1] <= when):
            changed.append(Feedback(member_id=entry.member, recipe_id=entry.recipe, rating=stars, updated=when))
    Feedback.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["member", "recipe"], update_fields=["rating", "updated"]
    )
    return len(changed)


def _store_cookings(members: set[int], entries: Iterable[RatingRow]) -> int:
    cooked = dict.fromkeys((e.member, e.recipe, None if math.isnan(e.day) else day_of(e.day)) for e in entries)
    held = set(Cooking.objects.filter(member__in=members).values_list("member_id", "recipe_id", "date"))
    new = [Cooking(member_id=m, recipe_id=r, date=day) for m, r, day in cooked if (m, r, day) not in held]
    return len(Cooking.objects.bulk_create(new))
