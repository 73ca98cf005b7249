"""Tell from its words whether a text lists foods, gives an instruction or is only talk."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import filterfalse

from common.fixtures import any_of
from food.lexicon import Lexicon, Mention
from food.lines.amounts import Amount, bare_amount, find_amounts
from food.lines.durations import find_durations
from food.lines.modifiers import CUTS
from food.lines.units import is_measure
from food.text.normalise import HAN, has_han, normalise
from recipes.formats.notes.words import WORDS, one_of

BLANK = "\0"  # stands in for each character that has been accounted for
BRACKETED = re.compile(r"\([^()]{0,60}\)")

_VERB = re.compile(rf"{one_of('not_verbs')}|({one_of('preparing', 'adding', 'cooking', 'english_verbs')})")
_PREPARING = re.compile(one_of("preparing"))
_ATTRIBUTE = re.compile(rf"[{HAN}]{{1,4}}的(?={BLANK})|[{HAN}]{{1,3}}用(?![{HAN}{BLANK}])")  # 炸的油, 腌肉用
_KITCHEN = re.compile(rf"{one_of('kitchen', 'sequence')}|\d ?(?:度|℃|°)")
_CHATTER = re.compile(one_of("chatter"))
_QUESTION = re.compile(rf"{one_of('questions')}|(?:\?|{one_of('question_particles')})\W*$")
_BEFORE_PIECES = re.compile(rf"{one_of('before_pieces')} ?$")
_NO_AMOUNT = re.compile(r"[一两][边面锅盘圈台]|一[块点]儿?(?=[炒煮炖蒸放下倒拌点])|一点一点|一个个|一[个家]人|一些人")
_BARE_COUNT = re.compile(
    r"(?<![\w./])(?P<count>\d{1,2}|one|two|three|four|five|six|half an?) (?=[a-z])(?:[a-z]+ )?"
    rf"|(?<=[{HAN}]) ?[x×*] ?(?P<times>\d{{1,2}})(?![\w.])"
)
_PERSON = re.compile(one_of("pronouns"))
_FILLING = re.compile(rf"{one_of('after_amount', 'joining')}|{any_of(CUTS)}")
_LONGEST_FOOD = 30  # characters
_LONGEST_REMARK = 5  # characters that a listed food may have besides its name and amount
_LONGEST_ENGLISH_LINE = 72


class Wording:
    """This holds what is known of the words of one line or sentence."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self.normalised, self.lexicon = text, normalise(text), lexicon

    @cached_property
    def foods(self) -> list[Mention]:
        text = blanked(self.normalised, (amount.span for amount in self.amounts))
        # Read from its start, 鸡蛋面粉 is a noodle and a stray character. The reading that explains more wins.
        readings = (self.lexicon.find_normalised(text), self.lexicon.find_rightmost(text))
        edible = ([mention for mention in reading if mention.food.edible] for reading in readings)
        return max(
            edible, key=lambda mentions: sum(each.end - each.start for each in mentions if each.end > each.start + 1)
        )

    @cached_property
    def amounts(self) -> list[Amount]:
        """Return the amounts that may measure a food, unlike those in 一个钟头, 切成4块 and 放在一边."""
        text = blanked(self.normalised, ((each.start, each.end) for each in find_durations(self.text)))
        text = blanked(text, (match.span() for match in _NO_AMOUNT.finditer(text)))
        found = [amount for amount in find_amounts(self.text, self.lexicon) if text[amount.span[0]] != BLANK]
        counts = self._bare_counts(blanked(text, (amount.reach for amount in found)))
        return sorted([*filterfalse(self._counts_pieces, found), *counts], key=lambda amount: amount.span)

    def _bare_counts(self, text: str) -> Iterator[Amount]:
        """Yield the counts that have no unit, as in “3 eggs” and 鸡蛋×2."""
        for match in _BARE_COUNT.finditer(text):
            start, end = match.span("count") if match["count"] else match.span("times")
            is_count = match["times"] or self._opens_with_food(end + 1) or self._opens_with_food(match.end())
            if is_count and (amount := bare_amount(text[start:end] + " ~", start)):
                yield amount

    def _opens_with_food(self, place: int) -> bool:
        mentions = self.lexicon.find_normalised(self.normalised[place : place + _LONGEST_FOOD])
        return bool(mentions) and mentions[0].start == 0 and mentions[0].food.edible

    def _counts_pieces(self, amount: Amount) -> bool:
        """Return whether an amount is the number of pieces, as in 切成4块 but not in 切两个番茄."""
        start, end = amount.span
        before = _BEFORE_PIECES.search(self.normalised, max(start - 2, 0), start)
        return (
            bool(before)
            and not is_measure(amount.unit)
            and not (self.normalised[start - 1] == "切" and self._opens_with_food(end))
        )

    @cached_property
    def rest(self) -> str:
        """Return the normalised text with its foods and amounts blanked."""
        spans = [(each.start, each.end) for each in self.foods] + [amount.reach for amount in self.amounts]
        return blanked(self.normalised, spans)

    @cached_property
    def verbs(self) -> set[str]:
        return _verbs(self.rest)

    @property
    def is_question(self) -> bool:
        return bool(_QUESTION.search(self.normalised))

    @property
    def is_chatter(self) -> bool:
        return bool(_CHATTER.search(self.normalised))

    @cached_property
    def is_instruction(self) -> bool:
        """Return whether the text has two signs of cooking, or four if it also has a sign of chatter."""
        is_measured = bool(self.foods and self.amounts)
        has_setting = bool(_KITCHEN.search(self.normalised) or find_durations(self.text))
        signs = min(len(self.verbs), 3) + bool(self.foods) + is_measured + has_setting
        return bool(self.verbs or is_measured) and signs >= (4 if self.is_chatter else 2)

    @property
    def is_bare_list(self) -> bool:
        """Return whether the text is a list of foods that could not be a step: it has no verb and no full stop."""
        words = re.findall(f"[{HAN}]", BRACKETED.sub("", self.rest))
        is_short = len(words) <= _LONGEST_REMARK and not self.text.endswith(("。", "！"))
        return self.is_food_list and is_short and not _verbs(BRACKETED.sub("", self.rest))

    @cached_property
    def is_food_list(self) -> bool:
        """Return whether the text names foods with little else than their amounts and how they are cut."""
        rest = _ATTRIBUTE.sub("", BRACKETED.sub("", self.rest))
        first, _, others = rest.partition(",")
        if not has_han(self.text):
            opens_with_verb = _VERB.match(first)
            is_short = len(self.text) <= _LONGEST_ENGLISH_LINE and not self.text.endswith((".", "!"))
            is_counted = bool(self.amounts) or self.text[:1].isdigit()
            return is_short and not opens_with_verb and len(first.split()) <= 5 and bool(self.foods or is_counted)
        if _verbs(first) or _verbs(_PREPARING.sub("", others)) or self.is_chatter or self.is_question:
            return False
        if _PERSON.search(first):
            return False
        if not self.amounts:
            unknown = re.findall(f"[{HAN}]", _FILLING.sub("", rest))
            return bool(self.foods) and not _verbs(others) and len(unknown) <= len(self.foods) - (len(self.foods) == 2)
        if not self.foods and (
            find_durations(self.text) or any(each.unit in WORDS["not_food_units"] for each in self.amounts)
        ):
            return False
        items = max(len(self.foods), sum(amount.quantity is not None for amount in self.amounts))
        return items > 0 and len(re.findall(f"[{HAN}]", first)) <= min(_LONGEST_REMARK * items, 12)


@lru_cache(maxsize=512)
def wording_of(text: str, lexicon: Lexicon) -> Wording:
    return Wording(text, lexicon)


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Return the text with BLANK in place of each character of the spans."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = BLANK * (end - start)
    return "".join(characters)


def _verbs(text: str) -> set[str]:
    return {match[1] for match in _VERB.finditer(text) if match[1]}
