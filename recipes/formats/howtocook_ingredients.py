"""Make one ingredient list from HowToCook's list of things to have, its list of amounts, and its steps."""

import re
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from common.messages import BadInputError, gettext_noop
from food.lexicon import Food, Lexicon
from food.lines.amounts import find_amounts
from food.lines.ingredients import read_line
from food.lines.names import read_name
from food.lines.units import is_measure, unit_of
from recipes.formats.howtocook_formulas import Formulas
from recipes.formats.howtocook_items import WORDS, ListedFood
from recipes.formats.howtocook_sections import Section, SectionReader
from recipes.formats.howtocook_uses import Use, find_uses
from recipes.formats.limits import LIST_ITEMS
from recipes.formats.outline import Block

_TOO_MANY = gettext_noop("“%(field)s” has more than the limit of %(limit)s items.")
_UNGROUPED = "其他"
_CUT_UP_AISLES = ("meat", "seafood", "eggs-dairy")
_BOILERPLATE = re.compile(r"每次制作前需?要?确定计划做几份[。，]?|使用上述条件.*")
_FOR_PERSON = re.compile(r"人 ?[1一] ?顿|人可以食用")
_ABOUT_SERVINGS = re.compile(r"(?=.*[份人])[^寸]{1,44}")


class Ingredients(NamedTuple):
    """These are a dish's ingredient lines, with the tools and the sentences of advice that stood among them."""

    lines: list[str]
    tools: list[str]
    advice: list[str]


def read_lists(listed: list[Block], amounts: list[Block], formulas: Formulas, lexicon: Lexicon) -> Section:
    """Return the measured foods, and after them the listed ones that have no amount."""
    measured = SectionReader(lexicon, formulas, is_measured=True).read(amounts)
    named = SectionReader(lexicon, formulas, is_measured=False).read(listed)
    if max(len(measured.entries), len(named.entries)) > LIST_ITEMS:
        raise BadInputError(_TOO_MANY, field="ingredients", limit=LIST_ITEMS)
    basis = [ListedFood(name, read_name(name, lexicon).choices, amount) for name, amount in formulas.basis.items()]
    entries = _merged(named.entries, basis + measured.entries, lexicon)
    _measure_from_advice(entries, measured.advice, lexicon)
    return Section(entries, list(dict.fromkeys(named.tools + measured.tools)), named.advice + measured.advice)


def complete(section: Section, title: str, steps: list[str], lexicon: Lexicon) -> Ingredients:
    """Return the list as lines, with the foods and amounts that only the steps give."""
    entries = list(section.entries)
    uses = [use for step in steps for use in find_uses(step, lexicon) if not use.is_tentative]
    by_food: dict[Food, list[Use]] = defaultdict(list)
    for use in uses:
        by_food[use.food].append(use)
    for food, its_uses in by_food.items():
        first = next((use for use in its_uses if use.amount or use.is_added), None)
        if first and _is_unlisted(first, entries, title, lexicon):
            entries.append(ListedFood(food.name if food.assumed else first.name, (food,)))
    owners = {food: _owner(food, entries, lexicon) for food in by_food}
    measured = [use for use in uses if use.amount]
    for entry in entries:
        entry.amount = entry.amount or _total([use for use in measured if owners[use.food] is entry])
    advice = (_BOILERPLATE.sub("", text) for text in section.advice if not _ABOUT_SERVINGS.fullmatch(text))
    return Ingredients(_lines(entries, lexicon), section.tools, [text for text in advice if text.strip("> ")])


def _merged(listed: list[ListedFood], measured: list[ListedFood], lexicon: Lexicon) -> list[ListedFood]:
    """Pair each listed food with its measured one, surest pairs first, and keep the listed ones that have none."""
    pairs = [
        (_closeness(one, other, lexicon), i, j) for i, one in enumerate(listed) for j, other in enumerate(measured)
    ]
    left, right = dict(enumerate(listed)), dict(enumerate(measured))
    for closeness, i, j in sorted(pairs, key=lambda pair: -pair[0]):
        if closeness and i in left and j in right:
            _take_over(left.pop(i), right.pop(j), lexicon)
    if not measured:
        return listed
    entries, groups = list(measured), {entry.group for entry in measured}
    for entry in left.values():
        if entry.name not in groups and not any(_is_repeat(entry, other) for other in entries):
            entries.append(replace(entry, group=""))
    return entries


def _is_repeat(entry: ListedFood, other: ListedFood) -> bool:
    return entry.name == other.name or bool(entry.foods and set(entry.foods) <= set(other.foods))


def _closeness(listed: ListedFood, measured: ListedFood, lexicon: Lexicon) -> int:
    """Return how surely a listed food is the measured one, from 0 for not at all to 5 for the same name."""
    if listed.name == measured.name:
        return 5
    if set(listed.foods) & set(measured.foods):
        return 4
    if any(_is_kind_of(one, other, lexicon) for one in listed.foods for other in measured.foods):
        return 3
    if any(_is_kind_of(other, one, lexicon) for one in listed.foods for other in measured.foods):
        return 2
    is_shortened = len(measured.name) > 1 and listed.name.endswith(measured.name)  # 豆腐 for 日本豆腐
    is_contained = not (listed.foods and measured.foods) and (
        listed.name in measured.name or measured.name in listed.name
    )
    return int(is_shortened or is_contained)


