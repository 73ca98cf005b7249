"""Say how many dishes a meal has, and of which courses."""

from collections.abc import Iterable
from enum import StrEnum


class Course(StrEnum):
    """A course is the part that a dish plays in a meal. One dish may fit several, and pages list them in this order."""

    HOT_POT = "hot-pot"
    DUMPLINGS = "dumplings"  # and filled buns and pancakes
    NOODLES = "noodles"
    MEAT = "meat"  # fish and seafood too
    MAIN = "main"  # a one-pot meal: noodles or rice with meat, egg or tofu in it
    PROTEIN = "protein"  # eggs or tofu, which lead a meal without meat
    VEGETABLE = "vegetable"
    SIDE = "side"  # any dish without meat
    COLD = "cold"  # a starter at a feast
    SOUP = "soup"
    STAPLE = "staple"
    SWEET = "sweet"


WHOLE_MEALS = (Course.HOT_POT, Course.DUMPLINGS, Course.NOODLES, Course.MAIN)  # These need no rice beside them.
MAIN_COURSES = (*WHOLE_MEALS, Course.MEAT, Course.PROTEIN)
MOST_DISHES = 6


def dish_count(people: int) -> int:
    """Return the number of dishes for so many people: two for two, and one more for each further two."""
    return min((people + 3) // 2, MOST_DISHES)


def courses_with_rice(count: int, *, meatless: bool, leisurely: bool) -> list[Course]:
    """Return the courses of so many dishes, half of them main dishes. An odd one is a main dish on a leisurely day."""
    mains = max((count + leisurely) // 2, 1)
    sides = [Course.VEGETABLE, Course.SIDE, Course.VEGETABLE][: count - mains]
    return [Course.PROTEIN if meatless else Course.MEAT] * mains + sides


def courses_around(centre: Course, count: int, *, meatless: bool) -> list[Course]:
    """Return the courses of a meal of hot pot, or of noodles or dumplings, which stand for two of `count` dishes."""
    if centre is Course.HOT_POT:  # Everything is cooked in the pot, for any number of people.
        return [centre]
    sides = [Course.VEGETABLE, Course.PROTEIN if meatless else Course.MEAT, Course.SIDE, Course.VEGETABLE]
    return [centre, *sides[: max(count - 2, 0)]]


def still_wanted(courses: Iterable[Course], kept: Iterable[set[Course]]) -> list[Course]:
    """Return the courses that are left when each kept dish has taken the first one that it fits."""
    wanted = list(courses)
    for fits in sorted(kept, key=len):
        if taken := next((course for course in wanted if course in fits), None):
            wanted.remove(taken)
    return wanted
