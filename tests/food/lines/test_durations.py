import pytest
from hypothesis import given
from hypothesis import strategies as st

from food.lines.durations import find_durations, minutes_of


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("小火炖40分钟", [("40分钟", 2400, None)]),
        ("煲一個半小時", [("一個半小時", 5400, None)]),
        ("蒸半个小时，焖两分半", [("半个小时", 1800, None), ("两分半", 150, None)]),
        ("醒一刻钟", [("一刻钟", 900, None)]),
        ("焯３０秒", [("３０秒", 30, None)]),
        ("煮两三分钟", [("两三分钟", 120, 180)]),
        ("180度烤10-15分钟", [("10-15分钟", 600, 900)]),
        ("腌半小时到1小时", [("半小时到1小时", 1800, 3600)]),
        ("泡2小时，5分钟就熟", [("2小时", 7200, None), ("5分钟", 300, None)]),
        ("煮5分钟半开盖", [("5分钟", 300, None)]),
        ("Bake 1 hour and 15 minutes.", [("1 hour and 15 minutes", 4500, None)]),
        ("Simmer for half an hour", [("half an hour", 1800, None)]),
        ("rest 10 to 12 more mins", [("10 to 12 more mins", 600, 720)]),
    ],
)
def test_times_in_steps(text, found):
    assert [(text[d.start : d.end], d.seconds, d.seconds_max) for d in find_durations(text)] == found


@pytest.mark.parametrize(
    "text",
    [
        "煎至七分熟",
        "倒至8分满",
        "十分好吃",
        "一分为二",
        "加三分之一的糖",
        "第二天再吃",
        "切1公分厚",
        "2 hot dogs",
        "as is",
    ],
)
def test_what_only_looks_like_a_time(text):
    assert find_durations(text) == []


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("1小时30分钟", 90), ("1h30m", 90), ("约45分", 45), (" 45 ", 45), ("10-20分钟", 20), ("90秒", 2), ("很快", None)],
)
def test_a_recipes_time(text, minutes):
    assert minutes_of(text) == minutes


@given(st.integers(1, 48), st.integers(1, 59), st.sampled_from(["{}小时{}分钟", "{}个小时零{}分", "{} hrs {} min"]))
def test_hours_and_minutes_add_up(hours, minutes, wording):
    assert minutes_of(wording.format(hours, minutes)) == 60 * hours + minutes


@given(st.text("0123456789.-/ 一两十半个小时分钟秒到hm", max_size=30))
def test_spans_lie_in_order_and_times_are_positive(text):
    position = 0
    for duration in find_durations(text):
        assert position <= duration.start < duration.end <= len(text)
        assert duration.seconds > 0
        position = duration.end
