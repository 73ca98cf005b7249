from datetime import date

import pytest

from food.dishes.calendar import festivals_around, festivals_of, lunar_day, next_festival, season_of
from recipes.labels import FESTIVALS


def test_the_festivals_of_2025_fall_on_their_published_dates():
    assert [(festival.name, festival.day.month, festival.day.day) for festival in festivals_of(2025)] == [
        ("laba", 1, 7),
        ("new-year", 1, 28),
        ("lantern", 2, 12),
        ("qingming", 4, 4),
        ("dragon-boat", 5, 31),
        ("mid-autumn", 10, 6),
        ("double-ninth", 10, 29),
        ("winter-solstice", 12, 21),
        ("christmas", 12, 25),
    ]
    assert {festival.name for festival in festivals_of(2025)} == FESTIVALS.keys()


def test_laba_comes_twice_in_some_years():
    assert [each.day for each in festivals_of(2022) if each.name == "laba"] == [date(2022, 1, 10), date(2022, 12, 30)]
    assert next_festival(date(2022, 12, 31), "laba").day == date(2024, 1, 18)


def test_the_next_festival_may_be_today_or_next_year():
    assert next_festival(date(2025, 10, 6)).fact == "occasion:mid-autumn"
    assert next_festival(date(2025, 12, 26)).day == date(2026, 1, 26)


@pytest.mark.parametrize(
    ("day", "names"),
    [
        (date(2025, 2, 2), ["new-year"]),
        (date(2025, 12, 18), ["winter-solstice", "christmas"]),
        (date(2024, 12, 31), ["laba"]),
        (date(2025, 7, 15), []),
    ],
)
def test_a_festivals_dishes_are_wanted_around_its_day(day, names):
    assert [festival.name for festival in festivals_around(day)] == names


def test_seasons_and_lunar_days():
    assert [season_of(date(2025, month, 1)) for month in (1, 3, 8, 11)] == ["winter", "spring", "summer", "autumn"]
    assert (lunar_day(date(2025, 1, 29)), lunar_day(date(2025, 10, 6))) == (1, 15)
