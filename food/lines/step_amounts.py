"""Tell the amounts in a step that grow with the batch from the numbers that stay.

An amount of food grows: 加750毫升水. So does a number of portions: 分成12个剂子. Times, lengths, ordinals, rates,
tools, the size of a piece and what goes into each piece stay. The words are in fixtures/words/scaling.toml.

Every rule looks at a bounded stretch around the amount, so the time taken is linear in the length of the step.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property

from common.fixtures import any_of, word_lists
from food.lexicon import Food, Lexicon, Mention
from food.lines.amounts import Amount, find_amounts
from food.lines.ingredients import Ingredient
from food.lines.numbers import RANGE, read_range
from food.lines.units import is_measure, unit_of
from food.text.normalise import HAN, normalise

CONTEXT = 16  # characters on either side of an amount
MOST_CUPS = 30  # "180 C" is a temperature
FEWEST_PORTIONS = 5  # 分成三份 divides the work, as for three colours, and is no yield

_WORDS = word_lists("scaling")

Size = tuple[Fraction, str]


def _word(name: str) -> str:
    """Return a pattern for the words of one list, in which an English word must stand whole."""
    english = [word for word in _WORDS[name] if word[0].isascii() and word[0].isalpha()]
    return rf"(?:{any_of(set(_WORDS[name]) - set(english))}|(?<![a-z]){any_of(english)}(?![a-z]))"


_IN_CLAUSE = "[^,。;!?()\n]"
_PER_PIECE = rf"(?!{_word('not_per_piece')}){_word('per_piece')}"
_POINTING = re.compile(rf"{_word('pointing')} ?$")
_PIECE_BEFORE = re.compile(rf"(?:{_PER_PIECE}{_IN_CLAUSE}{{0,10}}|各{_word('adding')}[入上]? ?)$")
_PIECE_AFTER = re.compile(
    rf" ?(?:左右)?的? ?(?:/ ?(?:[{HAN}](?![{HAN}])|每)|[一1][个份只块组袋包盒]|为一|每|each\b|per |apiece)"
    r"|(?<=个)多?(?:小时|钟头|月|星期|礼拜|晚上|人)|(?<=个半)(?:小时|钟头|月)|(?<=两)(?:分钟|秒|天|小时|次|下|刀|滴)"
)
_WEIGHT_BEFORE = re.compile(r"(?:克|[0-9]g)(?:左右)?$")  # the 一个 of 10克一个
_REPEATED = re.compile(
    rf"一[大小]?([{HAN}])一?[大小]?\1(?![{HAN}]?[糖肉菜粉])"
)  # 一片片 and 一根一根, but not 一片片糖
_NAME = re.compile(_word("names"))
_RESULT = re.compile(rf"{_word('results')}$")
_STAGE = re.compile(_word("stages"))
_FETCHING = re.compile(rf"{_word('fetching')} ?$")
_VESSEL = re.compile(_word("vessels"))
_RATE = re.compile(rf"(?:一|1 ?)(?:斤|公斤)的?[{HAN}]{{1,5}}? ?{RANGE}")
_RATE_BEFORE = re.compile(r"(?:是|按照?|一般|通常|大约|大概)$")
_CUTTING = re.compile(rf"{_word('cutting')}(?:(?![好碎]){_IN_CLAUSE}{{0,5}}的)? ?$")
_PORTIONING = re.compile(rf"{_word('portioning')}(?:[^,。;]{{0,9}}的[{HAN}]{{0,5}}|[{HAN}]{{0,3}}[子球团饼])? ?$")
_TAKING = re.compile(rf"{_word('taking')} ?$")
_ADDING = re.compile(rf"{_word('adding')}{_IN_CLAUSE}{{0,9}}$")
_FILLING = re.compile(rf"{_word('filling')} ?$")
_CONTAINER = re.compile(rf"(?:左右)?的? ?{_word('containers')}")
_ALTERNATIVE = re.compile(rf" ?(?:\(|,? ?{_word('alternatives')}|[{HAN}]{{1,5}}\() ?")
_TO_AMOUNT = re.compile(r"[ :(]{0,12}(?:各|共|用|要|需要?)? ?|(?:[丝末片丁块段碎粒泥汁液]|[a-z]) ?\(?")
_TO_FOOD = re.compile(
    rf"[ )的]{{0,3}}(?:of )?(?:the )?| ?{_word('qualities')}| ?[{HAN}]{{1,6}}的|(?: [a-z-]{{2,12}}){{1,2}} "
)
_MEASURE_TO_FOOD = re.compile(rf" ?(?!的)[{HAN}]{{1,4}}")
_BARE_COUNT = re.compile(rf"(?<![^ ])(?=[0-9¼-¾]){RANGE}(?= [a-z])")  # as in "add 2 eggs"
_NO_COUNT = re.compile(r" (?:more )?(?:inch|minute|min\b|hour|second|day|degree|time|percent)")
_SENTENCE_MARKS = re.compile(rf"(?P<piece>{_PER_PIECE}(?![次隔天]))|[。;!)\n]|\. ")


class Passage:
    """A passage is a line or a step. Its methods examine the words around one of its amounts."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self._lexicon = normalise(text), lexicon

    def before(self, amount: Amount) -> str:
        return self.text[max(amount.reach[0] - CONTEXT, 0) : amount.reach[0]]

    def after(self, amount: Amount) -> str:
        return self.text[amount.reach[1] : amount.reach[1] + CONTEXT]

    def is_fixed(self, amount: Amount) -> bool:
        """Return whether the amount is the same for any batch: a length, a time, an ordinal, or the size of a piece."""
        before, (start, end) = self.before(amount), amount.span
        return bool(
            unit_of(amount.unit.lstrip("大小半满")).name in _WORDS["fixed_units"]
            or (_POINTING.search(before) and not (before.endswith(("另", "这")) and is_measure(amount.unit)))
            or (amount.unit == "段" and _STAGE.match(self.text, end))
            or _PIECE_BEFORE.search(before)
            or _PIECE_AFTER.match(self.text, end)
            or (amount.unit in ("C", "c") and (amount.quantity or 0) > MOST_CUPS)
            or _NAME.match(self.text, start)
        )

    def is_cut(self, amount: Amount) -> bool:
        """Return whether the amount says how a food is cut, as in 切成4块."""
        return _CUTTING.search(self.before(amount)) is not None

    def is_for_each_piece(self, amount: Amount) -> bool:
        """Return whether the sentence has turned to a single piece before the amount: 每个40克，擀开，放10克芝士."""
        ends, opens = self._sentence_marks
        place = bisect_right(ends, amount.span[0])
        return place > 0 and opens[place - 1]

    def food_beside(self, amount: Amount) -> Food | None:
        """Return the edible food that the amount is an amount of, if one stands next to it."""
        (start, end), mentions = amount.reach, self._mentions
        place = bisect_right(mentions, start, key=lambda mention: mention.end)
        sides = []
        if place and _TO_AMOUNT.fullmatch(self.text, mentions[place - 1].end, start):
            sides.append((start - mentions[place - 1].end, mentions[place - 1].food))
        following = next((each for each in mentions[place : place + 3] if each.start >= end and each.food.edible), None)
        links = (_TO_FOOD, _MEASURE_TO_FOOD) if _is_measured_out(amount) else (_TO_FOOD,)
        if following and any(link.fullmatch(self.text, end, following.start) for link in links):
            sides.append((following.start - end, following.food))
        return next((food for _, food in sorted(sides, key=lambda side: side[0]) if food.edible), None)

    @cached_property
    def _mentions(self) -> list[Mention]:
        return self._lexicon.find_normalised(self.text)

    @cached_property
    def _sentence_marks(self) -> tuple[list[int], list[bool]]:
        marks = list(_SENTENCE_MARKS.finditer(self.text))
        return [mark.end() for mark in marks], [mark["piece"] is not None for mark in marks]


