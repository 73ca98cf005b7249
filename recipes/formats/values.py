"""Read a time, a number of servings or a difficulty from the ways in which people and programs write them."""

import math
import re
from collections.abc import Sequence

from common.fixtures import word_lists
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

_DIFFICULTIES = {word: level for level in range(1, 6) for word in word_lists("formats")[f"difficulty_{level}"]}
_DATE = re.compile(r"(?:19|20)\d\d(?:([-/.])\d\d?\1\d\d?|年\d\d?月)|\d\d?月\d\d?日|\d\d?/\d\d?/(?:19|20)\d\d")


def is_date(text: str) -> bool:
    """Return whether a text opens with a calendar date, which is no amount, duration or count."""
    return bool(_DATE.match(text))


def read_minutes(text: str) -> int | None:
    """Return the minutes that a text states: 90 for “90”, “PT1H30M”, “1:30”, “1小时30分钟” or “1 hr 30 min”."""
    text = re.sub(r"^([1-9]\d{0,2})[., ](\d{3})(?![\de])", r"\1\2", normalise(text).strip())  # 1,200 or 1.200 minutes
    if re.fullmatch(rf"{_DECIMAL}(?:e[+-]?\d\d?)?", text):
        return round(_decimal(text))
    if iso := _ISO_DURATION.fullmatch(text):
        return round(sum(_decimal(part) * unit for part, unit in zip(iso.groups("0"), _ISO_MINUTES, strict=True)))
    if clock := _CLOCK.fullmatch(text):
        return int(clock[1]) * 60 + int(clock[2])
    return minutes_of(text)


def read_servings(text: str) -> int | None:
    """Return 4 for “4”, “serves 4” or “4-6 人份”, and None for “1 loaf”, which counts no people."""
    bare = _SERVINGS.fullmatch(normalise(text).strip())
    return _count(bare[1]) if bare else people_in(text)


def servings_among(yields: Sequence[str]) -> int | None:
    """Return the servings from the ways in which one yield is put. Beside “24 cookies”, a bare “24” counts cookies."""
    pieces = {text.split()[0] for text in yields if text.strip() and read_servings(text) is None}
    return next(filter(None, (read_servings(text) for text in yields if text not in pieces)), None)


def people_in(text: str) -> int | None:
    """Return the number of people that a sentence names, or the lower end of a range."""
    match = _PEOPLE.search(normalise(text))
    return _count(match[1]) if match else None


def read_difficulty(text: str) -> int | None:
    """Return a difficulty from 1 to 5, given as a number, as stars or as a word."""
    text = normalise(text).strip()
    if stars := text.count("★") + text.count("⭐"):
        return stars
    if number := re.fullmatch(r"(\d{1,12})(?:\.0+)?\s*(?:星|/\s*5)?", text):
        return int(number[1])
    return _DIFFICULTIES.get(max((word for word in _DIFFICULTIES if word in text), key=len, default=""))


def read_whole_number(text: str) -> int | None:
    """Return the number that a text opens with, rounded: 180 for “180 °C”."""
    match = re.match(_DECIMAL, normalise(text))
    return round(_decimal(match[0])) if match else None


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))


def _count(text: str | None) -> int | None:
    numbers = read_range(text or "1")
    return math.ceil(numbers[0]) if numbers else None
