"""Print the home page's "For you" for one member or for all."""

import json
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext
from tqdm import tqdm

from accounts.models import Member
from browse.cards import Card
from browse.home.sections import for_you, pipeline_for
from common.commands import SiteCommand
from recommender.personal.pipeline import ROW_LENGTH
from recommender.personal.training import current_blend, train

LONGEST_LIST = 1000


def list_length(text: str) -> int:
    if not 1 <= int(text) <= LONGEST_LIST:
        raise ArgumentTypeError(f"give a number from 1 to {LONGEST_LIST}")
    return int(text)


class Command(SiteCommand):
    help = "Print the home page's “For you”: dishes that a member has not tried."

    def add_arguments(self, parser: ArgumentParser) -> None:
        who = parser.add_mutually_exclusive_group(required=True)
        who.add_argument("user", nargs="?", metavar="USER", help="a username")
        who.add_argument("--all", action="store_true")
        parser.add_argument("--top", type=list_length, default=ROW_LENGTH, metavar="N")
        parser.add_argument("--json", action="store_true", help="a line of JSON for each member")

    def handle(self, user: str | None, top: int, **options: Any) -> None:
        members = Member.objects.order_by("pk") if user is None else Member.objects.filter(username=user)
        if user is not None and not (user.isprintable() and members):
            raise CommandError(gettext("No member is called “%(user)s”.") % {"user": user})
        if current_blend() is None:
            train(only_if_stale=True)
        for member in tqdm(
            members.select_related("household"), unit=" members", delay=1, leave=False, disable=not options["verbosity"]
        ):
            cards = for_you(pipeline_for(member, member.restrictions), top)
            self.stdout.write(_as_json(member, cards) if options["json"] else _as_text(member, cards))


def _as_json(member: Member, cards: list[Card]) -> str:
    recipes = [{"key": card.key, "score": round(card.score or 0, 4)} for card in cards]
    return json.dumps({"user": member.username, "recipes": recipes}, ensure_ascii=False)


def _as_text(member: Member, cards: list[Card]) -> str:
    return "\n".join([member.username, *(f"{c.score:7.2f}  {c.key}  {c.title}  ({c.reason})" for c in cards)])
