"""Gather ingredient lines from the sentences of a method: 放20克冰糖小火炒化 gives “冰糖 20克”."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from food.lexicon import Food, Lexicon, Mention
from food.lines.amounts import Amount
from food.lines.ingredients import read_line
from food.lines.modifiers import CUTS
from food.text.normalise import HAN, has_han, normalise
from recipes.formats.limits import LIST_ITEMS
from recipes.formats.notes.wording import BLANK, Wording
from recipes.formats.notes.words import WORDS, one_of

_REACH = 14  # characters on either side of a food in which its amount or a negation is looked for
_BEFORE_AMOUNT = re.compile(rf"[ :×x*(]*(?:{one_of('before_amount')} ?){{0,3}}")
_AFTER_AMOUNT = re.compile(rf" ?(?:[{HAN}]{{1,5}}的|(?:{one_of('after_amount')} ?){{0,2}}|(?:[a-z]+ ){{1,2}})")
_KNOWN_WORD = one_of("preparing", "adding", "cooking", "joining", "before_amount")
_AFTER_LONE_AMOUNT = re.compile(  # With no other food to measure, it also passes over an unknown word.
    rf"{_AFTER_AMOUNT.pattern}|(?:(?!{_KNOWN_WORD})[{HAN}]){{1,2}}"
)
_AFTERTHOUGHT = re.compile(rf"[{HAN}]{{0,6}}[, ](?:{one_of('before_amount')}){{0,3}}")  # 糖别放多，一勺就够
_CLOSES_CLAUSE = re.compile(r"(?:就?够了?|就[行好]了?|就可以了?|吧)?(?:\W|$)")
_LISTED = re.compile(r"[、和跟与及同 ]?")
_RESULT = re.compile(one_of("results"))
_SPOON = re.compile(one_of("spoons"))
_NEGATED = re.compile(
    rf"(?<![特分区个级]){one_of('negations')}(?:再|另外|额外)?(?:{one_of('adding')}|用)?(?:[任何一滴]{{0,2}}|[{HAN}]{{1,5}}的)$"
)
_NEGATED_AFTER = re.compile(rf"(?:千万|就|也|都)?{one_of('negations_after')}了?(?:\W|$)")
_IN_MODERATION = re.compile("太|过[多早量]|多了|早了")
_CORRECTION = re.compile(one_of("corrections"))
_SPOKEN_COUNTS = str.maketrans(dict(pair.split("/") for pair in WORDS["spoken_counts"]))
_WATER, _OIL = "水", "油"


@dataclass
class Use:
    """A use is one place where a sentence calls for a food."""

    food: Food
    name: str
    amount: str = ""
    is_counted: bool = False  # The amount has a number, unlike 少许.

    @property
    def line(self) -> str:
        parts = (self.name, self.amount) if has_han(self.name) else (self.amount, self.name)
        return " ".join(parts).strip()


def gather_ingredients(
    sentences: Iterable[str],
    listed: list[str],
    lexicon: Lexicon,
    *,
    talk: Iterable[str] = (),
    only_counted: bool = False,
) -> list[str]:
    """Return a line for each food that the sentences call for and the listed lines lack.

    `talk` adds no food, but may tell the amount of one: 冰箱里只剩半棵白菜.
    """
    items = (item for line in listed[:LIST_ITEMS] for item in read_line(line, lexicon))
    known = [Use(food, item.name) for item in items for food in item.foods]
    gathered: dict[str, list[Use]] = {}
    latest = None  # the last use that had a number, which a bare correction refers to
    for sentence in sentences:
        wording = Wording(sentence.translate(_SPOKEN_COUNTS), lexicon)
        is_correction = bool(_CORRECTION.search(wording.normalised))
        for use in _uses(wording):
            latest = use if use.is_counted else latest
            if _is_listed(use, known, lexicon) or (only_counted and not _is_wanted(use, lexicon)):
                continue
            if same := gathered.get(use.food.key):
                _add_amount(same, use, is_correction=is_correction)
            elif use.is_counted and is_correction and (meant := _meant_by(use, gathered)):
                meant.amount = use.amount
            elif _is_new(use, [uses[0] for uses in gathered.values()], known, lexicon):
                gathered[use.food.key] = [use]
        if latest and is_correction:
            latest.amount = _bare_correction(wording) or latest.amount
    _fill_amounts(gathered, talk, lexicon)
    return [use.line for uses in gathered.values() for use in uses if not _is_passing(use, gathered, lexicon)]


def _bare_correction(wording: Wording) -> str:
    """Return the amount of a correction that names no food, as in 不对，是两勺."""
    mark = _CORRECTION.search(wording.normalised)
    amounts = [amount for amount in wording.amounts if mark and 0 <= amount.span[0] - mark.end() < _REACH]
    amounts = [amount for amount in amounts if not wording.normalised.endswith("不是", 0, amount.span[0])]
    if not (mark and amounts) or any(mark.end() <= food.start <= amounts[0].span[1] for food in wording.foods):
        return ""
    return wording.text[slice(*amounts[0].span)]


def _is_listed(use: Use, known: list[Use], lexicon: Lexicon) -> bool:
    """Return whether a list has a food already, under any name. Beside a list, a bare 肉 or 饭 adds nothing."""
    if known and len(use.name) == 1 and use.food.role != "seasoning" and not use.is_counted:
        return True
    kinds = lexicon.ancestors(use.food.key)
    return any(_refers_to(use, other, lexicon) or other.food.key in kinds for other in known)


def _is_wanted(use: Use, lexicon: Lexicon) -> bool:
    return use.is_counted and use.food is not lexicon.food(_WATER)


def _add_amount(same: list[Use], use: Use, *, is_correction: bool) -> None:
    """Note a further use of a food, which may give its first amount, correct the last one or call for more."""
    if use.amount and not same[-1].is_counted and (use.is_counted or not same[-1].amount):
        same[-1] = use
    elif use.is_counted and is_correction:
        same[-1].amount = use.amount
    elif use.is_counted and use.food.role == "seasoning":
        same.append(use)


def _meant_by(use: Use, gathered: dict[str, list[Use]]) -> Use | None:
    """Return the earlier use that a correction names by a shorter word, as 糖 may stand for 冰糖."""
    return next((uses[-1] for uses in reversed(gathered.values()) if use.name in uses[-1].name), None)


def _fill_amounts(gathered: dict[str, list[Use]], talk: Iterable[str], lexicon: Lexicon) -> None:
    for use in (use for sentence in talk for use in _uses(Wording(sentence, lexicon))):
        if use.is_counted and (same := gathered.get(use.food.key)) and not same[0].amount:
            same[0] = use


def _is_new(use: Use, earlier: list[Use], known: list[Use], lexicon: Lexicon) -> bool:
    if use.is_counted and use.food.role == "seasoning":
        return True
    if use.name in WORDS["mixtures"] and len(use.name) == 1:
        return False
    if not use.is_counted and use.name in WORDS["mixtures"] and (earlier or known):
        return use.food.role == "main" and not any(other.food.role == "main" for other in (*earlier, *known))
    return not any(_refers_to(use, other, lexicon) for other in earlier)


def _refers_to(use: Use, other: Use, lexicon: Lexicon) -> bool:
    """Return whether a use is only another word for a food: 菇 for 杏鲍菇, or 鸡丁 for 鸡腿."""
    is_loose = len(use.name) == 1 or use.name in other.name or normalise(use.name[-1]) in {*CUTS, "肉"}
    if use.food is other.food or (
        use.food.key in lexicon.ancestors(other.food.key) and (is_loose or not has_han(use.name))
    ):
        return True
    if use.is_counted:
        return False
    is_shortened = use.name in other.name and (use.food.role != "seasoning" or other.name.endswith(use.name))
    return (is_shortened and use.name != _OIL) or (use.food.role == other.food.role == "staple" and len(use.name) == 1)


def _is_passing(use: Use, gathered: dict[str, list[Use]], lexicon: Lexicon) -> bool:
    """Return whether a food without an amount is water, or a general word for a food that is named later."""
    if use.is_counted:
        return False
    is_general = (
        len(use.name) == 1
        and use.food.role != "seasoning"
        and any(key in gathered for key in lexicon.descendants(use.food.key))
    )
    return is_general or use.food is lexicon.food(_WATER)


def _uses(wording: Wording) -> Iterator[Use]:
    amounts = _amounts_by_food(wording)
    is_after_negated, reached = False, 0
    for mention in wording.foods:
        is_in_list = is_after_negated and _LISTED.fullmatch(wording.normalised, reached, mention.start)
        amount, reached = amounts.get(mention.start), mention.end
        is_after_negated = not amount and bool(is_in_list or _is_negated(mention, wording.normalised))
        is_product = _RESULT.search(wording.normalised, max(mention.start - 1, 0), mention.start + 1)
        if not (is_after_negated or is_product):
            typed = wording.text[slice(*amount.span)] if amount else ""
            name = _full_name(mention, amount, wording)
            name = name[1:] if name[1:] == _OIL and normalise(name[0]) in WORDS["temperatures"] else name
            yield Use(mention.food, name, typed, bool(amount and amount.quantity))


def _full_name(mention: Mention, amount: Amount | None, wording: Wording) -> str:
    """Return a food's name with what the dictionary lacks of it, as in 500克紫皮蒜 and 黄灯笼酱."""
    start, end = mention.start, mention.end
    if amount and amount.reach[1] < start and not _AFTER_AMOUNT.fullmatch(wording.normalised, amount.reach[1], start):
        start = amount.reach[1]
    end += wording.rest.startswith(WORDS["product_endings"], end) and not wording.rest.startswith("酱汁", end)
    items = read_line(wording.text[start:end], wording.lexicon)
    is_food = len(items) == 1 and items[0].food
    return wording.text[start:end] if is_food else wording.text[mention.start : mention.end]


