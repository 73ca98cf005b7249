"""Work out from the dictionary which ingredients each food at home can serve as, such as 五花肉 for 猪肉."""

from collections import defaultdict
from functools import lru_cache

from common.fixtures import word_lists
from food.lexicon import Food, Lexicon
from food.lines.ingredients import WHOLE
from food.lines.modifiers import CUTS

_YIELDS = {*CUTS, *word_lists("fridge")["yields"]}


class Coverage:
    """`meets` and `nearly_meets` map a food's key to needs. A need is what a line asks for: see `Ingredient.need`.

    A food meets the need for itself, for what it is a kind of (五花肉 for 猪肉), and for what is cut from either.
    A part does not meet the need for the whole animal. A general food nearly meets the need for one of its kinds, as
    豆腐 does for 嫩豆腐.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self.meets: dict[str, frozenset[str]] = {}
        self.nearly_meets: dict[str, set[str]] = defaultdict(set)
        cuts = _cuts(lexicon)
        for key, food in lexicon.foods.items():
            lineage = _lineage(key, lexicon)
            sources = [key] if key in cuts[food.parent] else lineage
            wholes = [WHOLE + each for each in lineage if each == key or _is_breed(food, lexicon.foods[each])]
            self.meets[key] = frozenset(lineage).union(wholes, *(cuts[source] for source in sources))
            for general in lineage[1:]:
                self.nearly_meets[general].update((key, WHOLE + key))
        assumed = {key: food for key, food in lexicon.foods.items() if food.assumed}
        self.assumed = frozenset[str]().union(*(self.meets[key] for key in assumed))
        basics = [
            food for key, food in assumed.items() if food.edible and assumed.keys().isdisjoint(lexicon.ancestors(key))
        ]
        # These are the assumed foods without their own kinds: 油, but not 菜籽油 beside it. Seasonings come first.
        self.basics = sorted(basics, key=lambda food: food.aisle != "seasonings")


coverage_of = lru_cache(maxsize=1)(Coverage)


def _lineage(key: str, lexicon: Lexicon) -> list[str]:
    """Return a food's key and those of the ancestors that it can stand for. A `distinct` food stands for none."""
    lineage = [key]
    for ancestor in lexicon.ancestors(key):
        if lexicon.foods[lineage[-1]].distinct:
            break
        lineage.append(ancestor)
    return lineage


def _is_breed(food: Food, ancestor: Food) -> bool:
    """Return whether a food is a whole animal of its ancestor's kind, as 乌鸡 is for 鸡肉 and 鸡翅 is not."""
    return food.name[-1] == ancestor.name[0]


def _cuts(lexicon: Lexicon) -> dict[str, set[str]]:
    """Return for each food's key the keys of what a cook can cut or press from it, such as 肉末 from 猪肉."""
    cuts = defaultdict(set)
    for food in lexicon.foods.values():
        parent = lexicon.foods.get(food.parent)
        is_cut = food.name[-1] in _YIELDS  # 猪肉 is not cut from 肉, though it also goes by 肉丝.
        if parent and is_cut and any(name[:-1] == parent.name for name in (food.name, *food.names)):
            cuts[parent.key].add(food.key)
    return cuts
