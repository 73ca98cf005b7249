"""A food's family is what a cook would say that a dish is of: 五花肉 and 排骨 are both of the family 猪肉."""

from common.fixtures import word_lists
from food.lexicon import Lexicon


def is_too_general(key: str) -> bool:
    """Return whether a food, such as 肉 or 蔬菜, says too little to tell dishes apart."""
    return key in word_lists("families")["too_general"]


def family_of(key: str, lexicon: Lexicon) -> str:
    """Return the key of the highest food at or above this one that is not too general, or "" if there is none."""
    return next((above for above in reversed((key, *lexicon.ancestors(key))) if not is_too_general(above)), "")
