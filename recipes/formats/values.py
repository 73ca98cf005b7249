"""Read a time, a number of servings or a difficulty from the ways in which people and programs write them."""

import math
import re

from food.lines.durations import minutes_of
from food.lines.numbers import RANGE, read_range
from food.text.normalise import normalise

_DECIMAL = r"\d{1,12}(?:[.,]\d{1,6})?"
_ISO_DURATION = re.compile(
    rf"p(?:0+y)?(?:0+m)?(?:({_DECIMAL})d)?(?:t(?:({_DECIMAL})h)?(?:({_DECIMAL})m)?(?:({_DECIMAL})s)?)?"
)
_ISO_MINUTES = (1440, 60, 1, 1 / 60)
_CLOCK = re.compile(r"(\d{1,3}):(\d\d)(?::\d\d)?")

_COUNT = rf"(?:(?<![\d.])({RANGE})|单)"
_PEOPLE = re.compile(rf"{_COUNT}\s*个?\s*(?:人|servings?|people|persons?|portion)")
_SERVINGS = re.compile(rf"(?:serves|servings?|for)?[:\s]*{_COUNT}\s*份?")

_DIFFICULTIES = {
    1: ("very easy", "非常简单", "零厨艺", "新手"),
    5: ("very hard", "expert", "神级", "大师"),
    2: ("easy", "simple", "简单", "容易", "初级", "初中", "入门", "不难"),
    3: ("medium", "moderate", "normal", "普通", "一般", "中等", "中级"),
    4: ("hard", "difficult", "困难", "较难", "高级", "难"),
}


def read_minutes(text: str) -> int | None:
    """90 from “90”, “PT1H30M”, “1:30”, “1小时30分钟” or “1 hr 30 min”."""
    text = re.sub(r"^([1-9]\d{0,2})[., ](\d{3})(?![\de])", r"\1\2", normalise(text).strip())  # 1,200 or 1.200 minutes
    if re.fullmatch(rf"{_DECIMAL}(?:e[+-]?\d\d?)?", text):
        return round(_decimal(text))
    if iso := _ISO_DURATION.fullmatch(text):
        return round(sum(_decimal(part) * unit for part, unit in zip(iso.groups("0"), _ISO_MINUTES, strict=True)))
    if clock := _CLOCK.fullmatch(text):
        return int(clock[1]) * 60 + int(clock[2])
    return minutes_of(text)


def read_servings(text: str) -> int | None:
    """4 from “4”, “serves 4” or “4-6 人份”; nothing from “1 loaf”, which counts no people."""
    bare = _SERVINGS.fullmatch(normalise(text).strip())
    return _count(bare[1]) if bare else people_in(text)


def people_in(text: str) -> int | None:
    """The number of people that a sentence names; of a range, the lower."""
    match = _PEOPLE.search(normalise(text))
    return _count(match[1]) if match else None


def read_difficulty(text: str) -> int | None:
    """1 to 5, from a number, stars or a word."""
    text = normalise(text).strip()
    if stars := text.count("★") + text.count("⭐"):
        return stars
    if number := re.fullmatch(r"(\d{1,12})(?:\.0+)?\s*(?:星|/\s*5)?", text):
        return int(number[1])
    return next((level for level, words in _DIFFICULTIES.items() if any(word in text for word in words)), None)


def read_whole_number(text: str) -> int | None:
    """Return the number that a text opens with, rounded: 180 for “180 °C”."""
    match = re.match(_DECIMAL, normalise(text))
    return round(_decimal(match[0])) if match else None


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))


def _count(text: str | None) -> int | None:
    numbers = read_range(text or "1")
    return math.ceil(numbers[0]) if numbers else None