class ListedAmounts:
    """These are the amounts of a recipe's ingredient list.

    A step that repeats one of them must grow as the list does.
    """

    def __init__(self, ingredients: Iterable[Ingredient], lexicon: Lexicon) -> None:
        self._keys: dict[Size, set[str]] = defaultdict(set)
        self._unknown_names: dict[Size, list[str]] = defaultdict(list)
        for each in ingredients:
            if each.amount and each.quantity is not None and each.is_food:
                size = _size(each.amount)
                self._keys[size].update(key for food in each.foods for key in (food.key, *lexicon.ancestors(food.key)))
                if not each.recognised:
                    self._unknown_names[size].append(normalise(each.name))

    def has(self, amount: Amount, food: Food | None, surroundings: str) -> bool:
        """Return whether the list gives this amount for `food`, or for an unknown name in `surroundings`."""
        if (size := _size(amount)) not in self._keys:
            return False
        if food:
            return not self._keys[size].isdisjoint((food.key, food.parent))
        return any(name in surroundings for name in self._unknown_names[size])

    def has_weight(self, amount: Amount) -> bool:
        """Return whether the amount is a weight or volume that the list gives for any food."""
        return is_measure(amount.unit) and _size(amount) in self._keys


def growing_amounts(step: str, listed: ListedAmounts, lexicon: Lexicon) -> Iterator[Amount]:
    """Yield the amounts of a step that grow with the batch."""
    passage = Passage(step, lexicon)
    fixed_until, last_growing = 0, None
    for amount in _numbers_in(step, passage, lexicon):
        fixed_until = max(fixed_until, _end_of_idiom(passage.text, amount.span[0]))
        if amount.span[0] < fixed_until or passage.is_fixed(amount):
            continue
        restates = last_growing and _ALTERNATIVE.fullmatch(passage.text, last_growing.reach[1], amount.reach[0])
        if restates or _grows(amount, passage, listed):
            last_growing = amount
            yield amount


