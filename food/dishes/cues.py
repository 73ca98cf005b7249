"""Find the dictionary's cues in a recipe. A cue's place says where its word is looked for.

    title   A word of the title or of a tag, by longest match. `面$` must end a clause. A dish's name ends in its kind
            (排骨汤, Chicken Soup), so a cue for its category, technique or flavour counts for less when one as strong
            follows it.
    text    A word of the title or of a tag or, for less, of the description or the steps.
    steps   A word of the steps. For a label, later ones count for more, since blanching comes before the frying that
            names the dish.
    foods   A food of the recipe, or any kind of it. `花椒+辣椒` needs both. A trace or an option counts for less.
    main    One of the foods that the dish is mainly made of, or any kind of it.
    facts   A fact that is already sure, such as `category:汤羹`.

A cue of weight 0 hides a false friend from the shorter cues of its attribute: 蒸鱼豉油 is not steaming.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

from food.contents import Contents
from food.dishes.facts import ATTRIBUTES, LABELS, Vote
from food.dishes.titles import END
from food.lexicon import Cue, Food, Lexicon
from food.lines.ingredients import Ingredient
from food.lines.units import unit_of
from food.text.phrases import Phrases, leftmost_longest

# These shares of a cue's weight were set with benchmarks/dishes.py.
EARLIER_IN_TITLE = 0.4  # when another cue follows it
FIRST_STEP = 0.5  # at the start of the steps; at their end a cue has its whole weight
OUTSIDE_TITLE = 0.5  # for a cue of the place "text"
UNLISTED_SEASONING = 0.8  # for one that only the steps or a note name
UNLISTED_FOOD = 0.4  # Authors seldom forget to list a main food, so in the steps it is often a comparison or a tip.
TRACE = 0.5  # for a seasoning of at most TRACE_GRAMS
OPTIONAL = 0.3
LESSER_MAIN = 0.5  # for a main food that is neither the first nor in the title

TRACE_GRAMS = 1
NAMED_BY_ENDING = ("category", "technique", "flavour")


class Words:
    """This finds in a text the cues of one place."""

    def __init__(self, cues: Iterable[Cue]) -> None:
        by_word = _grouped((cue.word, cue) for cue in cues)
        self._phrases, self._cues = Phrases(by_word), list(by_word.values())

    def find(self, text: str) -> list[tuple[list[Cue], int]]:
        """Return the cues of each word that a normalised text holds, and the position where that word ends."""
        return [(self._cues[number], end) for number, _, end in self._phrases.find(text)]

    def votes(self, text: str, first: float, last: float) -> list[Vote]:
        """Return one vote for each word. Its share runs from `first` to `last`, by where the word last occurs."""
        ends = {number: end for number, _, end in self._phrases.find(text)}
        return [(self._cues[number], first + (last - first) * end / len(text)) for number, end in ends.items()]

    def find_by_attribute(self, text: str) -> dict[str, list[tuple[list[Cue], int]]]:
        """Return what `find` would for each attribute alone, in one search. That is quicker for a short text."""
        found: dict[str, list[tuple[list[Cue], int]]] = {}
        for number, start, end in sorted(self._phrases.find_all(text), key=leftmost_longest):
            for attribute, cues in self._cues_by_attribute[number].items():
                matches = found.setdefault(attribute, [])
                if not matches or start >= matches[-1][1]:
                    matches.append((cues, end))
        return found

    @cached_property
    def _cues_by_attribute(self) -> list[dict[str, list[Cue]]]:
        return [_grouped((cue.attribute, cue) for cue in cues) for cues in self._cues]


class CueFinder:
    """A finder arranges a lexicon's cues so that each part of a recipe is searched quickly."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        by_place = _grouped((cue.place, cue) for cue in lexicon.cues if cue.attribute in ATTRIBUTES)
        steps = by_place["steps"]
        self.actions = Words(cue for cue in steps if cue.attribute == "minutes" and cue.weight >= 0)
        self.by_fact = _grouped((cue.word, cue) for cue in by_place["facts"])
        self.values = {label: {cue.value for cue in lexicon.cues if cue.attribute == label} for label in LABELS}
        self._title = Words([*by_place["title"], *by_place["text"]])
        self._text = Words(by_place["text"])
        self._steps = _by_attribute(cue for cue in steps if cue.attribute != "minutes")
        self._foods, self._main = self._by_first_food(by_place["foods"]), self._by_first_food(by_place["main"])

    def in_title(self, title: str, tags: str) -> Iterator[Vote]:
        """Yield the votes of a prepared title, and of normalised tags that each end in END."""
        for attribute, matches in self._title.find_by_attribute(title + tags).items():
            if attribute not in NAMED_BY_ENDING:
                for cues in {cues[0].word: cues for cues, _ in matches}.values():
                    yield cues, 1
                continue
            strongest_after = 0.0
            for cues, end in reversed(matches):
                weight = max(abs(cue.weight) for cue in cues)
                is_name = end <= title.rfind(END) + 1
                yield cues, 1 if is_name and weight > strongest_after else EARLIER_IN_TITLE
                strongest_after = max(strongest_after, weight * is_name)

    def in_prose(self, description: str, steps: str) -> list[Vote]:
        """Return the votes of a normalised description and of normalised steps."""
        prose = f"{description}\n{steps}" if description else steps
        votes = self._text.votes(prose, OUTSIDE_TITLE, OUTSIDE_TITLE)
        for attribute, words in self._steps.items():
            votes += words.votes(steps, FIRST_STEP if attribute in LABELS else 1, 1)
        return votes

    def in_foods(self, contents: Contents, leading: Sequence[Food]) -> list[Vote]:
        """Return the votes of a recipe's foods, of which `leading` are the main ones."""
        shares = {
            food.key: UNLISTED_FOOD if contents.listed and food.role != "seasoning" else UNLISTED_SEASONING
            for food in contents.mentioned
        }
        listed: dict[str, float] = {}
        for item in contents.ingredients:
            if item.choices:
                key = item.choices[0].key
                listed[key] = max(_share_of(item), listed.get(key, 0))
        named = {food.key: 1.0 for food in contents.named}
        main = {food.key: 1 if food.key in named or food is leading[0] else LESSER_MAIN for food in leading}
        return self._votes(self._foods, shares | listed | named) + self._votes(self._main, main)

    def _votes(
        self, by_food: Mapping[str, Mapping[tuple[str, ...], list[Cue]]], own_shares: Mapping[str, float]
    ) -> list[Vote]:
        shares = dict(own_shares)
        for key, share in own_shares.items():
            for ancestor in self._lexicon.ancestors(key):
                if share > shares.get(ancestor, 0):
                    shares[ancestor] = share
        votes: list[Vote] = []
        for key, share in shares.items():
            if key in by_food:
                for others, cues in by_food[key].items():
                    if not others:
                        votes.append((cues, share))
                    elif others[0] in shares and (least := min(shares.get(other, 0) for other in others)):
                        votes.append((cues, min(share, least)))
        return votes

    def _by_first_food(self, cues: Iterable[Cue]) -> dict[str, dict[tuple[str, ...], list[Cue]]]:
        """Group cues by the key of their first food, and then by the keys of the others that they need."""
        grouped: dict[str, dict[tuple[str, ...], list[Cue]]] = {}
        for cue in cues:
            foods = [self._lexicon.food(name) for name in cue.word.split("+")]
            if all(foods):
                first, *others = (food.key for food in foods if food)
                grouped.setdefault(first, {}).setdefault(tuple(others), []).append(cue)
        return grouped


cue_finder = lru_cache(maxsize=1)(CueFinder)


def _share_of(item: Ingredient) -> float:
    if item.note and item.optional:
        return OPTIONAL
    amount = item.amount
    if amount and amount.unit and amount.quantity is not None and item.choices[0].role == "seasoning":
        return TRACE if _is_trace(amount.quantity.as_integer_ratio(), amount.unit) else 1
    return 1


@lru_cache(maxsize=1024)
def _is_trace(quantity: tuple[int, int], unit_name: str) -> bool:
    """Tell whether an amount is tiny. It takes the quantity as two integers, because a Fraction is slow to hash."""
    unit = unit_of(unit_name)
    return unit.dimension == "mass" and 0 < unit.size * Fraction(*quantity) <= TRACE_GRAMS


def _grouped(pairs: Iterable[tuple[str, Cue]]) -> defaultdict[str, list[Cue]]:
    grouped = defaultdict(list)
    for key, cue in pairs:
        grouped[key].append(cue)
    return grouped


def _by_attribute(cues: Iterable[Cue]) -> dict[str, Words]:
    return {attribute: Words(group) for attribute, group in _grouped((cue.attribute, cue) for cue in cues).items()}
