"""List the recipes that are most like one, or like each."""

import json
from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext_noop
from tqdm import tqdm

from common.commands import SiteCommand
from common.messages import BadInputError
from recipes.models import Recipe
from recommender.index.build import rebuild
from recommender.index.current import public_catalogue
from recommender.similar.neighbours import neighbours


class Command(SiteCommand):
    help = "Print the most similar recipes: the plain ranking, nothing folded or varied."

    def add_arguments(self, parser: ArgumentParser) -> None:
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("key", nargs="?", help="a recipe's key")
        which.add_argument("--all", action="store_true", dest="every")
        parser.add_argument("--top", type=int, default=10, metavar="N", help="default: %(default)s")
        parser.add_argument("--json", action="store_true", dest="as_json", help="one JSON object a line")

    def handle(self, key: str | None, every: bool, top: int, as_json: bool, **options: Any) -> None:
        if top < 1:
            raise BadInputError(gettext_noop("--top must be at least 1."))
        rebuild(only_if_stale=True, show_progress=True)
        catalogue, recipes = (
            public_catalogue(),
            list(Recipe.objects.public().values_list("id", "key", "title").order_by("id")),
        )
        rows = catalogue.rows_of(recipe_id for recipe_id, *_ in recipes).tolist()
        names = {row: recipe[1:] for row, recipe in zip(rows, recipes, strict=True) if row >= 0}
        wanted = [row for row in names if every or names[row][0] == key]
        if not wanted and not every:
            raise BadInputError(gettext_noop("No recipe has the key “%(key)s”."), key=key)
        for row in tqdm(wanted, unit=" recipes", delay=1, leave=False):
            found = [(*names[other], score) for other, score in neighbours(catalogue, row, top) if other in names]
            self.stdout.write((_as_json if as_json else _as_text)(*names[row], found))


def _as_json(key: str, title: str, found: list[tuple[str, str, float]]) -> str:
    similar = [{"key": other, "score": round(score, 6)} for other, _, score in found]
    return json.dumps({"key": key, "similar": similar}, ensure_ascii=False)


def _as_text(key: str, title: str, found: list[tuple[str, str, float]]) -> str:
    return "\n".join([f"{key}  {title}", *(f"  {score:.3f}  {other}  {name}" for other, name, score in found)])
