from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from food.lines.units import UNITS, convert


@pytest.mark.parametrize(
    ("source", "target", "size"),
    [
        ("斤", "克", "500"),
        ("兩", "斤", "1/10"),
        ("ＫＧ", "g", "1000"),
        ("lb", "ounces", "16"),
        ("大勺", "茶匙", "3"),
        ("T", "t", "3"),
        ("cup", "ML", "240"),
        ("cloves", "clove", "1"),
        ("小把", "小把", "1"),
        ("", "", "1"),
    ],
)
def test_units_convert_exactly(source, target, size):
    assert convert(Fraction(1), source, target) == Fraction(size)


@pytest.mark.parametrize(
    ("source", "target"), [("克", "毫升"), ("勺", "毫升"), ("个", "根"), ("小把", "把"), ("", "克")]
)
def test_units_of_no_agreed_size_do_not_convert(source, target):
    assert convert(Fraction(1), source, target) is None


measured = st.sampled_from([name for name, unit in UNITS.items() if unit.dimension == "mass"])


@given(st.fractions(0, 1000), measured, measured)
def test_converting_there_and_back_loses_nothing(quantity, source, target):
    assert convert(convert(quantity, source, target), target, source) == quantity
