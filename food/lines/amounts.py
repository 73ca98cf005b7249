"""Find the amounts in a text: 500克, 一勺半, 一斤二两, 3-4瓣, 适量, "1 (8 ounce) can"."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from common.fixtures import any_of, word_lists
from food.lexicon import Lexicon
from food.lines.numbers import DASH, NUMERALS, RANGE, Range, read_range
from food.lines.units import UNIT, convert, unit_of
from food.text.normalise import HAN, normalise

_VAGUE = word_lists("lines")
_TO_TASTE = (
    f"{any_of(_VAGUE['to_taste'])}|(?:根据|按照?|依据?|看|随)(?:个人|自己)?的?(?:口味|喜好)(?:添加|调整|调节|增减|酌加)?"
    f"|(?<![a-z]){any_of(_VAGUE['english_to_taste'])}(?![a-z])"
)
# The size of each pack stands between the count and the unit: "1 (8 ounce) can", "two 14 oz cans", "2x400 g tins".
_PACK_SIZE = (
    r"(?:\([^()]{1,40}\) ?(?=[a-z])|(?:[x×] ?|(?<= ))[0-9]{1,4}(?:\.[0-9]{1,2})?[- ]{0,2}"
    r"(?:oz|ounces?|lb|pound|g|ml)\.? (?=can|tin|jar|pack|bag|box|bottle|block|carton|container|tub))"
)
_AMOUNT = re.compile(
    rf"""
    (?P<each>各\ ?|每[样种]\ ?)?
    (?:(?:大约|大概|约重?|重约?|净重|共约?|即|至少|差不多|about|approx\.?|~|≈)\ ?)?
    (?:
        (?<![0-9a-z])(?<![0-9][.*×/])
        (?:(?P<addend>[0-9]{{1,4}})[+➕](?![0-9]/))?                   # 20+30克
        (?P<number>(?-x:{RANGE}))(?P<more>[几来多余])?\ {{0,12}}
        (?P<size>(?-x:{_PACK_SIZE}))?
        (?P<unit>(?-x:{UNIT}))
        (?:
            (?P<half>半(?![肥熟脱甜干瘦筋成个只根]))                    # 一勺半, but 1个半熟蛋
            | (?-x:{DASH})(?P<upper>(?-x:{RANGE}))\ ?(?P=unit)         # 3克-4克
            | (?:(?<=[斤两])|(?<=lb)|(?<=pound)|(?<=pounds))\ ?        # 一斤二两
              (?P<minor>[0-9]{{1,2}}|[{NUMERALS}])\ ?(?P<minor_unit>两|钱|oz|ounces?)
        )?
        | (?P<vague>(?-x:{_TO_TASTE})|(?:好?[几数]|n(?=[{HAN}]))(?=(?-x:{UNIT})))
          (?P<vague_unit>(?<=[几数干n])(?-x:{UNIT}))?
        | (?<![a-z])(?P<word>an?|one|two|three|four|five|six|half\ an?)\ (?-x:{_PACK_SIZE})?(?P<word_unit>(?-x:{UNIT}))
    )
    (?P<after>/(?:[每0-9{NUMERALS}]?人|(?-x:{UNIT}))|左右|上下|以上|即可|就好|就行|足够|多(?![a-z{HAN}])
        |儿(?![童菜茶])|\.?\ of(?=\ )|\.(?=\ )|\ each\b)?
    """,
    re.VERBOSE,
)
# Trying the long pattern only where one of these matches makes the search several times faster.
_STARTS = re.compile(
    f"[各每大约重净共至差~≈0-9.¼½¾⅓-⅞{NUMERALS}零半小根依即几数好{''.join(word[0] for word in _VAGUE['to_taste'])}]"
    + r"|(?<![a-z])n(?![a-z ])|\b(?=about|approx|to taste|as |an? |some|one|two|three|four|five|six|half)"
)
_LONGEST_AMOUNT = 40  # characters, with the spaces that align it
_DECIMAL_COMMA = re.compile(",(?![0-9]{3})")
_NUMBER_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_NOT_A_COUNT = (
    r"[0-9%°℃℉*×/+号度寸吋分秒天年日周岁成倍层种色味:]|月(?![桂饼])"
    r"|x ?[0-9]|\.[0-9]|[ -]?(?:inch|percent|degree|mm|minute|hour|英寸|毫米|小时)"
)
COUNT_HINT = re.compile(rf"[0-9¼½¾⅓-⅞半{NUMERALS}]|\b(?:an?|one|two|three|four|five|six|half) ")
_LEADING_COUNT = re.compile(
    rf"[ *•·-]*+(?P<count>(?![{NUMERALS}大小半]){RANGE}|一[大小]?半"
    r"|(?:one|two|three|four|five|six|half an?|an?)(?= (?!and)))"
    rf"(?!{_NOT_A_COUNT}|[a-z]|-[a-z0-9]| [0-9]/)(?: ?x(?= ))?"
)
_TRAILING_COUNT = re.compile(
    rf"(?:(?<=[^0-9] )|(?<=[{HAN}])(?=[0-9]|一半)|(?<![0-9a-z])[x×*] ?)(?P<count>{RANGE})(?:左右)?$"
)
_UNIT_FIRST = re.compile(
    rf"(?P<unit>(?![a-z]){UNIT})(?P<count>(?=[0-9]){RANGE})(?=[{HAN}])(?!{_NOT_A_COUNT})"
)  # 克200水


class Amount(NamedTuple):
    """This is an amount in a text. Its `span` covers its number and unit.

    To write another number there, follow that number with `suffix`.
    """

    quantity: Fraction | None  # None for 适量 and 几片
    quantity_max: Fraction | None
    unit: str  # as typed
    span: tuple[int, int]
    suffix: str
    reach: tuple[int, int]  # the span together with 各, 约, 左右 and the like
    each: bool = False  # it holds for each of several foods

    def moved(self, offset: int) -> "Amount":
        """Return this amount with its spans shifted by `offset` characters."""
        (start, end), (first, last) = self.span, self.reach
        span, reach = (start + offset, end + offset), (first + offset, last + offset)
        return Amount(self.quantity, self.quantity_max, self.unit, span, self.suffix, reach, self.each)


def find_amounts(text: str, lexicon: Lexicon) -> list[Amount]:
    """Return the amounts that name a unit or say "to taste". Numerals in a food's name (九节虾) do not count."""
    return amounts_in(text, normalise(text), lexicon)


