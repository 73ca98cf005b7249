"""Draw reasons at random from the pages that give them, and print each with the recipes that it speaks of.

The reasons are for a judge to read. They come from made-up households, in equal numbers from each source.
"""

import argparse
import random
import re
from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import islice
from typing import Any, NamedTuple

from benchmarks.harness import arguments, fresh_site
from common.fixtures import FIXTURES_DIR, word_lists

RATED = (0, 0, 3, 8)  # A household has liked one of these numbers of dishes.
FROM_A_HOUSEHOLD = 3  # This many reasons are drawn before the next household is made up.
GOALS = ("", "", "", "light", "high_protein", "low_salt", "low_sugar", "low_purine")
AGE_GROUPS = ([], [], ["toddler"], ["child"], ["elderly"])
KITCHENS = ([], [], [], ["stove"], ["rice-cooker"])

_QUOTED = re.compile("(?<=「).+?(?=」)|(?<=喜欢的).+(?=很像)")


class Drawn(NamedTuple):
    reason: str
    context: str
    recipe_ids: list[int]


def make_member(chance: random.Random) -> Any:
    """Return a new member with random answers, likes and circumstances."""
    from accounts.feedback import rate
    from accounts.models import Member
    from recipes.labels import CUISINES, FLAVOURS
    from recommender.index.current import public_catalogue

    member = Member.objects.create(
        username=f"member-{chance.getrandbits(40)}",
        flavours=chance.sample(list(FLAVOURS), chance.randint(0, 2)),
        cuisines=chance.sample(list(CUISINES), chance.randint(0, 2)),
        loved_foods=chance.sample(word_lists("suggestions")["often_loved"], chance.randint(0, 2)),
        goal=chance.choice(GOALS),
    )
    household = member.household
    household.cooks_for, household.equipment = chance.choice(AGE_GROUPS), chance.choice(KITCHENS)
    household.weekday_minutes, household.packed_lunches = chance.choice((None, None, 30, 45)), chance.choice((0, 0, 1))
    household.save()
    for recipe_id in chance.sample(public_catalogue().ids.tolist(), chance.choice(RATED)):
        rate(member, recipe_id, 5)
    return member


def of_similar_dishes(chance: random.Random) -> list[Drawn]:
    from browse.similar.cards import similar_to
    from food.restrictions import Restrictions
    from recommender.index.current import public_catalogue

    catalogue = public_catalogue()
    recipe_id = chance.choice(catalogue.ids.tolist())
    found = similar_to(catalogue, recipe_id, Restrictions())
    cards = found.dishes + found.versions
    return [Drawn(card.reason, "", [recipe_id, int(catalogue.ids[card.row])]) for card in cards]


def of_home_page(chance: random.Random) -> list[Drawn]:
    from browse.home.sections import home_sections, pipeline_for

    member = make_member(chance)
    pipeline = pipeline_for(member, member.restrictions)
    ids = pipeline.catalogue.ids
    return [
        Drawn(card.reason, section.title, [int(ids[card.row]), *_liked(member, card.reason + section.title)])
        for section in home_sections(pipeline)
        for card in section.cards
    ]


def of_menu(chance: random.Random) -> list[Drawn]:
    from django.utils import timezone

    from kitchen.menu.proposals import plan_days
    from kitchen.menu.queries import meals_between
    from kitchen.menu.reasons import reason_text

    member, start = make_member(chance), timezone.localdate() + timedelta(1)
    plan_days(
        member.household, start, 7, people=chance.randint(1, 5), soup=True, lunches=False, seed=chance.getrandbits(30)
    )
    return [
        Drawn(reason, str(meal.date), [dish.recipe_id, *_liked(member, reason)])
        for meal in meals_between(member.household, start, start.max)
        for dish in meal.dishes.all()
        if dish.recipe_id and (reason := reason_text(dish.reason, member, [member]))
    ]


def of_search(chance: random.Random) -> list[Drawn]:
    """Return how one search for a dish, a food under any of its names, or a need is explained."""
    from browse.search.explanation import chips, reading
    from browse.search.query import read_query
    from food.needs import Need
    from recommender.index.current import public_catalogue

    catalogue = public_catalogue()
    need = chance.choice(catalogue.lexicon.rows(Need))
    word = chance.choice((need.name, *need.words))
    row = chance.randrange(catalogue.size)
    keys = {food.key for food in catalogue.lead_foods(row)}
    food = chance.choice([name for name, food in catalogue.lexicon.names.items() if food.key in keys] or [word])
    query = read_query(typed := chance.choice([catalogue.heading(row).title, food, word, f"{word} {food}"]), catalogue)
    said = [*reading(query, catalogue.lexicon), *(f"[{chip.label}]" for chip in chips(query))]
    return [Drawn(" · ".join(said), typed, [])] if said else []


SOURCES: dict[str, Callable[[random.Random], list[Drawn]]] = {
    "similar": of_similar_dishes,
    "home": of_home_page,
    "menu": of_menu,
    "search": of_search,
}


def _liked(member: Any, text: str) -> list[int]:
    """Return the ids of the member's liked recipes that a text quotes."""
    return list(member.feedback.filter(recipe__title__in=_QUOTED.findall(text)).values_list("recipe_id", flat=True))


def _draws(source: str, chance: random.Random) -> Iterator[Drawn]:
    while True:
        found = SOURCES[source](chance)
        yield from chance.sample(found, min(len(found), FROM_A_HOUSEHOLD))


def print_draw(seed: int, count: int) -> None:
    """Print the numbered reasons, each followed by its recipes. This runs inside the site."""
    from django.utils import timezone, translation

    from recipes.models import Recipe

    translation.activate("zh-hans")
    chance, recipes = random.Random(seed), Recipe.objects.public().in_bulk()
    print("Today is", timezone.localdate())
    drawn = [(source, each) for source in SOURCES for each in islice(_draws(source, chance), count // len(SOURCES))]
    for number, (source, (reason, context, recipe_ids)) in enumerate(drawn, 1):
        print(f"\n#{number} {source} {context} => {reason}")
        for recipe in map(recipes.__getitem__, recipe_ids):
            print(f"  《{recipe.title}》", "; ".join(recipe.ingredients), "||", *" ".join(recipe.steps).split())


def main(options: argparse.Namespace) -> None:
    call = f"from benchmarks import reasons; reasons.print_draw({options.seed}, {options.count})"
    with fresh_site() as site:
        site.manage("import_recipes", *sorted((FIXTURES_DIR / "starter").glob("*.jsonl")), options.howtocook)
        print(site.manage("shell", "-v", "0", "-c", call))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--howtocook", default="howtocook", help="a copy of HowToCook; by default it is downloaded")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=300)
    main(parser.parse_args())
