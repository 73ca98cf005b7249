"""Sort the rows of a catalogue into the broad kinds that suggestions tell apart, such as sweets and dinners."""

import numpy as np

from common.fixtures import word_lists
from food.dishes.facts import ACQUIRED_TASTE
from recommender.engine.history import Mask
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment
from recommender.index.groups import numbered_foods
from recommender.index.main_foods import main_foods


@per_segment
def in_group(catalogue: Catalogue, group: str) -> Mask:
    """Return a mask of the rows that surely have one of the facts of a group in fixtures/words/suggestions.toml."""
    return catalogue.facts.sure(*word_lists("suggestions")[group])


@per_segment
def sweets(catalogue: Catalogue) -> Mask:
    """Return a mask of the desserts, cakes, drinks and other sweet dishes. Sweet-and-sour pork is not among them."""
    return in_group(catalogue, "sweet") & ~in_group(catalogue, "savoury")


@per_segment
def plain_staples(catalogue: Catalogue) -> Mask:
    """Return a mask of the staples that make no meal by themselves, such as plain rice, a bun or a bare dough."""
    return in_group(catalogue, "staples") & ~in_group(catalogue, "meals") & ~_with_meat_or_fish(catalogue)


@per_segment
def dinner_dishes(catalogue: Catalogue) -> Mask:
    """Return a mask of the dishes that a dinner can be built on."""
    slight = in_group(catalogue, "slight") & ~in_group(catalogue, "staples") & ~_with_meat_or_fish(catalogue)
    return ~(slight | plain_staples(catalogue) | in_group(catalogue, "not_dinner") | sweets(catalogue))


@per_segment
def ready_within(catalogue: Catalogue, minutes: int) -> Mask:
    """Return a mask of the dishes that surely take at most this long. A sweet's time often omits its chilling."""
    return (catalogue.minutes > 0) & (catalogue.facts.ample_minutes <= minutes) & ~sweets(catalogue)


def has_firm_time(catalogue: Catalogue, row: int) -> bool:
    """Return whether a dish's time is stated and borne out by its steps. Otherwise only an upper bound is known."""
    return bool(catalogue.facts.ample_minutes[row] == catalogue.minutes[row])


def acquired_tastes(catalogue: Catalogue) -> Mask:
    """Return a mask of the dishes that nobody should be offered unasked."""
    return catalogue.facts.fame == ACQUIRED_TASTE


@per_segment
def _with_meat_or_fish(catalogue: Catalogue) -> Mask:
    flesh = [food.key in ("meat", "seafood") for food in numbered_foods(catalogue)]
    return main_foods(catalogue) @ np.array(flesh, np.float32) > 0
