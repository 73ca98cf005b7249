"""Find the foods that HowToCook's sentences use, since its lists leave out foods and amounts that its steps give."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from common.fixtures import any_of
from food.lexicon import Food, Lexicon, Mention
from food.lines.amounts import Amount, find_amounts
from food.lines.modifiers import CUTS
from food.lines.names import read_name
from food.lines.units import unit_of
from food.text.normalise import HAN, normalise
from recipes.formats.howtocook_items import WORDS

_CLAUSE = re.compile(r"(?:[^,。;!?\n()]|\([^()]{0,200}\))+")
_SENTENCE = re.compile(r"[^。;!?\n]+")
_BRACKETS = re.compile(r"\([^()]{0,200}\)")
_TENTATIVE = re.compile(any_of(WORDS["tentative"]))
_CONDITION = re.compile("如果|若|可选")
_ADDING = re.compile(any_of(WORDS["adding"]))
_PREPARING = re.compile(any_of(WORDS["preparing"]))
_IN_LIST = re.compile(rf"[{''.join(CUTS)}]?[ 、和与及了]*(?:[{HAN}]{{1,3}}的 ?)?")
_LEADS_TO_SEASONING = re.compile(rf"{_IN_LIST.pattern}|[^成出无]{{0,3}}")  # 加入一层黄油, but not 放入无油的锅
_HEATING_OIL = re.compile(any_of(WORDS["heating_oil"]))
_DESCRIBING = re.compile("红?色|[状形般味]|[姜蒜]?(?:花椒)?水(?!淀粉)")
_FOOD_THEN_AMOUNT = re.compile(rf"[{''.join(CUTS)}]? ?(?:用?量为|[:(])? ?")
_AMOUNT_THEN_FOOD = re.compile(rf"\)? ?的? ?(?P<modifiers>(?:(?![和与及加放倒将把])[{HAN}]){{0,4}}) ?")
_LONGEST_LINK = 9  # characters between a food and its amount
_NO_AMOUNT_UNITS = ("厘米", "人份", "份", "圈", "边", "锅")


class Use(NamedTuple):
    """A use is a food that a sentence names, with the amount that stands beside it."""

    food: Food
    name: str
    amount: Amount | None
    written_amount: str
    is_tentative: bool  # the sentence only suggests, forbids or compares
    is_added: bool  # the sentence adds it to the dish, or prepares it


def find_uses(text: str, lexicon: Lexicon) -> Iterator[Use]:
    """Yield each food that a text names, in order."""
    folded = normalise(text)
    for sentence in _SENTENCE.finditer(folded):
        is_conditional = is_adding = False
        for match in _CLAUSE.finditer(folded, *sentence.span()):
            bare = _BRACKETS.sub(lambda aside: " " * len(aside[0]), match[0])
            is_conditional |= _CONDITION.search(bare) is not None or "(可选" in match[0][:4]
            for use in _uses_in_clause(text[slice(*match.span())], bare, lexicon, goes_on_adding=is_adding):
                is_adding = use.is_added
                yield use._replace(is_tentative=True) if is_conditional else use


def _uses_in_clause(clause: str, bare: str, lexicon: Lexicon, *, goes_on_adding: bool) -> Iterator[Use]:
    """Yield the foods that a clause names outside its brackets, which `bare` has blanked out."""
    mentions = _whole_foods(bare, lexicon)
    amounts = _amounts_by_mention(clause, mentions, lexicon) if mentions else {}
    is_tentative, alternatives = _TENTATIVE.search(bare) is not None, bare.find("或")
    position, is_added = 0, goes_on_adding
    for food, start, end in mentions:
        amount, verbs = amounts.get(start), list(_ADDING.finditer(bare, position, start))
        gap = _without_amounts(bare[verbs[-1].end() if verbs else position : start], lexicon)
        link = _LEADS_TO_SEASONING if food.role == "seasoning" and (verbs or position) else _IN_LIST
        is_added = (is_added or bool(verbs)) and link.fullmatch(gap) is not None
        is_prepared = bool(
            (start == 0 and _PREPARING.match(bare, end)) or _HEATING_OIL.search(bare, max(end - 2, 0), end)
        )
        is_optional = normalise(clause[end : end + 12]).lstrip().startswith("(可") or 0 <= alternatives < start
        written = clause[slice(*amount.span)] if amount else ""
        yield Use(food, clause[start:end], amount, written, is_tentative or is_optional, is_added or is_prepared)
        position = end


def _whole_foods(bare: str, lexicon: Lexicon) -> list[Mention]:
    """Return the mentions of foods, without those that only describe something: the 枣 of 枣红色, the 葱 of 葱姜水."""
    mentions = (mention for mention in lexicon.find_normalised(bare) if mention.food.edible)
    return [mention for mention in mentions if not _DESCRIBING.match(bare, mention.end)]


def _without_amounts(text: str, lexicon: Lexicon) -> str:
    for amount in reversed(find_amounts(text, lexicon)):
        text = text[: amount.reach[0]] + text[amount.reach[1] :]
    return text


def _amounts_by_mention(clause: str, mentions: list[Mention], lexicon: Lexicon) -> dict[int, Amount]:
    """Return the amount of each mention, by its start. In 盐 2g 糖 3g and in 2g 盐 3g 糖, the salt has the 2g."""
    folded, owned = normalise(clause), dict[int, Amount]()
    amounts = [each for each in find_amounts(clause, lexicon) if _measures_food(each, folded)]
    starts = {amount.reach[0] for amount in amounts}
    by_end, by_start = {each.end: each for each in mentions}, {each.start: each for each in mentions}
    position = 0  # where the last amount ended; 各 reaches back no further
    for amount in amounts:
        start, end = amount.reach
        earlier = (by_end[place] for place in range(start, start - _LONGEST_LINK, -1) if place in by_end)
        later = (by_start[place] for place in range(end, end + _LONGEST_LINK) if place in by_start)
        before = next((each for each in earlier if _FOOD_THEN_AMOUNT.fullmatch(folded, each.end, start)), None)
        after = next((each for each in later if _is_link(folded[end : each.start], lexicon)), None)
        is_joined = after is not None and after.start == end and starts.isdisjoint((after.end, after.end + 1))
        owner = after if before is None or before.start in owned or is_joined else before
        owners = [by_end[place] for place in range(position, start + 1) if place in by_end] if amount.each else [owner]
        for each in filter(None, owners):
            owned.setdefault(each.start, amount)
        position = end
    return owned


def _measures_food(amount: Amount, folded: str) -> bool:
    """Return whether an amount may say how much of a food there is, unlike a length, an ordinal or a rate."""
    start = amount.reach[0]
    is_rate_or_ordinal = folded[max(start - 2, 0) : start].rstrip().endswith(("第", "每", "成"))
    return amount.quantity is not None and unit_of(amount.unit).name not in _NO_AMOUNT_UNITS and not is_rate_or_ordinal


def _is_link(gap: str, lexicon: Lexicon) -> bool:
    """Return whether only modifiers stand between an amount and a food, as in 5 克切碎的坚果."""
    link = _AMOUNT_THEN_FOOD.fullmatch(gap)
    return link is not None and (name := read_name(link["modifiers"], lexicon)).understood and not name.foods