def _take_over(listed: ListedFood, measured: ListedFood, lexicon: Lexicon) -> None:
    """Give a measured entry what only the listed one says: a narrower name, alternatives, notes and being optional."""
    pairs = [(one, other) for one in listed.foods for other in measured.foods]
    is_wider = len(listed.foods) == 1 and any(_is_kind_of(other, one, lexicon) for one, other in pairs)
    is_narrower = len(listed.foods) == 1 or all(_is_kind_of(one, other, lexicon) for one, other in pairs)
    if not (is_wider or set(listed.foods) <= set(measured.foods)):
        if is_narrower and len(measured.foods) <= 1:
            measured.name, measured.foods = listed.name, listed.foods  # 花生油 says more than 食用油 about allergens
        else:
            measured.notes.insert(0, listed.name)
    said = "".join(measured.notes)
    offers_another = re.compile("[或替]").search
    measured.notes += [
        note
        for note in listed.notes
        if note not in said and note != "可选" and (not said or (offers_another(note) and not offers_another(said)))
    ]
    measured.amount = measured.amount or listed.amount
    measured.is_optional |= listed.is_optional


def _measure_from_advice(entries: list[ListedFood], advice: list[str], lexicon: Lexicon) -> None:
    """Give amounts to listed foods from sentences such as 一个人可以食用 7～10 个水饺.

    An amount for a person replaces that of a whole pack, and means the first food if its sentence names none.
    """
    measured: set[int] = set()
    for text in advice:
        uses, is_for_person = list(find_uses(text, lexicon)), _FOR_PERSON.search(text) is not None
        found = [(_owner(use.food, entries, lexicon), use.written_amount) for use in uses if use.amount]
        if is_for_person and entries and not uses:
            weights = (amount for amount in find_amounts(text, lexicon) if is_measure(amount.unit))
            found = [(entries[0], text[slice(*amount.span)]) for amount in weights]
        for entry, amount in found:
            if entry and id(entry) not in measured and (is_for_person or not entry.amount):
                entry.amount = amount
                measured.add(id(entry))


def _owner(food: Food, entries: list[ListedFood], lexicon: Lexicon) -> ListedFood | None:
    """Return the entry that a step means by a food: the same food, or else a kind of it or a more general one."""
    same = (entry for entry in entries if food in entry.foods)
    related = (entry for entry in entries if any(_are_in_line(food, other, lexicon) for other in entry.foods))
    return next(same, None) or next(related, None)


def _is_unlisted(use: Use, entries: list[ListedFood], title: str, lexicon: Lexicon) -> bool:
    """Return whether a step adds a food that is neither on the list nor made from what is."""
    food = use.food
    is_made = not {food.name, use.name}.isdisjoint(WORDS["made_in_cooking"]) or title.endswith(use.name)
    if is_made or _owner(food, entries, lexicon):
        return False
    if food.aisle == "vegetables" and not use.amount and any(entry.name.endswith(use.name[-1]) for entry in entries):
        return False  # the steps call the listed 尖椒 青椒
    if len(use.name) > 1 and any(
        use.name in text for entry in entries for text in (entry.name, entry.group, *entry.notes)
    ):
        return False
    return not any(_is_made_from(use, other, lexicon) for entry in entries for other in entry.foods)


def _is_made_from(use: Use, listed: Food, lexicon: Lexicon) -> bool:
    """Return whether a food may come of a listed one, as 番茄酱 does of 番茄, and 肥肉 or 肉末 of 五花肉."""
    food = use.food
    if food.aisle in _CUT_UP_AISLES and _root(food, lexicon) == _root(listed, lexicon):
        return True
    return food.name in listed.covers and not (food.assumed or use.amount)


def _root(food: Food, lexicon: Lexicon) -> str:
    return (food.key, *lexicon.ancestors(food.key))[-1]


def _total(uses: list[Use]) -> str:
    """Return the sum of the amounts in the first unit used. A count that a later step repeats is not added again."""
    amounts = [use.amount for use in uses if use.amount]
    alike = [amount for amount in amounts if unit_of(amount.unit) == unit_of(amounts[0].unit)]
    if len(alike) < 2 or not is_measure(alike[0].unit):
        return uses[0].written_amount if uses else ""
    low = sum((amount.quantity or 0 for amount in alike), Fraction(0))
    high = sum((amount.quantity_max or amount.quantity or 0 for amount in alike), Fraction(0))
    return "-".join(dict.fromkeys(f"{float(end):g}" for end in (low, high))) + alike[0].suffix


def _lines(entries: list[ListedFood], lexicon: Lexicon) -> list[str]:
    lines: list[str] = []
    for group, members in groupby(entries, key=lambda entry: entry.group):
        if group or lines:
            heading = f"{group or _UNGROUPED}："
            lines.append(f"{group}部分：" if read_line(heading, lexicon) else heading)  # 面团： alone would list dough
        lines += [entry.line(lexicon) for entry in members]
    return lines


def _is_kind_of(food: Food, general: Food, lexicon: Lexicon) -> bool:
    return general.key in lexicon.ancestors(food.key)


def _are_in_line(one: Food, other: Food, lexicon: Lexicon) -> bool:
    return _is_kind_of(one, other, lexicon) or _is_kind_of(other, one, lexicon)
