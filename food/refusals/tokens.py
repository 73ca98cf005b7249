"""Cut typed words into foods and the words that refuse, join or pad them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from common.fixtures import word_lists
from food.lexicon import Food, Lexicon
from food.restrictions import everyday_names
from food.text import pinyin
from food.text.normalise import has_han, normalise
from food.text.phrases import Phrases

LONGEST_PINYIN = 24  # letters and spaces of one name


class Kind(Enum):
    FOOD = auto()  # a food, or an everyday name of a class, group or diet
    UNKNOWN = auto()  # anything else with a meaning of its own, tools and methods among it
    REFUSAL = auto()  # 不要
    REACTION = auto()  # 过敏
    PREFIX = auto()  # the 无 of 无蛋
    SUFFIX = auto()  # the "free" of "egg-free"
    VERB = auto()  # 吃
    FILLER = auto()  # 严重
    LINK = auto()  # 的
    JOINER = auto()  # 和
    COMMA = auto()
    TURN = auto()  # 但是, or a full stop


class Token(NamedTuple):
    kind: Kind
    start: int
    end: int
    text: str  # normalised, and in characters where pinyin was typed
    food: Food | None = None


# The cheapest way to cover a text wins. A prefix costs a little more than other words, so that 不带鱼 is 不带 and 鱼.
# What the dictionary marks as no food costs more than two words, so that 鱼香 stays whole but 无蛋 does not.
_WORD_COST, _PINYIN_COST, _PREFIX_COST, _NO_FOOD_COST, _UNKNOWN_COST = 10, 11, 12, 25, 30
_LISTS = {
    "verbs": Kind.VERB,
    "fillers": Kind.FILLER,
    "joiners": Kind.JOINER,
    "turns": Kind.TURN,
    "prefixes": Kind.PREFIX,
    "suffixes": Kind.SUFFIX,
    "reactions": Kind.REACTION,
    "refusals": Kind.REFUSAL,
}
_MARKS = {"的": Kind.LINK, **dict.fromkeys(",;|", Kind.COMMA), **dict.fromkeys("。!?\n", Kind.TURN)}
_IGNORED = re.compile(r"_|(?<=[a-z])-|(?<![a-z\d])\d(?=[.)、])")  # hyphens in words, and the numbers of a list
_MINUS = re.compile(r"(?<![^ ,])-(?=\w)")
_WORD = re.compile("[a-z]+")
_WORDS = re.compile("[a-z]+(?: [a-z]+)*")
_PIECE = re.compile(r"[a-z]+|\w")


def tokenise(text: str, lexicon: Lexicon) -> list[Token]:
    """Return the tokens of a text in order. Spaces, brackets and other marks without a meaning make no token."""
    text = _IGNORED.sub(" ", normalise(text)).replace("’", "'")
    return _merge_unknown(_cheapest_cover(text, _candidates(text, lexicon)), text)


def _candidates(text: str, lexicon: Lexicon) -> Iterator[tuple[Token, int]]:
    """Yield every known word of the text with its cost. Of two equal ones the first wins."""
    phrases, kinds = _phrases(), _kinds()
    for number, start, end in phrases.find_all(text):
        word = phrases.phrases[number]
        kind = kinds[word]
        food = lexicon.names.get(word) if kind is Kind.FOOD else None
        yield Token(kind, start, end, word, food), _PREFIX_COST if kind is Kind.PREFIX else _WORD_COST
    for _, start, end in lexicon.phrases.find_all(text):
        if (food := lexicon.names[text[start:end]]).edible:
            yield Token(Kind.FOOD, start, end, text[start:end], food), _WORD_COST
        else:
            yield Token(Kind.UNKNOWN, start, end, text[start:end]), _NO_FOOD_COST
    for minus in _MINUS.finditer(text):
        yield Token(Kind.PREFIX, *minus.span(), "-"), _PREFIX_COST
    for token in _pinyin_tokens(text, lexicon):
        yield token, _PINYIN_COST
    for piece in _PIECE.finditer(text):
        yield Token(Kind.UNKNOWN, *piece.span(), piece[0]), _UNKNOWN_COST + len(piece[0])


def _cheapest_cover(text: str, candidates: Iterable[tuple[Token, int]]) -> list[Token]:
    """Return the candidates that cover the text at the least cost, and leave no part of a word over."""
    starting = defaultdict(list)
    for token, cost in candidates:
        starting[token.start].append((token, cost))
    costs = [0.0] * (len(text) + 1)
    best: dict[int, Token] = {}
    for start in reversed(range(len(text))):
        if ways := starting.get(start):
            best[start], cost = min(ways, key=lambda way: (way[1] + costs[way[0].end], -way[0].end))
            costs[start] = cost + costs[best[start].end]
        else:
            costs[start] = math.inf if _WORD.match(text[start]) else costs[start + 1]
    tokens: list[Token] = []
    for start in sorted(best):
        if not tokens or start >= tokens[-1].end:
            tokens.append(best[start])
    return tokens


def _merge_unknown(tokens: list[Token], text: str) -> list[Token]:
    """Join unknown characters that touch into one token."""
    merged: list[Token] = []
    for token in tokens:
        if merged and merged[-1].kind is token.kind is Kind.UNKNOWN and merged[-1].end == token.start:
            start = merged.pop().start
            token = Token(Kind.UNKNOWN, start, token.end, text[start : token.end])
        merged.append(token)
    return merged


def _pinyin_tokens(text: str, lexicon: Lexicon) -> Iterator[Token]:
    """Yield the known words that letters may spell, with or without spaces: "xiang cai", buyaoxiangcai."""
    if not any(pinyin.split_syllables(word, most=1) for word in _WORD.findall(text)):
        return
    spelled = _by_pinyin(lexicon)
    for run in _WORDS.finditer(text):
        for start in range(run.start(), run.end()):
            for end in range(start + 1, min(start + LONGEST_PINYIN, run.end()) + 1):
                letters = text[start:end]
                if letters == letters.strip() and (word := spelled.get(letters.replace(" ", ""))):
                    yield Token(_kinds().get(word, Kind.FOOD), start, end, word, lexicon.names.get(word))


@cache
def _kinds() -> Mapping[str, Kind]:
    """Return the kind of each word that the food dictionary does not hold."""
    lists = word_lists("refusals")
    negated = map("".join, product(lists["negators"], ("", *lists["degrees"]), lists["verbs"]))
    listed = {word: kind for name, kind in _LISTS.items() for word in lists[name]}
    return dict.fromkeys(negated, Kind.REFUSAL) | listed | _MARKS | dict.fromkeys(everyday_names(), Kind.FOOD)


@cache
def _phrases() -> Phrases:
    return Phrases(_kinds())


@lru_cache(maxsize=1)
def _by_pinyin(lexicon: Lexicon) -> dict[str, str]:
    """Return the word that each spelling stands for. Foods' main names come first; single characters are too alike."""
    foods = [food for food in lexicon.foods.values() if food.edible]
    everyday = [name for name, meaning in everyday_names().items() if not meaning.stands_alone]  # "sushi" is no 素食
    words = [*word_lists("refusals")["in_pinyin"], *(food.name for food in foods), *everyday]
    words += [name for food in foods for name in food.names]
    readings = cache(pinyin.readings)
    spelled: dict[str, str] = {}
    for word in words:
        if has_han(word) and len(word) > 1:
            for syllables in product(*map(readings, word)):
                spelled.setdefault("".join(syllables), word)
    return spelled


def food_name(token: Token, typed: str, lexicon: Lexicon) -> str:
    """Return the name of a food token as it was typed, in characters for pinyin, and without the 对 of 对虾过敏."""
    if token.food and _kinds().get(token.text[0]) is Kind.FILLER and lexicon.names.get(token.text[1:]) is token.food:
        return token.text[1:]
    written = typed[token.start : token.end]
    return written if has_han(written) == has_han(token.text) and "_" not in written else token.text
