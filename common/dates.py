"""Read a column of dates, however they are spelt, as days since 1970-01-01."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import partial

from common.messages import BadInputError, gettext_noop

EPOCH = date(1970, 1, 1)
LAST_YEAR = 2100
SECONDS_A_DAY = 86_400

_SPREADSHEET_EPOCH = date(1899, 12, 30)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d)"
_TIME = r"(?:[t ,].*)?"  # A time without an offset does not change the day that is written.
_UNAMBIGUOUS = [
    re.compile(pattern + _TIME)
    for pattern in (
        r"(?P<year>\d{4}) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?) ?[日号]?",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?:[a-z]+,? )?{_DAY}[-. ]+{_MONTH}[-, ]+{_YEAR}",
        rf"(?:[a-z]+,? )?{_MONTH} {_DAY},? {_YEAR}",
    )
]
_WITH_OFFSET = re.compile(r"(\d{4}-\d\d-\d\d[t ]\d\d:[\d:.]+) ?(z|utc|[+-]\d\d(?::?\d\d)?)")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.]{_YEAR}{_TIME}")


def day_number(day: date) -> int:
    return (day - EPOCH).days


def day_of(number: float) -> date:
    return EPOCH + timedelta(number)


def moment_of(number: float, zone: tzinfo) -> datetime:
    """Return the moment at which the clocks of `zone` show a number of days, whose fraction is the time."""
    return datetime.fromtimestamp(round(number * SECONDS_A_DAY), UTC).replace(tzinfo=zone)


def day_reader(lines: Sequence[int], cells: Sequence[str], zone: tzinfo = UTC) -> Callable[[str], float]:
    """Return a function that reads a lower-case cell of this column as days on the calendar of `zone`.

    Raise an error unless the column itself shows whether 01/02/2024 has the day or the month first.
    """
    pairs = {cell: (int(found[1]), int(found[2])) for cell in set(cells) if (found := _YEAR_LAST.fullmatch(cell))}
    day_first = any(first > 12 >= second for first, second in pairs.values())
    month_first = any(second > 12 >= first for first, second in pairs.values())
    doubtful = {cell for cell, (first, second) in pairs.items() if first != second and max(first, second) <= 12}
    if doubtful and day_first == month_first:
        line, cell = next((line, cell) for line, cell in zip(lines, cells, strict=True) if cell in doubtful)
        template = gettext_noop(
            "Line %(line)s: in “%(value)s” either the day or the month could come first. Write dates as 2024-01-31."
        )
        raise BadInputError(template, line=line, value=cell[:40])
    return partial(_read_day, day_first=day_first, zone=zone)


def _read_day(text: str, day_first: bool, zone: tzinfo) -> float:
    with suppress(ValueError, OverflowError):
        if 0 <= (number := _days(text, day_first, zone)) < day_number(date(LAST_YEAR, 1, 1)):
            return number
    raise BadInputError(gettext_noop("“%(value)s” is not a date such as 2024-01-31."), value=text[:40])


def _days(text: str, day_first: bool, zone: tzinfo) -> float:
    if re.fullmatch(r"\d{9,10}(\.\d+)?", text):
        return _local_days(datetime.fromtimestamp(float(text), zone))
    if re.fullmatch(r"\d{12,13}", text):
        return _local_days(datetime.fromtimestamp(float(text) / 1000, zone))
    if instant := _WITH_OFFSET.fullmatch(text):
        moment = datetime.fromisoformat((instant[1] + instant[2].replace("utc", "z")).upper())
        return _local_days(moment.astimezone(zone))
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        return int(float(text)) + day_number(_SPREADSHEET_EPOCH)
    if found := _YEAR_LAST.fullmatch(text):
        first, second = int(found[1]), int(found[2])
        day, month = (first, second) if first > 12 or (day_first and second <= 12) else (second, first)
        return _calendar_days(found["year"], month, day)
    for pattern in _UNAMBIGUOUS:
        if found := pattern.fullmatch(text):
            month = _MONTHS.index(found["month"]) + 1 if found["month"] in _MONTHS else int(found["month"])
            return _calendar_days(found["year"], month, int(found["day"]))
    raise ValueError(text)


def _local_days(moment: datetime) -> float:
    """Return the days since 1970-01-01 that a moment's own clock shows, with the time as a fraction."""
    return moment.replace(tzinfo=UTC).timestamp() / SECONDS_A_DAY


def _calendar_days(year: str, month: int, day: int) -> int:
    century = 0 if len(year) == 4 else 1900 if year >= "70" else 2000
    return day_number(date(century + int(year), month, day))
