"""Measure the menu planner: its balance against chance, how well it follows a taste, and its speed.

A meal is judged by the chapters that HowToCook's authors filed its dishes under, not by the planner's own courses.
"""

import argparse
import json
import os
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import timedelta
from statistics import mean, median
from typing import Any, NamedTuple

from benchmarks.harness import arguments, fresh_site
from common.fixtures import FIXTURES_DIR

WEEKS = 100
MEAT, VEGETABLE, SOUP = {"荤菜", "水产"}, {"素菜"}, {"汤羹"}
STAPLE = "主食"
HABITS: list[dict[str, list[str]]] = [
    {},
    {},
    {"flavours": ["麻辣", "香辣"], "loved_foods": ["牛肉"]},
    {"flavours": ["清淡"], "pantry": ["鸡蛋", "土豆"]},
    {"allergens": ["crustacean", "mollusc"]},
    {"allergens": ["peanut"], "disliked_foods": ["香菜", "苦瓜"]},
    {"allergens": ["egg"]},
]
TASTE_DAYS, TASTE_ROUNDS = 21, 10
# Each household has its answers, and the dishes to which it gave one star.
TASTES: dict[str, tuple[dict[str, Any], list[str]]] = {
    "north-western": ({"diet": "no-pork-no-alcohol", "cuisines": ["西北菜"], "loved_foods": ["羊肉", "牛肉"]}, []),
    "delicate": ({"flavours": ["清淡"], "cuisines": ["粤菜"]}, ["红烧肉", "回锅肉"]),
    "tired of seafood": ({}, ["清蒸鲈鱼", "白灼虾", "油焖大虾", "红烧带鱼", "酸菜鱼"]),
    "hot": ({"flavours": ["麻辣", "香辣"], "cuisines": ["川菜", "湘菜"]}, []),
}


class Dish(NamedTuple):
    title: str
    chapter: str
    technique: str
    main: str  # the kind of food that leads it
    perishables: frozenset[str]
    is_green: bool


Week = list[list[Dish]]


def has_both(meal: list[Dish]) -> bool:
    chapters = {dish.chapter for dish in meal}
    return bool(chapters & MEAT and chapters & VEGETABLE) and chapters <= MEAT | VEGETABLE | SOUP


def is_one_pot(meal: list[Dish]) -> bool:
    return any(dish.chapter == STAPLE for dish in meal)


def is_balanced(meal: list[Dish]) -> bool:
    """Return whether a meal has meat and vegetables, only dinner dishes, and no main ingredient or technique twice."""
    labels = [[dish.main for dish in meal if dish.main], [dish.technique for dish in meal if dish.technique]]
    return has_both(meal) and all(len(set(values)) == len(values) for values in labels)


def drawn(week: Week, pool: list[Dish], chance: random.Random, *, by_chapter: bool) -> Week:
    """Draw as many dishes as the week has, none twice. With `by_chapter`, each is of the kind that it replaces."""
    left = chance.sample(pool, len(pool))

    def draw(like: Dish) -> Dish:
        kinds = [kind for kind in (MEAT, VEGETABLE, SOUP) if like.chapter in kind]
        fits = kinds[0] if kinds and (by_chapter or kinds[0] == SOUP) else MEAT | VEGETABLE
        dish = next((dish for dish in left if dish.chapter in fits), left[0])
        left.remove(dish)
        return dish

    return [[draw(dish) for dish in meal] for meal in week]


def figures(weeks: list[Week]) -> dict[str, float]:
    meals = [meal for week in weeks for meal in week if not is_one_pot(meal)]
    dishes = [[dish for meal in week for dish in meal] for week in weeks]
    weeks_with = Counter(dish.title for week in dishes for dish in week)
    return {
        "balanced %": 100 * mean(map(is_balanced, meals)),
        "meat and vegetable %": 100 * mean(map(has_both, meals)),
        "with greens %": 100 * mean(any(dish.is_green for dish in meal) for week in weeks for meal in week),
        "one-pot meals %": 100 * mean(is_one_pot(meal) for week in weeks for meal in week),
        "perishables a week": mean(len(frozenset().union(*(dish.perishables for dish in week))) for week in dishes),
        "main foods a week": mean(len({dish.main for dish in week}) for week in dishes),
        "different dishes": len(weeks_with),
        "weeks with the commonest dish": max(weeks_with.values()),
    }


