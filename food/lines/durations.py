"""Find the lengths of time in a text: 炖40分钟, 一个半小时, 1小时30分钟, "10 to 15 minutes"."""

import re
from typing import NamedTuple

from food.lines.numbers import DASH, NUMERALS, RANGE, read_range
from food.text.normalise import normalise

_SECONDS = {
    spelling: seconds
    for seconds, spellings in {
        86400: "天 days day",
        3600: "小时 钟头 hours hour hrs hr h",
        900: "刻钟",
        60: "分钟 分种 分 minutes minute mins min",
        1: "秒钟 秒 seconds second secs sec s",
    }.items()
    for spelling in spellings.split()
}
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORDS = {"half an": "1/2", "half a": "1/2", "an": "1", "a": "1"} | {
    word: str(value) for value, word in enumerate(_COUNTING, 1)
}
_TERM = re.compile(
    rf"(?=[0-9.¼-¾⅓-⅞零大小半{NUMERALS}aefhnost])"  # this look-ahead only speeds up the search
    rf"(?<![0-9.第每{NUMERALS}])(?:(?P<number>{RANGE})|\b(?P<word>{'|'.join(_WORDS)})(?= ))"
    rf"[几来多余]?(?: ?个(?P<half>半)?多?)?[ -]?(?:more )?(?P<unit>{'|'.join(_SECONDS)}|m(?=\b))(?![a-z])"
    r"(?P<and_half>半(?![熟开透])| and a half)?"
)
_JOINS = re.compile("(?:, | )?(?:零|又|and )?")
_DASH = re.compile(DASH)
# A bare 分 is also a share (七分熟, 八分满), "very" (十分) and "divide" (一分为二).
_SHARE = re.compile("[熟满饱热肥瘦之为成别开发甜干软烫离量割次份层装出]")


class Duration(NamedTuple):
    """A duration is a length of time, with the span of the text that states it."""

    seconds: int
    seconds_max: int | None  # the upper end of 10-15分钟
    start: int
    end: int


def find_durations(text: str) -> list[Duration]:
    """Return every length of time in a text, with its span. Adjacent terms add up, as in 1小时30分钟."""
    return durations_in(normalise(text))


def durations_in(normalised: str) -> list[Duration]:
    """Return what `find_durations` does, for a text that is normalised already."""
    durations: list[Duration] = []
    last_unit = 0
    for match in _TERM.finditer(normalised):
        unit = _SECONDS.get(match["unit"], 60)
        gap = normalised[durations[-1].end : match.start()] if durations else None
        adds = gap is not None and unit < last_unit and _JOINS.fullmatch(gap) is not None
        if (term := _read_term(match, unit)) is None or not (adds or _stands_alone(match)):
            continue
        if adds:
            term = _sum(durations.pop(), term)
        elif gap and _DASH.fullmatch(gap) and term.seconds > durations[-1].seconds:
            first = durations.pop()
            term = Duration(first.seconds, term.seconds_max or term.seconds, first.start, term.end)
        durations.append(term)
        last_unit = unit
    return durations


def minutes_of(text: str) -> int | None:
    """Return a time in minutes, rounded up and at the upper end of a range. A bare number counts as minutes."""
    durations = find_durations(text) or find_durations(text.strip() + "分钟")
    if not durations:
        return None
    return -(-(durations[0].seconds_max or durations[0].seconds) // 60)


def _read_term(match: re.Match[str], unit: int) -> Duration | None:
    values = read_range(match["number"] or _WORDS[match["word"]])
    if values is None or float(values[0]) * unit < 1:
        return None
    extra = unit / 2 if match["half"] or match["and_half"] else 0
    low, high = (round(float(value) * unit + extra) if value else 0 for value in values)
    return Duration(low, high or None, *match.span())


def _stands_alone(match: re.Match[str]) -> bool:
    if match["unit"] == "m":  # metres, unless it is the whole text or follows hours
        return match[0] == match.string.strip()
    if match["unit"] != "分":
        return True
    is_digits = match[0][0].isdigit() and not _SHARE.match(match.string, match.end())
    return is_digits or bool(match["and_half"]) or match[0] == match.string.strip()


def _sum(first: Duration, second: Duration) -> Duration:
    ranged = first.seconds_max or second.seconds_max
    longest = (first.seconds_max or first.seconds) + (second.seconds_max or second.seconds)
    return Duration(first.seconds + second.seconds, longest if ranged else None, first.start, second.end)