def amounts_in(text: str, normalised: str, lexicon: Lexicon) -> list[Amount]:
    """Return what `find_amounts` does, for a caller that has normalised the text already."""
    amounts, position = [], 0
    while start := _STARTS.search(normalised, position):
        match = _AMOUNT.match(normalised, start.start())
        if match is None:
            position = start.start() + 1
        elif name_end := _end_of_name(match, lexicon):
            position = name_end
        else:
            position = match.end()
            if amount := _amount(match, text):
                amounts.append(amount)
    return amounts


def whole_amount(text: str, offset: int) -> Amount | None:
    """Return the amount that fills the whole text, if one does. The text begins at `offset` in its line."""
    amount = _whole_amount(text) if len(text) <= _LONGEST_AMOUNT else None
    return amount.moved(offset) if amount and offset else amount


@lru_cache(maxsize=8192)
def _whole_amount(text: str) -> Amount | None:
    normalised = normalise(text).rstrip()
    match = _AMOUNT.fullmatch(normalised, len(normalised) - len(normalised.lstrip(" :")))
    return _amount(match, text) if match and not match["size"] else None


def bare_amount(text: str, offset: int) -> Amount | None:
    """Return a count without a unit ("4 eggs", 鸡蛋 2) at either end of a text that begins at `offset` in its line."""
    text = text.rstrip()
    match = _LEADING_COUNT.match(text) or _UNIT_FIRST.match(text) or _TRAILING_COUNT.search(text, len(text) - 12)
    if match is None:
        return None
    count = match["count"]
    values = _word_value(count) if count.isascii() and count[0].isalpha() else read_range(count)
    if values is None or not values[0]:
        return None
    span = match.start("count") + offset, match.end("count") + offset
    first = span[0] if match.re is _LEADING_COUNT else match.start() + offset
    return Amount(*values, match.groupdict().get("unit", ""), span, "", (first, match.end() + offset))


def _end_of_name(match: re.Match[str], lexicon: Lexicon) -> int:
    """Return the end of the food's name that this match is part of, or 0 if the match is a real amount."""
    start, text = match.start(), match.string
    if not text[start].isalpha():
        return 0
    offset = max(start - 3, 0)
    for _, first, last in lexicon.phrases.find(text[offset : match.end() + 4]):
        first, last = first + offset, last + offset
        # The name reaches into the amount from before, outlasts it (九节虾), or ends within its number (三七五克).
        if first < start < last or (first == start < last - 1 and (last > match.end() or last <= match.end("number"))):
            return last
    return 0


def _amount(match: re.Match[str], text: str) -> Amount | None:
    each = bool(match["each"]) or match["after"] == " each"
    end = match.start("after") if match["after"] else match.end()
    if match["vague"]:
        unit = text[match.start("vague_unit") : end] if match["vague_unit"] else ""
        return Amount(None, None, unit, (match.start("vague"), end), "", match.span(), each)
    number, unit_group = ("word", "word_unit") if match["word"] else ("number", "unit")
    values = _word_value(match["word"]) if match["word"] else _values(match)
    if values is None or not any(values):
        return None
    suffix = text[match.end("more" if match["more"] else number) : match.end(unit_group)]
    unit = text[match.start(unit_group) : match.end(unit_group)]
    return Amount(
        *values, unit, (match.start("addend" if match["addend"] else number), end), suffix, match.span(), each
    )


def _word_value(word: str) -> Range:
    return Fraction(_NUMBER_WORDS.get(word, "1/2")), None


def _values(match: re.Match[str]) -> Range | None:
    has_latin_unit = match["unit"].isascii()  # "1,5 kg" is a decimal, while 1,2个 is a range
    values = read_range(_DECIMAL_COMMA.sub(".", match["number"]) if has_latin_unit else match["number"])
    if values is None:
        return None
    low, high = values
    if match["addend"] and not high:
        return low + int(match["addend"]), None
    if match["half"] and unit_of(match["unit"]).name not in ("克", "毫升"):
        return (low, high + Fraction(1, 2)) if high else (low + Fraction(1, 2), None)
    if match["upper"] and (upper := read_range(match["upper"])) and upper[0] > low:
        return low, upper[1] or upper[0]
    if match["minor"] and (minor := read_range(match["minor"])):
        return low + (convert(minor[0], match["minor_unit"], match["unit"]) or 0), None
    return values