def compare(first_seed: int, shown: int) -> None:
    """Print the figures of planned and of random weeks. This runs inside the site."""
    from django.utils import timezone

    from accounts.models import Member
    from kitchen.menu.proposals import plan_days
    from kitchen.menu.queries import meals_between
    from kitchen.menu.seating import ruled_out
    from recommender.index.current import public_catalogue

    catalogue, today = public_catalogue(), timezone.localdate()
    monday, dishes = today + timedelta(7 - today.weekday()), _dishes(catalogue)
    weeks, empty = defaultdict(list), 0
    for seed in range(first_seed, first_seed + WEEKS):
        chance = random.Random(seed)
        habits, people, soup = chance.choice(HABITS), chance.randint(1, 6), chance.random() < 0.4
        answers = {name: value for name, value in habits.items() if name != "pantry"}
        member = Member.objects.create(pk=seed + 1, username=f"household-{seed}", **answers)
        member.household.pantry = habits.get("pantry", [])
        member.household.save()
        plan_days(member.household, monday, 7, people=people, soup=soup, lunches=False, seed=seed)
        slots = [
            [dish.recipe_id for dish in meal.dishes.all()]
            for meal in meals_between(member.household, monday, monday.max)
        ]
        week = [[dishes[recipe_id] for recipe_id in meal if recipe_id] for meal in slots]
        empty += sum(meal.count(None) for meal in slots)
        pool = [dishes[recipe_id] for recipe_id in catalogue.ids[catalogue.allowed(ruled_out([member]))].tolist()]
        weeks["planned"].append(week)
        weeks["random"].append(drawn(week, pool, chance, by_chapter=False))
        weeks["random, by chapter"].append(drawn(week, pool, chance, by_chapter=True))
        if seed < first_seed + shown:
            print(f"{people} people {habits}", *("  " + " ".join(d.title for d in meal) for meal in week), sep="\n")
        member.delete()
    for name, found in weeks.items():
        print(f"{name:20}", *(f"{figure} {value:.1f}" for figure, value in figures(found).items()), sep=" | ")
    print("empty slots:", empty)
    commonest = Counter(dish.title for week in weeks["planned"] for meal in week for dish in meal).most_common(8)
    print("commonest:", *(f"{title} {count}" for title, count in commonest))


def follow_tastes(first_seed: int, shown: int) -> None:
    """Print for each household the share of its dinners that have each kind of dish. This runs inside the site."""
    from django.utils import timezone

    from accounts.models import Member
    from kitchen.menu.proposals import plan_days
    from recipes.models import Recipe
    from recommender.index.current import public_catalogue

    catalogue, today = public_catalogue(), timezone.localdate()
    kinds = _kinds_of_dish(catalogue)
    for name, (answers, disliked) in TASTES.items():
        shares = defaultdict(list)
        for seed in range(first_seed, first_seed + TASTE_ROUNDS):
            member = Member.objects.create(username=name, **answers)
            for title in disliked:
                member.feedback.create(recipe=Recipe.objects.filter(title=title).earliest("pk"), rating=1)
            plan_days(member.household, today, TASTE_DAYS, people=3, soup=False, lunches=False, seed=seed)
            dinners = [meal.dishes.exclude(recipe=None) for meal in member.household.meals.all()]
            rows = [catalogue.rows_of(dishes.values_list("recipe", flat=True)) for dishes in dinners]
            for kind, mask in kinds.items():
                shares[kind].append(100 * mean(bool(mask[dinner].any()) for dinner in rows))
            if seed < first_seed + shown:
                print(*("  " + " ".join(dish.recipe.title for dish in dishes) for dishes in dinners), sep="\n")
            member.delete()
        figures = (f"{kind} {mean(found):.0f}% ({min(found):.0f}-{max(found):.0f})" for kind, found in shares.items())
        print(f"{name:17}", *figures, sep=" | ")


def _kinds_of_dish(catalogue: Any) -> dict[str, Any]:
    """Return a mask of the rows for each kind of dish. A food counts wherever it is listed, even as a seasoning."""

    def listing(*names: str) -> Any:
        return catalogue.terms("listed").any_of(key for name in names for key in catalogue.lexicon.kinds(name))

    hot = catalogue.terms("flavour").any_of(["麻辣", "香辣", "酸辣"]) | (catalogue.facts.heat > 1)
    return {
        "lamb or beef": listing("羊肉", "牛肉"),
        "seafood": listing("海鲜"),
        "hot": hot,
        "hot or pork belly": hot | listing("五花肉"),
        "greens": catalogue.facts.sure("trait:green"),
    }


