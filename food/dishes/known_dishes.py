"""Turn a row of the table of well-known dishes into evidence about a recipe whose title names that dish."""

from functools import lru_cache

from food.dishes.facts import ACQUIRED_TASTE, HOME_COOKING, KnownDish, Vote
from food.dishes.titles import DishMatch
from food.lexicon import Cue

# The weights of a row's cells, on the scale of the cues. A method in the title (4) outweighs the table's: 烤馒头.
WEIGHTS = {"category": 5.0, "technique": 3.0, "flavour": 3.0, "season": 2.0, "occasion": 2.0, "suits": 1.5}
CUISINE_WEIGHTS = (4.0, 2.5)  # of the first cuisine and of any further one
HOME_COOKING_SHARE = 0.4  # of those weights, so that one word of a region outweighs it: 川味红烧肉
ACQUIRED_TASTE_WEIGHT = 4.0
HEAT_WEIGHT = 0.3  # for each degree; too little by itself, since a recipe may leave the chilli out

ONLY_A_PART = 0.4  # the share of the weights that counts where the title goes on after the dish's name
PLAIN_TITLE = 0.6  # a title that the dish's name covers this much is that dish, and any other is a variation on it
VARIATION_FAME = 3  # the most that a variation has


def votes_of(match: DishMatch) -> list[Vote]:
    """Return the table's evidence. A dish that is only part of another tells nothing of its course or technique."""
    of_whole, of_part = _cues_of(match.dish)
    return [(of_whole, 1), (of_part, 1)] if match.is_head else [(of_part, ONLY_A_PART)]


def fame_of(match: DishMatch | None) -> int:
    """Return how well known the dish in a title is, or 0 where it names none."""
    if match is None:
        return 0
    is_plain = match.is_head and match.coverage >= PLAIN_TITLE
    return match.dish.fame if is_plain else min(match.dish.fame, VARIATION_FAME)


@lru_cache(maxsize=4096)
def _cues_of(dish: KnownDish) -> tuple[list[Cue], list[Cue]]:
    def cue(attribute: str, value: str, weight: float = 0) -> Cue:
        return Cue(attribute, value, dish.name, weight or WEIGHTS[attribute], "dish")

    of_whole = [
        cue("category", dish.course),
        cue("technique", dish.technique),
        *(cue("occasion", occasion) for occasion in dish.occasions),
        *(cue("suits", eater) for eater in dish.suits),
    ]
    of_part = [cue("flavour", dish.flavour), *(cue("season", season) for season in dish.seasons)]
    for place, cuisine in enumerate(dish.cuisines):
        weight = CUISINE_WEIGHTS[min(place, 1)]
        of_part.append(cue("cuisine", cuisine, weight * HOME_COOKING_SHARE if cuisine == HOME_COOKING else weight))
    if dish.heat:
        of_part.append(cue("trait", "spicy", HEAT_WEIGHT * dish.heat))
    if dish.fame == ACQUIRED_TASTE:
        of_part.append(cue("trait", "acquired-taste", ACQUIRED_TASTE_WEIGHT))
    return [cue for cue in of_whole if cue.value], [cue for cue in of_part if cue.value]
