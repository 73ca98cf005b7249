"""Split a history at random into a kept part and a held-out part, both over the same members and recipes."""

import numpy as np

from recommender.engine.history import History, Mask, Rows

HELD_OUT = 0.2

Split = tuple[History, History]


def hold_out(history: History, rng: np.random.Generator, share: float = HELD_OUT) -> Split:
    """Hold out a random share of each member's entries, rounded. Everyone keeps at least one."""
    counts = history.member_counts
    order = np.lexsort((rng.random(len(history)), history.member_rows))
    place = np.empty(len(history), int)
    place[order] = np.arange(len(history)) - np.repeat(counts.cumsum() - counts, counts)
    return _divide(history, place < np.minimum(np.round(counts * share), counts - 1)[history.member_rows])


def hold_out_members(history: History, rng: np.random.Generator, share: float = HELD_OUT) -> Split:
    """Hold out all entries of a random share of the members, who become newcomers."""
    return _divide(history, _whole_groups(history.member_rows, rng, share))


def hold_out_recipes(history: History, rng: np.random.Generator, share: float = HELD_OUT) -> Split:
    """Hold out all entries of a random share of the recipes, which become new."""
    return _divide(history, _whole_groups(history.recipe_rows, rng, share))


def sample_members(history: History, rng: np.random.Generator, count: int) -> History:
    """Return the entries of at most so many random members."""
    return history.take(np.isin(history.member_rows, rng.permutation(np.unique(history.member_rows))[:count]))


def _whole_groups(rows: Rows, rng: np.random.Generator, share: float) -> Mask:
    groups = rng.permutation(np.unique(rows))
    return np.isin(rows, groups[: round(len(groups) * share)])


def _divide(history: History, held: Mask) -> Split:
    return history.take(~held), history.take(held)