def _dishes(catalogue: Any) -> dict[int, Dish]:
    from recipes.models import Recipe

    lexicon, dishes, is_green = catalogue.lexicon, {}, catalogue.facts.sure("trait:green").tolist()
    for recipe in Recipe.objects.all():
        row = catalogue.row_of(recipe.pk)
        line = [key for food in catalogue.lead_foods(row)[:1] for key in (food.key, *lexicon.ancestors(food.key))]
        kinds = [key for key in line if key not in ("meat", "seafood", "vegetable")]
        perishables = frozenset(key for key in catalogue.terms("listed").of(row) if lexicon.foods[key].perishable)
        main = kinds[-1] if kinds else ""
        dishes[recipe.pk] = Dish(
            recipe.title, recipe.category, catalogue.labels(row)["technique"], main, perishables, is_green[row]
        )
    return dishes


def time_planning(rounds: int = 40) -> None:
    """Print the CPU time of whole requests of one member, made in turn. This runs inside the site."""
    from django.test import Client

    from accounts.models import Member
    from recipes.models import Recipe

    chance, client = random.Random(0), Client(HTTP_HOST="localhost")
    ids = list(Recipe.objects.values_list("pk", flat=True))
    member = Member.objects.create(username="timed", allergens=["peanut"], flavours=["麻辣"])
    client.force_login(member)
    for recipe_id in chance.sample(ids, 30):
        member.feedback.create(recipe_id=recipe_id, rating=chance.randint(2, 5))
    week = json.dumps({"days": 7, "people": 4, "soup": True})
    requests: dict[str, Callable[[], Any]] = {
        "recipe page": lambda: client.get(f"/recipes/{chance.choice(ids)}/"),
        "plan a week": lambda: client.post("/api/v1/me/menu/plan", week, content_type="application/json"),
        "menu page": lambda: client.get("/menu/"),
        "shopping list": lambda: client.get("/shopping/"),
        "goes well with": lambda: client.get(f"/recipes/{chance.choice(ids)}/goes-with/"),
        "cooking view": lambda: client.get(f"/recipes/{chance.choice(ids)}/cook/"),
    }
    seconds = defaultdict(list)
    for name, request in list(requests.items()) * rounds:
        started = time.process_time()
        assert request().status_code == 200
        seconds[name].append(time.process_time() - started)
    page = median(seconds["recipe page"])
    for name, taken in seconds.items():
        print(f"{name:16} {1000 * median(taken):6.1f} ms {median(taken) / page:5.1f} recipe pages")
    print(f"the first plan after a change of catalogue: {seconds['plan a week'][0] / page:.0f} recipe pages")
    member.delete()


def in_a_site(call: str, *recipes: object) -> None:
    with fresh_site() as site:
        site.manage("import_recipes", *recipes)
        print(site.manage("shell", "-v", "0", "-c", f"from benchmarks import menus; menus.{call}"))


def main(options: argparse.Namespace) -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    starter = sorted((FIXTURES_DIR / "starter").glob("*.jsonl"))
    if options.part in (None, "balance"):
        in_a_site(f"compare({options.seed}, {options.show})", options.howtocook)
    if options.part in (None, "with-starter"):
        in_a_site(f"compare({options.seed}, {options.show})", *starter, options.howtocook)
    if options.part in (None, "taste"):
        in_a_site(f"follow_tastes({options.seed}, {options.show})", *starter, options.howtocook)
    if options.part in (None, "speed"):
        in_a_site("time_planning()", options.shared / "data/zh/recipes.jsonl.gz")


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("part", nargs="?", choices=["balance", "with-starter", "taste", "speed"], help="by default all")
    parser.add_argument("--howtocook", default="howtocook", help="a copy of HowToCook; by default it is downloaded")
    parser.add_argument("--seed", type=int, default=1000, help="of the first week; the planner was tuned from 0 on")
    parser.add_argument("--show", type=int, default=0, help="print this many of the menus")
    main(parser.parse_args())
