import pytest

from common.messages import BadInputError
from recommender.evaluation.members_file import read_members

EXPECTED = {"Ann": {"region": "四川", "gender": "f"}, "7": {"region": "广东", "gender": ""}}


def read(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "users.csv").write_text(text, encoding)
    return read_members(path)


@pytest.mark.parametrize(
    "text",
    [
        "user,region,gender\nAnn,四川,f\n7,广东,\n",
        "\ufeffOur members\n\nRegion; USER ;Gender;\r\n四川;Ann;F;\r\n;;;\r\n廣東;7\r\n四川;Ann;F\r\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, text):
    assert read(tmp_path, text) == EXPECTED


def test_ages_are_cut_into_equally_full_bands(tmp_path):
    members = read(
        tmp_path, "user,age,floor\n" + "".join(f"{n},{5 * n},{n % 2}\n" for n in range(1, 13)) + "x,unknown,"
    )
    assert [answers["age"][-1] for answers in members.values()] == [*"112233445566", "n"]
    assert members["1"]["floor"] == "1"


def test_numbers_are_banded_however_they_are_spelt(tmp_path):
    heights = ["-1", "1,5", "1.6", "1.7e+00", "１.８", "2", "10"]
    members = read(tmp_path, "user;height\n" + "".join(f"{n};{height}\n" for n, height in enumerate(heights)))
    assert [answers["height"][-1] for answers in members.values()] == [*"1123456"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "headed “user”"),
        ("name,age\nAnn,3", "headed “user”"),
        ("user,age\nAnn,3,4", "Line 2 has more cells"),
        ("user,age\nAnn,3\n,4", "Line 3 names no user"),
        ("user,age\nAnn,3\nAnn,4", "Line 3 gives user Ann again"),
        ("user,age,Age\nAnn,3,4", "two columns"),
        ("user\nAnn", "no column besides"),
        ("user" + "".join(f",q{n}" for n in range(51)), "limit of 50"),
    ],
)
def test_an_unclear_file_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(BadInputError, match=cause):
        read(tmp_path, text)
