"""Choose among overlapping words the ones that cover a text best."""

import math
from collections import defaultdict
from collections.abc import Iterable
from string import ascii_lowercase
from typing import Protocol, TypeVar


class Span(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


S = TypeVar("S", bound=Span)


def cheapest_cover(text: str, candidates: Iterable[tuple[S, int]]) -> list[S]:
    """Return the candidates that cover the text at the least cost, and leave no part of a Latin word over."""
    starting = defaultdict(list)
    for span, cost in candidates:
        starting[span.start].append((span, cost))
    costs = [0.0] * (len(text) + 1)
    best: dict[int, S] = {}
    for start in reversed(range(len(text))):
        if ways := starting.get(start):
            best[start], cost = min(ways, key=lambda way: (way[1] + costs[way[0].end], -way[0].end))
            costs[start] = cost + costs[best[start].end]
        else:
            costs[start] = math.inf if text[start] in ascii_lowercase else costs[start + 1]
    chosen: list[S] = []
    for start in sorted(best):
        if not chosen or start >= chosen[-1].end:
            chosen.append(best[start])
    return chosen