def _end_of_idiom(text: str, start: int) -> int:
    """Return the end of a rate (按一斤肉一勺酒) or a repetition (一根一根) that begins at `start`, or else 0."""
    may_be_rate = _RATE_BEFORE.search(text[max(start - 2, 0) : start])
    idiom = _REPEATED.match(text, start) or (may_be_rate and _RATE.match(text, start))
    return idiom.end() if idiom else 0


def _numbers_in(step: str, passage: Passage, lexicon: Lexicon) -> list[Amount]:
    """Return in order the amounts with a number, among them English counts that have no unit."""
    amounts = [amount for amount in find_amounts(step, lexicon) if amount.quantity is not None]
    taken = {place for amount in amounts for place in range(*amount.span)}
    amounts += [
        Amount(*values, "", match.span(), "", match.span())
        for match in _BARE_COUNT.finditer(passage.text)
        if match.start() not in taken and (values := read_range(match[0])) and not _NO_COUNT.match(step, match.end())
    ]
    return sorted(amounts, key=lambda amount: amount.span)


def _grows(amount: Amount, passage: Passage, listed: ListedAmounts) -> bool:
    before, after, food = passage.before(amount), passage.after(amount), passage.food_beside(amount)
    is_weight = is_measure(amount.unit)
    is_total = is_weight and before.rstrip().endswith(("共", "出")) and not after.startswith("的")  # 挤出30毫升柠檬汁
    if _PORTIONING.search(before) and not is_total:
        is_counted = unit_of(amount.unit.lstrip("小大")).name in _WORDS["portion_units"]
        return is_counted and (amount.quantity or 0) >= FEWEST_PORTIONS
    if passage.is_cut(amount) and not (food and before.endswith("切")):  # 切三片姜 is three slices of ginger
        return False
    if listed.has(amount, food, f"{before[-6:]} {after[:8]}"):
        return True
    if passage.is_for_each_piece(amount):
        return False
    if is_weight:
        return _weight_grows(amount, before, after, food, listed)
    return _count_grows(amount, before, after, food)


def _weight_grows(amount: Amount, before: str, after: str, food: Food | None, listed: ListedAmounts) -> bool:
    """Return whether a weight or volume is of food, and not the size of a container or the filling of one piece."""
    if _CONTAINER.match(after) or _FILLING.search(before):
        return False
    return bool(food or listed.has_weight(amount) or _ADDING.search(before))


def _count_grows(amount: Amount, before: str, after: str, food: Food | None) -> bool:
    """Return whether a count is of food that goes in, and not of one piece taken up, a vessel or the finished dish."""
    if _TAKING.search(before) or _FILLING.search(before) or _RESULT.search(before) or _VESSEL.match(after):
        return False
    if _FETCHING.search(before):
        return food is not None and food.role != "staple" and (food.role == "seasoning" or amount.quantity != 1)
    is_added = _ADDING.search(before) is not None
    if amount.quantity == 1 and not is_added:
        is_one_of_many = (food and food.role == "staple") or amount.unit.endswith("碗") or _WEIGHT_BEFORE.search(before)
        return food is not None and not is_one_of_many
    return food is not None or (is_added and _is_measured_out(amount))


def _is_measured_out(amount: Amount) -> bool:
    return is_measure(amount.unit) or amount.unit.removesuffix("子").endswith(_WORDS["scoops"])


def _size(amount: Amount) -> Size:
    """Return an amount in a form that compares across spellings. All counted pieces compare as one unit."""
    unit = unit_of(amount.unit)
    return (amount.quantity or 0) * unit.size, unit.dimension if is_measure(amount.unit) else ""