def _is_negated(mention: Mention, text: str) -> bool:
    if _IN_MODERATION.match(text, mention.end):
        return False
    before = text[max(mention.start - _REACH, 0) : mention.start]
    return bool(_NEGATED.search(before) or _NEGATED_AFTER.match(text, mention.end))


def _amounts_by_food(wording: Wording) -> dict[int, Amount]:
    """Return the amount of each food that has one, by the place where the food's name starts."""
    text, foods = wording.normalised, wording.foods
    ending, starting = {each.end: each for each in foods}, {each.start: each for each in foods}
    amount_starts = {amount.reach[0] for amount in wording.amounts}
    found: dict[int, Amount] = {}
    for amount in wording.amounts:
        start, end = amount.reach
        if text.endswith("不是", 0, start):
            continue
        before = _nearest(ending, range(start, start - _REACH, -1))
        before = before if before and before.start not in found else None
        after = _nearest(starting, range(end, end + _REACH))
        has_before = bool(before and _BEFORE_AMOUNT.fullmatch(text, before.end, start))
        gap = _AFTER_AMOUNT if has_before or not amount.quantity else _AFTER_LONE_AMOUNT
        after = after if after and gap.fullmatch(text, end, after.start) else None
        if before and has_before:
            # In 盐一勺糖两勺 the next food has an amount of its own.
            is_next_served = after and bool({after.end, after.end + 1} & amount_starts) and text[after.end] not in ",、"
            if not after or not _leans_forward(text, before, amount, after, bool(is_next_served)):
                found |= dict.fromkeys(_sharing(before, amount, ending, text), amount)
                continue
        if after:
            found[after.start] = amount
        elif before and _AFTERTHOUGHT.fullmatch(text, before.end, start) and _CLOSES_CLAUSE.match(text, end):
            found[before.start] = amount
    return found


