"""A food's family is what a cook would say that a dish is of: 五花肉 and 排骨 are both of the family 猪肉."""

from collections.abc import Iterator

from common.fixtures import word_lists
from food.lexicon import Food, Lexicon


def is_too_general(key: str) -> bool:
    """Return whether a food, such as 肉 or 蔬菜, says too little to tell dishes apart."""
    return key in word_lists("families")["too_general"]


def family_of(key: str, lexicon: Lexicon) -> str:
    """Return the key of the highest food at or above this one that is not too general, or "" if there is none."""
    return next((above for above in reversed((key, *lexicon.ancestors(key))) if not is_too_general(above)), "")


def passes_for(food: Food, lexicon: Lexicon) -> Iterator[str]:
    """Yield the keys of the foods above this one that a cook would take it for: 排骨 is 猪肉, but 腊肠 is not."""
    for above in lexicon.ancestors(food.key):
        if food.distinct and food.name not in word_lists("suggestions")["plain_cuts"]:
            return
        food = lexicon.foods[above]
        yield above
