"""Find everything that a recipe holds, whether its ingredient list says so or only its other texts do."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from food.lexicon import Food, Lexicon
from food.lines.ingredients import Ingredient, read_lines
from food.remarks import Remarks, read_remarks
from food.text.normalise import HAN, normalise

_GAP = re.compile(f" (?<=[{HAN}] ) *(?=[{HAN}])")

Found = dict[str, str]  # a food's key, and the word that first named it, as written


class NormalisedTexts(NamedTuple):
    """These are a recipe's texts, normalised once for all that reads them. Line breaks part the lines and steps."""

    title: str
    ingredients: str
    steps: str


@dataclass(frozen=True)
class Contents:
    """Contents are the foods of a recipe. Only edible ones count, each once, in the recipe's order."""

    ingredients: tuple[Ingredient, ...]
    listed: tuple[Food, ...]  # what there is to buy
    mentioned: tuple[Food, ...]  # not listed, but in the title, the steps or a line's notes and alternatives
    named: tuple[Food, ...]  # in the title, listed or not
    dish: Food | None  # what the title ends in and the steps make: the 排骨汤 of 冬瓜排骨汤
    words: Found
    implied: Found  # what only raises a doubt: soy sauce by the style 红烧, sesame oil by a 香 油 that a space has cut
    remarks: Remarks  # what the description, notes and tags name, which also only raises a doubt
    unrecognised: tuple[str, ...]
    normalised: NormalisedTexts
    lexicon: Lexicon

    @cached_property
    def contains(self) -> dict[str, str]:
        """Return each class that the recipe holds, with the first word that brings it."""
        return self._causes(self.lexicon.classes, self.listed + self.mentioned)

    @cached_property
    def may_contain(self) -> dict[str, str]:
        """Return each further class that is in doubt, with the word that raises the doubt."""
        return {name: word for name, word in (self.remarks.classes | self.doubts).items() if name not in self.contains}

    @cached_property
    def doubts(self) -> dict[str, str]:
        """Return the classes that the title, ingredients and steps put in doubt, each with its word."""
        causes = {name: word for key, word in self.implied.items() for name in self.lexicon.classes(key)}
        return causes | self._causes(self.lexicon.doubtful_classes, self.listed + self._unexplained())

    @property
    def is_known(self) -> bool:
        """Return whether all ingredients are recognised, so that the absence of a class means something."""
        return bool(self.listed) and not self.unrecognised

    def _unexplained(self) -> tuple[Food, ...]:
        """Return the mentioned foods that raise a doubt. The 肉 of a step raises none if the recipe has 牛肉."""
        doubtful = [food for food in self.mentioned if self.lexicon.doubtful_classes(food.key)]
        if not doubtful:
            return ()
        general = {key for food in self.listed + self.mentioned for key in self.lexicon.ancestors(food.key)}
        return tuple(food for food in doubtful if food.key not in general and not self._is_made_here(food))

    def _is_made_here(self, food: Food) -> bool:
        """Return whether the recipe makes the food: it is the dish itself, or a staple made from another staple."""
        if food.role != "staple":
            return food is self.dish
        others = self.listed + self.mentioned if food is self.dish else self.listed
        return any(other.role == "staple" and other is not food for other in others)

    def _causes(self, classes_of: Callable[[str], frozenset[str]], foods: tuple[Food, ...]) -> dict[str, str]:
        return {name: self.words[food.key] for food in reversed(foods) for name in classes_of(food.key)}


def read_contents(
    title: str, ingredients: Sequence[str], steps: Sequence[str], lexicon: Lexicon, remarks: str = ""
) -> Contents:
    """Read a recipe. Pass its `remarks_text` as `remarks` wherever allergens matter."""
    items = list(read_lines(ingredients, lexicon))
    words: Found = {}
    for item in items:
        if item.choices and (food := item.choices[0]).edible:
            words.setdefault(food.key, item.name)
    listed = len(words)
    texts = title, "\n".join(ingredients), "\n".join(steps)
    normalised = NormalisedTexts(*map(normalise, texts))
    named, in_lines, in_steps = (_foods_in(*pair, lexicon) for pair in zip(texts, normalised, strict=True))
    in_names = {food.key: item.name for item in items for food in item.foods}
    for found in in_lines, in_names, named, in_steps:
        words |= found | words  # in order, and each under its first word
    foods = tuple(map(lexicon.foods.__getitem__, words))
    return Contents(
        ingredients=tuple(items),
        listed=foods[:listed],
        mentioned=foods[listed:],
        named=tuple(map(lexicon.foods.__getitem__, named)),
        dish=next((lexicon.foods[key] for key, word in named.items() if steps and title.endswith(word)), None),
        words=words,
        implied=_implied(normalised.title, normalised.steps, lexicon),
        remarks=read_remarks(remarks, lexicon) if remarks else Remarks({}, {}),
        unrecognised=tuple(item.name for item in items if not item.recognised),
        normalised=normalised,
        lexicon=lexicon,
    )


def find_foods(text: str, lexicon: Lexicon) -> Found:
    """Return the edible foods that a running text names."""
    return _foods_in(text, normalise(text), lexicon)


def _foods_in(text: str, normalised: str, lexicon: Lexicon) -> Found:
    found: Found = {}
    keys = lexicon.edible_keys
    for number, start, end in lexicon.phrases.find(normalised):
        if (key := keys[number]) and key not in found:
            found[key] = text[start:end]
    return found


def _implied(title: str, method: str, lexicon: Lexicon) -> Found:
    styles = {food.key: style for style, food in lexicon.styles if style in title}
    if not _GAP.search(method):
        return styles
    spaced = ",".join(clause for clause in method.split(",") if " " in clause)
    return styles | find_foods(_GAP.sub("", spaced), lexicon)
