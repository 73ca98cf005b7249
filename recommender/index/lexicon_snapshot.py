"""Record what the dictionary said when a generation was read, so that a later dictionary can be compared with it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from food.lexicon import Lexicon


@dataclass(frozen=True)
class LexiconSnapshot:
    """Each array is UTF-8 text, whose lines hold a name or a food's key, a tab, and what it meant."""

    names: np.ndarray
    foods: np.ndarray

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        names = (f"{name}\t{food.key} {food.role}" for name, food in lexicon.names.items())
        foods = (
            f"{key}\t{lexicon.ancestors(key)} {sorted(lexicon.classes(key))} {sorted(lexicon.doubtful_classes(key))}"
            for key in lexicon.foods
        )
        return cls(_stored(names), _stored(foods))

    def changed_names(self, other: "LexiconSnapshot") -> set[str]:
        """Return the names that were added or removed, or that mean another food."""
        return _differing(self.names, other.names)

    def changed_foods(self, other: "LexiconSnapshot") -> set[str]:
        """Return the keys of the foods that have other classes or other ancestors."""
        return _differing(self.foods, other.foods)


def _stored(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def _differing(before: np.ndarray, after: np.ndarray) -> set[str]:
    if np.array_equal(before, after):
        return set()
    old, new = (set(lines.tobytes().decode().splitlines()) for lines in (before, after))
    return {line.partition("\t")[0] for line in old ^ new}
