"""Multiply the amounts in a recipe's lines and steps, and leave the rest of their wording alone."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from food.lexicon import Lexicon, Mention
from food.lines.amounts import Amount, find_amounts
from food.lines.durations import find_durations
from food.lines.ingredients import read_line
from food.lines.rounding import for_cooking, is_measure
from food.lines.units import unit_of
from food.text.normalise import HAN

# 每个约50克, 50克/个 and "8 ounces each" give the size of a piece, which stays as it is.
_PIECE_BEFORE = re.compile(r"(?:每(?![样种])|单个|一个约|\beach |\bper )[^,，。;；()（）]{0,8}$")
_PIECE_AFTER = re.compile(rf" ?(?:左右)? ?(?:/ ?[{HAN}]|一[个份只块](?![{HAN}])|每|each\b|per )")
_LINK = re.compile(r"[ :：(（的]*(?:of )?(?:各|约|大约)? ?")
_CUT = re.compile(rf" ?(?!的)[{HAN}]{{1,4}}")  # as in 5克切碎的坚果
_LENGTH = "厘米"


def scale_line(line: str, times: Fraction, lexicon: Lexicon) -> str:
    """An ingredient line. In 冰糖15克（约7块） both amounts follow; the pan of 烤盘1个 does not multiply."""
    if times == 1:
        return line
    own = [each.amount for each in read_line(line, lexicon) if each.amount and (each.foods or not each.recognised)]
    asides = [
        amount
        for amount in find_amounts(line, lexicon)
        if not any(_overlap(amount.span, other.span) for other in own)
        and (is_measure(amount.unit) or _stands_alone(amount, line))
    ]
    return _rewrite(line, own + asides, times) if own else line


def scale_step(step: str, times: Fraction, lexicon: Lexicon) -> str:
    """Only an amount that stands beside its food follows: 加750毫升水, but not 切成4块 or 分成30克的剂子."""
    if times == 1:
        return step
    foods = [mention for mention in lexicon.find(step) if mention.food.edible]
    return _rewrite(step, (amount for amount in find_amounts(step, lexicon) if _is_of(amount, foods, step)), times)


def _is_of(amount: Amount, foods: Sequence[Mention], text: str) -> bool:
    start, end = amount.span
    before = any(_LINK.fullmatch(text, food.end, start) for food in foods if food.end <= start)
    links = (_LINK, _CUT) if is_measure(amount.unit) else (_LINK,)
    return before or any(link.fullmatch(text, end, food.start) for food in foods if food.start >= end for link in links)


def _stands_alone(amount: Amount, line: str) -> bool:
    """Whether an amount is all that a pair of brackets, or the rest of the line, has to say."""
    before, after = line[: amount.reach[0]].rstrip(), line[amount.reach[1] :].lstrip()
    return before[-1:] in "(（/,，+" and after[:1] in ")）"


def _multiplies(amount: Amount, text: str) -> bool:
    """Not a length, the size of a piece, or the 4个 of 4个小时."""
    start, end = amount.span
    return not (
        unit_of(amount.unit).name == _LENGTH
        or _PIECE_BEFORE.search(text[:start])
        or _PIECE_AFTER.match(text, end)
        or any(_overlap(amount.span, (time.start, time.end)) for time in find_durations(text))
    )


def _overlap(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _rewrite(text: str, amounts: Iterable[Amount], times: Fraction) -> str:
    by_span = {amount.span: amount for amount in amounts if amount.quantity is not None and _multiplies(amount, text)}
    for (start, end), amount in sorted(by_span.items(), reverse=True):
        ends = [bound for bound in (amount.quantity, amount.quantity_max) if bound is not None]
        number = "-".join(dict.fromkeys(for_cooking(bound * times, amount.unit) for bound in ends))
        text = text[:start] + number + amount.suffix + text[end:]
    return text