def _nearest(mentions: dict[int, Mention], places: range) -> Mention | None:
    return next((mentions[place] for place in places if place in mentions), None)


def _leans_forward(text: str, before: Mention, amount: Amount, after: Mention, is_next_served: bool) -> bool:
    """Return whether an amount that stands between two foods belongs to the second."""
    gap_before, gap_after = text[before.end : amount.reach[0]], text[amount.reach[1] : after.start]
    if amount.each or gap_after.startswith(" ") > gap_before.endswith(" "):
        return False
    if gap_before.strip(f" :×x*({BLANK}") or gap_before.endswith(" ") > gap_after.startswith(" "):
        return True  # A verb or a space parts the amount from the first: 排骨加两勺料酒.
    is_spoon = bool(_SPOON.search(amount.unit))
    if is_spoon and before.food.role != "seasoning":
        return True
    return not is_next_served and after.food.role == "seasoning" and (is_spoon or before.food.role == "seasoning")


def _sharing(last: Mention, amount: Amount, ending: dict[int, Mention], text: str) -> Iterator[int]:
    """Yield the start of the food before an amount and, for 葱、姜各5克, of those listed with it."""
    mention: Mention | None = last
    while mention:
        yield mention.start
        start = mention.start
        is_joined = start > 0 and _LISTED.fullmatch(text, start - 1, start)
        mention = (ending.get(start) or (ending.get(start - 1) if is_joined else None)) if amount.each else None
