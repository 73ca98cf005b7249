"""Tell which foods the name in an ingredient line means, and whether all of it is understood."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from food.lexicon import Food, Lexicon, Mention
from food.lines.modifiers import COINING, HARMLESS, HARMLESS_WORDS, IS_HEADING, OPENS_HANDLING, OPENS_REMARK

_LETTER = re.compile(r"[^\W\d_①-⑳¼-¾⅓-⅞]")
_MEASURE = re.compile(
    r"[0-9.]{1,5} ?(?:[度寸号%]|英寸|mm|cm)|[一二三四五六七八九十半两]{1,3}[分两钱寸]"
    r"|(?<![a-z])(?:null|sp|[a-z]|[oil]{1,4})(?![a-z])"
    r"|(?<=[\u4e00-\u9fff])[0-9.]{1,5}[^\W酱料馅汤汁a-z]$"  # a slip for the unit: 盐10兄
)
_AND = re.compile(r"以及|还有|[和及与跟+&/]|(?<!另)加(?!入)|\band\b")
_JOINING = re.compile("[或/和及与等]")
_OR = re.compile(r"或|/|\bor\b")
# After other foods these make one product (葱姜水, 蒜蓉辣椒酱) and not the last of a list.
_PRODUCT_ENDINGS = tuple("水汁酱油粉料汤盐糖醋酒")
_LONGEST_COMMON = 30  # characters; a longer name does not come twice


class Name(NamedTuple):
    mentions: list[Mention]
    understood: bool  # nothing but cuts and states stands beside the mentions
    foods: tuple[Food, ...]  # the edible ones
    choices: tuple[Food, ...]  # the last food of each alternative: 意面 and 米饭 for 墨鱼汁意面或米饭


def read_name(name: str, lexicon: Lexicon) -> Name:
    return _remembered(name, lexicon) if len(name) <= _LONGEST_COMMON else _read(name, lexicon)


def _read(name: str, lexicon: Lexicon) -> Name:
    if food := lexicon.short_names.get(name):
        return Name([Mention(food, 0, len(name))], True, (food,), (food,))
    mentions = lexicon.find_normalised(name)
    understood = name in lexicon.names or _is_understood(name, mentions)
    # The leftmost name can be the wrong one, as 干红 is in 干红豆.
    if mentions and not understood and _is_understood(name, retried := lexicon.find_rightmost(name)):
        mentions, understood = retried, True
    foods = tuple(mention.food for mention in mentions if mention.food.edible)
    return Name(mentions, understood, foods, _choices(name, mentions, lexicon))


_remembered = lru_cache(maxsize=4096)(_read)


def _is_understood(name: str, mentions: list[Mention]) -> bool:
    position = 0
    for food, start, end in mentions:
        if start > position and end - start == 1 and food.role == "seasoning" and name[start - 1] in COINING:
            return False
        position = end
    # Harmless words may overlap a mention, as 水发 does the water in 水发木耳.
    left = list(name)
    for _, start, end in (*mentions, *HARMLESS.find_all(name)):
        left[start:end] = " " * (end - start)
    if _LETTER.search("".join(left)):
        for measure in _MEASURE.finditer(name):
            left[measure.start() : measure.end()] = " " * len(measure[0])
    return not _LETTER.search("".join(left))


def names_nothing(harmless: str) -> bool:
    """汤匙, 200度 and 切碎 name nothing. Strung together, harmless characters may name a food: 干丝."""
    if IS_HEADING.fullmatch(harmless):  # with an amount, 馅料 is something unknown
        return False
    is_remark = bool(OPENS_REMARK.match(harmless) or OPENS_HANDLING.match(harmless)) or harmless.endswith("的")
    return is_remark or harmless in HARMLESS_WORDS or harmless.isascii() or harmless[0].isdigit()


def sounds_like_remark(harmless: str) -> bool:
    """室温软化 has words in it, where 白及 has only characters."""
    has_word = any(end - start > 1 for _, start, end in HARMLESS.find(harmless))
    return names_nothing(harmless) or (has_word and not IS_HEADING.fullmatch(harmless))


def _choices(name: str, mentions: list[Mention], lexicon: Lexicon) -> tuple[Food, ...]:
    mentions = [mention for mention in mentions if mention.food.edible] or mentions
    if len(mentions) == 2 and mentions[1].start - mentions[0].end < 2 and not _JOINING.search(name):
        kind, general = (mention.food for mention in mentions)
        if general.key in lexicon.ancestors(kind.key):
            return (kind,)  # 鸡翅肉 is no other meat
    ends = [left for left, right in pairwise(mentions) if _OR.search(name, left.end, right.start)]
    return tuple(mention.food for mention in (*ends, *mentions[-1:]))


def split_list(name: str, mentions: list[Mention], *, certain: bool) -> list[tuple[int, int]]:
    """The spans of the foods that a name lists: 葱和姜, 油/盐, 葱姜蒜. 各 makes it `certain` to be a list."""
    spans, start = [], 0
    mentions = [mention for mention in mentions if mention.food.edible]
    run_on = certain or _is_run_of_seasonings(name, mentions)
    for left, right in pairwise(mentions):
        joint = _AND.search(name, left.end, right.start)
        if (joint or run_on) and not (joint and joint[0] == "/" and _are_kin(left.food, right.food)):
            end, following = joint.span() if joint else (right.start, right.start)
            spans.append((start, end))
            start = following
    return [*spans, (start, len(name))]


def _are_kin(one: Food, other: Food) -> bool:
    """冰糖/红糖 offers a choice, where 油/盐 lists two things."""
    return not {one.key, one.parent or one.key}.isdisjoint({other.key, other.parent})


def _is_run_of_seasonings(name: str, mentions: list[Mention]) -> bool:
    return (
        all(mention.food.role == "seasoning" for mention in mentions)
        and not name.isascii()
        and (len(mentions) > 2 or any(end - start == 1 for _, start, end in mentions))
        and "或" not in name
        and (not name.endswith(_PRODUCT_ENDINGS) or len(mentions) > 3)
    )
