"""Tell the season and the festivals of a date. They are listed in fixtures/calendar.toml."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from tyme4py.lunar import LunarDay
from tyme4py.solar import SolarDay, SolarTerm

from common.fixtures import read_toml
from food.dishes.facts import fact_name


class Festival(NamedTuple):
    """This is one year's occurrence of a festival."""

    name: str
    day: date  # the day of its meal, which for the New Year is the eve
    first: date  # from this day until `last`, its dishes are wanted
    last: date

    @property
    def fact(self) -> str:
        """Return the fact that this festival's dishes have."""
        return fact_name("occasion", self.name)


def season_of(day: date) -> str:
    """Return "spring", "summer", "autumn" or "winter"."""
    return next(season for season, months in read_toml("calendar.toml")["seasons"].items() if day.month in months)


@lru_cache(maxsize=1024)
def lunar_day(day: date) -> int:
    """Return the day of the lunar month, from 1 to 30."""
    return SolarDay(day.year, day.month, day.day).get_lunar_day().get_day()


@lru_cache(maxsize=16)
def festivals_of(year: int) -> tuple[Festival, ...]:
    """Return the festivals whose day falls in a year, in their order. Laba may come twice, or not at all."""
    rules = read_toml("calendar.toml")["festivals"]
    found = (_festival(name, rule, start) for name, rule in rules.items() for start in (year - 1, year, year + 1))
    return tuple(sorted((festival for festival in found if festival.day.year == year), key=lambda each: each.day))


def next_festival(day: date, name: str = "") -> Festival:
    """Return the first festival on or after a day, or with `name` the next occurrence of that festival."""
    coming = (festival for year in range(day.year, day.year + 3) for festival in festivals_of(year))
    return next(festival for festival in coming if festival.day >= day and name in ("", festival.name))


def festivals_around(day: date) -> list[Festival]:
    """Return the festivals whose dishes are wanted on a day, the nearest first."""
    near = (festival for year in (day.year, day.year + 1) for festival in festivals_of(year))
    wanted = (festival for festival in near if festival.first <= day <= festival.last)
    return sorted(wanted, key=lambda festival: abs(festival.day - day))


def _festival(name: str, rule: Mapping[str, Any], year: int) -> Festival:
    if "solar" in rule:
        day = date(year, *rule["solar"])
    elif "lunar" in rule:
        day = _date_of(LunarDay(year, *rule["lunar"]).get_solar_day())
    else:
        day = _date_of(SolarTerm(year, rule["term"]).get_solar_day())
    day -= timedelta(1 if rule.get("eve") else 0)
    return Festival(name, day, day - timedelta(rule["days_before"]), day + timedelta(rule.get("days_after", 0)))


def _date_of(day: SolarDay) -> date:
    return date(day.get_year(), day.get_month(), day.get_day())
