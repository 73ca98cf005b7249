"""Cut typed words into foods and the words that refuse, join or pad them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from common.fixtures import word_lists
from food.lexicon import Food, Lexicon
from food.restrictions import everyday_names
from food.text import pinyin
from food.text.cover import cheapest_cover
from food.text.normalise import has_han, normalise
from food.text.phrases import Phrases

LONGEST_PINYIN = 24  # letters and spaces of one name
LONGEST_SLIP = 4  # characters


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
    is_topic: bool = False


class Topic(NamedTuple):
    """A topic is a stretch of text that the caller has a meaning for, such as 油炸 or 不开火. It stays one token."""

    start: int
    end: int
    can_be_refused: bool  # Otherwise a refusal passes over it, as over the 孕妇 of 螃蟹孕妇不能吃.


# The cheapest way to cover a text wins. A prefix costs a little more than other words, so that 不带鱼 is 不带 and 鱼.
# What the dictionary marks as no food costs more than two words, so that 鱼香 stays whole but 无蛋 does not.
_WORD_COST, _PINYIN_COST, _TOPIC_COST, _PREFIX_COST, _NO_FOOD_COST, _UNKNOWN_COST = 10, 11, 11, 12, 25, 30
_SLIP_COST = 25  # This is more than two known words, and less than one unknown character.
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
_NEGATING = (Kind.REFUSAL, Kind.PREFIX)
_GOVERNING = frozenset({*_NEGATING, Kind.REACTION, Kind.SUFFIX, Kind.JOINER})
_MARKS = {"的": Kind.LINK, **dict.fromkeys(",;|", Kind.COMMA), **dict.fromkeys("。!?\n", Kind.TURN)}
_IGNORED = re.compile(r"_|(?<=[a-z])-|(?<![a-z\d])\d(?=[.)、])")  # hyphens in words, and the numbers of a list
_MINUS = re.compile(r"(?<![^ ,])-(?=\w)")
_LESS = re.compile("(?P<food>[a-z]+)less(?![a-z])")
_WORD = re.compile("[a-z]+")
_WORDS = re.compile("[a-z]+(?: [a-z]+)*")
_PIECE = re.compile(r"[a-z]+|\w")


def tokenise(text: str, lexicon: Lexicon, topics: Iterable[Topic] = ()) -> list[Token]:
    """Return the tokens of a text in order. Spaces, brackets and other marks without a meaning make no token."""
    text = _IGNORED.sub(" ", normalise(text)).replace("’", "'")
    candidates = list(_candidates(text, lexicon))
    tokens = cheapest_cover(text, candidates)
    kept = {(topic.start, topic.end): topic for topic in topics if _hides_no_refusal(topic, tokens)}
    if kept:
        candidates += [(_topic_token(topic, text), _TOPIC_COST) for topic in kept.values()]
        tokens = [
            _topic_token(topic, text) if (topic := kept.get((token.start, token.end))) else token
            for token in cheapest_cover(text, candidates)
        ]
    return _merge_unknown(tokens, text)


def is_negation(text: str, lexicon: Lexicon) -> bool:
    """Tell whether a text is one word that refuses what follows it, such as 不用."""
    return [token.kind in _NEGATING for token in tokenise(text, lexicon)] == [True]


def _topic_token(topic: Topic, text: str) -> Token:
    kind = Kind.UNKNOWN if topic.can_be_refused else Kind.FILLER
    return Token(kind, topic.start, topic.end, text[topic.start : topic.end], is_topic=True)


def _hides_no_refusal(topic: Topic, tokens: list[Token]) -> bool:
    """Tell whether a topic can be kept whole without a refusal of a food being lost.

    That is not so for 喝酒 in 不能喝酒, 麻辣 in 不吃麻辣, 吃不下 in 吃不下肥肉, or 拉肚子 in 喝牛奶拉肚子.
    """
    tokens = [token for token in tokens if token.kind not in (Kind.FILLER, Kind.VERB, Kind.LINK)]
    before = [token.kind for token in tokens if token.end <= topic.start]
    after = [token.kind for token in tokens if token.start >= topic.end]
    inside = [token.kind for token in tokens[len(before) : len(tokens) - len(after)]]
    if not inside:
        return True
    if Kind.REACTION in inside or inside[-1] in _NEGATING:
        return Kind.FOOD not in before + after[:1]
    if inside[-1] is not Kind.FOOD or inside[0] in _NEGATING:
        return True
    return Kind.UNKNOWN in inside and _GOVERNING.isdisjoint(before[-1:] + after[:1])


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
    yield from ((token, _SLIP_COST) for token in _miswritten_foods(text, lexicon))
    for less in _LESS.finditer(text):
        if less["food"] in word_lists("refusals")["before_less"]:
            yield Token(Kind.FOOD, *less.span("food"), less["food"], lexicon.names.get(less["food"])), _WORD_COST
            yield Token(Kind.SUFFIX, less.end("food"), less.end(), "less"), _WORD_COST
    for minus in _MINUS.finditer(text):
        yield Token(Kind.PREFIX, *minus.span(), "-"), _PREFIX_COST
    for token in _pinyin_tokens(text, lexicon):
        yield token, _PINYIN_COST
    for piece in _PIECE.finditer(text):
        yield Token(Kind.UNKNOWN, *piece.span(), piece[0]), _UNKNOWN_COST + len(piece[0])


def _merge_unknown(tokens: list[Token], text: str) -> list[Token]:
    """Join unknown characters that touch into one token."""
    merged: list[Token] = []
    for token in tokens:
        touches = merged and merged[-1].end == token.start and not any(map(_is_long_topic, (merged[-1], token)))
        if touches and merged[-1].kind is token.kind is Kind.UNKNOWN:
            start = merged.pop().start
            token = Token(Kind.UNKNOWN, start, token.end, text[start : token.end])
        merged.append(token)
    return merged


def _is_long_topic(token: Token) -> bool:
    """Tell whether a token is a topic that stays apart. One character may begin an unknown word, as 火 does 火星果."""
    return token.is_topic and len(token.text) > 1


def _miswritten_foods(text: str, lexicon: Lexicon) -> Iterator[Token]:
    """Yield the foods whose names are written with a character that people confuse with the right one: 香莱, 鸡旦."""
    if (mended := text.translate(_slips())) != text:
        for food, start, end in lexicon.find_normalised(mended):
            if food.edible and end - start > 1 and mended[start:end] != text[start:end]:
                yield Token(Kind.FOOD, start, end, mended[start:end], food)


@cache
def _slips() -> dict[int, str]:
    return {ord(pair[0]): pair[1] for pair in word_lists("refusals")["slips"]}


def food_sounding_like(name: str, lexicon: Lexicon) -> str:
    """Return the food's name that an unknown name sounds like and differs from in one character, or ""."""
    if not (1 < len(name) <= LONGEST_SLIP and all(map(has_han, name))):
        return ""
    spelled = (_by_pinyin(lexicon).get("".join(syllables), "") for syllables in product(*map(pinyin.readings, name)))
    foods = (word for word in spelled if word in lexicon.names and len(word) == len(name))
    return next((word for word in foods if sum(map(str.__ne__, word, name)) == 1), "")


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
    """Return the name of a food token as it was typed, but in the right characters, and without the 对 of 对虾过敏."""
    if token.food and _kinds().get(token.text[0]) is Kind.FILLER and lexicon.names.get(token.text[1:]) is token.food:
        return token.text[1:]
    written = typed[token.start : token.end]
    is_as_typed = normalise(written) == token.text if has_han(token.text) else "_" not in written
    return written if is_as_typed else token.text
