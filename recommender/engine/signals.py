"""Define the sparse signals of similarity: the terms that each reads, and the features that a term stands for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from food.lexicon import Lexicon
from food.text.normalise import has_han
from recommender.engine.inverted_index import Counts
from recommender.engine.thesaurus import thesaurus_of

LABELS = ("flavour", "technique", "cuisine", "category", "tags")
TEXT_ATTRIBUTES = ("title", "ingredients", "steps", "description", *LABELS)
SOURCES = (*TEXT_ATTRIBUTES, "ending")

# These were chosen with benchmarks/similarity.py, like the numbers in SIGNALS.
ROLE_WEIGHTS = {"main": 1.0, "staple": 0.7, "seasoning": 0.3}
PARENT_WEIGHT = 0.5  # A food's parent gets this share of its weight, so 五花肉 counts half as 猪肉.

Spread = Callable[[str, Lexicon], Mapping[str, float]]


def meanings(word: str, lexicon: Lexicon) -> dict[str, float]:
    """Return the word's term and, at their lower weights, the terms that it shares with its near synonyms."""
    thesaurus = thesaurus_of(lexicon)
    return {thesaurus.term(word): 1.0} | thesaurus.related(word)


def as_it_is(word: str, lexicon: Lexicon) -> dict[str, float]:
    return {word: 1.0}


def characters(word: str, lexicon: Lexicon) -> dict[str, float]:
    """Return a word's characters and character pairs, by which 鸡翅根 is near 鸡翅."""
    thesaurus = thesaurus_of(lexicon)
    return _grams(thesaurus.spelling(word), lexicon) | thesaurus.related(word)


def key_words(word: str, lexicon: Lexicon) -> dict[str, float]:
    """Return a word's characters, its term's, and the whole term.

    A form of a food also keeps its own characters: 肉丝 and 肉片 are both 猪肉, but go into different dishes.
    """
    term = thesaurus_of(lexicon).term(word)
    is_form = word in lexicon.names and has_han(word) and not set(word).isdisjoint(term)
    own = _grams(word, lexicon) if is_form else {}
    return characters(word, lexicon) | _grams(term, lexicon) | own | {f"={term}": 1.0}


def lineage(word: str, lexicon: Lexicon) -> dict[str, float]:
    """Return the food that a word means and those above it, with main foods weighted over seasonings."""
    food = lexicon.food(thesaurus_of(lexicon).term(word))
    if not food or not food.edible:
        return {}
    line = (food.key, *lexicon.ancestors(food.key))
    return {key: ROLE_WEIGHTS[food.role] * PARENT_WEIGHT**height for height, key in enumerate(line)}


def _grams(term: str, lexicon: Lexicon) -> dict[str, float]:
    grams = [*term, *map("".join, pairwise(term))] if has_han(term) else term.split()
    return {gram: 1.0 for gram in grams if gram not in lexicon.stop_words}


@dataclass(frozen=True)
class Signal:
    name: str
    sources: tuple[str, ...]
    spread: Spread = meanings
    idf_power: float = 1.0
    salience_power: float = 0.0
    counts_rare: bool = False  # If set, features too rare to keep still lengthen the vector: 东坡肉 is not just 肉.
    faintest: float = 0.0  # Entries below this share of a vector's largest are dropped, which shortens every query.

    @property
    def reads(self) -> tuple[str, ...]:
        """Return the sources that fitting needs. Salience compares the signal's own with the title."""
        return (*self.sources, "title") if self.salience_power else self.sources


BODY = ("ingredients", "steps")
SIGNALS = (
    *(Signal(name, (name,)) for name in TEXT_ATTRIBUTES),
    Signal("title-characters", ("title",), characters, idf_power=0.5, counts_rare=True),
    Signal("title-ending", ("ending",), as_it_is, idf_power=0.5, counts_rare=True),
    Signal("key-words", BODY, key_words, idf_power=0.3, salience_power=0.33, faintest=0.1),
    Signal("main-foods", BODY, lineage, idf_power=0.5),
)


class Features:
    """This expands the words of some recipes into features. Sources with the same spread share their columns.

    `words` may hold only some of the SOURCES. `signals` are those that read nothing else.
    """

    def __init__(self, words: Mapping[str, Counts], lexicon: Lexicon) -> None:
        self.signals = [signal for signal in SIGNALS if words.keys() >= set(signal.reads)]
        self._words = words
        self._spreads: dict[Spread, tuple[np.ndarray, Counts]] = {}
        for spread in dict.fromkeys(signal.spread for signal in self.signals):
            sources = {source for signal in self.signals if signal.spread is spread for source in signal.reads}
            vocabulary = np.unique(np.concatenate([words[source].vocabulary for source in sources]))
            self._spreads[spread] = vocabulary, spread_all(vocabulary.tolist(), spread, lexicon)

    def of(self, sources: tuple[str, ...], spread: Spread) -> Counts:
        vocabulary, features = self._spreads[spread]
        first, *others = (self._words[source].over(vocabulary) for source in sources)
        return Counts(features.vocabulary, sum(others, first) @ features.matrix)


def spread_all(words: list[str], spread: Spread, lexicon: Lexicon) -> Counts:
    """Return a row for each word, which holds the weights of its features."""
    return Counts.of_weights([spread(word, lexicon) for word in words])
