"""Read numbers and ranges from normalised text as cooks write them: 2.5, 1 1/2, ½, 一百五, 四分之一, 3-4, 七八."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

Range = tuple[Fraction, Fraction | None]

_DIGITS = dict(zip("零一二三四五六七八九", range(10), strict=True)) | {"〇": 0, "两": 2}
_PLACES = {"十": 10, "百": 100, "千": 1000}
_VULGAR = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
NUMERALS = "一二两三四五六七八九十"

# Every repetition is bounded, so that a search takes linear time whatever the text.
_WHOLE = "[0-9]{1,6}"
_FRACTION = rf"[0-9]{{1,2}} ?[/⁄\\] ?[1-9][0-9]?|[{_VULGAR}]"
_ARABIC = (
    rf"(?:(?:{_WHOLE}(?: ?[又+] ?|[ -]|(?=[{_VULGAR}])))?(?:{_FRACTION})"
    rf"|[1-9][0-9]?,[0-9]00|[0-9],[0-9]{{1,2}}(?= ?[a-z])|{_WHOLE}(?:\.[0-9]{{1,4}})?|(?<![^ ])\.[0-9]{{1,3}})"
    r"(?![0-9])"
)
_CHINESE_WHOLE = f"[{NUMERALS}](?:[零〇{NUMERALS}百]|千(?!克)){{0,7}}"
_CHINESE = (
    f"(?:[{NUMERALS}]又)?(?:[{NUMERALS}]{{1,2}}|[1-9])分之[{NUMERALS}1-9]"
    f"|(?:零|{_CHINESE_WHOLE})点[零{NUMERALS}]{{1,2}}|一?[大小]?半|{_CHINESE_WHOLE}"
)
NUMBER = f"(?:{_CHINESE}|{_ARABIC})"
DASH = "(?: ?(?:[-~〜–—―−]{1,2}|至|到|或者?|to|or) ?|[、,](?=[2-9](?![0-9.])))"
RANGE = f"{NUMBER}(?:{DASH}{NUMBER})?"

_range = re.compile(f"({NUMBER})(?:{DASH}({NUMBER}))?")
_mixed = re.compile(f"(?:({_WHOLE})(?: ?[又+] ?|[ -]|(?=[{_VULGAR}])))?({_FRACTION})")


@lru_cache(maxsize=4096)
def read_range(text: str) -> Range | None:
    """Return a number with the upper end of its range, or None for a text that is neither, such as 三七 or 5-3."""
    match = _range.fullmatch(text)
    ends = [_read(part) for part in match.groups() if part] if match else []
    if not ends or not all(ends):
        return None
    low, high = ends[0][0], ends[-1][-1]
    if high < low and high < 1:  # 1/2-1/3: both ways round are written
        low, high = high, low
    if high < low:
        return None
    return low, high if high > low else None


def _read(text: str) -> list[Fraction]:
    """Return the values that one NUMBER names: two for 七八, and none for nonsense."""
    if text.endswith("半"):
        return [Fraction(1, 2)]
    if "分之" in text:
        whole, _, fraction = text.rpartition("又")
        below, above = (_read(part) for part in fraction.split("分之"))
        return [_DIGITS.get(whole, 0) + above[0] / below[0]] if above and below else []
    if "点" in text:
        whole, decimals = text.split("点")
        if "十" in decimals or (value := _read_chinese(whole)) is None:
            return []
        return [Fraction(f"{value}." + "".join(str(_DIGITS[digit]) for digit in decimals))]
    if text[0] in NUMERALS:
        return _read_approximate(text)
    return [_read_arabic(text)]


def _read_arabic(text: str) -> Fraction:
    if mixed := _mixed.fullmatch(text):
        whole, fraction = mixed.groups()
        above, below = re.findall("[0-9]+", unicodedata.normalize("NFKC", fraction))
        return int(whole or 0) + Fraction(int(above), int(below))
    return Fraction(re.sub(",(?=[0-9]{3})", "", text).replace(",", "."))


def _read_approximate(text: str) -> list[Fraction]:
    """Return the values of a Chinese number, in which neighbouring digits make a range: 七八, 二三十, 十五六."""
    readings = [text]
    for place in range(len(text) - 1):
        first, second = _DIGITS.get(text[place]), _DIGITS.get(text[place + 1])
        if first and second and (second == first + 1 or text in ("三五", "三两")):
            readings = [text[: place + 1] + text[place + 2 :], text[:place] + text[place + 1 :]]
    values = [value for reading in readings if (value := _read_chinese(reading)) is not None]
    return sorted(map(Fraction, values)) if len(values) == len(readings) else []


def _read_chinese(text: str) -> int | None:
    total, digit, place, last_place = 0, None, 1, 10_000
    for character in text:
        if character in _PLACES:
            if _PLACES[character] >= last_place:
                return None
            last_place = _PLACES[character]
            total, digit, place = total + (digit or 1) * last_place, None, last_place // 10  # 一百五 is 150
        elif digit:
            return None
        else:
            digit = _DIGITS[character]
            place = place if digit else 1  # but 一百零五 is 105
    return total + (digit or 0) * place
