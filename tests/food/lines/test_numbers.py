from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from food.lines.numbers import read_range


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("2.5", "5/2", None),
        (".25", "1/4", None),
        ("1,500", "1500", None),
        ("1 1/2", "3/2", None),
        ("1-1/2", "3/2", None),
        ("1又1/4", "5/4", None),
        ("1½", "3/2", None),
        ("⅔", "2/3", None),
        ("1/4-1/2", "1/4", "1/2"),
        ("1/2-1/3", "1/3", "1/2"),
        ("2 to 3", "2", "3"),
        ("8至10", "8", "10"),
        ("4、5", "4", "5"),
        ("两", "2", None),
        ("大半", "1/2", None),
        ("一百五", "150", None),
        ("一百零五", "105", None),
        ("零点五", "1/2", None),
        ("四分之三", "3/4", None),
        ("一又二分之一", "3/2", None),
        ("七八", "7", "8"),
        ("三两", "2", "3"),
        ("二三十", "20", "30"),
        ("十五六", "15", "16"),
    ],
)
def test_numbers_and_ranges(text, low, high):
    assert read_range(text) == (Fraction(low), high and Fraction(high))


@pytest.mark.parametrize("text", ["", "三七", "十十", "5-3", "1/0", "1234567", "一点十", "1.2.3"])
def test_nonsense_is_no_number(text):
    assert read_range(text) is None


def spell(number):
    digits = "".join(
        "零一二三四五六七八九"[int(digit)] + (place if digit != "0" else "")
        for digit, place in zip(f"{number:04}", ["千", "百", "十", ""], strict=True)
    )
    spelled = digits.strip("零").replace("零零", "零")
    return spelled.removeprefix("一") if 10 <= number < 20 else spelled


@given(st.integers(1, 9999))
def test_every_chinese_numeral_reads_back(number):
    assert read_range(spell(number)) == (number, None)


@given(st.text("0123456789./- ½一二两三十百千零点半分之又", max_size=10))
def test_any_mixture_of_digits_is_read_or_refused(text):
    values = read_range(text)
    assert values is None or values[1] is None or values[0] < values[1]
