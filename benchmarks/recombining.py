"""Make a large site's recipes and history from a small one's. The seed is fixed, so every run makes the same files."""

import csv
import json
import random
import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import accumulate, product
from pathlib import Path
from typing import Any

Record = dict[str, Any]

INTERACTIONS_A_MEMBER = 50
TASTES = 40  # groups of members who go for the same dishes
OWN_TASTE = 0.6  # the share of a member's dishes that are their group's favourites rather than everyone's
RATED = 0.6  # the other interactions are cookings
FIRST_DAY, DAYS = date(2023, 1, 1), 1000


def write_recipes(originals: Sequence[Record], times: int, path: Path) -> list[str]:
    """Write the originals and `times - 1` mixtures of each with another recipe, and return their keys."""
    draw, keys = random.Random(0), []
    with path.open("w", encoding="utf-8") as lines:
        for copy, original in product(range(times), originals):
            cross = _cross(original, draw.choice(originals), draw) | {"id": f"{original['id']}-{copy}"}
            record = cross if copy else original
            print(json.dumps(record, ensure_ascii=False), file=lines)
            keys.append(record["id"])
    return keys


def _cross(first: Record, second: Record, draw: random.Random) -> Record:
    """Return a record made of half of each. Its numbers are drawn anew, or cached lines would shorten the timings."""

    def halves(field: str) -> Any:
        head, tail = first[field], second[field]
        return head[: (len(head) + 1) // 2] + tail[(len(tail) + 1) // 2 :]

    def renumbered(field: str) -> list[str]:
        return [re.sub(r"[1-9]", lambda _: str(draw.randint(1, 9)), line) for line in halves(field)]

    return first | {"title": halves("title"), "ingredients": renumbered("ingredients"), "steps": renumbered("steps")}


def write_history(keys: Sequence[str], members: int, path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["user", "recipe", "rating", "date"])
        table.writerows(_history(keys, members, random.Random(0)))


def _history(keys: Sequence[str], members: int, draw: random.Random) -> Iterator[tuple]:
    """Both the recipes' popularity and the members' diligence have a long tail."""
    everyones, *favourites = (draw.sample(keys, len(keys)) for _ in range(1 + TASTES))
    popularity = list(accumulate(1 / (rank + 10) for rank in range(len(keys))))
    diligence = list(accumulate(draw.lognormvariate(0, 1) for _ in range(members)))
    pairs: set[tuple[int, str]] = set()
    while len(pairs) < members * INTERACTIONS_A_MEMBER:
        # Everyone has a first dish.
        member = len(pairs) if len(pairs) < members else draw.choices(range(members), cum_weights=diligence)[0]
        own = draw.random() < OWN_TASTE
        key = draw.choices(favourites[member % TASTES] if own else everyones, cum_weights=popularity)[0]
        if (member, key) not in pairs:
            pairs.add((member, key))
            stars = draw.randint(4, 5) if own else draw.randint(1, 5)
            day = FIRST_DAY + timedelta(draw.randrange(DAYS))
            yield f"cook{member}", key, stars if draw.random() < RATED else "", day
