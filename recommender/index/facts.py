"""Read the facts of every dish in a catalogue as arrays. food/dishes works them out, and docs/dishes.md lists them."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from food.dishes.equipment import stand_ins_by_equipment
from recommender.index.fields import TermField
from recommender.index.segments import IndexSegment


class FactField:
    """This gives the facts of a catalogue's dishes, which are named as in `season:winter`.

    Each array has one entry for each row, and may be shared: do not change it.
    """

    def __init__(self, segments: Sequence[IndexSegment], sure: TermField, column: Callable[[str], np.ndarray]) -> None:
        self._segments, self._sure, self._column = segments, sure, column

    def confidence(self, fact: str) -> np.ndarray:
        """Return each row's confidence in a fact, from 0 to 1. Weak guesses are included, so use it only to rank."""
        return np.concatenate([segment.confidences.weights_of(fact, segment.size) for segment in self._segments])

    def sure(self, *facts: str) -> np.ndarray:
        """Return a mask of the rows for which at least one of the facts is stated or sure."""
        return self._sure.any_of(facts)

    def of(self, row: int) -> list[str]:
        """Return the stated and the sure facts of one row. Only these may be given as reasons."""
        return self._sure.of(row)

    def values(self, attribute: str) -> dict[str, int]:
        """Return how many live rows surely have each value of an attribute, the commonest first."""
        prefix = f"{attribute}:"
        frequencies = self._sure.frequencies.items()
        return {fact.removeprefix(prefix): count for fact, count in frequencies if fact.startswith(prefix)}

    def cookable_with(self, equipment: Collection[str]) -> np.ndarray:
        """Return a mask of the rows that a kitchen with only this equipment can make.

        An appliance may stand in for another, as a rice cooker does for the stove where nothing is fried.
        """
        cookable = ~self.sure()
        for needed, stand_ins in stand_ins_by_equipment().items():
            if needed not in equipment:
                conditions = [condition for stand_in, condition in stand_ins.items() if stand_in in equipment]
                cookable &= ~self.sure(f"equipment:{needed}") | self.sure(*conditions)
        return cookable

    def nutrient(self, name: str) -> np.ndarray:
        """Return one of `food.dishes.nutrition.NUTRIENTS` for a serving of each dish, or NaN where it is unknown."""
        return self._column(name)

    @property
    def likely_minutes(self) -> np.ndarray:
        """Return the best guess of each total time. It is never 0, and exceeds a stated time that the steps belie."""
        return self._column("likely_minutes")

    @property
    def ample_minutes(self) -> np.ndarray:
        """Return each stated time that the steps bear out, and for other dishes an upper bound with a margin."""
        return self._column("ample_minutes")

    @property
    def hands_on_minutes(self) -> np.ndarray:
        """Return the estimated minutes for which each dish keeps the cook busy."""
        return self._column("hands_on_minutes")

    @property
    def heat(self) -> np.ndarray:
        """Return how hot each dish is: 0 is not hot, 1 mild, 2 hot and 3 very hot."""
        return self._column("heat")

    @property
    def fame(self) -> np.ndarray:
        """Return each dish's fame: 0 is no well-known dish, 1 an acquired taste, and 2 regional up to 5 universal."""
        return self._column("fame")

    @property
    def infant_months(self) -> np.ndarray:
        """Return the age in months from which each dish suits an infant, or 0 where it is no food for infants."""
        return self._column("infant_months")
