"""Measure what saving a recipe costs the next page, on a large site with many households' private recipes.

Pages are requested in this process and timed in CPU milliseconds. Each save happens in another process, as it would
in another web worker. The site is the one in ZHIWEI_DATA_DIR, which should be a throwaway with recipes imported.
"""

import argparse
import os
import time
from functools import partial
from multiprocessing import get_context
from statistics import median

import django
from threadpoolctl import threadpool_limits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zhiwei.settings")
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connections  # noqa: E402
from django.test import Client  # noqa: E402

from accounts.feedback import rate  # noqa: E402
from accounts.models import Member  # noqa: E402
from accounts.models.member import with_households  # noqa: E402
from recipes.models import Recipe  # noqa: E402
from recommender.index.build import rebuild  # noqa: E402
from recommender.index.current import prepare_catalogue, public_catalogue, rely_on_scheduler  # noqa: E402

PAGES = {
    "list": "/recipes/",
    "recipe": "/recipes/100/",
    "search": "/search/?q=红烧肉",
    "fridge": "/fridge/?have=鸡蛋,番茄,土豆",
    "home": "/",
}
OWN_RECIPES = 20
RATINGS = 10
REPEATS = 5


def add_households(count: int) -> list[Member]:
    """Return that many members, each with private recipes whose text is taken from public ones."""
    members = Member.objects.filter(username__startswith="household-").order_by("pk")
    if not members:
        made = Member.objects.bulk_create(with_households(Member(username=f"household-{n}") for n in range(count)))
        texts = list(Recipe.objects.public().values("title", "ingredients", "steps"))
        Recipe.objects.bulk_create(
            Recipe(household_id=member.household_id, **texts[(number * OWN_RECIPES + place) % len(texts)])
            for number, member in enumerate(made)
            for place in range(OWN_RECIPES)
        )
    return list(members.all())


def save(member: Member, *, public: bool) -> None:
    recipes = Recipe.objects.public() if public else Recipe.objects.filter(household_id=member.household_id)
    recipes.latest("pk").save()
    prepare_catalogue(member)


def milliseconds(client: Client, address: str) -> float:
    start = time.process_time()
    assert client.get(address).status_code == 200
    return 1000 * (time.process_time() - start)


def signed_in(member: Member) -> Client:
    for recipe_id in range(1, RATINGS + 1):
        rate(member, recipe_id, 5)
    client = Client(headers={"host": "localhost"})
    client.force_login(member)
    return client


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--households", type=int, default=2000)
    call_command("migrate", verbosity=0)
    reader, neighbour, *_ = add_households(parser.parse_args().households)
    rebuild(only_if_stale=True)
    rely_on_scheduler()
    threadpool_limits(1)  # as in a web worker
    public_catalogue()
    connections.close_all()
    other_worker = get_context("fork").Pool(1)
    client, alone = signed_in(reader), signed_in(Member.objects.get_or_create(username="without-recipes")[0])
    saves = {
        "a neighbour's": partial(save, neighbour, public=False),
        "one's own": partial(save, reader, public=False),
        "a public": partial(save, reader, public=True),
    }
    print("Milliseconds without and with own recipes, then the first page after each kind of save, in usual pages.")
    print(f"{'':8}{'without':>9}{'with':>9}", *(f"{name:>14}" for name in saves))
    for page, address in PAGES.items():
        without, usual = (median(milliseconds(visitor, address) for _ in range(15)) for visitor in (alone, client))
        firsts = []
        for work in saves.values():
            timings = []
            for _ in range(REPEATS):
                other_worker.apply(work)
                timings.append(milliseconds(client, address))
            firsts.append(median(timings) / usual)
        print(f"{page:8}{without:9.1f}{usual:9.1f}", *(f"{first:14.1f}" for first in firsts), flush=True)


if __name__ == "__main__":
    main()
