"""Tell which foods the name in an ingredient line means, and whether all of it is understood."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from food.lexicon import Food, Lexicon, Mention
from food.lines.modifiers import (
    HARMLESS,
    HARMLESS_WORDS,
    HEADING,
    IS_HEADING,
    OPENS_HANDLING,
    OPENS_REMARK,
    SEASONING_PREFIXES,
    WORDS,
)
from food.lines.states import State, state_in_name
from food.text.normalise import HAN, has_han

_LETTER = re.compile(r"[^\W\d_①-⑳¼-¾⅓-⅞]")
_MEASURE = re.compile(
    r"[0-9.]{1,5} ?(?:[度寸号%]|英寸|mm|cm)|[一二三四五六七八九十半两]{1,3}[分两钱寸]"
    r"|(?<![a-z])(?:null|sp|[a-z]|[oil]{1,4})(?![a-z])"
    r"|(?<=[\u4e00-\u9fff])[0-9.]{1,5}[^\W酱料馅汤汁a-z]$"  # a slip for the unit: 盐10兄
)
_AND = re.compile(r"以及|还有|[和及与跟+&/]|(?<!另)加(?!入)|\band\b")
_JOINING = re.compile("[或/和及与等]")
_OR = re.compile(r"或|/|\bor\b")
_ALTERNATIVE = re.compile("[^或]+")
_GROUP_LABEL = re.compile(rf"{HEADING}-*")  # the 腌料 of 腌料盐
_BRAND = re.compile(rf"[{HAN}]{{1,4}}牌")
_FOREIGN_LETTER = re.compile(rf"[^\W\d{HAN}]")
_LONGEST_CACHED = 30  # characters; longer names hardly ever repeat


class Name(NamedTuple):
    """This holds what the name in an ingredient line was found to mean."""

    mentions: list[Mention]
    understood: bool  # nothing but cuts and states stands beside the mentions
    foods: tuple[Food, ...]  # the edible ones
    choices: tuple[Food, ...]  # the last food of each alternative: 意面 and 米饭 for 墨鱼汁意面或米饭
    state: State = State.USUAL  # of the first choice


def read_name(name: str, lexicon: Lexicon) -> Name:
    """Return the foods that a normalised name means, and whether anything in it is left unexplained."""
    return _read_cached(name, lexicon) if len(name) <= _LONGEST_CACHED else _read(name, lexicon)


def _read(name: str, lexicon: Lexicon) -> Name:
    mentions = _with_short_names(name, lexicon.find_normalised(name), lexicon)
    understood = name in lexicon.names or _is_understood(name, mentions)
    # The leftmost name can be the wrong one, as 干红 is in 干红豆.
    if mentions and not understood and _is_understood(name, retried := lexicon.find_rightmost(name)):
        mentions, understood = retried, True
    if sum(mention.food.edible for mention in mentions) == 1:
        mentions = [_narrowed(name, mention, lexicon) for mention in mentions]
    foods = tuple(mention.food for mention in mentions if mention.food.edible)
    choices = _choices(name, mentions, lexicon)
    state = state_in_name(name, choices[0], lexicon) if foods else State.USUAL
    return Name(mentions, understood, foods, tuple(choice.food for choice in choices), state)


_read_cached = lru_cache(maxsize=4096)(_read)


def _with_short_names(name: str, mentions: list[Mention], lexicon: Lexicon) -> list[Mention]:
    """Return the mentions, with a line's own meaning for the whole name or a whole alternative: 汤, 小卷或花枝."""
    for part in _ALTERNATIVE.finditer(name):
        if food := lexicon.short_names.get(part[0]):
            outside = [mention for mention in mentions if mention.end <= part.start() or mention.start >= part.end()]
            mentions = sorted([*outside, Mention(food, *part.span())], key=lambda mention: mention.start)
    return mentions


def _narrowed(name: str, mention: Mention, lexicon: Lexicon) -> Mention:
    """Return the mention with the food that its word means in an ingredient line, where 蛋 is a hen's egg."""
    food = lexicon.short_names.get(name[mention.start : mention.end])
    return mention._replace(food=food) if food else mention


