"""Hold what the planner knows of each recipe."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from kitchen.planning.courses import Course


@dataclass(frozen=True)
class DishFeatures:
    """Every array has a row for each recipe. Kinds, techniques and flavours are numbered from 1, and 0 is unknown."""

    courses: Mapping[Course, np.ndarray]  # These are masks. A drink or a sauce is in none.
    dishes: np.ndarray  # All versions of one dish have the same number.
    kinds: np.ndarray  # Dishes that are much the same under different names, as egg custards are, share a number.
    techniques: np.ndarray
    flavours: np.ndarray
    minutes: np.ndarray
    hands_on_minutes: np.ndarray
    # The next three matrices have a column for each family of foods, such as 猪肉 for all cuts of pork.
    leads: csr_array  # This marks the foods that a dish is named for or built on.
    occasional_leads: csr_array  # This marks those of them that a week should have only now and then, such as shrimp.
    mains: csr_array  # This marks all of a dish's foods but the seasonings.
    perishables: csr_array  # This marks the foods that a dish needs fresh, with a column for each entry of `foods`.
    foods: np.ndarray  # These are keys of the dictionary.
    vectors: Callable[[np.ndarray], np.ndarray]  # This returns unit vectors, which are near for similar dishes.
    names: Callable[[int], str]  # This returns the name of a row's dish, with each food under its main name.

    def courses_of(self, row: int) -> set[Course]:
        return {course for course, mask in self.courses.items() if mask[row]}

    def of_any_course(self, *courses: Course) -> np.ndarray:
        """Return a mask of the rows that fit at least one of the courses."""
        return np.any([self.courses[course] for course in courses], axis=0)
