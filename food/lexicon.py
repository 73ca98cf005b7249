"""Hold the site's dictionaries in memory: foods and their hierarchy, custom words, stop words, synonyms and cues."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from sys import intern
from typing import Any, NamedTuple, TypeVar

from food.text.normalise import normalise
from food.text.phrases import Phrases

Row = TypeVar("Row")


@dataclass(frozen=True, slots=True)
class Food:
    """This is one food with all its names. The role "other" marks what only looks like food: tools, and 鱼香."""

    key: str
    name: str
    names: tuple[str, ...] = ()
    english: tuple[str, ...] = ()
    parent: str = ""
    role: str = "main"
    aisle: str = "other"
    contains: frozenset[str] = frozenset()
    may_contain: frozenset[str] = frozenset()
    covers: tuple[str, ...] = ()  # what else is out for someone who cannot eat it: names of foods, and classes
    perishable: bool = False
    assumed: bool = False
    distinct: bool = False  # no stand-in for its parent: 猪肝 and 培根 will not do where a recipe asks for 猪肉
    colour: str = ""

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def edible(self) -> bool:
        return self.role != "other"


class Cue(NamedTuple):
    """A cue is evidence for one value of an attribute: 花椒 for the flavour 麻辣, 红烧 for the food 酱油."""

    attribute: str
    value: str
    word: str
    weight: float = 1.0
    place: str = "title"  # where the word is looked for: see food/dishes/cues.py


class Mention(NamedTuple):
    """A mention is a food with the span of a text that names it."""

    food: Food
    start: int
    end: int


class Lexicon:
    """A lexicon is an immutable snapshot of the dictionaries. Its words are normalised, whatever it was given."""

    def __init__(
        self,
        foods: Iterable[Food] = (),
        words: Mapping[str, str] | None = None,
        stop_words: Iterable[str] = (),
        synonyms: Iterable[tuple[Iterable[str], float]] = (),
        cues: Iterable[Cue] = (),
        tables: Mapping[type, Sequence[Any]] | None = None,
    ) -> None:
        self.foods = {food.key: food for food in foods}
        self.names = _index_names(list(self.foods.values()))
        self.words = {normalise(word): tag for word, tag in (words or {}).items()}
        self.stop_words = frozenset(map(normalise, stop_words))
        self.synonyms = [(tuple(map(normalise, group)), weight) for group, weight in synonyms]
        self.cues = [  # Thousands of cues share a few strings, which are quicker to look up when interned.
            Cue(intern(attribute), intern(value), normalise(word), weight, intern(place))
            for attribute, value, word, weight, place in cues
        ]
        self._tables = dict(tables or {})
        self._ancestors = {key: self._find_ancestors(key) for key in self.foods}
        self._named = list(self.names.values())

    def __reduce__(self) -> tuple[type, tuple]:
        """Pickle the entries alone, since the matchers that are derived from them cannot be pickled."""
        foods = list(self.foods.values())
        return Lexicon, (foods, self.words, self.stop_words, self.synonyms, self.cues, self._tables)

    def rows(self, kind: type[Row]) -> Sequence[Row]:
        """Return the rows of the further table whose rows are of this class, such as the well-known dishes."""
        return self._tables.get(kind, ())

    def food(self, name: str) -> Food | None:
        """Return the food that goes by exactly this name, in either language."""
        return self.names.get(name) or self.names.get(normalise(name).strip())

    def find(self, text: str) -> list[Mention]:
        """Return the leftmost-longest mentions of foods in a text, including those of the role "other"."""
        return self.find_normalised(normalise(text))

    def find_normalised(self, text: str) -> list[Mention]:
        """Return what `find` does, for a text that is normalised already."""
        named = self._named
        return [Mention(named[number], start, end) for number, start, end in self.phrases.find(text)]

    def find_rightmost(self, text: str) -> list[Mention]:
        """Return the mentions in a normalised text as read from its end, which finds 豆腐 and 皮蛋 in 豆腐皮蛋."""
        mentions, reached = [], len(text)
        for number, start, end in sorted(self.phrases.find_all(text), key=lambda match: (-match[2], match[1])):
            if end <= reached:
                mentions.append(Mention(self._named[number], start, end))
                reached = start
        return mentions[::-1]

    @cached_property
    def phrases(self) -> Phrases:
        """Return the matcher that finds the keys of `names` in a text, and numbers them in their order."""
        return Phrases(self.names, yielding={name for name, food in self.names.items() if self._yields(name, food)})

    def _yields(self, name: str, food: Food) -> bool:
        """Return whether a name loses to one that begins in its last character, as 榛子奶 must to 奶油 in 榛子奶油."""
        if not food.edible:
            return True
        stem, ending = self.names.get(name[:-1]), self.names.get(name[-1])
        is_imitation = ending is not None and ending.aisle == "eggs-dairy" and food.aisle != ending.aisle
        return is_imitation and stem is not None and len(name) > 2

    @cached_property
    def edible_keys(self) -> list[str]:
        """Return the key of the food of each of `phrases`, or an empty string where that is not edible."""
        return [food.key if food.edible else "" for food in self._named]

    @cached_property
    def short_names(self) -> dict[str, Food]:
        """Return the foods that words mean in an ingredient line only. In a step, 汤 is whatever is in the pot.

        A word that is an edible food's name keeps that meaning, unless its cue narrows it to a kind of that food.
        """
        return {
            word: food
            for word, food in self._food_cues("line")
            if not (named := self.names.get(word)) or not named.edible or named.key in self.ancestors(food.key)
        }

    @cached_property
    def styles(self) -> list[tuple[str, Food]]:
        """Return the words of a title that imply a food even if the recipe does not list it, as 红烧 does 酱油."""
        return self._food_cues("title")

    def ancestors(self, key: str) -> tuple[str, ...]:
        """Return the keys above a food, nearest first."""
        return self._ancestors.get(key, ())

    def descendants(self, key: str) -> tuple[str, ...]:
        """Return the keys below a food, at any depth."""
        return self._descendants.get(key, ())

    def kinds(self, name: str) -> tuple[str, ...]:
        """Return the keys of the food with this name and of all its kinds, or nothing if the name is no food's."""
        food = self.food(name)
        return (food.key, *self.descendants(food.key)) if food and food.edible else ()

    def classes(self, key: str) -> frozenset[str]:
        """Return the allergen and diet classes that a food or any of its ancestors contains."""
        return self._classes[key][0]

    def doubtful_classes(self, key: str) -> frozenset[str]:
        """Return the further classes that a food may contain. 肉 may be pork, but 牛肉 does not inherit that doubt."""
        return self._classes[key][1]

    def colour(self, key: str) -> str:
        """Return a food's own colour, or else that of its nearest ancestor with one."""
        return next((colour for name in (key, *self.ancestors(key)) if (colour := self.foods[name].colour)), "")

    def synonyms_of(self, word: str) -> dict[str, float]:
        """Return the words that share a synonym group with a normalised word, each with its weight."""
        found: dict[str, float] = {}
        for group, weight in self._groups.get(word, ()):
            found.update({other: weight for other in group if other != word and weight > found.get(other, 0)})
        return found

    def _food_cues(self, place: str) -> list[tuple[str, Food]]:
        cues = (cue for cue in self.cues if cue.attribute == "food" and cue.place == place and cue.weight > 0)
        return [(cue.word, food) for cue in cues if (food := self.food(cue.value))]

    def _find_ancestors(self, key: str) -> tuple[str, ...]:
        line = [key]
        while (parent := self.foods[line[-1]].parent) in self.foods and parent not in line:
            line.append(parent)
        return tuple(line[1:])

    @cached_property
    def _descendants(self) -> dict[str, tuple[str, ...]]:
        below = defaultdict(list)
        for key, ancestors in self._ancestors.items():
            for ancestor in ancestors:
                below[ancestor].append(key)
        return {key: tuple(keys) for key, keys in below.items()}

    @cached_property
    def _classes(self) -> dict[str, tuple[frozenset[str], frozenset[str]]]:
        explained: dict[str, set[str]] = defaultdict(set)
        for food in self.foods.values():
            explained[food.parent] |= food.contains
        classes = {}
        for key, food in self.foods.items():
            above = [self.foods[ancestor] for ancestor in self._ancestors[key]]
            certain = food.contains.union(*(ancestor.contains for ancestor in above))
            doubtful = food.may_contain.union(*(ancestor.may_contain - explained[ancestor.key] for ancestor in above))
            classes[key] = certain, doubtful - certain
        return classes

    @cached_property
    def _groups(self) -> dict[str, list[tuple[tuple[str, ...], float]]]:
        groups = defaultdict(list)
        for synonym in self.synonyms:
            for word in synonym[0]:
                groups[word].append(synonym)
        return groups


def _index_names(foods: list[Food]) -> dict[str, Food]:
    """Return the food of each normalised name. A main name wins over another name, and that over a derived plural."""
    derived = [(form, food) for food in foods for name in food.english for form in _english_forms(normalise(name))]
    others = [(normalise(name), food) for food in foods for name in (*food.names, *food.english)]
    main = [(normalise(food.name), food) for food in foods]
    return {name.strip(): food for name, food in (*derived, *others, *main) if name.strip()}


def _english_forms(name: str) -> Iterator[str]:
    for spelling in dict.fromkeys((name, name.replace("-", " "))):
        yield spelling
        yield spelling + "s"
        if spelling.endswith(("o", "s", "x", "ch", "sh", "i")):
            yield spelling + "es"
        elif spelling.endswith("y"):
            yield spelling[:-1] + "ies"
        elif spelling.endswith("f"):
            yield spelling[:-1] + "ves"