def _is_understood(name: str, mentions: list[Mention]) -> bool:
    """Return whether the mentions, harmless words, sizes and a brand or translation account for the whole name."""
    position = 0
    for food, start, end in mentions:
        if start > position and end - start == 1 and food.role == "seasoning" and name[start - 1] in SEASONING_PREFIXES:
            return False
        position = end
    # Harmless words may overlap a mention, as 水发 does the water in 水发木耳.
    left = list(name)
    for _, start, end in (*mentions, *HARMLESS.find_all(name)):
        left[start:end] = " " * (end - start)
    if _LETTER.search("".join(left)):
        for match in (*_MEASURE.finditer(name), *_labels(name, mentions)):
            left[match.start() : match.end()] = " " * len(match[0])
    return not _LETTER.search("".join(left))


def _labels(name: str, mentions: list[Mention]) -> list[re.Match[str]]:
    """Return what only labels a food that is named in Chinese: its group, a brand ending in 牌, or foreign letters."""
    starts = [start for food, start, end in mentions if food.edible and has_han(name[start:end])]
    if not starts:
        return []
    prefixes = (pattern.match(name, 0, starts[0]) for pattern in (_GROUP_LABEL, _BRAND))
    return [*filter(None, prefixes), *_FOREIGN_LETTER.finditer(name)]


def names_nothing(harmless: str) -> bool:
    """Return whether a run of harmless words surely names no food, like 汤匙 or 切碎 and unlike 干丝."""
    if IS_HEADING.fullmatch(harmless):  # with an amount, 馅料 is something unknown
        return False
    is_remark = bool(OPENS_REMARK.match(harmless) or OPENS_HANDLING.match(harmless)) or harmless.endswith("的")
    return is_remark or harmless in HARMLESS_WORDS or harmless.isascii() or harmless[0].isdigit()


def sounds_like_remark(harmless: str) -> bool:
    """Return whether a run of harmless words reads as a remark: 室温软化 has words, but 白及 only characters."""
    has_word = any(end - start > 1 for _, start, end in HARMLESS.find(harmless))
    return names_nothing(harmless) or (has_word and not IS_HEADING.fullmatch(harmless))


def _choices(name: str, mentions: list[Mention], lexicon: Lexicon) -> list[Mention]:
    """Return the mention that ends each alternative, since a Chinese name ends in what the thing is."""
    mentions = [mention for mention in mentions if mention.food.edible] or mentions
    if len(mentions) == 2 and mentions[1].start - mentions[0].end < 2 and not _JOINING.search(name):
        kind, general = mentions
        if general.food.key in lexicon.ancestors(kind.food.key):
            return [kind]  # 鸡翅肉 is no other meat
    ends = [left for left, right in pairwise(mentions) if _OR.search(name, left.end, right.start)]
    return [*ends, *mentions[-1:]]


def split_list(name: str, mentions: list[Mention], *, certain: bool) -> list[tuple[int, int]]:
    """Return the spans of the foods that a name lists: 葱和姜, 油/盐, 葱姜蒜. 各 makes it `certain` to be a list."""
    spans, start = [], 0
    mentions = [mention for mention in mentions if mention.food.edible]
    run_on = certain or _is_run_of_seasonings(name, mentions)
    for left, right in pairwise(mentions):
        joint = _AND.search(name, left.end, right.start)
        if (joint or run_on) and not (joint and joint[0] == "/" and are_related(left.food, right.food)):
            end, following = joint.span() if joint else (right.start, right.start)
            spans.append((start, end))
            start = following
    return [*spans, (start, len(name))]


def are_related(one: Food, other: Food) -> bool:
    """Return whether two foods are closely related, so that 冰糖/红糖 offers a choice while 油/盐 lists two things."""
    return not {one.key, one.parent or one.key}.isdisjoint({other.key, other.parent})


def _is_run_of_seasonings(name: str, mentions: list[Mention]) -> bool:
    return (
        all(mention.food.role == "seasoning" for mention in mentions)
        and not name.isascii()
        and (len(mentions) > 2 or any(end - start == 1 for _, start, end in mentions))
        and "或" not in name
        and (not name.endswith(WORDS["product_endings"]) or len(mentions) > 3)
    )
