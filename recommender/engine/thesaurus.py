"""The thesaurus says which words are one term, and which are only related."""

from collections import defaultdict
from functools import lru_cache

from food.lexicon import Food, Lexicon
from food.text.normalise import normalise

FRESH_AISLES = frozenset({"vegetables", "mushrooms", "fruit", "meat", "seafood"})
RELATED = "~"  # This begins the term that the words of a weaker group share.


class Thesaurus:
    """The names of a food are one term, and so are the words of a group of full weight.

    Spelling out every synonym instead would make a word count for more the more synonyms it has.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        groups = [([word for word in group if word not in lexicon.stop_words], w) for group, w in lexicon.synonyms]
        self._equals: dict[str, frozenset[str]] = {}
        for words, weight in groups:
            if weight >= 1:
                self._join([self._main_name(word) for word in words])
        self._related: dict[str, dict[str, float]] = defaultdict(dict)
        for words, weight in groups:
            if weight < 1 and len(terms := sorted(set(map(self.term, words)))) > 1:
                for term in terms:
                    self._related[term][RELATED + "/".join(terms[:3])] = weight

    def term(self, word: str) -> str:
        """Return one spelling for all words that mean the same. A food's name is preferred, then the shortest."""
        name = self._main_name(word)
        if name not in self._equals:
            return name
        return min(self._equals[name], key=lambda equal: (not self._food(equal), len(equal), equal))

    def spelling(self, word: str) -> str:
        """Return the word's term, or the word itself where the term would lose what tells dishes apart.

        The dictionary is made for shopping, so 三明治 goes under 面包. Only fresh foods have mere other names (番茄).
        """
        food = self._food(word)
        is_mere_name = food and food.aisle in FRESH_AISLES and not word.startswith(food.name)
        return self.term(word) if is_mere_name or word in self._equals else word

    def related(self, word: str) -> dict[str, float]:
        """Return a term for each weaker group of a word. A word of many senses divides its weight among them."""
        groups = self._related.get(self.term(word), {})
        return {term: weight / len(groups) ** 0.5 for term, weight in groups.items() if weight}

    def _food(self, word: str) -> Food | None:
        food = self._lexicon.names.get(word)
        return food if food and food.edible else None

    def _main_name(self, word: str) -> str:
        return normalise(food.name) if (food := self._food(word)) else word

    def _join(self, names: list[str]) -> None:
        equals = frozenset(names).union(*(self._equals.get(name, ()) for name in names))
        self._equals.update(dict.fromkeys(equals, equals))


@lru_cache(maxsize=1)
def thesaurus_of(lexicon: Lexicon) -> Thesaurus:
    return Thesaurus(lexicon)
